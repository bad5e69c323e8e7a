"""The parameters of Python strategies, their tuning, and `on_game_end`."""

import enum
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pytest

import cardlab


@dataclass
class Quitter:
    """Resigns after a number of turns, which is greatest at depth 7."""

    depth: int = cardlab.parameter(2, -10, 10)
    share: float = cardlab.parameter(1, 0, 2)
    bonus: int = 0
    metrics = ("turns",)

    def __post_init__(self) -> None:
        if self.depth == -9:
            raise ValueError("nine is unlucky")

    def choose(self, view: Any) -> Any:
        view.count("turns", 100 - abs(self.depth - 7) + self.bonus)


class Side(enum.Enum):
    LOW = 0
    HIGH = -1


@dataclass
class Picker:
    side: Side = Side.LOW
    style: Literal["plain", "shy"] = "plain"
    is_bold: bool = False
    note: str = "none"
    key: str = field(default="secret", repr=False)
    model: Any = None
    seen: list[Any] = field(default_factory=list)

    def choose(self, view: Any) -> Any:
        self.seen.append((self.side, self.style, self.is_bold, self.note))
        return None


SEARCH: dict[str, Any] = {"objective": "turns", "generations": 20, "deals": 1, "test_deals": 5}


def test_fields_become_labels_columns_curves_and_a_record(tmp_path: Path) -> None:
    depths: Any = np.arange(0, 6, 2)
    entrants: list[Any] = [Quitter(depth) for depth in depths]
    result = cardlab.run([*entrants, "greedy"], seeds=range(2), out=tmp_path)
    summary = result.summary[:3]
    assert summary.entrant.tolist() == ["Quitter:depth=0", "Quitter:depth=2", "Quitter:depth=4"]
    assert summary.depth.tolist() == [0, 2, 4]
    assert summary.share.tolist() == [1, 1, 1]
    assert summary.turns_mean.tolist() == [93, 95, 97]
    assert '"Quitter:depth=4,share=1,bonus=0"' in (tmp_path / "run.toml").read_text()
    page = result.report().html
    assert "Quitter:depth=*" in page
    assert "Sweep of share" not in page
    assert cardlab.run(Quitter(), seed=0).summary.entrant.tolist() == ["Quitter"]


def test_a_folder_plays_the_values_that_it_recorded(tmp_path: Path) -> None:
    cardlab.run([Quitter(0), Quitter(5)], seeds=range(2), out=tmp_path)
    codes: list[Any] = [Quitter, Quitter(bonus=9), [Quitter(0), Quitter(5)]]
    assert [cardlab.verify(tmp_path, code) for code in codes] == [2, 2, 2]
    reviews = cardlab.review(tmp_path, Quitter(5), max_nodes=9).reviews
    assert set(reviews.entrant) == {"Quitter:depth=5"}


def test_a_class_replays_the_values_that_a_folder_recorded(tmp_path: Path) -> None:
    cardlab.run([Quitter(5), "greedy"], seed=0, out=tmp_path / "one")
    assert repr(cardlab.replay(tmp_path / "one", Quitter)).startswith("Quitter:depth=5,")
    cardlab.run([Quitter(0), Quitter(5)], seed=0, out=tmp_path / "two")
    with pytest.raises(ValueError, match="give an instance"):
        cardlab.replay(tmp_path / "two", Quitter)


def test_a_class_plays_any_word_that_a_folder_recorded(tmp_path: Path) -> None:
    cardlab.run([Picker(note="x"), Picker(note="y")], seed=0, out=tmp_path)
    assert cardlab.verify(tmp_path, Picker) == 1


def test_a_given_label_stays_and_the_fields_still_have_columns() -> None:
    summary = cardlab.run({"a": Quitter(0), "b": Quitter(bonus=3)}, seed=0).summary
    assert summary[["entrant", "depth", "turns_mean"]].to_numpy().tolist() == [
        ["a", 0, 93],
        ["b", 2, 98],
    ]


def test_a_float_keeps_its_last_bit() -> None:
    shares = np.random.default_rng(0).random(40).tolist()
    entrants = {f"q{index}": Quitter(share=share) for index, share in enumerate(shares)}
    assert cardlab.run(entrants, seed=0, baseline="q0").summary.share.tolist() == shares


def test_flags_choices_and_words_reach_the_strategy_as_they_were() -> None:
    first, second = Picker(), Picker(Side.HIGH, note="x")
    result = cardlab.run([first, second, "Picker:style=shy,is_bold=yes"], seed=0)
    assert result.summary.entrant[1] == "Picker:side=HIGH,note=x"
    assert "secret" not in "".join(result.summary.strategy)
    assert second.seen == [(Side.HIGH, "plain", False, "x")]
    assert first.seen == [(Side.LOW, "plain", False, "none"), (Side.LOW, "shy", True, "none")]


