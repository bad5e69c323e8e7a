"""A strategy's choices as training data."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardlab import _native
from cardlab._arrays import Masks, Observations
from cardlab._deals import Seeds, of_seeds
from cardlab._entrants import Lineup, Strategy


class Decisions(NamedTuple):
    """A row for each decision, game after game, in the encoding of `cardlab/Klondike-v0`."""

    observations: Observations
    masks: Masks
    actions: NDArray[np.int64]
    seeds: NDArray[np.uint64]
    won: NDArray[np.bool_]
    """Whether the game of that decision was won in the end."""


def decisions(strategy: Strategy, *, seeds: Seeds, **keywords: Any) -> Decisions:
    """Plays Klondike with `strategy`, and records its choices.

    A request is one decision. So are the draws that lead to a known card together with that card's
    move, unless `merge_draws` is False. The other keywords are `rules`, `sight`, `max_moves`,
    `strategy_seed` and `threads`.
    """
    lineup = Lineup(None)
    text = lineup.text_of(strategy)
    return Decisions(*_native.record_decisions(text, lineup.entrants, of_seeds(seeds), keywords))
