"""Games that are written in Python."""

import enum
import gc
import random
import runpy
import shlex
import sys
import weakref
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import pytest
from support import ROOT

import cardlab
from cardlab import Metric

EXAMPLE = ROOT / "python/examples/golf.py"
Golf: Any
Chain: Any
Golf, Chain = map(runpy.run_path(str(EXAMPLE)).get, ["Golf", "Chain"])


class Mood(enum.Enum):
    CALM = 0


@dataclass(frozen=True)
class Tricks:
    hands: tuple[tuple[Any, ...], ...]
    trick: tuple[Any, ...] = ()
    taken: tuple[int, ...] = (0, 0, 0)
    mood: Mood = Mood.CALM


class Hand(NamedTuple):
    hand: tuple[Any, ...]
    trick: tuple[Any, ...]
    taken: tuple[int, ...]
    unseen: tuple[Any, ...]


@dataclass
class Duck:
    """Three seats each play a card in turn. The first of the highest rank takes the trick."""

    cards: int = cardlab.parameter(3, 1, 9)
    seats = 3
    metrics = (Metric("tricks", lower_is_better=True, worst=9),)

    def deal(self, deck: Any) -> Tricks:
        return Tricks(tuple(tuple(sorted(deck[seat : 3 * self.cards : 3])) for seat in range(3)))

    def turn(self, position: Tricks) -> int | None:
        return len(position.trick) if position.hands[2] else None

    def view(self, position: Tricks, seat: int) -> Hand:
        others = (card for at, hand in enumerate(position.hands) if at != seat for card in hand)
        return Hand(position.hands[seat], position.trick, position.taken, tuple(sorted(others)))

    def moves(self, view: Hand) -> Any:
        return view.hand

    def sample(self, view: Hand, random: random.Random) -> Tricks:
        cards, own = random.sample(view.unseen, len(view.unseen)), len(view.trick)
        sizes = {seat: len(view.hand) - (seat < own) for seat in range(3) if seat != own}
        hands = {seat: tuple(cards.pop() for _ in range(size)) for seat, size in sizes.items()}
        return Tricks(tuple(hands.get(seat, view.hand) for seat in range(3)), *view[1:3])

    def play(self, position: Tricks, move: Any) -> Tricks:
        hands = tuple(tuple(card for card in hand if card != move) for hand in position.hands)
        if len(trick := (*position.trick, move)) < 3:
            return replace(position, hands=hands, trick=trick)
        winner = max(range(3), key=lambda seat: trick[seat].rank)
        return Tricks(hands, (), tuple(n + (at == winner) for at, n in enumerate(position.taken)))

    def score(self, position: Tricks, seat: int) -> dict[str, int]:
        return {"tricks": position.taken[seat]}


def first(view: Any) -> Any:
    return view.moves()[0]


def sampler(view: Any) -> Any:
    return view.game.moves(view.sample())[0]


def changed(base: Any, **attributes: Any) -> Any:
    return type(base.__name__, (base,), attributes)


def cards_of(seed: int) -> tuple[Any, ...]:
    return tuple(map(cardlab.Card, cardlab.deal(seed=seed).cards[0].split()))


def test_the_rows_are_those_of_the_game_played_by_hand() -> None:
    games = cardlab.run(first, game=Golf, wrap=[False, True], seeds=range(5), strict=True).games
    assert (len(games), str(games.won.dtype)) == (10, "bool")
    for row in games.to_dict("records"):
        golf = Golf(row["wrap"] == "yes")
        table = golf.deal(cards_of(row["seed"]))
        while golf.turn(table) is not None and (moves := golf.moves(table)):
            table = golf.play(table, moves[0])
        assert golf.score(table, 0) == {"won": row["won"], "cleared": row["cleared"]}
        assert row["end"] == ("finished" if row["won"] else "stuck")


def test_the_searches_beat_chance_with_the_same_rows_on_any_threads() -> None:
    players: Any = [
        "random",
        "rollout:samples=1,horizon=4,base=first",
        "ismcts:iterations=4",
        first,
    ]
    one, three = (cardlab.run(players, game=Golf, seeds=range(2), threads=n) for n in (1, 3))
    assert one.games.equals(three.games)
    assert (one.failed_games, one.command) == (0, "")
    chance, *better = one.summary.cleared_mean
    assert min(better) > chance
    assert "Cards cleared" in one.report().html


def test_several_seats_are_rotated_and_a_failed_one_gets_the_worst_score() -> None:
    def cheat(view: Any) -> Any:
        return view.unseen[0]

    result = cardlab.run([first, "ismcts:iterations=20"], game=Duck, against=first, seeds=range(9))
    assert len(result.games) == 9 * 2 * 3
    assert set(result.games[["tricks0", "tricks1", "tricks2"]].sum(axis=1)) == {3}
    plain, search = result.summary.query("seat == 'all'").tricks_mean
    assert plain == 1 > search
    failed = cardlab.run(game=Duck(cards=2), seats=[first, cheat, "random"], seed=0)
    assert failed.games[["tricks1", "end"]].to_numpy().tolist() == [[9, "illegal"]]
    assert "not one of view.moves()" in str(failed.first_failure)


