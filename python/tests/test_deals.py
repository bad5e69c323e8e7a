"""Deals and positions from memory."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

import cardlab
from cardlab.klondike import Game


def moves(**deals: Any) -> list[int]:
    return list(cardlab.run("greedy", **deals).games.moves)


def test_the_table_of_deal_keeps_its_seeds_in_any_order() -> None:
    seeds = [2**64 - 1, 5, 0]
    table = cardlab.deal(seeds=[0, 1, 5, 2**64 - 1]).iloc[[3, 2, 0]]
    for given in table, pd.read_csv(io.StringIO(table.to_csv())), list(table.itertuples()):
        games = cardlab.run("greedy", deck=given).games
        assert list(games.seed) == seeds
        assert list(games.moves) == moves(seeds=seeds)
    assert moves(deck=table.iloc[1]) == moves(deck=next(table[1:].itertuples())) == moves(seed=5)
    assert str(Game(table.cards.iloc[1])) == str(Game(5))
    with pytest.raises(ValueError, match="no default rules"):
        moves(deck=cardlab.deal(seed="pysol:1"))


def test_cards_decide_where_a_seed_does_not_fit() -> None:
    table = cardlab.deal(seeds=range(3))
    table["seed"] = [0, 2, 1]
    games = cardlab.run("greedy", deck=table.iloc[[0, 1, 2, 0]]).games
    assert list(games.deck) == ["seed 0", "deck#2", "deck#3", "seed 0#4"]
    assert list(games.moves) == [*moves(seeds=range(3)), *moves(seed=0)]


def test_a_folder_keeps_lists_of_cards(tmp_path: Path) -> None:
    texts = cardlab.deal(seeds=range(3)).cards
    decks = [text.split() for text in texts]
    result = cardlab.run("greedy", deck=decks, out=tmp_path)
    assert list(result.games.moves) == moves(deck=texts) == moves(seeds=range(3))
    assert moves(deck=decks[1]) == moves(deck=texts[1]) == moves(seed=1)
    assert cardlab.verify(tmp_path) == cardlab.resume(tmp_path).deals == 3
    assert len(cardlab.replay(tmp_path, deck="deck#2").trace) == result.games.moves[1]
    assert cardlab.run("greedy", deck=decks).command == ""
    assert list(cardlab.deal(deck=decks).cards) == list(texts)
    of_decks, of_seeds = (
        cardlab.decisions("greedy", deck=decks),
        cardlab.decisions("greedy", seeds=range(3)),
    )
    assert all(map(np.array_equal, of_decks, of_seeds))


def test_a_bad_deck_is_named() -> None:
    cards = cardlab.deal(seed=0).cards[0].split()
    for deck, message in [
        ([cards, cards[1:]], f"deck#2: the deck lacks .*{cards[0]}"),
        ([cards[0], *cards], "twice"),
        ([[*cards[1:], "ZZ"]], "ZZ"),
        ([], "at least one"),
        (pd.DataFrame({"seed": [1]}), "seeds=table.seed"),
    ]:
        with pytest.raises(ValueError, match=message):
            moves(deck=deck)
    with pytest.raises(TypeError, match="fixed order"):
        moves(deck=set(cards))


def test_a_run_goes_on_from_games_in_progress(tmp_path: Path) -> None:
    starts, ends = [], []
    for seed in range(3):
        game = Game(seed, rules="draw3")
        for _ in range(5):
            game.play(game.ask("greedy"))  # type: ignore[arg-type]
        starts.append(game.copy())
        while (move := game.ask("greedy")) is not None:
            game.play(move)
        ends.append((game.foundation, game.moves_made - 5))

    strategies: dict[str, Any] = {
        "greedy": "greedy",
        "mine": lambda view: view.ask("greedy"),
        "model": cardlab.Batched(lambda _, masks: masks.argmax(axis=1)),
    }
    options: dict[str, Any] = {"position": starts, "rules": "draw3"}
    result = cardlab.run(strategies, **options, max_moves=200, out=tmp_path)
    games = result.games
    for first in 0, 1:
        assert list(zip(games.foundation, games.moves, strict=True))[first::3] == ends
    assert result.failed_games == 0
    assert cardlab.verify(tmp_path, strategies) == 3
    assert len(cardlab.replay(result, "mine", position="position#2").trace) == ends[1][1]
    assert list(cardlab.solve(**options, max_nodes=9).verdicts.deck) == list(games.deck[::3])
    with pytest.raises(ValueError, match="no default rules"):
        cardlab.run("greedy", position=starts)
    for ponte in cardlab.ponte.run, cardlab.ponte.compare:
        with pytest.raises(ValueError, match="cannot start from a position"):
            ponte(position=starts)
