"""Priority lists as strategies, and the search for one."""

from pathlib import Path

import pytest
from support import ROOT

import cardlab

GREEDY = ROOT / "examples/priorities/greedy.priorities"
LOW = cardlab.Priorities("param low = 4 in 1..=13\nto_foundation and rank <= low\ndraw\nany")


def test_a_text_plays_as_its_file_and_its_folder_needs_neither(tmp_path: Path) -> None:
    strategies = ("greedy", GREEDY, cardlab.Priorities(GREEDY.read_text()), LOW)
    result = cardlab.run(strategies, seeds=range(50), out=tmp_path / "run")
    assert list(result.summary.entrant) == ["greedy", "greedy #2", "list", "list-2"]
    assert result.summary.moves_mean[:3].nunique() == 1
    assert result.summary.moves_mean.nunique() == 2
    assert cardlab.verify(tmp_path / "run") == 50


def test_a_mistake_names_its_line() -> None:
    with pytest.raises(ValueError, match=r"line 2.*uncovers"):
        cardlab.run(cardlab.Priorities("any\nuncover"), seeds=range(1))


def test_a_text_is_tuned() -> None:
    assert "low = " in cardlab.tune(LOW, generations=1, deals=10).text("parameters.toml")


def test_a_search_gives_a_list_that_plays() -> None:
    found = cardlab.discover(from_=LOW, rules="draw3", lines=4, games=5000, test_deals=100)
    text = found.text("best.priorities")
    assert list(found.lines.text) == text.splitlines()
    assert found.curve.games.iloc[-1] == 5000
    assert cardlab.run(cardlab.Priorities(text), seeds=range(5)).deals == 5
