"""The native vector environments as Stable-Baselines3 takes them."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from cardlab.envs import Info, _checked_options

try:
    from stable_baselines3.common import vec_env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; run `pip install sb3-contrib`", name=error.name) from None

__all__ = ["VecEnv"]


class VecEnv(vec_env.VecEnv):
    """`num_envs` games of the environment `id`, with its `settings`, stepped in one native call.

    It plays as a `DummyVecEnv` of single environments does, and gives `MaskablePPO` its masks.
    """

    def __init__(self, id: str, num_envs: int, **settings: Any) -> None:
        self.envs: Any = gymnasium.make_vec(
            id, num_envs, "vector_entry_point", autoreset_mode=AutoresetMode.SAME_STEP, **settings
        )
        spaces = self.envs.single_observation_space, self.envs.single_action_space
        super().__init__(self.envs.num_envs, *spaces)

    def reset(self) -> Any:
        deals = [_checked_options(options, "deal").get("deal") for options in self._options]
        observations, info = self.envs.reset(seed=self._seeds, options={"deal": deals})
        self.reset_infos = [{"action_mask": mask} for mask in info["action_mask"]]
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[Any], NDArray[Any], list[Info]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        dones = terminated | truncated
        infos = [
            {"action_mask": mask, "TimeLimit.truncated": False} for mask in info["action_mask"]
        ]
        for game in np.flatnonzero(dones):
            self.reset_infos[game] = {"action_mask": info["action_mask"][game]}
            infos[game] = {
                "action_mask": info["final_info"]["action_mask"][game],
                "TimeLimit.truncated": not terminated[game],
                "terminal_observation": info["final_obs"][game],
            }
        return observations, rewards, dones, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, with a row for each game."""
        masks: NDArray[np.bool_] = self.envs.action_masks()
        return masks

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"the games have only action_masks and render, not {method_name}")
        answers = getattr(self.envs, method_name)(*args, **kwargs)
        return [None if answers is None else answers[game] for game in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        games = self._get_indices(indices)
        if attr_name == "deal":
            deals = self.envs.deals
            return [deals[game] for game in games]
        name = f"single_{attr_name}" if attr_name.endswith("_space") else attr_name
        return [getattr(self.envs, name) for _ in games]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise AttributeError(f"cannot set {attr_name}; give the settings to VecEnv(...)")

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self.envs.close()
