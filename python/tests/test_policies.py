"""Arena policies that are written in Python."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

import cardlab
from cardlab import Collision, Layout

COUNTERS = ["collisions", "reallocations", "cards_moved"]


def shift(layout: Layout, collision: Collision) -> None:
    full, piles = collision.pile, range(layout.pile_count)
    above = [pile for pile in piles[full + 1 :] if layout.room(pile)]
    below = [pile for pile in piles[:full] if layout.room(pile)]
    moving = piles[full + 1 : above[0] + 1] if above else piles[below[-1] + 1 : full + 1]
    for pile in moving:
        layout.set_base(pile, layout.base(pile) + (1 if above else -1))


@dataclass
class Favour:
    percent: int = cardlab.parameter(50, 0, 100)

    def make_room(self, layout: Layout, collision: Collision) -> None:
        favour = max(layout.free_cells * self.percent // 100, 1)
        rest = (layout.free_cells - favour) // layout.pile_count
        layout.pack(lambda pile: rest + favour * (pile == collision.pile))


@pytest.mark.parametrize("threads", [1, 3])
def test_a_twin_of_shift_has_its_counters(threads: int) -> None:
    arenas, seeds = ["shift", shift], range(8)
    games = cardlab.run("greedy", arena=arenas, slots=[52, 60], seeds=seeds, threads=threads).games
    built_in, twin = (games[games.arena == name][COUNTERS] for name in ("shift", "python-shift"))
    assert twin.to_numpy().tolist() == built_in.to_numpy().tolist()
    assert len(twin) == 16
    assert twin.collisions.min() > 0
    trace = cardlab.replay(strategy="greedy", arena=shift, seed=0).trace
    assert trace.equals(cardlab.replay(strategy="greedy", arena="shift", seed=0).trace)


def test_each_game_gets_a_copy_of_the_policy_as_it_started() -> None:
    counts = []

    class Counter(Favour):
        def start(self, layout: Layout) -> None:
            self.seen: list[int] = []
            layout.set_order(layout.order[::-1])
            layout.set_grows_down(0, True)
            layout.pack(lambda _: 0)

        def make_room(self, layout: Layout, collision: Collision) -> None:
            assert layout.order[0] == 12
            self.seen.append(collision.pending)
            counts.append(len(self.seen))
            layout.set_grows_down(0, False)
            super().make_room(layout, collision)

    games = cardlab.run("greedy", arena=Counter(), seeds=range(4), threads=1).games
    assert counts == [count + 1 for total in games.collisions for count in range(total)]


def test_parameters_are_swept_tuned_and_recorded(tmp_path: Path) -> None:
    arenas = [Favour(10), Favour(90)]
    summary = cardlab.run("greedy", arena=arenas, seeds=range(3), out=tmp_path).summary
    assert summary.arena.tolist() == ["Favour:percent=10", "Favour:percent=90"]
    assert summary.collisions_mean[0] > summary.collisions_mean[1]
    assert cardlab.verify(tmp_path, arena=Favour) == 3
    with pytest.raises(ValueError, match='unknown arena "Favour"'):
        cardlab.verify(tmp_path)
    search: dict[str, Any] = {"generations": 2, "deals": 2, "test_deals": 2}
    tuning = cardlab.tune("greedy", arena=Favour(10), objective="collisions", **search)
    assert tuning.best.percent > 10


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda layout, _: None, "leaves that pile no free cell"),
        (lambda layout, _: layout.set_base(3, 999), "outside the 60 cells"),
        (lambda layout, _: layout.len(13), "IndexError: the piles are 0 to 12, not 13"),
        (lambda layout, _: [0] * 13, "change the layout that is passed in"),
        (5, "an arena policy is a name"),
    ],
)
def test_a_faulty_policy_is_told_what_is_wrong(policy: Any, message: str) -> None:
    with pytest.raises((RuntimeError, TypeError), match=message):
        cardlab.run("greedy", arena=policy, seed=0)


@pytest.mark.parametrize("strategy", ["greedy", lambda view: view.ask("greedy")])
def test_an_exception_is_the_policys_and_loses_no_finished_deal(strategy: Any) -> None:
    whole = cardlab.run("greedy", arena="shift", seeds=range(30)).games
    seed = int(whole.collisions.argmax())
    assert seed > 0

    class Tiring:
        left = whole.collisions[seed]

        def make_room(self, layout: Layout, collision: Collision) -> None:
            self.left -= 1
            assert self.left, "tired"
            shift(layout, collision)

    message = rf"(?s)seed {seed}: arena Tiring failed .*Traceback.* in make_room.*tired"
    with pytest.raises(cardlab.RunError, match=message) as error:
        cardlab.run(strategy, arena=Tiring, seeds=range(30), threads=3)
    assert error.value.results.games[COUNTERS].equals(whole[COUNTERS][:seed])
    assert error.value.results.failed_games == 0
