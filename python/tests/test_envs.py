"""The Gymnasium environments, and `decisions`."""

import copy
import multiprocessing
import os
import pickle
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
            assert (info["action_mask"][game] == single.action_masks()).all()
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


def assert_same(ours: Any, theirs: Any) -> None:
    if isinstance(ours, dict):
        assert set(ours) == set(theirs)
        ours, theirs = list(ours.values()), [theirs[key] for key in ours]
    if isinstance(ours, tuple | list) or getattr(ours, "dtype", None) == np.dtype(object):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    else:
        assert np.array_equal(ours, theirs)


@pytest.mark.parametrize(("name", "settings"), SETTINGS)
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_native_vector_is_gymnasiums_own(name: str, settings: Any, mode: AutoresetMode) -> None:
    settings = {**settings, "num_envs": 3, "max_episode_steps": 13 if name == PONTE else 30}
    native: Any = gymnasium.make_vec(name, autoreset_mode=mode, **settings)
    sync: Any = gymnasium.make_vec(
        name, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **settings
    )
    assert native.metadata["autoreset_mode"] is mode
    assert_same(native.reset(seed=np.array([5, 9, 2])), sync.reset(seed=[5, 9, 2]))
    sync.action_space.seed(1)
    ends = 0
    for _ in range(100):
        actions = sync.action_space.sample()
        step = native.step(actions)
        assert_same(step, sync.step(actions))
        ends += (ended := step[2] | step[3]).sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(ValueError, match="has ended; call reset"):
                native.step(native.action_space.sample())
            assert_same(*(envs.reset(options={"reset_mask": ended})[0] for envs in (native, sync)))
        assert native.deals == list(sync.get_attr("deal"))
    assert ends >= 9


def test_a_reset_mask_leaves_the_other_games_alone() -> None:
    envs: Any = gymnasium.make_vec(KLONDIKE, num_envs=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.reset(options={"reset_mask": [True, False]})
    first = envs.reset(options={"deal": 7})[0]
    drawn = envs.step([152, 152])[0]
    again = envs.reset(options={"reset_mask": np.array([False, True]), "deal": 7})[0]
    assert_same(again, [drawn[0], first[1]])
    for wrong in ({"seed": [1]}, {"options": {"reset_mask": [0, 1]}}):
        with pytest.raises(ValueError, match=r"1 seeds for 2 games|must be 2 bools"):
            envs.reset(**wrong)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("mode", ["sync", "async"])
def test_samples_are_legal_in_gymnasiums_vectors(mode: str) -> None:
    envs: Any = gymnasium.make_vec(PONTE, num_envs=2, vectorization_mode=mode, tricks=3)
    assert envs.action_space.sample() in pickle.loads(pickle.dumps(envs.action_space))
    info = envs.reset(seed=0)[1]
    for _ in range(20):
        actions = envs.action_space.sample()
        assert info["action_mask"][[0, 1], actions].all()
        info = envs.step(actions)[4]
    envs.close()


def test_a_truncated_game_keeps_its_mask() -> None:
    game = Game(7, rules="draw1")
    game.play("draw")
    env = make(KLONDIKE, rules="draw1", max_moves=1)
    envs: Any = gymnasium.make_vec(KLONDIKE, rules="draw1", max_moves=1)
    for each, action in ((env, 152), (envs, [152])):
        each.reset(options={"deal": 7})
        *_, truncated, info = each.step(action)
        assert truncated
        assert (info["action_mask"] == game.view().action_mask()).all()


@pytest.mark.parametrize(("name", "settings"), SETTINGS)
@pytest.mark.parametrize("is_vector", [False, True])
def test_a_copy_or_a_pickle_goes_on_alike(name: str, settings: Any, is_vector: bool) -> None:
    def play(env: Any, steps: int) -> list[Any]:
        played = []
        for _ in range(steps):
            played.append(env.step(env.action_space.sample()))
            if not is_vector and any(played[-1][2:4]):
                played.append(env.reset())
        return played

    env: Any = (gymnasium.make_vec if is_vector else gymnasium.make)(name, **settings)
    env = pickle.loads(pickle.dumps(env))
    env.reset(seed=3)
    play(env, 20)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), copy.copy(env.unwrapped)]
    expected = play(env, 80)
    for each in copies:
        assert_same(play(each, 80), expected)


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_the_calls_of_stable_baselines() -> None:
    with pytest.raises(TypeError, match="unknown render_mode 'rgb_array'"):
        gymnasium.make(KLONDIKE, render_mode="rgb_array")
    env = gymnasium.make(KLONDIKE)
    mask = env.reset(seed=0)[1]["action_mask"]
    # Its SubprocVecEnv sends this method through a pipe, to see whether it exists.
    assert_same(pickle.loads(pickle.dumps(env.get_wrapper_attr("action_masks")))(), mask)


