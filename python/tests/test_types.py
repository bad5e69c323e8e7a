"""The types of the tables' columns, and NumPy scalars as arguments."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pandas as pd
import pytest
from support import ROOT

import cardlab
from cardlab._tables import read_table


def test_every_summary_declares_its_columns() -> None:
    tuning: dict[str, Any] = {"generations": 1, "deals": 2, "test_deals": 2}
    tournament = cardlab.run("greedy", seeds=range(3), rules=["vegas1", "vegas3"])
    results = [
        tournament,
        cardlab.review(cardlab.run(["greedy", "random"], seeds=range(2)), max_nodes=500),
        cardlab.solve(seeds=range(2), rules=["draw1", "draw3"], max_nodes=500),
        cardlab.tune("heuristic", objective="cards_moved", only="size", **tuning),
        cardlab.train(games=1, test_deals=2),
        cardlab.ponte.run(["cheap", "lowest"], seeds=range(2)),
        cardlab.ponte.tune("search", only="samples=1..3", tricks=2, **tuning),
        cardlab.ponte.compare(seeds=range(2)),
    ]
    for result in results:
        for name in set(result.tables) - {"games", "reviews", "verdicts", "tricks"}:
            types = dict(result._source().column_types(f"{name}.csv"))
            assert list(types) == list(getattr(result, name))
            guessed = [column for column, type_ in types.items() if type_ == "parameter"]
            assert all(column.startswith("parameter.") for column in guessed), (name, guessed)


def test_a_tunings_stored_files_need_no_declared_types(tmp_path: Path) -> None:
    result = cardlab.tune("heuristic", generations=1, deals=2, test_deals=2, out=tmp_path / "a")
    for name in result.tables:
        stored = read_table((tmp_path / f"a/{name}.csv").read_bytes())
        assert stored.dtypes.equals(getattr(result, name).dtypes), name


def test_a_reviews_wins_are_a_count() -> None:
    review = cardlab.review(cardlab.run("heuristic", seeds=range(12), rules="draw1"), max_nodes=99)
    assert (review.summary.won.dtype.name, review.reviews.won.dtype.name) == ("int64", "bool")
    assert review.summary.won[0] == review.reviews.won.sum() > 1


@pytest.mark.parametrize("labels", [["1.1", "1.10", "10"], ["+ace", "-1", "'x"], ["True", "nan"]])
def test_labels_stay_text(labels: list[str]) -> None:
    result = cardlab.run(dict.fromkeys(labels, "greedy"), seed=0)
    for table in (result.games, result.summary, result.timing):
        assert table.entrant.tolist() == labels
        assert (table.entrant == labels[-1]).sum() == 1
    assert {*result.pairs.a, *result.pairs.b} == set(result.histograms.entrant) == set(labels)


def test_many_large_seeds_stay_exact() -> None:
    seeds = np.sort(np.random.default_rng(0).integers(1 << 64, size=140_000, dtype=np.uint64))
    rows = "".join(f"{seed},,{'late' if seed == seeds[-1] else ''}\n" for seed in seeds)
    table = read_table(f"seed,deck,cards\n{rows}".encode())
    assert table.seed.dtype == np.uint64
    assert table.seed.tolist() == seeds.tolist()
    assert table.cards.dropna().tolist() == ["late"]


def test_a_type_does_not_depend_on_the_values() -> None:
    one, many = (cardlab.run(["greedy", "random"], seeds=range(n)) for n in (1, 50))
    assert one.summary.dtypes.equals(many.summary.dtypes)
    alone = cardlab.run("greedy", seed=0, arena="none")
    assert (len(alone.pairs), alone.pairs.low.dtype.name) == (0, "float64")
    assert (alone.games.collisions.dtype.name, alone.games.deck.dtype.name) == ("Int32", "category")


def test_a_swept_parameter_is_a_number_or_text() -> None:
    table = read_table(b"rules,sight,step,won,kind\nx,y,1,0.5,no\nx,y,,2,yes\n")
    assert table.step.tolist() == [1, pd.NA]
    assert (table.won.tolist(), table.kind.tolist()) == ([0.5, 2.0], ["no", "yes"])


def test_every_stored_table_is_read() -> None:
    manifests = list((ROOT / "tests/data").glob("format-*/*/run.toml"))
    assert manifests
    for manifest in manifests:
        result = cardlab.load(manifest.parent)
        assert sum(len(getattr(result, name)) for name in result.tables) > 0


@pytest.mark.parametrize("number", [np.uint64, np.int8])
def test_numpy_scalars_go_wherever_numbers_and_flags_do(number: Any) -> None:
    def outputs(n: Any, flag: Any) -> list[Any]:
        def counter(view: Any) -> None:
            view.count("turns", n(2))

        vars(counter)["metrics"] = ["turns"]
        options: dict[str, Any] = {"max_moves": n(50), "strategy_seed": n(1)}
        game = cardlab.klondike.Game(n(7), **options)
        ponte: dict[str, Any] = {"follow_suit": flag(True), "tricks": n(3)}
        tricks = cardlab.ponte.Game(n(7), strategy_seed=n(1), **ponte)
        envs: Any = gymnasium.make_vec("cardlab/Ponte-v0", num_envs=n(2), seat=n(1), **ponte)
        env: Any = gymnasium.make("cardlab/Klondike-v0", max_moves=n(9)).unwrapped
        options |= {"seeds": [n(1), n(2)], "threads": n(1)}
        model = cardlab.Batched(lambda _, masks: masks.argmax(axis=1), n(2))
        more: dict[str, Any] = {"worry_back": flag(False), "draw": [n(1), n(3)]}
        return [
            cardlab.run(
                [counter, model], summary_only=flag(False), **options, **more
            ).games.to_csv(),
            cardlab.ponte.run(seats=["cheap"] * 4, seed=n(1), **ponte).games.to_csv(),
            cardlab.decisions("random", merge_draws=flag(False), **options).actions.tolist(),
            cardlab.advise(game, strategy="greedy", samples=n(2)).to_csv(),
            cardlab.train(games=n(1), test_deals=n(1)).curve.to_csv(),
            cardlab.verify(ROOT / "tests/data/format-1/tournament", sample=n(1)),
            cardlab.ponte.odds(n(2)).to_csv(),
            [each.sample(n(1)).solve(max_nodes=n(99)).line for each in (game, game.view())],
            str(tricks.sample(n(1))),
            [each.reset(seed=n(1))[0].tolist() for each in (env, envs)],
        ]

    assert outputs(number, np.bool_) == outputs(int, bool)


def test_a_large_metric_called_profit_stays_exact() -> None:
    def rich(view: Any) -> None:
        view.count("profit", 3_000_000_000)

    vars(rich)["metrics"] = ["profit"]
    games = cardlab.run(rich, seeds=range(2)).games
    assert list(games.profit) == [3_000_000_000] * 2
    assert games.cards_moved.dtype == np.int64
