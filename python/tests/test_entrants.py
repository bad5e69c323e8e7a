"""Functions, objects and batched policies in tournaments."""

import random
import runpy
import time
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import ROOT, command

import cardlab
from cardlab.klondike import Move, View

greedy = runpy.run_path(str(ROOT / "python/examples/greedy_function.py"))["greedy"]


def rows(result: cardlab.Results, label: str) -> list[Any]:
    games = result.games[result.games.entrant.str.split().map(lambda words: label in words)]
    assert len(games) > 0
    outcome = games[["seed", "rules", "foundation", "moves", "end", "cards_moved"]]
    return outcome.to_numpy().tolist()  # type: ignore[no-any-return]


def at_random(view: Any) -> Any:
    return view.random.choice(view.moves())


def by_hash(observations: Any, masks: Any) -> Any:
    """A deterministic policy that reads every cell."""
    hashes = observations @ np.arange(observations.shape[1])
    return (masks * (1 + (hashes[:, None] + 7 * np.arange(masks.shape[1])) % 31)).argmax(axis=1)


@pytest.mark.parametrize(
    ("function", "twin"),
    [(greedy, "greedy"), (at_random, "random"), (lambda view: view.ask("fast"), "fast")],
)
def test_a_function_gives_the_rows_of_its_built_in_twin(function: Any, twin: str) -> None:
    settings: dict[str, Any] = {"rules": ["paciencia", "vegas3"], "strategy_seed": 5, "threads": 3}
    result = cardlab.run({"mine": function, "twin": twin}, seeds=range(8), **settings)
    assert rows(result, "mine") == rows(result, "twin")


def test_a_function_sees_each_decision_once_and_no_unseen_card() -> None:
    seen = []

    def spy(view: View) -> Move | None:
        seen.append((view.face_down("t7"), view.face_down("stock"), len(view.unseen())))
        return None

    cardlab.run(spy, seeds=range(3000), rules="draw3")
    assert seen == [(None, None, 45)] * 3000


def test_a_class_starts_afresh_in_each_game_and_counts_metrics() -> None:
    class Counter:
        metrics = ("turns",)

        def __init__(self) -> None:
            self.turns = 0

        def choose(self, view: View) -> Move | None:
            self.turns += 1
            view.memory["turns"] = view.memory.get("turns", 0) + 1
            assert view.memory["turns"] == self.turns
            view.count("turns")
            return view.moves()[-1] if self.turns < 4 else None

    games = cardlab.run(Counter, seeds=range(20), strict=True).games
    assert (set(games.entrant), set(games.turns), set(games.end)) == (
        {"Counter"},
        {4},
        {"resigned"},
    )


