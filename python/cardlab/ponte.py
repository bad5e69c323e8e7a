"""Ponte and Ponte++: games to step by hand, and the commands of `cardlab ponte`."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cardlab import _native
from cardlab._deals import take_deals
from cardlab._decisions import PonteDecisions as Decisions
from cardlab._decisions import ponte_decisions as decisions
from cardlab._entrants import Lineup, Strategies, Strategy
from cardlab._experiments import Session, tournament, tuned
from cardlab._keywords import take
from cardlab._native import Experiment
from cardlab._native import PonteGame as Game
from cardlab._native import PonteView as View
from cardlab._replay import Replay, replay_of
from cardlab._results import Results, StrPath

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "Decisions",
    "Game",
    "View",
    "compare",
    "decisions",
    "env",
    "generate",
    "odds",
    "replay",
    "run",
    "score",
    "tune",
]


def run(
    strategy: Strategies | None = None,
    *,
    seats: str | Sequence[Strategy] | None = None,
    against: Strategies | None = None,
    out: StrPath | None = None,
    **keywords: Any,
) -> Results:
    """A tournament, as `cardlab ponte run` plays it.

    `seats` fixes who sits where. `against` names the rivals, in place of the other entrants.
    """
    keywords |= {"seats": seats, "against": against}
    return tournament("ponte", strategy, range(100), out, keywords)


def tune(
    strategy: Strategy,
    *,
    against: Strategies | None = None,
    out: StrPath | None = None,
    **keywords: Any,
) -> Results:
    """Searches a strategy's numeric parameters, as `cardlab ponte tune` does."""
    return tuned("ponte", strategy, against, out, keywords)


def replay(
    run: Results | StrPath | None = None, strategy: Strategies | None = None, **keywords: Any
) -> Replay:
    """As `cardlab.replay`, which also takes a run of Ponte. Without a run, this one plays Ponte."""
    return replay_of("ponte", run, strategy, keywords)


def compare(
    paths: StrPath | Iterable[StrPath] | None = None, *, out: StrPath | None = None, **keywords: Any
) -> Results:
    """Compares Ponte with Ponte++ on trick files, or on `seeds`. The rows are in `tricks`."""
    keywords.update(paths=paths, out=None)
    deals, session = take_deals(keywords), Session(keywords)
    return session.run(Experiment.ponte_comparison(deals, keywords), out)


def generate(
    *, out: StrPath, seats: str | Sequence[Strategy] | None = None, **keywords: Any
) -> int:
    """Writes a trick file for each seed, as `cardlab ponte generate` does. Returns their number.

    A file holds the shuffled deck, or the play of the four strategies in `seats`.
    """
    deals = take_deals({name: take(keywords, name) for name in ("seeds", "seed", "seeds_file")})
    lineup = Lineup(None)
    keywords.update(seats=lineup.seats_of(seats), out=None)
    with Session(keywords, lineup).running() as runner:
        return runner.generate(deals, out, keywords)


def score(paths: StrPath | Iterable[StrPath] = "carte.txt") -> "pd.DataFrame":
    """The tricks that each seat takes in some trick files, under both rules."""
    return compare(paths).tricks


def odds(tricks: int = 13) -> "pd.DataFrame":
    """The exact chance of each number of tricks for each seat, with the cards in random order."""
    import pandas as pd

    columns = ["rules", "seat", "tricks", "probability"]
    return pd.DataFrame(_native.ponte_odds(tricks), columns=columns)


def env(
    rules: str = "ponte",
    sight: str = "hand",
    *,
    follow_suit: bool = False,
    tricks: int = 13,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo environment, with the agents `player_0` to `player_3`. A trick pays 1."""
    from cardlab._pettingzoo import make

    settings = {"rules": rules, "sight": sight, "follow_suit": follow_suit, "tricks": tricks}
    return make(render_mode, settings)
