"""Functions, objects and batched policies as entrants."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from cardlab._arrays import Masks, Observations, action_bytes


class Chooser(Protocol):
    def choose(self, view: Any, /) -> object: ...


Strategy = str | Callable[[Any], object] | Chooser | type
"""A built-in strategy's text, a function of a view, an object with `choose`, or such a class."""


@dataclass(frozen=True)
class Batched:
    """A model as an entrant, which decides for many games in one call.

    `policy(observations, masks)` is given a row for each of up to `batch_size` games, in the
    encoding of the Gymnasium environment, and returns an action for each.
    """

    policy: Callable[[Observations, Masks], ArrayLike]
    batch_size: int = 1024

    def __post_init__(self) -> None:
        if not callable(self.policy):
            raise TypeError(f"the policy must be callable, not {type(self.policy).__name__}")
        if not isinstance(self.batch_size, int) or not 1 <= self.batch_size <= 65536:
            raise ValueError(f"batch_size must be 1 to 65536, not {self.batch_size!r}")

    def __call__(self, view: Any) -> Any:
        """The policy's move in one game."""
        actions = self.policy(view.observation()[None], view.action_mask()[None])
        return view.from_action(np.frombuffer(action_bytes(actions, 1), np.int64)[0])


@dataclass(frozen=True)
class Entrant:
    """A Python strategy as the native code takes it."""

    name: str
    start: Callable[[], Callable[[Any], object]]
    metrics: list[str]


def _decider(strategy: Any) -> Any:
    return getattr(strategy, "choose", strategy)


def entrant(name: str, strategy: Any) -> Entrant:
    """`name` must be one that the registry takes."""
    metrics = getattr(strategy, "metrics", ())
    # Models often have an attribute of this name with another meaning.
    if not isinstance(metrics, list | tuple) or not all(isinstance(m, str) for m in metrics):
        metrics = ()
    for metric in metrics:
        if not re.fullmatch("[a-z][a-z0-9_]*", metric):
            raise ValueError(f"{metric!r} cannot name a metric: use a to z, digits and _")
    names = list(dict.fromkeys(metrics))
    if isinstance(strategy, type):
        return Entrant(name, lambda: _decider(strategy()), names)
    if not callable(decide := _decider(strategy)):
        raise TypeError(
            "a strategy is a name, a function of a view, or an object with a method `choose`; "
            f"not {type(strategy).__name__}"
        )
    return Entrant(name, lambda: decide, names)
