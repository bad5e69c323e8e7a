"""Functions, objects and batched policies in tournaments."""

import runpy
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
    assert "expected 2 actions" in result.first_failure.reason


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
