"""Progress and notes, in a terminal or a notebook."""

import html
import sys
import time
from pathlib import Path
from typing import Any

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_UPDATES = 0.2
_BAR_WIDTH = 24


def note(text: str) -> None:
    print(text, file=sys.stderr)


def _notebook_display() -> Any:
    """IPython's `display` module, if this process is a notebook's kernel."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return sys.modules.get("IPython.display") if hasattr(shell, "kernel") else None


class Console:
    """Shows the progress of one run that takes more than a moment.

    `progress` is None to show it only in a terminal or a notebook.
    """

    def __init__(self, progress: bool | None) -> None:
        self.folder: Path | None = None
        self._display = _notebook_display()
        is_watched = self._display is not None or (sys.stderr is not None and sys.stderr.isatty())
        self._is_wanted = is_watched if progress is None else progress
        self._next_update = time.monotonic() + _QUIET_SECONDS
        self._handle: Any = None
        self._width = 0

    def show(self, stage: str, done: int, total: int, folder: Path | None) -> None:
        self.folder = folder
        if not self._is_wanted or time.monotonic() < self._next_update:
            return
        self._next_update = time.monotonic() + _SECONDS_BETWEEN_UPDATES
        text, share = f"{stage}: {done:,} of {total:,} deals", done / max(total, 1)
        if self._display is None:
            self._write_line(f"[{'#' * int(_BAR_WIDTH * share):{_BAR_WIDTH}}] {text}")
        else:
            self._write_html(f'<progress value="{share:.3f}"></progress> {html.escape(text)}')

    def note(self, text: str) -> None:
        self.clear()
        note(text)

    def clear(self) -> None:
        if self._handle is not None:
            self._write_html("")
        if self._width:
            self._write_line("")

    def _write_line(self, line: str) -> None:
        print(f"\r{line:{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(line)

    def _write_html(self, markup: str) -> None:
        if self._handle is None:
            self._handle = self._display.display(self._display.HTML(markup), display_id=True)
        else:
            self._handle.update(self._display.HTML(markup))
