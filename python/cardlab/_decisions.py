"""A strategy's choices as training data."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardlab import _native
from cardlab._arrays import Masks, Observations
from cardlab._deals import Seeds, take_deals
from cardlab._entrants import Lineup, Strategy


class Decisions(NamedTuple):
    """A row for each decision, game after game, in the encoding of `cardlab/Klondike-v0`."""

    observations: Observations
    masks: Masks
    actions: NDArray[np.int64]
    seeds: NDArray[np.uint64]
    won: NDArray[np.bool_]
    """Whether the game of that decision was won in the end."""


def decisions(strategy: Strategy, *, seeds: Seeds | None = None, **keywords: Any) -> Decisions:
    """Plays Klondike with `strategy`, and records its choices.

    The deals are `seeds` or `deck`. Decks without a seed are numbered from 0 in its place.

    A request is one decision. So are the draws that lead to a known card together with that card's
    move, unless `merge_draws` is False. The other keywords are `rules`, `draw`, `passes`,
    `runs`, `worry_back`, `sight`, `max_moves`, `strategy_seed` and `threads`.

    Resigning has a row only where it is a legal action.
    """
    lineup = Lineup(None)
    text = lineup.text_of(strategy)
    deals = take_deals({"seeds": seeds, "deck": keywords.pop("deck", None)})
    arrays = _native.record_decisions(text, lineup.entrants, deals, keywords)
    observations, masks, actions, row_seeds, _, won = arrays
    return Decisions(observations, masks, actions, row_seeds, won.view(np.bool_))


class PonteDecisions(NamedTuple):
    """A row for each decision, game after game, in the encoding of `cardlab/Ponte-v0`."""

    observations: Observations
    masks: Masks
    actions: NDArray[np.int64]
    seeds: NDArray[np.uint64]
    seats: NDArray[np.uint8]
    tricks: NDArray[np.uint8]
    """The tricks that the seat had taken by the end of that game."""


def ponte_decisions(
    strategy: Strategy,
    *,
    seeds: Seeds | None = None,
    deck: Any = None,
    against: Strategy | None = None,
    rules: str = "ponte",
    sight: str = "hand",
    follow_suit: bool = False,
    tricks: int = 13,
    strategy_seed: int = 0,
    threads: int | None = None,
) -> PonteDecisions:
    """Plays Ponte with `strategy` in every seat, and records its choices.

    With `against`, it plays each deal once in each seat, and that strategy has the other three.
    """
    lineup = Lineup(None)
    texts = [lineup.text_of(each) for each in (strategy, against) if each is not None]
    keywords = {"strategy_seed": strategy_seed, "threads": threads}
    names = rules, sight, follow_suit, tricks
    deals = take_deals({"seeds": seeds, "deck": deck})
    return PonteDecisions(
        *_native.record_ponte_decisions(texts, lineup.entrants, deals, names, keywords)
    )
