"""The results of an experiment, and reports on them."""

import html
import io
import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cardlab import _native
from cardlab._entrants import Entrant, entrant_of
from cardlab._tables import read_table

if TYPE_CHECKING:
    import pandas as pd

StrPath = str | os.PathLike[str]


class Failure(NamedTuple):
    """A game that a strategy lost by an exception, an illegal move or a timeout."""

    deal: str
    entrant: str | None
    reason: str
    """For an exception, its traceback."""


class RunError(RuntimeError):
    """A run could not go on, as when a game or an arena policy raises an exception."""

    results: "Results"
    """The deals before that one, or a tuning's finished generations."""


class Results:
    """What an experiment found.

    Each CSV file of its run folder is a DataFrame of the same name, read when it is first used:
    `games`, `summary`, `pairs`, `histograms` and `timing` for a tournament. `tables` lists them.

    Each column has a declared type. `seed` is `uint64`, a game's `won` is `bool`, and a label is
    text even if it looks like a number. Text columns of the per-deal tables are categorical. An
    integer column with empty cells is nullable. Only the column of a strategy's parameter takes
    its type from its values.

    `notes` is what the command says after its tables, which a run also prints to standard error.
    `failed_games` and `move_limits` count the games that failed or were cut off. `complete` is
    False after an interruption. `command` repeats the run in a shell, and is empty if none can.

    Results keep to the deals that they had when they were made. The first use of the per-deal
    table is a ValueError if the folder was deleted or replaced. Results display themselves in
    Jupyter, as reports and games do. They can be pickled, and then need their folder for
    `report`, `compare` and `review`.
    """

    def __init__(self, native: _native.Results, entrants: list[Entrant]) -> None:
        self._native: _native.Results | None = native
        self._entrants = entrants
        self._text = native.text
        self._files = {
            name: self._read(name) for name in native.file_names if not name.endswith(".csv")
        }
        self.tables = tuple(name[:-4] for name in native.file_names if name.endswith(".csv"))
        self.deals = native.deals
        self.complete = native.complete
        self.stop_reason = native.stop_reason
        self.failed_games = native.failed_games
        self.move_limits = native.move_limits
        self.notes = native.notes
        self.reproducible = native.reproducible
        self.first_failure = Failure(*failure) if (failure := native.first_failure) else None
        self.command = native.command
        # A pickle keeps this. Until then, the property of the same name comes first.
        vars(self)["folder"] = native.folder and native.folder.absolute()

    @property
    def folder(self) -> Path | None:
        """As it was given, or absolute once the current directory has changed."""
        return vars(self)["folder"] if self._native is None else self._native.folder

    @property
    def best(self) -> Any:
        """What a tuning found: an instance of a Python strategy.

        For any other strategy, and after `load`, it is text such as "heuristic:home=41".
        """
        if "parameters.toml" not in self._files or "summary" not in self.tables:
            raise AttributeError
        # The summary names the arena only if that was tuned.
        text = self.summary.get("arena", self.summary.strategy).iloc[-1]
        entrant = entrant_of(text, self._entrants)
        return entrant.family.new(entrant.parameters.read(text)[1]) if entrant else text

    def __getattr__(self, name: str) -> "pd.DataFrame":
        if name not in (tables := vars(self).get("tables", ())):
            raise AttributeError(f"these results have no {name!r}, only: {', '.join(tables)}")
        source = self._source()
        with tempfile.TemporaryFile() as file:
            source.copy_file(f"{name}.csv", file.write)
            file.seek(0)
            table = vars(self)[name] = read_table(file, source.column_types(f"{name}.csv"))
        return table

    def file(self, name: str) -> bytes:
        """A file that is not a table, such as a training's "weights.bin"."""
        if name not in self._files:
            raise ValueError(f"these results have no file {name!r} that is not a table")
        return self._files[name]

    def text(self, name: str) -> str:
        """A text file that is not a table, such as a tuning's "parameters.toml"."""
        return self.file(name).decode()

    def report(self) -> "Report":
        """The page that `cardlab report` writes."""
        return report(self)

    def _read(self, name: str) -> bytes:
        file = io.BytesIO()
        self._source().copy_file(name, file.write)
        return file.getvalue()

    def _source(self) -> _native.Results:
        if self._native is not None:
            return self._native
        if self.folder is None:
            raise ValueError("a pickle keeps only the tables; give the run a folder, with out=")
        stored = load(self.folder)
        if stored.tables != self.tables or not all(
            getattr(stored, name).equals(getattr(self, name)) for name in self.tables
        ):
            raise ValueError(f"{self.folder} has changed since these results; load it again")
        return stored._source()

    def __getstate__(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in self.tables},
            **vars(self),
            "_native": None,
            "_entrants": [],
        }

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.tables})

    def __repr__(self) -> str:
        return self._text.rstrip() or "<Results of no deals>"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


class Report:
    """One HTML page about some runs, with its plots."""

    def __init__(self, native: _native.Report) -> None:
        self._native = native
        self.html = native.html

    def write(self, folder: StrPath) -> Path:
        """Writes index.html and the plots, and returns the page's path."""
        return self._native.write(folder)

    def _repr_html_(self) -> str:
        # In a frame, the page's styles leave the notebook's alone.
        style = "box-sizing:border-box;width:100%;height:48em;border:1px solid #888;resize:vertical"
        page, instead = html.escape(self.html), "Trust this notebook to see the report."
        return f'<iframe sandbox srcdoc="{page}" style="{style}">{instead}</iframe>'


def load(folder: StrPath) -> Results:
    """The results in any run folder. Nothing is played."""
    return Results(_native.Results(folder), [])


def opened(run: Results | StrPath) -> _native.Results:
    return run._source() if isinstance(run, Results) else _native.Results(run)


def report(*runs: Results | StrPath, title: str = "cardlab") -> Report:
    """A page about results or run folders. A tournament is set against a solve of its deals."""
    return Report(_native.Report(title, [opened(run) for run in runs]))


def diff(
    run: Results | StrPath, a: str | None = None, b: str | None = None, *, metric: str | None = None
) -> "pd.DataFrame":
    """A row `seed,a,b,deck` for each deal on which two entrants differ, as `cardlab diff` gives.

    `a` and `b` are labels, which a run of two entrants does not need.
    """
    if (a is None) != (b is None):
        raise ValueError("name both entrants, or neither")
    return read_table(opened(run).diff(None if a is None or b is None else (a, b), metric))


def compare(*runs: Results | StrPath) -> "pd.DataFrame":
    """Paired tests between the entrants of different tournaments, on the deals that they share."""
    return read_table(*_native.compare([opened(run) for run in runs]))
