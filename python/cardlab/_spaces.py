"""Action spaces whose samples are legal."""

import copy
import inspect
import weakref
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import AlreadyPendingCallError, ClosedEnvironmentError
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv
from gymnasium.vector.utils import batch_space

from cardlab._arrays import Masks


class AnyLegalAction(np.int64):
    """What `action_space.sample()` returns: a legal action, which stands for any legal action.

    Gymnasium's checker samples, resets, and then steps. So on a game's first step this is replaced
    by an action that is legal. Any other illegal action is an error.
    """


class LegalActions(spaces.Discrete):
    """`sample()` picks among the actions that are legal now, unless it is given a mask."""

    legal: Masks | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None and self.legal is not None:
            return AnyLegalAction(super().sample(self.legal.view(np.int8)))
        return super().sample(mask, probability)


class LegalActionBatches(spaces.MultiDiscrete):
    """The same for a vector environment."""

    legal: Masks | None = None

    def _masks(self) -> Masks | None:
        return self.legal

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None and (legal := self._masks()) is not None:
            actions = np.flatnonzero(legal) % legal.shape[1]
            counts = np.count_nonzero(legal, axis=1)
            return actions[counts.cumsum() - counts + self.np_random.integers(counts)]
        return super().sample(mask, probability)


class _WrappedActionBatches(LegalActionBatches):
    """The same for Gymnasium's own vector environments, which have a space for each game."""

    games: Sequence[Any] = ()
    async_envs: Any = None

    def _masks(self) -> Masks | None:
        games = self.games
        if self.async_envs is not None:
            # Its games cannot be asked once it is closed or gone, nor in the middle of a step.
            with suppress(ClosedEnvironmentError, ReferenceError, AlreadyPendingCallError):
                games = self.async_envs.get_attr("action_space")
        masks = [game.legal for game in games]
        return np.stack(masks) if masks and all(mask is not None for mask in masks) else None

    def __getstate__(self) -> dict[str, Any]:
        # Worker processes cannot be copied.
        return {**vars(self), "async_envs": None}


@batch_space.register(LegalActions)
def _batch_legal_actions(space: LegalActions, n: int = 1) -> spaces.MultiDiscrete:
    batch = _WrappedActionBatches(np.full(n, space.n), seed=copy.deepcopy(space.np_random))
    # Gymnasium passes only the first game's space. The vector environment that it is for can be
    # found only as a caller.
    frame = inspect.currentframe()
    while frame is not None and frame.f_code.co_name != "__init__":
        frame = frame.f_back
    caller = frame.f_locals.get("self") if frame else None
    if isinstance(caller, SyncVectorEnv):
        batch.games = [env.action_space for env in caller.envs]
    elif isinstance(caller, AsyncVectorEnv):
        # A cycle would keep its processes alive.
        batch.async_envs = weakref.proxy(caller)
    return batch
