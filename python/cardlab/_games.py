"""A class as a game: what it declares, and the test that its view hides enough."""

import dataclasses
import enum
import functools
import re
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from cardlab import _native
from cardlab._entrants import Entrant
from cardlab._parameters import Family

_METHODS = "deal", "turn", "view", "moves", "play", "score"
_MAX_SEATS = 16


@dataclass(frozen=True)
class Metric:
    """A whole number that a game gives each seat. It is a column of the results."""

    name: str
    title: str | None = None
    _: KW_ONLY
    rate: bool = False
    """Whether it is 1 or 0, such as a win. Otherwise its mean is reported."""
    lower_is_better: bool = False
    worst: int | None = None
    """What a failed seat gets. A mean needs it if lower is better, or if it can be negative."""

    def __post_init__(self) -> None:
        if not re.fullmatch("[a-z][a-z0-9_]*", self.name):
            raise ValueError(f"{self.name!r} cannot name a metric: use a-z, then also 0-9 and _")
        if self.worst is not None and (self.rate or type(self.worst) is not int):
            raise ValueError(f"{self.name}: only a mean has a worst value, which is an int")
        if self.lower_is_better and not self.rate and self.worst is None:
            raise ValueError(f"lower is better in {self.name}, so give worst=, for a failed seat")


@dataclass(frozen=True)
class Declaration:
    """A game's class as the native code takes it."""

    class_name: str
    seats: int
    metrics: list[Metric]


def game_entrant(game: Any) -> Entrant:
    """`game` is a class, or an instance whose fields are the options' defaults."""
    class_ = game if isinstance(game, type) else type(game)
    title, seats = class_.__name__, getattr(game, "seats", 1)
    if isinstance(game, str):
        raise TypeError("game= takes a class of your own; Ponte's functions are in cardlab.ponte")
    if missing := [name for name in _METHODS if not callable(getattr(class_, name, None))]:
        raise TypeError(f"a game is a class of your own, and {title} lacks {', '.join(missing)}")
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", title):
        raise ValueError(f"results name a game by its class, so spell {title} in A-Z, 0-9 and _")
    if dataclasses.is_dataclass(game) and "seats" in (it.name for it in dataclasses.fields(game)):
        raise TypeError(f"{title}.seats cannot be an option; write it without a type annotation")
    if type(seats) is not int or not 1 <= seats <= _MAX_SEATS:
        raise ValueError(f"{title}.seats must be 1 to {_MAX_SEATS}, not {seats!r}")
    metrics = getattr(game, "metrics", None)
    if not (metrics and isinstance(metrics, list | tuple) and {*map(type, metrics)} == {Metric}):
        raise TypeError(f'give {title} a list such as metrics = [Metric("won", rate=True)]')
    name = title.lower()
    name = f"python-{name}" if name in ("klondike", "ponte") else name
    return Entrant(name, Family(name, game), game=Declaration(title, seats, list(metrics)))


@functools.lru_cache
def field_names(class_: Any) -> tuple[str, ...] | None:
    """The attributes that hold all of an instance, unless it is no record or can be changed."""
    if issubclass(class_, enum.Enum):
        return ("name",)
    if getattr(getattr(class_, "__dataclass_params__", None), "frozen", False):
        return tuple(field.name for field in dataclasses.fields(class_))
    return getattr(class_, "_fields", None) if issubclass(class_, tuple) else None


def assert_hidden(game: Any, hidden: Callable[[Any, int], Iterable[str]]) -> None:
    """Checks that no seat can tell where the cards lie that `hidden(position, seat)` gives.

    It plays random games, swaps two such cards in the deck, and raises an AssertionError if the
    seat's view, moves or samples change.
    """
    _native.check_hidden(game_entrant(game), hidden)
