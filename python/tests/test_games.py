"""Stepping, copying, sampling, solving and pickling games."""

import copy
import gc
import pickle
import threading
import weakref
from typing import Any

import gymnasium
import pytest

import cardlab
from cardlab import klondike, ponte
from cardlab.klondike import Game, Move


def played(game: Any, strategy: str, moves: int = 10_000) -> Any:
    for _ in range(moves):
        if (move := game.ask(strategy)) is None:
            break
        game.play(move)
    return game


def every_card(game: Game) -> tuple[str, str, list[Move]]:
    """A game shows its unseen cards only by how it goes on."""
    solution = game.solve(max_nodes=2000)
    return str(game), str(played(game.copy(), "greedy")), solution.line


def test_a_move_has_the_strings_of_a_trace() -> None:
    move = Move("10H t3>t5")
    assert (move.card, move.source, move.target) == ("10H", "t3", "t5")
    assert move.kind == "tableau-to-tableau"
    draw = Game(7, rules="draw3").moves()[-1]
    assert (draw.card, draw.source, draw.target, draw.kind) == (None, "stock", "waste", "draw")
    assert pickle.loads(pickle.dumps([move, draw])) == [move, Move("draw")]


def test_an_illegal_move_is_explained_and_changes_nothing() -> None:
    game = Game(7, rules="draw3")
    before = str(game)
    with pytest.raises(ValueError, match="turn-over is not legal: the stock is not empty"):
        game.play("turn-over")
    with pytest.raises(ValueError, match="is not a move"):
        game.play("7H to t3")
    with pytest.raises(TypeError, match="expected a Move, not NoneType"):
        game.play(None)  # type: ignore[arg-type]
    assert str(game) == before


def test_an_unseen_stock_card_cannot_be_requested() -> None:
    request = Game(0, rules="draw1", sight="stock").requests()[0]
    with pytest.raises(ValueError, match="not among the requests"):
        Game(0, rules="draw1", sight="table").play(request)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"deal": -1}, "out of range"),
        ({"deal": 1 << 64}, "out of range"),
        ({"deal": ["AC", "AC"]}, "AC is in the deck twice"),
        ({"deal": 1, "rules": "drow3"}, "draw3"),
        ({"deal": 1, "sight": "hand"}, "sight"),
        ({"deal": 1, "max_moves": 0}, "max_moves"),
    ],
)
def test_bad_settings_are_value_errors(settings: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        Game(**settings)


def test_a_copy_goes_its_own_way() -> None:
    game = Game(7, rules="draw3")
    for other in (game.copy(), copy.copy(game), copy.deepcopy(game)):
        other.play("draw")
        assert (game.moves_made, other.moves_made) == (0, 1)


def test_a_sample_keeps_the_view_and_deals_the_rest_by_its_seed() -> None:
    game = played(Game(3, rules="draw3"), "greedy", 5)
    samples = [game.sample(seed=seed) for seed in (1, 1, 2)]
    assert {str(sample) for sample in samples} == {str(game)}
    assert every_card(samples[0]) == every_card(samples[1]) != every_card(samples[2])
    assert played(Game(3, max_moves=9).view().sample(), "greedy").end == "move-limit"
    assert every_card(game.sample()) != every_card(game.sample())


@pytest.mark.parametrize("rules", ["draw3", "paciencia"])
def test_the_solvers_line_wins_under_any_sight(rules: str) -> None:
    games = (Game(seed, rules=rules) for seed in range(30))
    game = next(game for game in games if game.solve(max_nodes=5000).verdict == "winnable")
    for move in pickle.loads(pickle.dumps(game.solve())).line:
        game.play(move)
    assert (game.end, game.foundation, game.moves()) == ("won", 52, [])
    with pytest.raises(ValueError, match="the game has ended: won"):
        game.play("draw")


def test_a_pickle_keeps_the_unseen_cards() -> None:
    game = played(Game(3, rules="vegas3"), "greedy", 12)
    for original in (game, played(game.sample(seed=5), "greedy", 3), game.view().sample(seed=5)):
        assert every_card(pickle.loads(pickle.dumps(original))) == every_card(original)


def test_asking_twice_gives_one_answer_and_another_thread_may_ask() -> None:
    game = played(Game(0, rules="draw3", sight="stock"), "fast", 4)
    assert game.ask("random") == game.ask("random")
    thread = threading.Thread(target=played, args=(game, "fast"))
    thread.start()
    thread.join()
    assert game.moves_made > 50


def test_a_view_kept_in_its_own_memory_is_freed() -> None:
    game, marker = Game(0), threading.Event()
    game.view().memory.update(view=game.view(), marker=marker)
    is_alive = weakref.ref(marker)
    del game, marker
    gc.collect()
    assert is_alive() is None


def test_a_game_displays_only_what_the_sight_shows() -> None:
    for sight, shown in (("table", 7), ("stock", 31), ("all", 52)):
        html = Game(7, rules="draw3", sight=sight)._repr_html_()
        assert sum(map(html.count, "♣♦♥♠")) == shown
    assert sum(map(ponte.Game(7)._repr_html_().count, "♣♦♥♠")) == 13


def test_actions_name_the_moves() -> None:
    view = Game(0, rules="draw1", sight="stock").view()
    for move in view.moves() + view.requests():
        action = view.to_action(move)
        assert view.from_action(action) == move
        assert klondike.ACTIONS[action].startswith(move.card or "draw")


def test_ponte_is_stepped_sampled_and_pickled() -> None:
    game = played(ponte.Game(7, rules="ponte++", follow_suit=True, tricks=5), "cheap", 6)
    with pytest.raises(ValueError, match="may not be played now"):
        game.play(game.view().history[0])
    sample = game.sample(seed=1)
    assert str(sample) == str(game)
    for original in (game, sample):
        restored = pickle.loads(pickle.dumps(original))
        ends = [played(each, "highest").view().history for each in (restored, original.copy())]
        assert ends[0] == ends[1]
    assert (played(game, "cheap").end, sum(game.tricks_won)) == ("finished", 5)


def test_a_pickled_sample_keeps_its_past() -> None:
    def seen(game: Game) -> Any:
        view = game.view()
        repeats = [view.repeats(move) for move in game.moves()]
        return view.observation().tolist(), game.moves(), repeats, game.moves_made, game.end

    game, repeats = Game(1, rules="draw3", max_moves=120), 0
    while (move := game.ask("random")) is not None:
        game.play(move)
        sample = game.view().sample(seed=1)
        assert seen(pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(sample))))) == seen(sample)
        repeats += any(seen(sample)[2])
    assert repeats > 0


