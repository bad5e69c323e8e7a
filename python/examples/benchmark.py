"""Measures the Python package, in CPU time on one core except for the part `threads`.

It needs the installed package, and for the part `environments` also `pip install open_spiel`.
"""

import argparse
import random
import shlex
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from statistics import median
from typing import Any

import gymnasium
from greedy_function import greedy
from gymnasium.utils.env_checker import data_equivalence

import cardlab

ROOT = Path(__file__).parents[2]

GAMES = 1024
GAMES_ON_THREADS = 16_384
TURNS_ON_THREADS = 25
REPEATS = 5


def cpu_time() -> float:
    children = getrusage(RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def rate(count: int, work: Callable[[], object]) -> float:
    """`count` a second, in the quickest of several runs."""
    times = []
    for _ in range(REPEATS):
        start = cpu_time()
        work()
        times.append(cpu_time() - start)
    return count / min(times)


def open_spiel_steps() -> float:
    """Random play, with the observation and the mask at each decision. Choosing is not timed."""
    import pyspiel

    game, generator = pyspiel.load_game("solitaire"), random.Random(0)
    histories, decisions = [], 0
    for _ in range(100):
        state = game.new_initial_state()
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(generator.choice(state.legal_actions()))
        histories.append(state.history())

    def replay() -> None:
        for history in histories:
            state = game.new_initial_state()
            for action in history:
                if not state.is_chance_node():
                    state.observation_tensor()
                    state.legal_actions_mask()
                state.apply_action(action)

    return rate(decisions, replay)


def vector_env(game: str, games: int, **settings: Any) -> Any:
    return gymnasium.make_vec(f"cardlab/{game}-v0", num_envs=games, **settings)


def random_actions(env: Any, steps: int) -> tuple[list[Any], int]:
    """The actions of each step, and how many are decisions. The others only deal a game."""
    env.reset(seed=0)
    env.action_space.seed(0)
    recorded, decisions, ended = [], 0, 0
    for _ in range(steps):
        recorded.append(env.action_space.sample())
        decisions += env.num_envs - ended
        _, _, terminated, truncated, _ = env.step(recorded[-1])
        ended = int((terminated | truncated).sum())
    return recorded, decisions


def vector_steps(game: str = "Klondike", **settings: str) -> float:
    """As `open_spiel_steps`, for the vector environment."""
    env = vector_env(game, GAMES, **settings)
    recorded, decisions = random_actions(env, 500)

    def replay() -> None:
        env.reset(seed=0)
        for actions in recorded:
            env.step(actions)

    return rate(decisions, replay)


def steps_on_threads(sight: str) -> tuple[float, float]:
    """Steps of `draw3` a second on two threads, and the gain over one: medians, in wall time."""
    settings = {"rules": "draw3", "sight": sight}
    both = [vector_env("Klondike", GAMES_ON_THREADS, threads=n, **settings) for n in (1, 2)]
    recorded, decisions = random_actions(both[0], 200)

    def seconds(env: Any) -> float:
        env.reset(seed=0)
        start = time.perf_counter()
        for actions in recorded:
            env.step(actions)
        return time.perf_counter() - start

    turns = [[seconds(env) for env in both] for _ in range(TURNS_ON_THREADS)]
    actions = both[0].action_space.sample()
    assert data_equivalence(both[0].step(actions), both[1].step(actions), exact=True)
    return median(decisions / two for _, two in turns), median(one / two for one, two in turns)


def batched_steps() -> float:
    """A whole run, with its DataFrame, for a policy that only looks up its earlier answers."""
    answers: list[Any] = []

    def first_legal(observations: Any, masks: Any) -> Any:
        answers.append(masks.argmax(axis=1))
        return answers[-1]

    def play(policy: Any) -> object:
        entrant = cardlab.Batched(policy)
        return cardlab.run(entrant, seeds=range(40 * GAMES), threads=1, strict=True).games

    def replay() -> object:
        remaining = iter(answers)
        return play(lambda observations, masks: next(remaining))

    play(first_legal)
    return rate(sum(map(len, answers)), replay)


def games_a_second(strategy: Any, games: int) -> float:
    return rate(games, partial(cardlab.run, [strategy], seeds=range(games), threads=1))


def megabytes_for_a_million_games() -> tuple[float, float]:
    """The DataFrame's size, and the most that Python held while it was made."""
    result = cardlab.run("greedy", seeds=range(1_000_000))
    tracemalloc.start()
    size = result.games.memory_usage(deep=True).sum()
    return size / 1e6, tracemalloc.get_traced_memory()[1] / 1e6


def environments() -> None:
    peer = open_spiel_steps()
    print(f"OpenSpiel solitaire: {peer:,.0f} steps/s")
    vector = vector_steps()
    print(f"vector environment, paciencia: {vector:,.0f} steps/s, {vector / peer:.0f} times that")
    for sight in ("table", "stock"):
        steps = vector_steps(rules="draw3", sight=sight)
        print(f"  draw3, sight {sight}: {steps:,.0f} steps/s, {steps / peer:.0f} times")
    print(f"  Ponte against cheap: {vector_steps('Ponte'):,.0f} steps/s")
    batched = batched_steps()
    print(f"Batched, paciencia: {batched:,.0f} steps/s, {batched / vector:.2f} of the environment")


def threads() -> None:
    for sight in ("table", "stock"):
        steps, gain = steps_on_threads(sight)
        print(f"{GAMES_ON_THREADS:,} games of draw3, sight {sight}, on two threads:", end=" ")
        print(f"{steps:,.0f} steps/s, {gain:.2f} times one thread")


def functions() -> None:
    script = ROOT / "examples" / "python" / "greedy.py"
    external = games_a_second(f"exec:{shlex.join([sys.executable, str(script)])}", 1000)
    function = games_a_second(greedy, 5000)
    print(f"greedy by exec: {external:,.0f} games/s")
    print(f"greedy as a function: {function:,.0f} games/s, {function / external:.1f} times that")


def memory() -> None:
    size, peak = megabytes_for_a_million_games()
    print(f"a million games: a DataFrame of {size:.0f} MB, {peak:.0f} MB at the peak of reading")


def main() -> None:
    parts = {part.__name__: part for part in (environments, threads, functions, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="measure only this part")
    chosen = parser.parse_args().part
    for name in [chosen] if chosen else parts:
        parts[name]()


if __name__ == "__main__":
    main()