def test_a_closed_async_vector_still_samples() -> None:
    envs = gymnasium.make_vec("cardlab/Klondike-v0", 2, vectorization_mode="async")
    envs.close()
    assert envs.action_space.sample() in envs.action_space


def test_threads_change_no_array_and_a_refused_step_no_game() -> None:
    both: list[Any] = [gymnasium.make_vec(KLONDIKE, 4100, max_moves=3, threads=n) for n in (1, 2)]
    assert_same(*(envs.reset(seed=0) for envs in both))
    for _ in range(4):
        actions = both[0].action_space.sample()
        wrong = np.where(np.arange(4100) > 3000, 153, actions)
        with pytest.raises(ValueError, match=r"game 30\d\d: action 153"):
            both[1].step(wrong)
        assert_same(*(envs.step(actions) for envs in both))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_starts_threads_of_its_own() -> None:
    both: list[Any] = [gymnasium.make_vec(KLONDIKE, 4100, threads=n) for n in (1, 2)]

    def step() -> None:
        actions = both[0].action_space.sample()
        assert_same(*(envs.step(actions) for envs in both))

    assert_same(*(envs.reset(seed=0) for envs in both))
    step()
    child = multiprocessing.get_context("fork").Process(target=step, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    step()
    both[1].close()


def test_a_refused_step_deals_no_game_that_has_ended() -> None:
    envs: Any = gymnasium.make_vec(KLONDIKE, 2, max_episode_steps=2, render_mode="ansi")
    envs.reset(options={"deal": 7})
    envs.step([152, 152])
    envs.reset(options={"deal": 7, "reset_mask": np.array([False, True])})
    assert envs.step([152, 152])[3].tolist() == [True, False]
    untouched = copy.deepcopy(envs)
    with pytest.raises(ValueError, match="game 1: action 153"):
        envs.step([152, 153])
    assert (envs.render(), envs.deals) == (untouched.render(), [None, None])
    assert_same(envs.step([152, 152]), untouched.step([152, 152]))


def test_no_later_step_changes_an_array_that_is_still_held() -> None:
    envs: Any = gymnasium.make_vec(KLONDIKE, 4, max_moves=9)
    envs.reset(seed=0)
    held, copies = [], []
    for step in range(60):
        *arrays, info = envs.step(envs.action_space.sample())
        held.append([*arrays, info["action_mask"]][step % 5][1:])
        copies.append(held[-1].copy())
    assert_same(held, copies)


@pytest.mark.parametrize("name", [KLONDIKE, PONTE])
def test_an_unknown_keyword_is_told_the_environments_own(name: str) -> None:
    with pytest.raises(ValueError, match=r'"threads"; choose from .*mask_in_observation.*sight'):
        gymnasium.make(name, threads=2)
    with pytest.raises(ValueError, match='did you mean "threads"'):
        gymnasium.make_vec(name, thread=2)


def test_settings_of_the_wrong_kind_are_refused() -> None:
    with pytest.raises(ValueError, match="a priority list plays only Klondike"):
        make(PONTE, against=cardlab.Priorities("any"))
    with pytest.raises(TypeError, match="mask_in_observation is True or False, not 'no'"):
        make(KLONDIKE, mask_in_observation="no")
