"""A strategy's choices as training data."""

import os
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardlab import _native
from cardlab._arrays import Masks, Observations
from cardlab._entrants import Strategy, entrant


class Decisions(NamedTuple):
    """A row for each decision, game after game, in the encoding of `cardlab/Klondike-v0`."""

    observations: Observations
    masks: Masks
    actions: NDArray[np.int64]
    seeds: NDArray[np.uint64]
    won: NDArray[np.bool_]
    """Whether the game of that decision was won in the end."""


def decisions(
    strategy: Strategy,
    *,
    seeds: Iterable[int],
    rules: str = "paciencia",
    sight: str = "table",
    max_moves: int = 2000,
    strategy_seed: int = 0,
    threads: int | None = None,
) -> Decisions:
    """Plays Klondike with `strategy`, and records its choices. A request is one decision."""
    own = None if isinstance(strategy, str) else entrant("python", strategy)
    text = strategy if isinstance(strategy, str) else "python"
    settings = (rules, sight, max_moves, strategy_seed, threads or os.cpu_count() or 1)
    return Decisions(*_native.record_decisions(text, own, list(seeds), *settings))