def test_objects_that_their_parameters_do_not_tell_apart_each_play() -> None:
    pickers = [Picker(), Picker(), Picker(is_bold=True, model=np.zeros(2))]
    labels = cardlab.run(pickers, seed=0).summary.entrant.tolist()
    assert labels == ["Picker", "Picker-2", "Picker-3:is_bold=yes"]
    assert [len(picker.seen) for picker in pickers] == [1, 1, 1]


def test_bad_parameters_are_refused_before_any_game() -> None:
    class Undecorated:
        depth = cardlab.parameter(1, 0, 2)

    for strategy, message in [
        (Quitter(11), "depth must be an integer from -10 to 10"),
        (Quitter(1.5), "must be integers"),  # type: ignore[arg-type]
        (Quitter(share=float("nan")), "share must be a finite number"),
        ([Quitter(), "Quitter:depth=-9"], "nine is unlucky"),
        (Undecorated, "put @dataclasses.dataclass before it"),
    ]:
        with pytest.raises((TypeError, ValueError, RuntimeError), match=message):
            cardlab.run(strategy, seed=0)  # type: ignore[arg-type]
    with pytest.raises(ValueError, match=r"parameter\(default, lowest, highest\)"):
        cardlab.parameter(0, 10, 5)
    with pytest.raises(ValueError, match=r"cardlab\.parameter"):
        cardlab.tune(lambda _: None)
    with pytest.raises(ValueError, match="bonus has no bounds"):
        cardlab.tune(Quitter(), only="bonus")


def test_a_tuning_finds_the_best_value_and_resumes_to_the_same_bytes(tmp_path: Path) -> None:
    whole = cardlab.tune(Quitter(bonus=1), out=tmp_path / "whole", **SEARCH)
    assert whole.best == Quitter(7, whole.best.share, 1)
    assert list(whole.curve)[-2:] == ["parameter.depth", "parameter.share"]
    assert whole.summary.turns_mean.tolist() == [96, 101]
    assert "centre of the search" in whole.report().html
    games = iter(range(60))

    def choose(self: Quitter, view: Any) -> None:
        if next(games, None) is None:
            raise KeyboardInterrupt
        Quitter.choose(self, view)

    stopping: Any = dataclass(type("Quitter", (Quitter,), {"choose": choose}))
    with pytest.raises(KeyboardInterrupt):
        cardlab.tune(stopping(bonus=1), out=tmp_path / "cut", **SEARCH)
    assert not hasattr(cardlab.load(tmp_path / "cut"), "best")
    resumed = cardlab.resume(tmp_path / "cut", Quitter)
    assert resumed.best == whole.best
    assert resumed.curve.equals(whole.curve)
    assert cardlab.verify(tmp_path / "cut", Quitter()) == 20
    assert cardlab.load(tmp_path / "cut").best.startswith("Quitter:depth=7,")
    assert "Quitter:depth=7," in cardlab.report(tmp_path / "cut").html


def test_a_plain_field_is_tuned_within_a_given_range() -> None:
    assert cardlab.tune(Quitter, only="bonus=0..3", **SEARCH).best == Quitter(bonus=3)


def test_ponte_tunes_a_python_strategy() -> None:
    @dataclass
    class Seated(Quitter):
        def choose(self, view: Any) -> Any:
            super().choose(view)
            return view.moves()[0]

    best = cardlab.ponte.tune(Seated(), against=Seated(0), tricks=1, only="depth", **SEARCH).best
    assert best == Seated(7)


@dataclass
class Listener:
    ends: list[Any] = field(default_factory=list)
    metrics = ("heard",)

    def choose(self, view: Any) -> Any:
        view.memory["has_moved"] = True
        return view.ask("heuristic" if hasattr(view, "foundations") else "cheap")

    def on_game_end(self, view: Any, end: str) -> None:
        assert view.memory["has_moved"]
        view.count("heard")
        self.ends.append((view, end))


def test_a_strategy_hears_how_klondike_ended() -> None:
    listener = Listener()
    games = cardlab.run(listener, seeds=range(6), rules="draw1", threads=1, strict=True).games
    heard = [[end, view.moves_made] for view, end in listener.ends]
    assert heard == games[["end", "moves"]].to_numpy().tolist()
    assert len(set(games.end)) > 1
    assert set(games.heard) == {1}


def test_each_seat_hears_how_ponte_ended() -> None:
    listener = Listener()
    seats: list[Any] = ["cheap", listener, "cheap", listener]
    game = cardlab.ponte.run(seats=seats, seed=0, rules="ponte", tricks=3, strict=True).games
    tricks = tuple(game[f"seat{seat}"][0] for seat in range(4))
    heard = [(view.seat, view.tricks_won, end) for view, end in listener.ends]
    assert heard == [(1, tricks, "finished"), (3, tricks, "finished")]


@pytest.mark.parametrize("run", [cardlab.run, cardlab.ponte.run])
def test_an_exception_at_the_end_loses_the_game(run: Any) -> None:
    class Sore(Listener):
        def on_game_end(self, view: Any, end: str) -> None:
            raise KeyError(end)

    result = run([Sore, "random"], seed=0)
    assert "in on_game_end" in result.first_failure.reason
