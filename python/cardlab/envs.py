"""The Gymnasium environments `cardlab/Klondike-v0` and `cardlab/Ponte-v0`.

- An array of actions may be a PyTorch tensor, on any device. It may hold whole floats, and may
  require gradients.
- Gymnasium's checker takes an `action_space.sample()`, resets, and then plays it. So on a game's
  first step, a single environment replaces a sample that is no longer legal with one that is.
- Another program's deal, as in `options={"deal": "pysol:1"}`, is refused unless the environment
  was given `rules`.
- A truncated game keeps its true mask. The mask of a game that has terminated marks every action,
  since masked policies fail on an empty one.
- `copy.deepcopy` and `pickle` keep an environment's games and generators, so a copy goes on alike.
  Copies share Ponte's rival, and a pickle holds it.
- A rival's exception or illegal card raises from `step` or `reset`, and the games then need a
  `reset`.
- The only render mode is "ansi".

A vector environment has these settings:

- `autoreset_mode=AutoresetMode.NEXT_STEP` is the default. The step after a game's end ignores its
  action, and deals the next game. With `AutoresetMode.SAME_STEP`, a game's last step deals the
  next, and puts its end in `info["final_obs"]` and `info["final_info"]`. With
  `AutoresetMode.DISABLED`, stepping a game that has ended is a ValueError.
- `reset(options={"reset_mask": mask})` deals only the games that `mask` marks.
- After `reset(seed=0)` the games take consecutive training seeds, from a start that the seed picks.
  After `reset(seed=[5, 9, 2])` each gets the deals of a single environment with its seed.
- `threads` is the most threads for a step, by default one for each core. Each needs 2,048 games.
  They last until `close`. No array depends on them. Ponte's rivals play on one thread.
- `vectorization_mode="sync"` and `"async"` work too, and their `action_space.sample()` is also
  legal.
"""

import copy
import inspect
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from cardlab import _native
from cardlab._arrays import Masks, Observations
from cardlab._entrants import Batched, Lineup, Priorities, Strategy
from cardlab._keywords import refuse_others
from cardlab._spaces import AnyLegalAction, LegalActionBatches, LegalActions

Info = dict[str, Any]
_Size = tuple[int, int | None, int | None]
"""The number of games, the steps after which one is truncated, and the most threads."""


class _UnknownRenderMode(TypeError, ValueError):
    """Stable-Baselines3 asks for "rgb_array", and does without it only after a TypeError."""


def _training_seed(generator: np.random.Generator) -> int:
    return _native.TRAINING_SEEDS_START + int(generator.integers(1 << 62))


def _checked_options(options: Info | None, *known: str) -> Info:
    if unknown := set(options or ()) - set(known):
        raise ValueError(f"unknown option {unknown.pop()!r}; give {' or '.join(map(repr, known))}")
    return options or {}


def _after_reset(masks: Masks | None) -> Masks:
    if masks is None:
        raise gymnasium.error.ResetNeeded("call reset() first")
    return masks


