"""The commands as functions, and their DataFrames."""

import multiprocessing
import os
import pickle
import shlex
import shutil
import signal
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from support import ROOT, command

import cardlab


def test_a_folder_has_the_bytes_of_the_command_and_the_tables_its_values(tmp_path: Path) -> None:
    ours, theirs = tmp_path / "python", tmp_path / "command"
    settings: dict[str, Any] = {"rules": ["draw3", "vegas1"], "worry_back": False, "max_moves": 90}
    result = cardlab.run(["greedy", "random"], seeds=range(30), out=ours, **settings)
    flags = "-s greedy -s random --seeds 0..30 --rules draw3,vegas1 --worry-back no --max-moves 90"
    assert command("run", *flags.split(), "--out", theirs).returncode == 0
    in_memory = cardlab.run(["greedy", "random"], seeds=range(30), **settings)
    for name in ("games", "summary", "pairs", "histograms"):
        assert (ours / f"{name}.csv").read_bytes() == (theirs / f"{name}.csv").read_bytes()
        plain = pd.read_csv(theirs / f"{name}.csv").dropna(axis=1, how="all")
        for source in (result, in_memory, cardlab.load(theirs)):
            table = getattr(source, name).dropna(axis=1, how="all")
            assert list(table) == list(plain)
            assert (
                table.astype(object)
                .eq(plain.astype(object))
                .mask(plain.isna(), True)
                .all(axis=None)
            )


def test_columns_have_sensible_types_and_large_seeds_stay_exact() -> None:
    seeds = [(1 << 53) + 1, (1 << 64) - 1]
    games = cardlab.run({"7": "greedy", "NA": "random"}, seeds=seeds, arena="none").games
    assert games.seed.tolist() == [seed for seed in seeds for _ in range(2)]
    assert games.entrant.tolist() == ["7", "NA"] * 2
    assert [games.seed.dtype, games.won.dtype, games.moves.dtype] == [np.uint64, bool, np.int32]
    assert games.collisions.isna().all()
    assert cardlab.run("greedy", seeds=range((1 << 64) - 2, 1 << 64)).deals == 2


