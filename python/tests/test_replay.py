"""`replay` and `diff`, and how a replay shows itself."""

import dataclasses
import io
import pickle
import shlex
import sys
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from support import ROOT, command

import cardlab


def dawdler(view: Any) -> Any:
    """Random, so that a replay has to find the run's own stream."""
    moves = [move for move in view.moves() if not view.repeats(move)]
    return view.random.choice(moves) if moves and view.moves_made < 30 else None


def highest(view: Any) -> Any:
    return view.moves()[-1]


class Page(HTMLParser):
    """The tags of some markup, and the text that shows before any script has run."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.shown = ""
        self._is_in_text = False
        self.feed(markup)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.add(tag)
        self._is_in_text = tag in ("pre", "b")

    def handle_data(self, data: str) -> None:
        self.shown += data + "\n" if self._is_in_text else ""


def test_a_built_in_strategy_replays_as_the_command_does() -> None:
    flags = "replay", "--seed", 7, "-s", "heuristic", "--rules", "draw3", "--explain"
    game: dict[str, Any] = {"seed": 7, "strategy": "heuristic", "rules": "draw3", "explain": True}
    replay = cardlab.replay(**game)
    assert f"{replay}\n" == command(*flags).stdout
    trace = pd.read_csv(io.StringIO(command(*flags, "--format", "csv").stdout))
    assert list(replay.trace.columns) == list(trace.columns)
    assert list(replay.trace.cards) == list(trace.cards)
    assert list(replay.trace.collisions) == list(trace.collisions)
    both = cardlab.replay(**game, against="greedy")
    assert f"{both}\n" == command(*flags, "--against", "greedy").stdout
    assert f"part at move {both.first_difference}," in str(both)
    assert list(both.trace[~both.trace.against].cards) == list(trace.cards)
    assert cardlab.replay(**game, against="heuristic").first_difference is None


def test_each_row_of_a_sweep_replays_as_it_was_played() -> None:
    # The label of a Python strategy may be a built-in's name.
    strategies: dict[str, Any] = {"greedy": dawdler, "my own": lambda view: view.ask("greedy")}
    result = cardlab.run(
        strategies, seed=3, rules=["draw1", "draw3"], arena=["garwick", "none"], strategy_seed=5
    )
    assert len(result.games) == 8
    for row in result.games.itertuples():
        trace = cardlab.replay(result, row=row).trace
        assert len(trace) == row.moves
        assert pd.isna(row.collisions) or trace.collisions.iloc[-1] == row.collisions
    assert len(cardlab.replay(result, "greedy", rules="draw3").trace) <= 30
    rivals = cardlab.replay(result, "greedy draw1 none", against="greedy draw3 none")
    assert rivals.first_difference is not None
    with pytest.raises(ValueError, match="one value of `rules`"):
        cardlab.replay(result, "greedy")
    with pytest.raises(ValueError, match=r"say which entrant.*my own"):
        cardlab.replay(result)


def test_a_folder_takes_its_python_strategies_again(tmp_path: Path) -> None:
    result = cardlab.run({"mine": dawdler, "greedy": "greedy"}, seeds=range(6), out=tmp_path)
    text = str(cardlab.replay(result, "mine", seed=4))
    assert str(cardlab.replay(result, dawdler, seed=4)) == text
    assert str(cardlab.replay(tmp_path, {"mine": dawdler}, seed=4)) == text
    for run in (cardlab.load(tmp_path), pickle.loads(pickle.dumps(result))):
        with pytest.raises(ValueError, match="give it again"):
            cardlab.replay(run, "mine", seed=4)

    differing = cardlab.diff(result, metric="moves")
    listed = command("diff", tmp_path, "--metric", "moves").stdout
    assert differing.to_csv(index=False, lineterminator="\n") == listed
    assert len(differing) > 0
    both = cardlab.replay(result, "mine", against="greedy", row=differing.iloc[0])
    assert list(both.trace.groupby("against").size()) == [differing.a[0], differing.b[0]]


def test_parameters_name_the_entrant(tmp_path: Path) -> None:
    @dataclasses.dataclass
    class Quitter:
        after: int = 3

        def choose(self, view: Any) -> Any:
            return view.ask("greedy") if view.moves_made < self.after else None

    result = cardlab.run([Quitter(), Quitter(7)], seed=0, rules="draw3", out=tmp_path)
    both = cardlab.replay(result, "Quitter:after=3", against="Quitter:after=7")
    assert (both.first_difference, len(both.trace)) == (4, 3 + 7)
    assert len(cardlab.replay(tmp_path, Quitter(), row=result.games.iloc[1]).trace) == 7


def test_a_folder_starts_no_program_unasked(tmp_path: Path) -> None:
    program = shlex.join([sys.executable, str(ROOT / "examples/python/greedy.py")])
    cardlab.run(f"exec:{program}", seed=0, out=tmp_path)
    with pytest.raises(ValueError, match="allow_exec=True"):
        cardlab.replay(tmp_path)


def test_ponte_replays_the_games_of_a_tournament() -> None:
    # A row names the strategy `random`, which is also another's label.
    result = cardlab.ponte.run({"random": highest, "other": "random"}, seed=2, tricks=3)
    for row in result.games.itertuples():
        replay = cardlab.replay(result, row=row)
        won = [int(line.split()[-1]) for line in repr(replay).splitlines()[2:6]]
        assert won == [row.seat0, row.seat1, row.seat2, row.seat3]
        assert list(replay.trace.rules) == [row.rules] * 12
    trace = cardlab.replay(result, "random", seat=2).trace
    assert set(trace.seat[trace.strategy == "python-random"]) == {2}
    both = cardlab.ponte.replay(strategy="random", against="lowest", seed=2, rules="ponte")
    flags = "--seed", 2, "--rules", "ponte", "-s", "random", "--against", "lowest"
    assert f"{both}\n" == command("ponte", "replay", *flags).stdout
    assert f"first differ in move {both.first_difference}." in Page(both._repr_html_()).shown
    with pytest.raises(ValueError, match="0 to 3"):
        cardlab.replay(result, "other", seat=4)


def test_a_replay_shows_any_label_as_text_and_the_options() -> None:
    label = "<b>a & b"
    replay = cardlab.replay(
        cardlab.ponte.run({label: highest, "r": "random"}, seed=2, tricks=3), label
    )
    assert f"{label}, random, random, random: seed 2, tricks 3" in Page(replay._repr_html_()).shown
    assert "python-" not in f"{replay}{replay!r}"


def test_a_review_leads_to_the_move_that_lost() -> None:
    result = cardlab.run({"mine": lambda view: view.ask("greedy")}, seeds=range(40), sight="all")
    review = cardlab.review(result, max_nodes=2000)
    lost = review.reviews.dropna(subset="step")
    # The tally keeps only the three worst.
    assert len(lost) > 3
    for row in lost.itertuples():
        replay = cardlab.replay(review, row=row)
        assert (replay.losing_step, replay.better) == (row.step, row.better)
        if row.kind != "gave-up":
            assert f"Next, move {row.step}:" in Page(replay._repr_html_()).shown
    assert cardlab.replay(review).losing_step == lost.step.iloc[0]


def test_a_failure_is_shown_and_its_text_stays_text() -> None:
    def broken(view: Any) -> Any:
        raise RuntimeError("<script>alert(1)</script>")

    for replay in cardlab.replay, cardlab.ponte.replay:
        page = Page(replay(strategy=broken, seed=0)._repr_html_())
        assert "\nRuntimeError: <script>alert(1)</script>" in page.shown
        assert "script" not in page.tags
