"""Ponte's batches, training data and rivals, and what other libraries' trainers need."""

import copy
import dataclasses
import pickle
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test, seed_test
from test_envs import KLONDIKE, PONTE, assert_same, make

import cardlab
from cardlab import ponte


def by_hash(observations: Any, masks: Any) -> Any:
    """A legal action that depends on every cell."""
    ranks = observations.astype(np.int64) @ np.arange(observations.shape[1]) % masks.sum(axis=1)
    return (masks.cumsum(axis=1) > ranks[:, None]).argmax(axis=1)


def counted(sizes: list[int], batch_size: int = 1024) -> cardlab.Batched:
    def policy(observations: Any, masks: Any) -> Any:
        sizes.append(len(masks))
        return by_hash(observations, masks)

    return cardlab.Batched(policy, batch_size)


one_by_one = cardlab.Batched(by_hash).__call__


def test_pontes_batches_change_no_result_and_ask_nothing_twice() -> None:
    def tricks(model: Any, other: Any) -> Any:
        entrants = {"model": model, "other": other, "random": "random"}
        result = ponte.run(entrants, seeds=range(12), tricks=3, threads=3, strict=True)
        return result.games[["seed", "seat0", "seat1", "seat2", "seat3"]].to_numpy().tolist()

    whole: list[int] = []
    small: list[int] = []
    single: list[int] = []
    lowest = cardlab.Batched(lambda _, masks: masks.argmax(axis=1))
    assert (
        tricks(counted(whole), lowest)
        == tricks(counted(small, 5), "lowest")
        == tricks(counted(single).__call__, "lowest")
    )
    assert (max(whole), max(small)) == (12, 5)
    assert sum(whole) == sum(small) == len(single) > 4 * len(whole)


def test_a_failure_in_a_batch_of_ponte_costs_only_its_seat() -> None:
    crash, illegal = (ponte.Game(seed).view().observation() for seed in (1, 3))

    def policy(observations: Any, masks: Any) -> Any:
        assert not (observations == crash).all(axis=1).any()
        return np.where((observations == illegal).all(axis=1), 52, masks.argmax(axis=1))

    def games(first: Any) -> Any:
        return ponte.run(seats=[first, *["cheap"] * 3], seeds=range(5), rules="ponte").games

    failed, sound = games(cardlab.Batched(policy)), games("lowest")
    assert failed.end.tolist() == ["finished", "crashed", "finished", "illegal", "finished"]
    assert failed.seat1.tolist() == sound.seat1.tolist()


def test_a_function_that_meets_a_model_plays_one_game_at_a_time() -> None:
    hands = []

    def rival(view: ponte.View) -> str:
        hands.append(len(view.hand))
        return view.moves()[0]

    seats = [cardlab.Batched(by_hash), rival, "cheap", "cheap"]
    ponte.run(seats=seats, seeds=range(3), rules="ponte", tricks=2, strict=True)  # type: ignore[arg-type]
    assert hands == [2, 1] * 3


@pytest.mark.parametrize("against", [None, "random"])
def test_pontes_decisions_are_those_of_its_games(against: str | None) -> None:
    rules: dict[str, Any] = {"rules": "ponte++", "follow_suit": True, "tricks": 4}
    data = ponte.decisions("cheap", seeds=[5, 2], against=against, **rules)
    expected = []
    for seed in (5, 2):
        for own in [[0], [1], [2], [3]] if against else [[0, 1, 2, 3]]:
            game, rows = ponte.Game(seed, **rules), []
            while card := game.ask("cheap" if game.seat in own else "random"):
                if (view := game.view()).seat in own:
                    arrays = view.observation(), view.action_mask()
                    rows.append((*arrays, view.to_action(card), seed, view.seat))
                game.play(card)
            expected += [(*row, game.tricks_won[row[-1]]) for row in rows]
    assert len(expected) == 32
    assert_same(list(zip(*data, strict=True)), expected)


def test_a_models_decisions_come_in_batches() -> None:
    sizes: list[int] = []
    options: dict[str, Any] = {"seeds": range(9), "tricks": 3, "against": "random"}
    batched = ponte.decisions(counted(sizes, 6), **options)
    assert_same(batched, ponte.decisions(one_by_one, **options))
    assert set(sizes) == {6, 3}
    with pytest.raises(RuntimeError, match="failed on seed 0: it returned 7"):
        ponte.decisions("cheap", seeds=[0], against=lambda _: 7, threads=1)


def play(envs: Any, steps: int) -> list[Any]:
    return [envs.step(envs.action_space.sample()) for _ in range(steps)]


def started(against: Any) -> Any:
    envs = gymnasium.make_vec(PONTE, 6, against=against, rules="ponte++", tricks=4, seat=2)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    return envs


class Counting:
    """Plays by the number of its own turns, which it keeps in a field and in the memory."""

    turns = 0

    def choose(self, view: ponte.View) -> str:
        self.turns = view.memory["turns"] = view.memory.get("turns", 0) + 1
        assert self.turns == 5 - len(view.hand)
        return view.random.choice(view.moves())


def test_an_environments_rival_has_its_parameters_and_hears_the_end() -> None:
    ends = []

    @dataclasses.dataclass
    class Nth:
        place: int = cardlab.parameter(0, -1, 0)

        def choose(self, view: ponte.View) -> str:
            return view.moves()[self.place]

        def on_game_end(self, view: ponte.View, end: str) -> None:
            ends.append((view.seat, end))

    assert_same(play(started(Nth(-1)), 6), play(started("highest"), 6))
    assert ends == [(0, "finished"), (1, "finished"), (3, "finished")] * 6