def test_a_strategy_has_the_fields_a_sample_a_memory_and_the_end() -> None:
    ends = []

    class Curious:
        metrics = ("turns",)

        def choose(self, view: Any) -> Any:
            assert view.game.view(view.sample(), view.seat) == view.key()
            view.count("turns")
            view.memory["last"] = view.waste
            return view.random.choice(view.moves()) if len(view.stock) > 14 else None

        def on_game_end(self, view: Any, end: str) -> None:
            ends.append((end, view.moves(), view.memory["last"] == view.waste))

    game = cardlab.run(Curious, game=Golf, seed=0, strict=True).games
    assert game.turns[0] == game.cleared[0] + 3
    cardlab.run(Curious, game=changed(Golf, max_moves=1), seed=0, strict=True)
    assert ends == [("resigned", [], True), ("move-limit", [], False)]


def test_a_view_that_is_kept_does_not_keep_its_game_alive() -> None:
    game = changed(Golf, kept=[])
    cardlab.run(lambda view: view.game.kept.append(view), game=game, seed=0)
    assert game.kept[0].moves()
    reference, game = weakref.ref(game), None
    gc.collect()
    assert reference() is None


def test_equal_moves_of_different_types_stay_apart() -> None:
    class Keep(NamedTuple):
        card: str

    class Take(NamedTuple):
        card: str

    game = changed(
        Golf,
        moves=lambda _, view: [Keep("x"), Take("x")] if view.stock else [],
        play=lambda _, table, move: table._replace(stock=(), waste=type(move).__name__),
        score=lambda _, table, seat: {"won": table.waste == "Take", "cleared": 0},
    )
    players = {"keep": first, "take": lambda _: Take("x")}
    assert cardlab.run(players, game=game, seed=0).games.won.tolist() == [False, True]


def test_a_program_can_play() -> None:
    script = shlex.join([sys.executable, str(ROOT / "examples/python/any_game.py"), "duck"])
    assert cardlab.run([f"exec:{script}", first], game=Duck, seeds=range(2), strict=True).deals == 2


def test_tuning_resuming_and_verifying_need_the_code_again(tmp_path: Path) -> None:
    search: dict[str, Any] = {"objective": "cleared", "generations": 2, "deals": 1, "test_deals": 1}
    tuning = cardlab.tune(Chain(), game=Golf, wrap=True, out=tmp_path / "tune", **search)
    assert isinstance(tuning.best, Chain)
    assert cardlab.verify(tmp_path / "tune", Chain, game=Golf)
    cardlab.run([first, "random"], game=Golf(wrap=True), seeds=range(3), out=tmp_path / "run")
    resumed = cardlab.resume(tmp_path / "run", first, game=Golf, seeds=range(6))
    whole = cardlab.run([first, "random"], game=Golf, wrap=True, seeds=range(6))
    assert resumed.games.equals(whole.games)
    assert cardlab.load(tmp_path / "run").summary.equals(whole.summary)
    with pytest.raises(ValueError, match=r'(?s)not have the game "golf".*game='):
        cardlab.verify(tmp_path / "run", first)
    other = changed(Golf, deal=lambda self, deck: Golf.deal(self, deck[::-1]))
    with pytest.raises(RuntimeError, match="seed 0"):
        cardlab.verify(tmp_path / "run", first, game=other)


def test_a_game_is_replayed_from_results_a_folder_or_nothing(tmp_path: Path) -> None:
    result = cardlab.run([first, Chain()], game=Golf, seeds=range(3), out=tmp_path)
    seed = cardlab.diff(result, "first", "Chain", metric="cleared").seed[0]
    assert cardlab.replay(result, "first", against="Chain", seed=seed).first_difference
    replays = [
        cardlab.replay(result, "first", seed=2),
        cardlab.replay(tmp_path, first, game=Golf, seed=2),
        cardlab.replay(strategy=first, game=Golf, seed=2),
    ]
    for replay in replays:
        assert (replay.trace.move != "draw").sum() == result.games.cleared[4]
        assert "waste" in replay._repr_html_()
    with pytest.raises(ValueError, match="game="):
        cardlab.replay(tmp_path, first, seed=2)
    seated = cardlab.run(first, game=Duck, cards=[1, 2], against="random", seed=0)
    assert len(cardlab.replay(seated, row=seated.games.iloc[-1]).trace) == 2 * 3


