"""Keywords that are unknown, and those of `ponte.generate`."""

from pathlib import Path
from typing import Any

import pytest
from support import command

import cardlab


@pytest.mark.parametrize(
    ("call", "known"),
    [
        (
            cardlab.run,
            "draw passes worry_back max_moves seeds threads strict out baseline strategy",
        ),
        (cardlab.solve, "rules max_nodes seed progress out"),
        (cardlab.ponte.run, "seats against follow_suit rank_by"),
        (lambda **given: cardlab.tune("heuristic", **given), "generations except_ passes"),
        (lambda **given: cardlab.replay(None, "greedy", seed=0, **given), "explain row max_moves"),
        (lambda **given: cardlab.verify("folder", **given), "sample allow_exec threads"),
        (lambda **given: cardlab.decisions("greedy", seeds=[0], **given), "merge_draws rules"),
    ],
)
def test_an_unknown_keyword_is_told_all_the_others(call: Any, known: str) -> None:
    with pytest.raises(ValueError, match='unknown keyword "qq_qq"; choose from') as error:
        call(qq_qq=1)
    assert set(known.split()) <= set(str(error.value).split("from ", 1)[1].split(", "))


@pytest.mark.parametrize(
    ("call", "refused"),
    [
        (cardlab.run, "against seats paths"),
        (cardlab.solve, "against paths"),
        (cardlab.ponte.run, "position"),
    ],
)
def test_an_unknown_keyword_is_not_offered_what_the_game_refuses(call: Any, refused: str) -> None:
    with pytest.raises(ValueError, match="choose from") as error:
        call(qq_qq=1)
    assert not set(refused.split()) & set(str(error.value).split("from ", 1)[1].split(", "))


def test_a_verdict_names_keywords() -> None:
    said = str(cardlab.tune("heuristic", only="home", generations=1, deals=1, test_deals=1))
    assert "`deals`" in said
    assert "--deals" not in said


def test_a_misspelt_keyword_gets_a_suggestion() -> None:
    with pytest.raises(ValueError, match='did you mean "threads"'):
        cardlab.run("greedy", seed=0, thread=1)


def test_a_sweep_of_passes_has_a_column() -> None:
    summary = cardlab.run("greedy", seed=0, rules="draw3", passes=[1, 2]).summary
    assert summary.passes.tolist() == [1, 2]
    assert summary.entrant.tolist() == ["greedy passes=1", "greedy passes=2"]


def test_generate_writes_the_files_of_the_command(tmp_path: Path) -> None:
    seats: list[Any] = ["cheap", lambda view: view.moves()[0], "random", "cheap"]
    settings: dict[str, Any] = {"rules": "ponte++", "follow_suit": True, "strategy_seed": 3}
    assert cardlab.ponte.generate(seeds=range(2), seats=seats, out=tmp_path / "a", **settings) == 2
    flags = "--seats cheap,lowest,random,cheap --rules ponte++ --follow-suit --strategy-seed 3"
    command("ponte", "generate", "--seed", 1, "--out", tmp_path / "b", *flags.split())
    assert (tmp_path / "a/1.txt").read_text() == (tmp_path / "b/1.txt").read_text()
    with pytest.raises(ValueError, match="name four with `seats`"):
        cardlab.ponte.generate(seed=0, out=tmp_path, follow_suit=True)