def test_an_exception_loses_that_game_and_keeps_its_traceback(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    unlucky = str(cardlab.klondike.Game(2))

    def fragile(view: View) -> Any:
        return 1 / 0 if str(view) == unlucky else greedy(view)

    result = cardlab.run(fragile, seeds=range(4), out=tmp_path)
    assert (result.games.end == "crashed").tolist() == [False, False, True, False]
    failure = cardlab.load(tmp_path).first_failure
    assert failure is not None
    assert failure[:2] == ("seed 2", "fragile")
    for text in (failure.reason, capsys.readouterr().err):
        assert "in fragile\n" in text
        assert "ZeroDivisionError" in text
    with pytest.raises(RuntimeError, match="1 game failed"):
        cardlab.run(fragile, seeds=range(4), strict=True)


@pytest.mark.parametrize(
    ("answer", "reason"), [(0, "it returned 0, not a Move"), (Move("KS t1>fS"), "KS t1>fS is not")]
)
def test_a_wrong_answer_is_an_illegal_move(answer: object, reason: str) -> None:
    result = cardlab.run(lambda _: answer, seed=0)
    assert result.games.end.tolist() == ["illegal"]
    assert result.first_failure is not None
    assert reason in result.first_failure.reason


def test_a_batched_policys_rows_do_not_depend_on_the_batch() -> None:
    sizes = []

    def policy(observations: Any, masks: Any) -> Any:
        sizes.append(len(masks))
        return by_hash(observations, masks)

    entrants: dict[str, Any] = {f"n{n}": cardlab.Batched(by_hash, n) for n in (1, 7)}
    entrants |= {"all": cardlab.Batched(policy), "plain": cardlab.Batched(by_hash).__call__}
    settings: dict[str, Any] = {"rules": ["paciencia", "draw3"], "max_moves": 70, "threads": 3}
    result = cardlab.run(entrants, seeds=range(60), strict=True, **settings)
    assert rows(result, "all") == rows(result, "n1") == rows(result, "n7") == rows(result, "plain")
    assert max(sizes) == 60
    assert len(sizes) <= 2 * 70


def test_a_batched_failure_loses_only_the_games_that_cause_it() -> None:
    crash, illegal = (cardlab.klondike.Game(seed).view().observation() for seed in (3, 5))

    def policy(observations: Any, masks: Any) -> Any:
        assert not (observations == crash).all(axis=1).any()
        return np.where((observations == illegal).all(axis=1), 51, masks.argmax(axis=1))

    ends = cardlab.run(cardlab.Batched(policy), seeds=range(8)).games.end.tolist()
    assert ends == ["stuck"] * 3 + ["crashed", "stuck", "illegal", "stuck", "stuck"]


def test_a_policy_that_works_only_on_one_row_fails() -> None:
    result = cardlab.run(cardlab.Batched(lambda _, masks: [masks[0].argmax()]), seeds=range(4))
    assert result.failed_games == 4
    assert result.first_failure is not None
    assert "1 actions for a batch of 4" in result.first_failure.reason


def test_a_metric_with_the_name_of_another_tables_text_is_a_number() -> None:
    def counter(view: View) -> None:
        view.count("played", 2)

    vars(counter)["metrics"] = {"played"}
    assert cardlab.run(counter, seeds=range(3)).games.played.sum() == 6


def test_a_folder_resumes_from_python_and_the_command_says_why_it_cannot(tmp_path: Path) -> None:
    calls = 0

    def interrupted(view: View) -> Any:
        nonlocal calls
        if (calls := calls + 1) == 1500:
            raise KeyboardInterrupt
        return greedy(view)

    # The label is a built-in's name, which the command must not play in its place.
    entrants: dict[str, Any] = {"greedy": interrupted, "my net": cardlab.Batched(by_hash, 4)}
    cut, whole = tmp_path / "cut", tmp_path / "whole"
    with pytest.raises(KeyboardInterrupt):
        cardlab.run(entrants, seeds=range(80), out=cut, threads=1)
    assert cardlab.load(cut).deals < 80
    refused = command("resume", cut)
    assert refused.returncode == 2
    assert "cardlab.resume(" in refused.stderr
    assert cardlab.resume(cut, entrants).failed_games == 0
    cardlab.run(entrants, seeds=range(80), out=whole)
    assert (cut / "games.csv").read_bytes() == (whole / "games.csv").read_bytes()
    assert cardlab.verify(cut, entrants) == 80
    with pytest.raises(RuntimeError):
        cardlab.verify(cut, {**entrants, "greedy": at_random})


def test_ponte_takes_functions_and_policies() -> None:
    def tricks(seat: Any) -> Any:
        result = cardlab.ponte.run(
            seats=["cheap", seat, seat, "lowest"], seeds=range(5), strict=True
        )
        return result.games[["seat0", "seat1", "seat2", "seat3"]].to_numpy().tolist()

    assert tricks(at_random) == tricks("random")
    assert tricks(cardlab.Batched(lambda _, masks: masks.argmax(axis=1))) == tricks("lowest")


def test_ponte_takes_a_function_as_a_fixed_rival() -> None:
    def tricks(rival: Any) -> Any:
        result = cardlab.ponte.run(["cheap", "lowest"], against=rival, seeds=range(5), strict=True)
        assert result.summary["rank"].tolist()[::15] == [1, 2]
        return result.summary.tricks_mean.tolist()

    assert tricks(at_random) == tricks(["random"])


class Forgetful:
    """Resets its field at each game's start, and lets other threads run at each decision."""

    turns = 0

    def choose(self, view: Any) -> Any:
        self.turns = view.memory["turns"] = self.turns + 1 if view.memory else 1
        time.sleep(1e-5)
        return view.moves()[self.turns % len(view.moves())]


@pytest.mark.parametrize("run", [cardlab.run, cardlab.ponte.run])
def test_a_shared_object_plays_one_game_at_a_time(run: Any) -> None:
    shared = Forgetful()
    settings = {"max_moves": 20} if run is cardlab.run else {"tricks": 2}
    one, three = (
        run({"a": shared, "b": shared.choose}, seeds=range(12), threads=n, strict=True, **settings)
        for n in (1, 3)
    )
    assert one.games.equals(three.games)


@pytest.mark.parametrize("batch_size", [1, 16])
def test_a_passing_exception_in_a_policy_loses_no_game(
    batch_size: int, capsys: pytest.CaptureFixture[str]
) -> None:
    failures = [MemoryError("for a moment")]

    def policy(observations: Any, masks: Any) -> Any:
        if failures:
            raise failures.pop()
        return by_hash(observations, masks)

    entrants = {"flaky": cardlab.Batched(policy, batch_size), "sound": cardlab.Batched(by_hash)}
    result = cardlab.run(entrants, seeds=range(16), strict=True)
    assert rows(result, "flaky") == rows(result, "sound")
    assert "flaky raised MemoryError: for a moment" in capsys.readouterr().err


@pytest.mark.parametrize("draw", [random.random, np.random.random, None])
def test_a_global_generator_makes_a_run_not_reproducible(
    draw: Any, tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    def mine(view: Any) -> Any:
        return view.moves()[int((draw or view.random.random)() * len(view.moves()))]

    results = [
        cardlab.run(mine, seeds=range(3), out=tmp_path),
        cardlab.load(tmp_path),
        cardlab.ponte.run([mine, "cheap"], seed=0),
        cardlab.ponte.tune(
            "search",
            only="samples=1..3",
            against=mine,
            tricks=2,
            generations=1,
            deals=2,
            test_deals=2,
        ),
    ]
    assert [result.reproducible for result in results] == [draw is None] * 4
    assert ("reproducible = true" in (tmp_path / "run.toml").read_text()) == (draw is None)
    assert ("view.random" in capsys.readouterr().err) == (draw is not None)


def test_a_function_that_a_run_would_never_call_is_refused(tmp_path: Path) -> None:
    entrants: dict[str, Any] = {"mine": greedy, "theirs": "greedy"}
    shard: dict[str, Any] = {"seeds": range(2), "out": tmp_path / "run", "shard": "0/1"}
    cardlab.run(entrants, **shard)
    in_memory, wrong = cardlab.run(entrants, seed=0), {**entrants, "theirs": at_random}
    for call in (
        lambda: cardlab.verify(shard["out"], wrong),
        lambda: cardlab.resume(shard["out"], wrong),
        lambda: cardlab.merge([shard["out"]], wrong, out=tmp_path / "merged"),
        lambda: cardlab.review(shard["out"], wrong),
        lambda: cardlab.review(in_memory, wrong),
    ):
        with pytest.raises(ValueError, match="no Python strategy 'theirs'"):
            call()
    assert cardlab.verify(shard["out"], entrants) == 2


def test_resume_refuses_a_model_that_differs_only_after_the_first_deals(tmp_path: Path) -> None:
    late = cardlab.klondike.Game(30).view().observation()

    def changed(observations: Any, masks: Any) -> Any:
        return np.where((observations == late).all(axis=1), 51, by_hash(observations, masks))

    cardlab.run({"net": cardlab.Batched(by_hash, 8)}, seeds=range(40), out=tmp_path)
    with pytest.raises(RuntimeError, match="a strategy has changed"):
        cardlab.resume(tmp_path, {"net": cardlab.Batched(changed, 8)}, seeds=range(50))
    assert cardlab.load(tmp_path).deals == 40


def test_a_review_of_a_summary_only_run_refuses_another_function(tmp_path: Path) -> None:
    cardlab.run({"mine": greedy}, seeds=range(5), out=tmp_path, summary_only=True)
    assert len(cardlab.review(tmp_path, {"mine": greedy}, max_nodes=99).reviews) == 5
    with pytest.raises(RuntimeError, match="changed"):
        cardlab.review(tmp_path, {"mine": at_random}, max_nodes=99)


def test_a_passing_exception_loses_no_game_of_ponte() -> None:
    errors = [RuntimeError("out of memory")]

    def policy(observations: Any, masks: Any) -> Any:
        if errors:
            raise errors.pop()
        return masks.argmax(axis=1)

    result = cardlab.ponte.run([cardlab.Batched(policy), "cheap"], seeds=range(2), tricks=2)
    assert (result.failed_games, errors) == (0, [])