def test_a_card_is_a_string_with_a_rank_and_a_suit() -> None:
    card = Move("10H t3>t5").card
    assert card is not None
    assert (card, card.rank, card.suit, card.is_red) == ("10H", 10, "H", True)
    assert {"10H": 1}[card] == 1
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is cardlab.Card("10H")
    assert [each.is_red for each in map(cardlab.Card, ("AC", "KD", "2S"))] == [False, True, False]
    assert {each.rank for each in ponte.Game(0).view().unseen()} == set(range(1, 14))


def test_pontes_view_has_the_leader_of_each_trick() -> None:
    game, leaders = ponte.Game(7, rules="ponte++", tricks=5), []
    while not game.end:
        leaders.append(game.seat)
        assert game.view().leaders == leaders
        played(game, "cheap", 4)
    assert game.view().leaders == leaders != [0] * 5


def test_keywords_change_the_rules_as_in_a_run() -> None:
    changes: dict[str, Any] = {"rules": "draw3", "draw": 2, "passes": 3, "worry_back": False}
    (name,) = cardlab.run("greedy", seed=0, **changes).games.rules
    assert Game(0, **changes).rules == name != "draw3"
    assert Game.from_position(str(Game(0, name, "all")), **changes).rules == name
    expected = cardlab.decisions("greedy", seeds=[0], rules=name).observations
    assert (cardlab.decisions("greedy", seeds=[0], **changes).observations == expected).all()
    env = gymnasium.make("cardlab/Klondike-v0", **changes)
    assert (env.reset(options={"deal": 0})[0] == expected[0]).all()
    with pytest.raises(ValueError, match="make 2 rule sets"):
        Game(0, draw=[1, 3])
    with pytest.raises(ValueError, match=r'unknown keyword "colour".*worry_back.*max_moves'):
        Game(0, colour=1)


def test_a_card_cannot_be_changed() -> None:
    with pytest.raises(AttributeError, match="cannot be changed"):
        cardlab.Card("2C").rank = 9
    assert cardlab.Card("2C").rank == 2
