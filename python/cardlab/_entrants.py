"""Functions, objects and batched policies as entrants."""

import itertools
import os
import re
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from cardlab import _native
from cardlab._arrays import Masks, Observations, action_bytes
from cardlab._parameters import Family

if TYPE_CHECKING:
    from cardlab._games import Declaration


class Chooser(Protocol):
    def choose(self, view: Any, /) -> object: ...


@dataclass(frozen=True)
class Priorities:
    """A priority list, given as its text. It plays, and is stored, as the file NAME.priorities."""

    text: str
    name: str = "list"

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError("give a list's text as a str; a Path is a strategy by itself")
        if not re.fullmatch(r"\w[\w -]*", self.name):
            raise ValueError(f"{self.name!r} cannot name a list: use letters, digits, - and _")


Strategy = str | os.PathLike[str] | Priorities | Callable[[Any], object] | Chooser | type
"""The text of `-s`, a list, a function of a view, an object with `choose`, or its class."""

Strategies = Strategy | Iterable[Strategy] | Mapping[str, Strategy]


@dataclass(frozen=True)
class Batched:
    """A model as an entrant, which decides for many games in one call.

    `policy(observations, masks)` is given a row for each of up to `batch_size` games, in the
    encoding of the Gymnasium environment, and returns an action for each. The actions may be a
    PyTorch tensor.

    If each action depends only on its own row, no result depends on the batch size. A
    floating-point matrix product may round differently in another batch, which matters only for
    near ties.

    If the policy raises, the batch is split until the games at fault are found, and only they are
    lost. An exception that does not recur loses none.

    Deals are played in blocks, of eight batches in Klondike and one in Ponte. So a shard or a
    sampled `verify` plays some deals that it does not need. A batch has one row in `review`, in
    Klondike's `decisions`, and in games of Ponte in which a Python function or an external program
    has a seat.
    """

    policy: Callable[[Observations, Masks], ArrayLike]
    batch_size: int = 1024

    def __post_init__(self) -> None:
        if not callable(self.policy):
            raise TypeError(f"the policy must be callable, not {type(self.policy).__name__}")
        if not isinstance(self.batch_size, int | np.integer) or not 1 <= self.batch_size <= 65536:
            raise ValueError(f"batch_size must be 1 to 65536, not {self.batch_size!r}")

    def __call__(self, view: Any) -> Any:
        """The policy's move in one game."""
        batch = view.observation()[None], view.action_mask()[None]
        try:
            actions = self.policy(*batch)
        except Exception:
            # As in a larger batch, only an exception that recurs loses the game.
            actions = self.policy(*batch)
        return view.from_action(np.frombuffer(action_bytes(actions, 1), np.int64)[0])


@dataclass(frozen=True)
class Entrant:
    """A Python strategy, arena policy or game as the native code takes it."""

    name: str
    family: Family
    is_shared: bool = False
    hears_end: bool = False
    metrics: list[str] = field(default_factory=list)
    batched: Batched | None = None
    priorities: str | None = None
    is_policy: bool = False
    game: "Declaration | None" = None
    label: str = ""
    """What the user calls it, which may be no name for the registry."""

    @property
    def shown_name(self) -> str:
        """What a replay calls it: a label such as "first move" rather than its checksum."""
        return self.label if self.name == _checksum_name(self.label) else self.name

    @property
    def parameters(self) -> _native.Parameters:
        return self.family.parameters

    @property
    def start(self) -> Callable[[str], object]:
        return self.family.start


def entrant_of(text: str, entrants: list[Entrant]) -> Entrant | None:
    """The Python strategy that a text such as "Folk:depth=0" names, if any."""
    name = text.partition(":")[0]
    return next((each for each in entrants if each.name == name and not each.priorities), None)