def test_the_solver_gives_a_ceiling() -> None:
    best = cardlab.solve(game=Duck, against="random", seeds=range(4)).verdicts
    assert len(best) == 12
    assert best.tricks.min() == 0
    short = changed(
        Golf,
        metrics=[Metric("cleared")],
        deal=lambda self, deck: Golf.deal(self, deck)._replace(stock=deck[36:37]),
        key=lambda _, table: table,
    )
    ceiling = cardlab.solve(game=short, seeds=range(6)).verdicts.cleared
    gaps = ceiling - cardlab.run(first, game=short, seeds=range(6)).games.cleared
    assert gaps.min() == 0 < gaps.max()


def test_a_view_that_shows_a_hidden_card_is_caught() -> None:
    leaky = changed(Golf, view=lambda _, table, seat: table, sample=lambda _, view, random: view)
    with pytest.raises(AssertionError, match="the seat can tell"):
        cardlab.assert_hidden(leaky, lambda table, _: table.stock)


@pytest.mark.parametrize("strategy", [first, "rollout:samples=1,horizon=1", sampler])
@pytest.mark.parametrize("has_folder", [False, True])
def test_an_exception_is_the_games_and_loses_no_finished_deal(
    strategy: Any, has_folder: bool, tmp_path: Path
) -> None:
    cursed = Golf().deal(cards_of(11)).columns

    def broken(self: Any, table: Any, argument: Any) -> Any:
        if table.columns == cursed:
            raise KeyError("cursed")
        return getattr(Golf, method)(self, table, argument)

    method = "play" if strategy is first else "sample"
    game, out = changed(Golf, **{method: broken}), tmp_path if has_folder else None
    message = rf"(?s)seed 11: Golf.{method} failed: Traceback.* in broken.*KeyError: 'cursed'"
    with pytest.raises(cardlab.RunError, match=message) as error:
        cardlab.run(strategy, game=game, seeds=range(14), threads=3, out=out)
    whole = cardlab.run(strategy, game=Golf, seeds=range(14)).games
    assert error.value.results.games.cleared.tolist() == whole.cleared[:11].tolist()
    assert not error.value.results.complete
    if has_folder:
        code = None if isinstance(strategy, str) else strategy
        assert cardlab.resume(tmp_path, code, game=Golf).games.equals(whole)


def deal_into_self(self: Any, deck: Any) -> Any:
    self.last = deck[-1]
    return Golf.deal(self, deck)


class Clash(NamedTuple):
    columns: Any
    waste: Any
    stock: Any
    memory: int = 0


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"deal": lambda _, deck: (list(deck),)}, "Golf.deal failed.*list, which could be changed"),
        ({"view": lambda _, table, seat: frozenset(table)}, "use a sorted tuple"),
        ({"view": lambda _, table, seat: Clash(*table)}, "a field `memory`"),
        ({"play": lambda *_: None}, "Golf.play failed.*None, not the next position"),
        ({"turn": lambda *_: False}, "Golf.turn failed.*False"),
        ({"turn": lambda *_: 1}, "below seats = 1"),
        ({"moves": lambda *_: {"draw"}}, "not a list of moves"),
        ({"moves": lambda *_: [None]}, "None cannot be a move"),
        ({"score": lambda *_: {"won": 0, "cleared": 1.5}}, 'a whole number for "cleared"'),
        ({"score": lambda *_: {"won": 2, "cleared": 1}}, "won must be 0 to 1, not 2"),
        ({"score": lambda *_: {"won": 0, "cleared": -1}}, "with worst="),
        ({"sample": lambda _, view, random: view._replace(stock=())}, "must keep the seat"),
        (
            {"deal": lambda self, deck: Golf.deal(self, tuple(random.sample(deck, 52)))},
            "Golf.deal gave two results",
        ),
        (
            {
                "deal": deal_into_self,
                "score": lambda self, *_: {"won": 0, "cleared": self.last.rank},
            },
            "Golf.score gave two results",
        ),
        ({"play": None}, "Golf lacks play"),
        ({"metrics": ["won"]}, "give Golf a list such as"),
        ({"seats": 0}, "seats must be 1 to 16"),
        ({"max_moves": 0}, "max_moves must be"),
    ],
)
def test_a_faulty_game_is_told_what_is_wrong(attributes: dict[str, Any], message: str) -> None:
    with pytest.raises((TypeError, ValueError, RuntimeError), match=f"(?s){message}"):
        cardlab.run("random", game=changed(Golf, **attributes), seed=0)


def test_a_command_for_klondike_alone_does_not_ignore_a_game() -> None:
    with pytest.raises(ValueError, match='unknown .*"game"'):
        cardlab.discover(game=Golf)


def test_a_seat_of_several_needs_a_move() -> None:
    with pytest.raises(ValueError, match="add a move that passes"):
        cardlab.run("random", game=changed(Duck, moves=lambda *_: []), seed=0)
