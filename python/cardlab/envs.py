"""The Gymnasium environments `cardlab/Klondike-v0` and `cardlab/Ponte-v0`."""

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from cardlab import _native
from cardlab._arrays import Masks, Observations

Info = dict[str, Any]


class _AnyLegalAction(np.int64):
    """What `action_space.sample()` returns: a legal action, which stands for any legal action.

    Gymnasium's checker samples, resets, and then steps. So on a game's first step this is replaced
    by an action that is legal. Any other illegal action is an error.
    """


class _LegalActions(spaces.Discrete):
    """`sample()` picks among the actions that are legal now, unless it is given a mask."""

    legal: Masks | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None and self.legal is not None:
            return _AnyLegalAction(super().sample(self.legal.view(np.int8)))
        return super().sample(mask, probability)


class _LegalActionBatches(spaces.MultiDiscrete):
    """The same for a vector environment."""

    legal: Masks | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None and self.legal is not None:
            actions = np.flatnonzero(self.legal) % self.legal.shape[1]
            counts = np.count_nonzero(self.legal, axis=1)
            return actions[counts.cumsum() - counts + self.np_random.integers(counts)]
        return super().sample(mask, probability)


def _observation_space(games: _native.Environment) -> spaces.Space[Any]:
    return spaces.Box(0, np.frombuffer(games.observation_max, np.uint8), dtype=np.uint8)


def _first_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(1 << 62))


def _deal_option(options: Info | None) -> Any:
    unknown = set(options or ()) - {"deal"}
    if unknown:
        raise ValueError(f"unknown option {unknown.pop()!r}; the only one is 'deal'")
    return (options or {}).get("deal")


def _checked_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise ValueError(f"unknown render_mode {render_mode!r}; give 'ansi' or None")
    return render_mode


def _after_reset(masks: Masks | None) -> Masks:
    if masks is None:
        raise gymnasium.error.ResetNeeded("call reset() first")
    return masks


class _Env(gymnasium.Env[Observations, Any]):
    metadata = {"render_modes": ["ansi"], "render_fps": 2}

    def __init__(self, games: _native.Environment, render_mode: str | None) -> None:
        self._games = games
        self.render_mode = _checked_render_mode(render_mode)
        self.observation_space = _observation_space(games)
        self.action_space = self._actions = _LegalActions(games.actions)

    @property
    def deal(self) -> int | None:
        """The training seed of this game, or None if the deal was given."""
        return self._games.seeds()[0]

    def action_masks(self) -> Masks:
        """Which actions are legal now."""
        return _after_reset(self._actions.legal).copy()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        super().reset(seed=seed)
        deal = _deal_option(options)
        deals = None if deal is None else [deal]
        observations, masks = self._games.reset(_first_seed(self.np_random), deals)
        self._is_first_step = True
        return observations[0], self._info(masks[0])

    def step(self, action: int | np.integer[Any]) -> tuple[Observations, float, bool, bool, Info]:
        mask = _after_reset(self._actions.legal)
        if isinstance(action, _AnyLegalAction) and self._is_first_step and not mask[action]:
            legal = np.flatnonzero(mask)
            action = legal[action % len(legal)]
        observations, masks, rewards, ended, cut_off = self._games.step([operator.index(action)])
        self._is_first_step, info = False, self._info(masks[0])
        return observations[0], float(rewards[0]), bool(ended[0]), bool(cut_off[0]), info

    def render(self) -> Any:
        return self._games.render()[0] if self.render_mode else None

    def _info(self, mask: Masks) -> Info:
        self._actions.legal = mask
        # Gymnasium's spaces take masks only as int8.
        return {"action_mask": mask.astype(np.int8)}


class _VectorEnv(VectorEnv[Observations, Any, NDArray[Any]]):
    metadata = {**_Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, games: _native.Environment, num_envs: int, render_mode: str | None) -> None:
        self._games = games
        self.num_envs = num_envs
        self.render_mode = _checked_render_mode(render_mode)
        self.single_observation_space = _observation_space(games)
        self.single_action_space = spaces.Discrete(games.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = self._actions = _LegalActionBatches([games.actions] * num_envs)

    @property
    def deals(self) -> list[int | None]:
        """The training seed of each game, or None where the deal was given."""
        return self._games.seeds()

    def action_masks(self) -> Masks:
        """Which actions are legal now. After a game's end all are, and each deals the next game."""
        return _after_reset(self._actions.legal).copy()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        super().reset(seed=seed)
        deals = _deal_option(options)
        if isinstance(deals, str) or not isinstance(deals, Sequence | np.ndarray | None):
            deals = [deals] * self.num_envs
        observations, masks = self._games.reset(_first_seed(self.np_random), deals)
        return observations, self._info(masks)

    def step(self, actions: Any) -> tuple[Observations, NDArray[Any], Masks, Masks, Info]:
        _after_reset(self._actions.legal)
        observations, masks, rewards, terminated, truncated = self._games.step(actions)
        return observations, rewards, terminated, truncated, self._info(masks)

    def render(self) -> Any:
        return tuple(self._games.render()) if self.render_mode else None

    def _info(self, masks: Masks) -> Info:
        self._actions.legal = masks
        return {"action_mask": masks.view(np.int8), "_action_mask": np.ones(self.num_envs, bool)}


def _klondike(
    count: int | None,
    rules: str = "paciencia",
    sight: str = "table",
    reward: str = "foundation",
    max_moves: int = 2000,
) -> _native.Environment:
    return _native.klondike_environment(count, rules, sight, reward, max_moves)


def _ponte(
    count: int | None,
    rules: str = "ponte",
    sight: str = "hand",
    follow_suit: bool = False,
    tricks: int = 13,
    seat: int = 0,
    against: str = "cheap",
) -> _native.Environment:
    return _native.ponte_environment(count, rules, sight, follow_suit, tricks, seat, against)


class KlondikeEnv(_Env):
    """One game of Klondike. The settings are `rules`, `sight`, `reward` and `max_moves`."""

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(_klondike(None, **settings), render_mode)


class KlondikeVectorEnv(_VectorEnv):
    """Many games of Klondike, stepped in one native call."""

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(_klondike(num_envs, **settings), num_envs, render_mode)


class PonteEnv(_Env):
    """One seat of Ponte.

    The settings are `rules`, `sight`, `follow_suit`, `tricks`, `seat`, and `against`, the built-in
    strategy in the other seats.
    """

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(_ponte(None, **settings), render_mode)


class PonteVectorEnv(_VectorEnv):
    """Many games of Ponte, stepped in one native call."""

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(_ponte(num_envs, **settings), num_envs, render_mode)


for _game in ("Klondike", "Ponte"):
    gymnasium.register(
        f"cardlab/{_game}-v0",
        entry_point=f"{__name__}:{_game}Env",
        vector_entry_point=f"{__name__}:{_game}VectorEnv",
    )
