"""The Gymnasium environments, and `decisions`."""

from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import cardlab
from cardlab.klondike import Game

KLONDIKE, PONTE = "cardlab/Klondike-v0", "cardlab/Ponte-v0"
SETTINGS = [
    (KLONDIKE, {}),
    (KLONDIKE, {"rules": "draw3", "sight": "all", "max_moves": 60}),
    (PONTE, {"rules": "ponte++", "follow_suit": True, "seat": 2, "against": "random"}),
]


def make(name: str, **settings: Any) -> Any:
    return gymnasium.make(name, **settings).unwrapped


@pytest.mark.parametrize(("name", "settings"), SETTINGS)
def test_gymnasiums_checker_passes(name: str, settings: dict[str, Any]) -> None:
    check_env(make(name, **settings))


@pytest.mark.parametrize(("name", "settings"), SETTINGS)
def test_the_vector_environment_plays_as_single_ones(name: str, settings: dict[str, Any]) -> None:
    vector: Any = gymnasium.make_vec(name, num_envs=3, **settings)
    assert vector.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    singles = [make(name, **settings) for _ in range(3)]
    vector.reset(seed=1)
    vector.action_space.seed(1)
    for single, deal in zip(singles, vector.deals, strict=True):
        single.reset(options={"deal": deal})
    has_ended, deals = np.zeros(3, bool), set()
    for _ in range(200):
        actions = vector.action_space.sample()
        observations, rewards, terminated, truncated, info = vector.step(actions)
        assert observations in vector.observation_space
        for game, single in enumerate(singles):
            if has_ended[game]:
                expected = (single.reset(options={"deal": vector.deals[game]})[0], 0, False, False)
            else:
                expected = single.step(actions[game])[:4]
            assert (observations[game] == expected[0]).all()
            assert (rewards[game], terminated[game], truncated[game]) == expected[1:]
            mask = single.action_masks() | expected[2] | expected[3]
            assert (info["action_mask"][game] == mask).all()
        has_ended = terminated | truncated
        deals.update(vector.deals)
    assert len(deals) > 6
    assert min(deals) >= 1 << 40


def test_an_illegal_action_is_named_and_changes_no_game() -> None:
    env = make(KLONDIKE)
    env.reset(options={"deal": 7})
    with pytest.raises(ValueError, match=r"action 51 \(KS to its foundation\) is not legal"):
        env.step(51)
    with pytest.raises(ValueError, match="action -1 is not one of 0 to 153"):
        env.step(-1)
    vector: Any = gymnasium.make_vec(KLONDIKE, num_envs=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        vector.step([152, 152])
    vector.reset(options={"deal": [7, 7]})
    with pytest.raises(ValueError, match=r"game 1: action 153 \(resign\) is not legal"):
        vector.step([152, 153])
    with pytest.raises(TypeError, match="must be integers"):
        vector.step([152.0, 152.0])
    with pytest.raises(ValueError, match="expected 2 actions"):
        vector.step([152])
    assert (vector.step([152, 152])[0] == env.step(152)[0]).all()


def test_no_unseen_card_changes_an_observation() -> None:
    game = Game(5, rules="vegas3")
    while (move := game.ask("greedy")) is not None:
        view, swapped = game.view(), game.sample().view()
        assert (view.observation() == swapped.observation()).all()
        assert (view.action_mask() == swapped.action_mask()).all()
        game.play(move)
    assert game.moves_made > 20


@pytest.mark.parametrize(
    ("strategy", "rules", "sight"),
    [("random", "paciencia", "table"), ("greedy", "draw1", "all"), ("fast", "draw3", "stock")],
)
def test_decisions_replay_in_the_environment(strategy: str, rules: str, sight: str) -> None:
    seeds = [2, 0, (1 << 63) + 1]
    data = cardlab.decisions(strategy, seeds=seeds, rules=rules, sight=sight)
    assert list(dict.fromkeys(data.seeds.tolist())) == seeds
    envs = [make(KLONDIKE, rules=rules, sight=sight, reward=name) for name in ("foundation", "win")]
    for seed in seeds:
        game = Game(seed, rules=rules, sight=sight)
        rows = np.flatnonzero(data.seeds == np.uint64(seed))
        while (move := game.ask(strategy)) is not None:
            game.play(move)
        for env, expected in zip(envs, (game.foundation, game.end == "won"), strict=True):
            observation, total = env.reset(options={"deal": seed})[0], 0.0
            for row in rows:
                assert (observation == data.observations[row]).all()
                assert (env.action_masks() == data.masks[row]).all()
                observation, reward, *_ = env.step(data.actions[row])
                total += reward
            assert total == expected
        assert set(data.won[rows]) == {game.end == "won"}


def test_a_request_is_one_decision() -> None:
    chosen = []

    def requester(view: cardlab.klondike.View) -> cardlab.klondike.Move | None:
        chosen.append(next(iter(view.requests()), None))
        return chosen[-1]

    data = cardlab.decisions(requester, seeds=[0], rules="draw1", sight="stock")
    names = [cardlab.klondike.ACTIONS[action].split()[0] for action in data.actions]
    assert names == [move.card for move in chosen if move] != []


def test_the_draws_to_a_known_card_are_merged_into_its_request() -> None:
    def draws(**settings: Any) -> int:
        data = cardlab.decisions("greedy", seeds=[0], rules="vegas1", **settings)
        return int((data.actions[:20] == cardlab.klondike.ACTIONS.index("draw")).sum())

    assert draws(sight="stock", merge_draws=False) == draws(sight="table") > 5
    assert draws(sight="stock") < 3


def test_pontes_rewards_are_the_seats_tricks() -> None:
    env, game = make(PONTE, seat=1, against="random"), cardlab.ponte.Game(7)
    observation, total = env.reset(options={"deal": 7})[0], 0.0
    while (card := game.ask("highest" if game.seat == 1 else "random")) is not None:
        if game.seat == 1:
            assert (observation == game.view().observation()).all()
            observation, reward, *_ = env.step(game.view().to_action(card))
            total += reward
        game.play(card)
    assert total == game.tricks_won[1] == observation[572] > 0
    with pytest.raises(ValueError, match="the game has ended"):
        env.step(0)
