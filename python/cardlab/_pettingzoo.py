"""Ponte as a PettingZoo environment, in which the caller plays all four seats."""

import operator
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding

from cardlab._native import PonteGame
from cardlab.envs import Info, PonteEnv, _training_seed

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; run `pip install pettingzoo`", name=error.name) from None


class PonteAECEnv(AECEnv):
    metadata = {"name": "cardlab_ponte_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    deal: int | None = None
    """The training seed of this game, or None if the deal was given."""

    def __init__(self, render_mode: str | None, rules: dict[str, Any]) -> None:
        super().__init__()
        self.render_mode, self._rules = render_mode, rules
        self.possible_agents = [f"player_{seat}" for seat in range(4)]
        # Each agent has spaces of its own, which can be seeded apart.
        seats = {
            agent: PonteEnv(render_mode, mask_in_observation=True, **rules)
            for agent in self.possible_agents
        }
        self.observation_spaces = {agent: env.observation_space for agent, env in seats.items()}
        self.action_spaces = {agent: spaces.Discrete(52) for agent in seats}
        self._generator = seeding.np_random()[0]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        if seed is not None:
            self._generator = seeding.np_random(operator.index(seed))[0]
        # PettingZoo's API test passes an option that no environment knows.
        given, drawn = (options or {}).get("deal"), _training_seed(self._generator)
        self._game = PonteGame(drawn if given is None else given, **self._rules)
        self.deal, self.agents = drawn if given is None else None, list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Info] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._game.seat]

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = self._game.view().action_mask() & (seat == self._game.seat)
        return {"observation": self._game.observation(seat), "action_mask": mask.view(np.int8)}

    def step(self, action: Any) -> None:
        game = self._game
        if game.end:
            self._was_dead_step(action)
            return
        before = game.tricks_won
        game.play(game.view().from_action(action))
        self._cumulative_rewards[self.agent_selection] = 0
        for agent, old, new in zip(self.agents, before, game.tricks_won, strict=True):
            self.rewards[agent], self.terminations[agent] = new - old, game.end is not None
        self._accumulate_rewards()
        self.agent_selection = self.agents[game.seat]

    def render(self) -> str | None:
        return str(self._game) if self.render_mode else None

    def close(self) -> None:
        pass


def make(render_mode: str | None, rules: dict[str, Any]) -> Any:
    return OrderEnforcingWrapper(PonteAECEnv(render_mode, rules))
