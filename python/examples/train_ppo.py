"""Trains sb3-contrib's MaskablePPO on Klondike, and enters it in a tournament against `random`.

pip install sb3-contrib
python python/examples/train_ppo.py
"""

import argparse
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.torch_layers import FlattenExtractor

import cardlab
from cardlab.sb3 import VecEnv


class Scaled(FlattenExtractor):  # type: ignore[misc, unused-ignore]
    """Every cell from 0 to 1, as a network likes it."""

    def __init__(self, space: Any) -> None:
        super().__init__(space)
        self.register_buffer("high", torch.tensor(space.high))

    def forward(self, observations: Any) -> Any:
        return observations / self.high


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=150_000, help="decisions to train on")
    parser.add_argument("--games", type=int, default=10_000, help="deals in the tournament")
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    # The environments deal training seeds, which the tournament below never plays.
    envs = VecEnv("cardlab/Klondike-v0", num_envs=32)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        policy_kwargs={"features_extractor_class": Scaled},
        seed=0,
    )
    model.learn(arguments.steps)

    def policy(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> Any:
        return model.predict(observations, action_masks=masks, deterministic=True)[0]

    entrants = {"ppo": cardlab.Batched(policy), "random": "random", "greedy": "greedy"}
    result = cardlab.run(entrants, seeds=range(arguments.games))
    print(result.summary[["entrant", "win_rate", "foundation_mean"]])
    pairs = result.pairs[result.pairs.metric.isin(["won", "foundation"])]
    print(pairs[["a", "b", "metric", "difference", "low", "high", "p_adjusted"]])


if __name__ == "__main__":
    main()