class _Games:
    """What single and vector environments share. A copy deals the games again, and replays them."""

    _actions: LegalActions | LegalActionBatches
    _keywords: tuple[str, ...] = ("render_mode", "mask_in_observation")

    def __init__(
        self,
        make: Callable[..., _native.Environment],
        size: _Size,
        render_mode: str | None,
        settings: Info,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise _UnknownRenderMode(f"unknown render_mode {render_mode!r}; give 'ansi' or None")
        _, *game_keywords = inspect.signature(make).parameters
        refuse_others(dict.fromkeys(settings, True), *game_keywords, *self._keywords)
        self._has_mask_inside = settings.pop("mask_in_observation", False)
        if self._has_mask_inside not in (False, True):
            raise TypeError(f"mask_in_observation is True or False, not {self._has_mask_inside!r}")
        self._make = partial(make, size, **settings)
        self._games, self.render_mode = self._make(), render_mode

    def action_masks(self) -> Masks:
        """Which actions are legal now. Once a game has terminated, all are marked."""
        return _after_reset(self._actions.legal).copy()

    def _observation_space(self) -> spaces.Space[Any]:
        cells = spaces.Box(0, np.frombuffer(self._games.observation_max, np.uint8), dtype=np.uint8)
        if not self._has_mask_inside:
            return cells
        mask = spaces.Box(0, 1, (self._games.actions,), np.int8)
        return spaces.Dict({"observation": cells, "action_mask": mask})

    def _observation(self, cells: Observations, mask: Masks) -> Any:
        if not self._has_mask_inside:
            return cells
        return {"observation": cells, "action_mask": mask.astype(np.int8)}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_games": self._games.histories()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._games = self._make()
        self._games.replay(state["_games"])

    def __copy__(self) -> Any:
        return copy.deepcopy(self)


class _Env(_Games, gymnasium.Env[Any, Any]):
    metadata = {"render_modes": ["ansi"], "render_fps": 2}

    deal: int | None = None
    """The training seed of this game, or None if the deal was given."""

    def __init__(
        self, make: Callable[..., _native.Environment], render_mode: str | None, settings: Info
    ) -> None:
        super().__init__(make, (1, None, 1), render_mode, settings)
        self.observation_space = self._observation_space()
        self.action_space = self._actions = LegalActions(self._games.actions)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=None if seed is None else operator.index(seed))
        given, drawn = _checked_options(options, "deal").get("deal"), _training_seed(self.np_random)
        self._games.deal([0], [drawn if given is None else given])
        self.deal, self._is_first_step = drawn if given is None else None, True
        observations, masks = self._games.observe([0])
        return self._observation(observations[0], masks[0]), self._info(masks[0])

    def step(self, action: int | np.integer[Any]) -> tuple[Any, float, bool, bool, Info]:
        mask = _after_reset(self._actions.legal)
        if isinstance(action, AnyLegalAction) and self._is_first_step and not mask[action]:
            legal = np.flatnonzero(mask)
            action = legal[action % len(legal)]
        stepped = self._games.step([operator.index(action)], b"", b"")
        observations, masks, rewards, ended, cut = stepped
        self._is_first_step, info = False, self._info(masks[0])
        observation = self._observation(observations[0], masks[0])
        return observation, rewards.item(), ended.item(), cut.item(), info

    def render(self) -> Any:
        return self._games.render()[0] if self.render_mode else None

    def _info(self, mask: Masks) -> Info:
        self._actions.legal = mask
        # Gymnasium's spaces take masks only as int8.
        return {"action_mask": mask.astype(np.int8)}


