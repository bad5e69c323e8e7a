"""What to play in a position."""

import os
from typing import TYPE_CHECKING

from cardlab import _native
from cardlab._native import Game, View
from cardlab._results import StrPath
from cardlab._tables import read_table

if TYPE_CHECKING:
    import pandas as pd


def advise(
    position: Game | View | StrPath,
    *,
    rules: str | None = None,
    sight: str | None = None,
    strategy: StrPath | None = None,
    samples: int | None = None,
) -> "pd.DataFrame":
    """Each move's chance to win, the best first, as `cardlab advise` gives it.

    `position` is a game or a view, which has its own rules and sight, or a position file's path or
    its text, which needs `rules`.
    """
    if isinstance(position, Game):
        position = position.view()
    text = None if strategy is None else os.fspath(strategy)
    csv = _native.advise(position, rules, sight, text, samples)
    return read_table(csv.encode())