def test_an_environments_rivals_may_be_functions_or_a_model() -> None:
    assert_same(play(started(Counting), 12), play(started("random"), 12))
    sizes: list[int] = []
    assert_same(play(started(counted(sizes, 4)), 12), play(started(one_by_one), 12))
    assert max(sizes) == 4


def test_a_copy_keeps_the_cards_of_a_rival_that_has_changed() -> None:
    sign = [1]
    envs = started(
        cardlab.Batched(lambda _, masks: (masks * (99 + sign[0] * np.arange(52))).argmax(1))
    )
    play(envs, 2)
    sign[0] = -1
    assert_same(play(copy.deepcopy(envs), 6), play(envs, 6))
    envs = started(Counting)
    play(envs, 2)
    assert_same(play(pickle.loads(pickle.dumps(envs)), 6), play(envs, 6))


def test_a_rivals_error_reaches_the_caller() -> None:
    env = make(PONTE, against=lambda view: 1 / (13 - len(view.hand)))
    env.reset(seed=0)
    with pytest.raises(ZeroDivisionError):
        env.step(env.action_space.sample())
    with pytest.raises(ValueError, match="a rival has failed; call reset"):
        env.step(env.action_space.sample())
    for rival in (lambda view: view.history[0], cardlab.Batched(lambda _, masks: masks.argmin(1))):
        env = make(PONTE, against=rival)
        env.reset(seed=0)
        with pytest.raises(RuntimeError, match=r"`against` failed: .* (played now|legal here)"):
            env.step(env.action_space.sample())


def test_pettingzoos_tests_pass() -> None:
    api_test(ponte.env("ponte++", follow_suit=True, render_mode="ansi"), num_cycles=20)
    seed_test(ponte.env)


def test_pettingzoos_seats_see_what_gymnasiums_do_and_earn_their_tricks() -> None:
    env, single = ponte.env("ponte++"), make(PONTE, rules="ponte++", seat=1, against="lowest")
    env.reset(seed=4)
    seen, total = single.reset(seed=4)[0], 0
    for agent in env.agent_iter():
        observation, reward, terminated, *_ = env.last()
        action = None if terminated else observation["action_mask"].argmax()
        if agent == "player_1":
            assert_same(observation["observation"], seen)
            total += reward
            seen = seen if terminated else single.step(action)[0]
        else:
            assert not env.observe("player_1")["action_mask"].any()
        env.step(action)
    assert total == seen[572] > 0


@pytest.mark.parametrize("name", [KLONDIKE, PONTE])
def test_the_mask_can_be_inside_the_observation(name: str) -> None:
    check_env(make(name, mask_in_observation=True))
    settings: Any = {"num_envs": 2, "max_episode_steps": 3, "mask_in_observation": True}
    mode: Any = {"autoreset_mode": AutoresetMode.SAME_STEP}
    native: Any = gymnasium.make_vec(name, **mode, **settings)
    sync: Any = gymnasium.make_vec(name, vectorization_mode="sync", vector_kwargs=mode, **settings)
    assert_same(*(envs.reset(seed=[1, 2]) for envs in (native, sync)))
    for _ in range(4):
        actions = native.action_space.sample()
        assert_same(step := native.step(actions), sync.step(actions))
        assert step[0] in native.observation_space
        assert_same(step[0]["action_mask"], native.action_masks())


class Tensor:
    """Refuses as a PyTorch tensor does that is on a GPU and needs gradients."""

    def __init__(self, array: Any, done: tuple[str, ...] = ()) -> None:
        self.array, self.done = array, done

    def detach(self) -> "Tensor":
        return Tensor(self.array, (*self.done, "detach"))

    def cpu(self) -> "Tensor":
        return Tensor(self.array, (*self.done, "cpu"))

    def numpy(self) -> Any:
        assert set(self.done) == {"detach", "cpu"}
        return self.array


def test_a_policy_may_return_a_tensor() -> None:
    def moves(wrap: Any) -> Any:
        model = cardlab.Batched(lambda *arrays: wrap(by_hash(*arrays)))
        return cardlab.run(model, seeds=range(4), strict=True).games.moves.tolist()

    assert moves(Tensor) == moves(lambda actions: Tensor(actions * 1.0)) == moves(np.array)
    with pytest.raises(RuntimeError, match="must be integers"):
        moves(lambda actions: Tensor(actions + 0.5))


@pytest.mark.parametrize(
    ("name", "settings"),
    [(KLONDIKE, {"max_moves": 55}), (PONTE, {"tricks": 3, "mask_in_observation": True})],
)
def test_the_sb3_vector_is_its_dummy_one(name: str, settings: dict[str, Any]) -> None:
    vec_env = pytest.importorskip("stable_baselines3.common.vec_env")
    from cardlab.sb3 import VecEnv

    both = VecEnv(name, 3, **settings), vec_env.DummyVecEnv([lambda: make(name, **settings)] * 3)
    for envs in both:
        envs.seed(7)
        envs.set_options([{}, {"deal": 5}, {}])
    assert_same(*(envs.reset() for envs in both))
    ends = set()
    for _ in range(150):
        assert_same(*(envs.get_attr("deal") for envs in both))
        assert_same(*(envs.reset_infos for envs in both))
        masks, same = (np.stack(envs.env_method("action_masks")) for envs in both)
        assert_same(masks, same)
        step, same = (envs.step(masks.argmax(axis=1)) for envs in both)
        assert_same(step, same)
        ends |= {info["TimeLimit.truncated"] for info in step[3] if "terminal_observation" in info}
    assert ends == ({False, True} if name == KLONDIKE else {False})