class _VectorEnv(_Games, VectorEnv[Any, Any, NDArray[Any]]):
    metadata = {**_Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}
    _keywords = (*_Games._keywords, "num_envs", "max_episode_steps", "autoreset_mode", "threads")

    def __init__(
        self,
        make: Callable[..., _native.Environment],
        num_envs: int,
        render_mode: str | None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(make, (num_envs, max_episode_steps, threads), render_mode, settings)
        self.num_envs = num_envs = operator.index(num_envs)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = self._observation_space()
        self.single_action_space = spaces.Discrete(self._games.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = self._actions = LegalActionBatches([self._games.actions] * num_envs)
        # 0 stands for a deal that was given.
        self._deals = np.zeros(num_envs, np.uint64)
        # A game with a seed of its own draws its deals as a single environment does. The others
        # take consecutive ones.
        self._generators: dict[int, np.random.Generator] = {}
        self._next_seed = 0
        # The games that the next step deals again, in order, and their seeds.
        self._due, self._due_seeds = np.zeros(0, np.intp), np.zeros(0, np.uint64)

    @property
    def deals(self) -> list[int | None]:
        """The training seed of each game, or None where the deal was given."""
        return [seed or None for seed in self._deals.tolist()]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        options = _checked_options(options, "deal", "reset_mask")
        games = self._games_to_reset(options.get("reset_mask"))
        seeds, deals = self._for_each_game(seed, "seeds"), options.get("deal")
        deals = self._for_each_game(deals, "deals")
        if isinstance(seed, Sequence | np.ndarray):
            for game in games:
                if seeds[game] is not None:
                    self._generators[game] = seeding.np_random(operator.index(seeds[game]))[0]
        elif seed is not None:
            super().reset(seed=operator.index(seed))
            for game in games:
                self._generators.pop(game, None)
        self._next_seed = _training_seed(self.np_random)
        drawn, given = self._draw_seeds(games), [deals[game] for game in games]
        pairs = zip(drawn.tolist(), given, strict=True)
        self._games.deal(games, [seed if deal is None else deal for seed, deal in pairs])
        self._deals[games] = drawn * np.array([deal is None for deal in given], bool)
        is_due = ~np.isin(self._due, games)
        self._due, self._due_seeds = self._due[is_due], self._due_seeds[is_due]
        observations, masks = self._games.observe(range(self.num_envs))
        return self._observation(observations, masks), self._info(masks)

    def step(self, actions: Any) -> tuple[Any, NDArray[Any], Masks, Masks, Info]:
        _after_reset(self._actions.legal)
        stepped = self._games.step(actions, self._due.tobytes(), self._due_seeds.tobytes())
        observations, masks, rewards, terminated, truncated = stepped
        self._deals[self._due] = self._due_seeds
        ended, final = terminated | truncated, {}
        games = ended.nonzero()[0]
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            self._due, self._due_seeds = games, self._draw_seeds(games)
        elif self.autoreset_mode is AutoresetMode.SAME_STEP and len(games):
            final = self._final_info(observations, masks, ended)
            self._deals[games] = seeds = self._draw_seeds(games)
            self._games.deal(games.tolist(), seeds.tolist())
            observations[games], masks[games] = self._games.observe(games.tolist())
        info = final | self._info(masks)
        return self._observation(observations, masks), rewards, terminated, truncated, info

    def render(self) -> Any:
        return tuple(self._games.render()) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also closes an environment whose settings were refused.
        if hasattr(self, "_games"):
            self._games.stop_threads()

    def _for_each_game(self, values: Any, name: str) -> Any:
        if isinstance(values, str) or not isinstance(values, Sequence | np.ndarray):
            return [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ValueError(f"{len(values)} {name} for {self.num_envs} games")
        return values

    def _games_to_reset(self, reset_mask: Any) -> list[int]:
        if reset_mask is None:
            return list(range(self.num_envs))
        reset_mask = np.asarray(reset_mask)
        if reset_mask.dtype != bool or reset_mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} bools, one for each game")
        if not reset_mask.all():
            _after_reset(self._actions.legal)
        return [int(game) for game in np.flatnonzero(reset_mask)]

    def _draw_seeds(self, games: list[int] | NDArray[np.intp]) -> NDArray[np.uint64]:
        first, self._next_seed = self._next_seed, self._next_seed + len(games)
        seeds = np.arange(first, self._next_seed, dtype=np.uint64)
        if self._generators:
            for place, game in enumerate(games):
                if game in self._generators:
                    seeds[place] = _training_seed(self._generators[int(game)])
        return seeds

    def _info(self, masks: Masks) -> Info:
        self._actions.legal = masks
        return {"action_mask": masks.view(np.int8), "_action_mask": np.ones(self.num_envs, bool)}

    def _final_info(self, observations: Observations, masks: Masks, ended: Masks) -> Info:
        """The last step of the games that have ended, as Gymnasium's own vectors give it."""
        last = np.full(len(ended), None, object)
        for game in np.flatnonzero(ended):
            last[game] = self._observation(observations[game].copy(), masks[game])
        info = {"action_mask": (masks & ended[:, None]).view(np.int8), "_action_mask": ended.copy()}
        return {
            "final_obs": last,
            "_final_obs": ended.copy(),
            "final_info": info,
            "_final_info": ended,
        }


def _klondike(
    size: _Size,
    rules: str | None = None,
    sight: str = "table",
    reward: str = "foundation",
    max_moves: int = 2000,
    draw: int | None = None,
    passes: int | str | None = None,
    runs: str | None = None,
    worry_back: bool | None = None,
) -> _native.Environment:
    changes = {"draw": draw, "passes": passes, "runs": runs, "worry_back": worry_back}
    return _native.klondike_environment(size, rules, sight, reward, max_moves, changes)


def _ponte(
    size: _Size,
    rules: str = "ponte",
    sight: str = "hand",
    follow_suit: bool = False,
    tricks: int = 13,
    seat: int = 0,
    against: Strategy = "cheap",
) -> _native.Environment:
    if isinstance(against, Priorities):
        raise ValueError("a priority list plays only Klondike")
    lineup = Lineup(None)
    rival: Any = against if isinstance(against, Batched) else lineup.text_of(against)
    if entrant := next(iter(lineup.entrants), None):
        rival = partial(entrant.start, entrant.parameters.read(rival)[1])
    return _native.ponte_environment(size, (rules, sight, follow_suit, tricks), seat, rival)


class KlondikeEnv(_Env):
    """One game of Klondike.

    The settings are `rules`, `draw`, `passes`, `runs`, `worry_back`, `sight`, `reward`, `max_moves`
    and `mask_in_observation`.
    """

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(_klondike, render_mode, settings)


class KlondikeVectorEnv(_VectorEnv):
    """Many games of Klondike, stepped in one native call.

    It also takes `max_episode_steps`, `autoreset_mode` and `threads`.
    """

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(_klondike, num_envs, render_mode, **settings)


class PonteEnv(_Env):
    """One seat of Ponte.

    The settings are `rules`, `sight`, `follow_suit`, `tricks`, `seat`, `mask_in_observation`, and
    `against`, the strategy in the other seats.
    """

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(_ponte, render_mode, settings)


class PonteVectorEnv(_VectorEnv):
    """Many games of Ponte, with the further settings of `KlondikeVectorEnv`."""

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(_ponte, num_envs, render_mode, **settings)


for _game in ("Klondike", "Ponte"):
    gymnasium.register(
        f"cardlab/{_game}-v0",
        entry_point=f"{__name__}:{_game}Env",
        vector_entry_point=f"{__name__}:{_game}VectorEnv",
    )