def test_a_folder_of_the_first_format_loads() -> None:
    result = cardlab.load(ROOT / "tests/data/format-1/tournament")
    assert (len(result.games), result.summary.games.tolist()) == (6, [3, 3])


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"strategy": "gredy"}, "greedy"),
        ({"rules": "drow3"}, "draw3"),
        ({"rule": "draw3"}, "rules"),
        ({"rules": []}, "rules needs 1 to"),
        ({"slots": 51}, "52 to 255"),
        ({"threads": 0}, "1 to 4096 threads"),
        ({"strategy_seed": -1}, "strategy_seed=-1"),
        ({"precision": 0}, "margin above 0"),
        ({"seeds": 10}, "one number could mean two things"),
        ({"seeds": range(0)}, "empty"),
        ({"seeds": range(-1, 5)}, "seed=-1"),
        ({"seeds": [1, 1]}, "twice"),
        ({"seed": 1}, "only one of seeds and seed"),
        ({"strategy": {"a=b": "greedy"}}, "cannot be a label"),
    ],
)
def test_bad_arguments_are_value_errors(keywords: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        cardlab.run(**{"strategy": "greedy", "seeds": range(2), **keywords})


def test_the_command_has_the_same_message_and_status_2() -> None:
    with pytest.raises(ValueError, match="gredy") as error:
        cardlab.run("gredy", seeds=range(2))
    refused = command("run", "-s", "gredy", "--out", "-")
    assert (refused.returncode, refused.stderr) == (2, f"error: {error.value}\n")


def test_solve_gives_the_known_verdicts() -> None:
    known = pd.read_csv(ROOT / "tests/data/verdicts.csv").head(8)
    verdicts = cardlab.solve(seeds=range(8), rules="draw3").verdicts
    assert verdicts.verdict.tolist() == known.draw3.tolist()


def test_deals_come_by_another_programs_number_or_from_a_file(tmp_path: Path) -> None:
    dealt = cardlab.deal(seeds="pysol:1..=2")
    assert dealt.deck.tolist() == ["pysol:1", "pysol:2"]
    assert dealt.seed.isna().all()
    dealt.to_csv(path := tmp_path / "deals.csv", index=False)
    by_file, by_number = (
        cardlab.run("greedy", rules="draw3", **deals).games.moves.tolist()
        for deals in ({"deck": path}, {"seeds": "pysol:1..=2"})
    )
    assert by_file == by_number
    games = [
        cardlab.klondike.Game(deal, "draw3", "all") for deal in ("pysol:2", dealt.cards[1].split())
    ]
    assert str(games[0]) == str(games[1])


def test_advice_is_the_commands_and_needs_no_unseen_card(tmp_path: Path) -> None:
    game = cardlab.klondike.Game(3, rules="vegas1")
    (path := tmp_path / "position.txt").write_text(str(game))
    advice = cardlab.advise(game)
    csv = command("advise", "--position", path, "--rules", "vegas1", "--format", "csv").stdout
    assert advice.to_csv(index=False, float_format="%.6f") == csv
    assert cardlab.advise(str(game), rules="vegas1").equals(advice)
    with pytest.raises(ValueError, match="every card must be known"):
        cardlab.klondike.Game.from_position(path, rules="vegas1")
    values = game.values()
    assert set(values) == set(game.moves())
    cards = list(game.values(objective="foundation").values())
    assert cards == sorted(cards, reverse=True)
    assert 0 < min(values.values()) < max(values.values()) < 1


def test_a_position_or_another_programs_deal_needs_rules(tmp_path: Path) -> None:
    (position := tmp_path / "position.txt").write_text(
        command("deal", "--seed", 3, "--format", "pysol").stdout
    )
    cardlab.deal(seed="pysol:1").to_csv(ours := tmp_path / "deals.csv", index=False)
    calls: list[Callable[..., object]] = [
        partial(cardlab.advise, position, strategy="greedy", samples=1),
        partial(cardlab.solve, position=position, max_nodes=9),
        partial(cardlab.solve, seed="pysol:1", max_nodes=9),
        partial(cardlab.run, "greedy", seeds="solvitaire:1..3"),
        partial(cardlab.run, "greedy", deck=position),
        partial(cardlab.klondike.Game.from_position, position),
        partial(cardlab.klondike.Game, "pysol:1"),
        partial(cardlab.klondike.Game, position),
        lambda **rules: cardlab.envs.KlondikeEnv(**rules).reset(options={"deal": "pysol:1"}),
        lambda **rules: cardlab.envs.KlondikeVectorEnv(**rules).reset(options={"deal": position}),
    ]
    for call in calls:
        with pytest.raises(ValueError, match="no default rules.*draw3"):
            call()
        call(rules="paciencia")
    assert {cardlab.klondike.Game(deal).rules for deal in (1, "1", ours)} == {"paciencia"}
    assert cardlab.ponte.Game("pysol:1").end is None


def test_a_position_is_solved(tmp_path: Path) -> None:
    (path := tmp_path / "position.txt").write_text(str(cardlab.klondike.Game(3, sight="all")))
    verdicts = cardlab.solve(position=path, rules="draw3").verdicts
    assert verdicts[["deck", "verdict"]].to_numpy().tolist() == [["position.txt", "winnable"]]


def test_a_review_plays_python_entrants_again(tmp_path: Path) -> None:
    entrants: dict[str, Any] = {"quitter": lambda _: None, "greedy": "greedy"}
    result = cardlab.run(entrants, seed=0, out=tmp_path)
    review = cardlab.review(result)
    assert "The deal is seed 0." in " ".join(repr(review).split())
    assert "-s quitter" not in repr(review)
    reviews = review.reviews
    assert reviews.entrant.tolist() == ["quitter", "greedy"]
    assert (reviews.verdict[0], reviews.kind[0], reviews.step[1]) == ("winnable", "gave-up", 22)
    again = cardlab.review(tmp_path, {"quitter": entrants["quitter"]}).reviews
    assert again.kind.tolist() == ["gave-up"]


def test_tuning_gives_a_curve_and_parameters() -> None:
    result = cardlab.tune("heuristic", generations=2, deals=10, test_deals=20, except_="home")
    assert len(result.curve) == 2
    assert "parameter.home" not in result.curve
    assert "heuristic" in result.text("parameters.toml")


def test_training_gives_the_same_weights_with_or_without_a_folder(tmp_path: Path) -> None:
    result = cardlab.train(games=3, rules="vegas3", objective="foundation", test_deals=2)
    assert result.curve.games.tolist() == [3]
    assert result.summary.entrant.tolist() == ["start", "trained"]
    cardlab.train(games=3, rules="vegas3", objective="foundation", test_deals=2, out=tmp_path)
    weights = tmp_path / "weights.bin"
    assert weights.read_bytes() == result.file("weights.bin")
    assert str(weights) in cardlab.train(games=1, from_=weights, test_deals=1).command
    assert "draw2" in cardlab.train(games=2, draw=[1, 2], test_deals=1).command


def test_the_ponte_commands() -> None:
    games = cardlab.ponte.run(["cheap", "lowest"], seeds=range(3), tricks=5, follow_suit=True).games
    assert (games[["seat0", "seat1", "seat2", "seat3"]].sum(axis=1) == 5).all()
    assert games.follow_suit.all()
    compared = cardlab.ponte.compare(seeds=range(1)).tricks
    scored = cardlab.ponte.score(ROOT / "tests/data/ponte/seed-0.txt")
    assert compared.seat0.tolist() == scored.seat0.tolist() == [7, 6]
    odds = cardlab.ponte.odds().query("rules == 'ponte' and seat == 0")
    assert odds.tricks @ odds.probability == pytest.approx(9.050372149)
    tuned = cardlab.ponte.tune("search", only="samples=1..3", tricks=2, generations=1, deals=2)
    assert len(tuned.curve) == 1


def test_results_are_pickled_compared_and_displayed() -> None:
    result = cardlab.run({"<b>": "greedy"}, seeds=range(20))
    restored = pickle.loads(pickle.dumps(result))
    assert restored.games.equals(result.games)
    for shown in (restored._repr_html_(), result.report().html):
        assert "&lt;b&gt;" in shown
        assert "<b>" not in shown
    pairs = cardlab.compare(result, cardlab.run("random", seeds=range(10, 40)))
    assert set(pairs.games) == {10}
    with pytest.raises(AttributeError, match="no 'verdicts', only: games, summary"):
        _ = result.verdicts


def test_ctrl_c_stops_a_run_while_other_threads_go_on(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    # A shell's background job starts with SIGINT ignored, and this run would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can only fire if the run has released the interpreter's lock.
    threading.Timer(1.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        cardlab.run("random", seeds=range(10**12), out=tmp_path, summary_only=True, progress=True)
    shown = capsys.readouterr().err
    assert "of 1,000,000,000,000 deals" in shown
    assert "go on with cardlab.resume(" in shown
    assert not cardlab.load(tmp_path).complete
    assert repr(cardlab.load(tmp_path)).startswith("Incomplete run")


def test_a_python_run_of_format_2_verifies() -> None:
    def mine(view: Any) -> Any:
        moves = [move for move in view.moves() if not view.repeats(move)]
        return view.random.choice(moves) if moves else None

    assert cardlab.verify(ROOT / "tests/data/format-2/python", {"mine": mine}) == 5


def test_results_never_give_another_runs_rows(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    first = cardlab.run("greedy", seeds=range(3), out="x")
    moved, replaced, pickled = (cardlab.load("x") for _ in range(3))
    pickled = pickle.loads(pickle.dumps(pickled))
    assert first.folder == Path("x")
    monkeypatch.chdir(ROOT)
    assert (len(moved.games), moved.folder) == (3, tmp_path / "x")
    assert set(cardlab.compare(pickled, first).games) == {3}
    assert len(cardlab.resume(tmp_path / "x", seeds=range(5)).games) == 5
    assert len(first.games) == 3
    shutil.rmtree(tmp_path / "x")
    cardlab.run("random", seeds=range(3), out=tmp_path / "x")
    with pytest.raises(ValueError, match="replaced"):
        _ = replaced.games
    assert replaced.summary.entrant.tolist() == ["greedy"]
    with pytest.raises(ValueError, match="has changed since"):
        cardlab.review(pickled)


def test_tuning_lowers_a_cost_unless_told_otherwise() -> None:
    def curve(**direction: Any) -> Any:
        size: dict[str, Any] = {"generations": 1, "deals": 20, "test_deals": 2}
        return cardlab.tune("greedy", objective="cards_moved", **size, **direction).curve.iloc[0]

    assert curve().best == curve(minimise=True).best == curve(maximise=True).worst < curve().worst
    with pytest.raises(ValueError, match="not both"):
        curve(minimise=True, maximize=True)


def test_the_notes_are_the_commands(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    flags = ["-s", "random", "--seeds", "0..9", "--rules", "draw1", "--max-moves", 9]
    printed = command("run", *flags, "--precision", 0.001, "--out", tmp_path / "a").stderr
    result = cardlab.run("random", seeds=range(9), rules="draw1", max_moves=9, precision=0.001)
    assert result.move_limits == 9
    assert "the move limit cut off 9 games" in printed
    assert capsys.readouterr().err.splitlines() == result.notes == printed.splitlines()[:-1]

    cardlab.run("random", seeds=range(9), out=tmp_path / "b")
    pairs = cardlab.compare(tmp_path / "a", tmp_path / "b")
    assert ("draw1" in pairs.a[0], "paciencia" in pairs.b[0]) == (True, True)
    printed = command("compare", tmp_path / "a", tmp_path / "b").stderr
    assert "--rules" in printed
    assert capsys.readouterr().err == printed


def test_a_recorded_command_runs_or_is_empty(tmp_path: Path) -> None:
    result = cardlab.run("greedy", seeds=[5, 3, 9], out=tmp_path / "it's")
    again = command(*shlex.split(result.command)[1:], "--out", "-")
    assert again.stdout == (tmp_path / "it's/games.csv").read_text()
    in_memory = cardlab.run("greedy", seeds=[5, 3, 9]).command
    assert in_memory == ""
    crashed = cardlab.run(lambda _: 1 / 0, seed=0, out=tmp_path / "function")
    assert crashed.command == cardlab.load(tmp_path / "function").command == ""
    assert "cardlab replay" not in "".join(crashed.notes) + repr(crashed)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_forked_during_a_run_keeps_no_lock(tmp_path: Path) -> None:
    child = multiprocessing.get_context("fork").Process(target=time.sleep, args=[60])

    def forks(_: Any) -> None:
        if child.pid is None:
            child.start()

    try:
        cardlab.run(forks, seeds=range(2), out=tmp_path)
        assert cardlab.resume(tmp_path, forks, seeds=range(4)).deals == 4
        assert child.is_alive()
    finally:
        child.kill()
        child.join()
