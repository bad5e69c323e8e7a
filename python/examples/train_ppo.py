"""Trains sb3-contrib's MaskablePPO on Klondike, and enters it in a tournament against `random`.

pip install sb3-contrib
python python/examples/train_ppo.py
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import TransformObservation
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import cardlab

ID = "cardlab/Klondike-v0"
SPACE: Any = gymnasium.make(ID).observation_space


def scaled(observations: NDArray[np.uint8]) -> Any:
    """Every cell from 0 to 1, as a network likes it."""
    return observations.astype(np.float32) / SPACE.high


def make_env() -> gymnasium.Env[Any, Any]:
    space = gymnasium.spaces.Box(0, 1, SPACE.shape, np.float32)
    return TransformObservation(gymnasium.make(ID), scaled, space)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=150_000, help="decisions to train on")
    parser.add_argument("--games", type=int, default=10_000, help="deals in the tournament")
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    # The environments deal training seeds, which the tournament below never plays.
    envs = make_vec_env(make_env, n_envs=32, seed=0)
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=4, learning_rate=1e-3, seed=0
    )
    model.learn(arguments.steps)

    def policy(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> Any:
        return model.predict(scaled(observations), action_masks=masks, deterministic=True)[0]

    entrants = {"ppo": cardlab.Batched(policy), "random": "random", "greedy": "greedy"}
    result = cardlab.run(entrants, seeds=range(arguments.games))
    print(result.summary[["entrant", "win_rate", "foundation_mean"]])
    pairs = result.pairs[result.pairs.metric.isin(["won", "foundation"])]
    print(pairs[["a", "b", "metric", "difference", "low", "high", "p_adjusted"]])


if __name__ == "__main__":
    main()