class Lineup:
    """Strategies as the texts of `-s`, and the Python entrants that those texts name."""

    _built_in_names = staticmethod(_native.strategy_names)

    def __init__(self, strategies: Strategies | None) -> None:
        self.entrants: list[Entrant] = []
        self.labels: dict[str, str] = {}
        """What the user calls each of `entrants`, by its name."""
        self._entered: dict[int, Entrant] = {}
        self._labelled_names: dict[int, str] = {}
        self.texts = self.texts_of(strategies)

    def texts_of(self, strategies: Strategies | None) -> list[str]:
        """The text of each strategy, with its label. Those in Python are entered."""
        if strategies is None:
            return []
        if isinstance(strategies, Mapping):
            texts = [self._labelled(label, each) for label, each in strategies.items()]
        elif isinstance(strategies, Iterable) and not _is_one(strategies):
            texts = self._texts_together(list(strategies))
        else:
            texts = [self._labelled(None, strategies)]
        if not texts:
            raise ValueError("give at least one strategy, or None for the quick built-in ones")
        return texts

    def seats_of(self, seats: str | Iterable[Strategy] | None) -> str | None:
        """The text of `--seats`."""
        if seats is None or isinstance(seats, str):
            return seats
        return ",".join(f"({text})" for text in self._texts_together(list(seats)))

    def _texts_together(self, strategies: list[Any]) -> list[str]:
        # A label lists the parameters in which any of them differ, so all are entered first.
        for each in strategies:
            self.text_of(each)
        return [self.text_of(each) for each in strategies]

    def text_of(self, strategy: Any, label: str | None = None) -> str:
        """What the registry calls `strategy`, which is entered if it is in Python."""
        if isinstance(strategy, str | os.PathLike):
            return os.fspath(strategy)
        if isinstance(strategy, Priorities):
            return self._file_of(strategy)
        if label is not None:
            self._labelled_names[id(strategy)] = self._enter(label, strategy).name
        if id(strategy) in self._labelled_names:
            return self._labelled_names[id(strategy)]
        if id(strategy) not in self._entered:
            related = (each for each in self._entered.values() if each.family.admit(strategy))
            entrant = next(related, None) or self._enter(_own_name(strategy), strategy)
            self._entered[id(strategy)] = entrant
        return self._entered[id(strategy)].family.text_of(strategy)

    def recorded(self, text: str) -> str:
        """`text` as results record it, which for a Python strategy is with every parameter."""
        entrant = entrant_of(text, self.entrants)
        return entrant.parameters.read(text)[0] if entrant else text

    def _enter(self, label: str, strategy: Any) -> Entrant:
        entrant = replace(self._new_entrant(self._unused_name(label), strategy), label=label)
        self.labels[entrant.name] = label
        self.entrants.append(entrant)
        return entrant

    def _new_entrant(self, name: str, given: Any) -> Entrant:
        return _entrant(name, given)

    def _file_of(self, priorities: Priorities) -> str:
        """The name of its file, with a number if another list or a real file has that name."""
        texts = {entrant.name: entrant.priorities for entrant in self.entrants}
        endings = (f"-{number}" if number > 1 else "" for number in itertools.count(1))
        names = (f"{priorities.name}{ending}.priorities" for ending in endings)
        free = (name for name in names if not os.path.exists(name))
        name = next(name for name in free if texts.get(name) in (None, priorities.text))
        if name not in texts:
            self.entrants.append(Entrant(name, Family(name, id), priorities=priorities.text))
        return name

    def _labelled(self, label: str | None, strategy: Any) -> str:
        if label is not None and not (isinstance(label, str) and re.fullmatch("[^=:]+", label)):
            raise ValueError(f"{label!r} cannot be a label: give some text without = or :")
        text = self.text_of(strategy, label)
        return text if label in (None, text) else f"{label}={text}"

    def _unused_name(self, label: str) -> str:
        """The label if it can be, and never a built-in's name, which a resumed run would play."""
        if not re.fullmatch("[A-Za-z][A-Za-z0-9_-]*", label):
            label = _checksum_name(label)
        elif label in self._built_in_names():
            label = f"python-{label}"
        taken = {entrant.name for entrant in self.entrants}
        names = (label, *(f"{label}-{number}" for number in range(2, len(taken) + 3)))
        return next(name for name in names if name not in taken)


def _checksum_name(label: str) -> str:
    return f"python-{zlib.crc32(label.encode(errors='replace')):08x}"


def _decider(strategy: Any) -> Any:
    return getattr(strategy, "choose", strategy)


def _is_one(strategy: object) -> bool:
    return isinstance(strategy, str) or callable(_decider(strategy))


def _own_name(strategy: object) -> str:
    named = strategy.policy if isinstance(strategy, Batched) else strategy
    return str(getattr(named, "__name__", type(named).__name__)).strip("<>_")


def _entrant(name: str, strategy: Any) -> Entrant:
    metrics = getattr(strategy, "metrics", ())
    metrics = sorted(metrics, key=str) if isinstance(metrics, set | frozenset) else metrics
    # Models often have an attribute of this name with another meaning.
    if not isinstance(metrics, list | tuple) or not all(isinstance(m, str) for m in metrics):
        metrics = ()
    for metric in metrics:
        if not re.fullmatch("[a-z][a-z0-9_]*", metric):
            raise ValueError(f"{metric!r} cannot name a metric: use a-z, then also 0-9 and _")
    names, hears_end = list(dict.fromkeys(metrics)), hasattr(strategy, "on_game_end")
    if isinstance(strategy, type):
        return Entrant(name, Family(name, strategy), False, hears_end, names)
    if not callable(_decider(strategy)):
        raise TypeError(
            "a strategy is a name, a function of a view, or an object with a method `choose`; "
            f"not {type(strategy).__name__}"
        )
    batched = strategy if isinstance(strategy, Batched) else None
    # The size of a batch is no parameter: it changes no move.
    family = Family(name, strategy.__call__ if batched else strategy)
    return Entrant(name, family, True, hears_end, names, batched)
