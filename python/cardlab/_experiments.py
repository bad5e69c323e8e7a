"""Tournaments, solving, tuning and training. Keywords are the long flags of the commands."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from cardlab import _native
from cardlab._console import Console
from cardlab._deals import Seeds, of_seeds, take_deals
from cardlab._entrants import Entrant, Lineup, Priorities, Strategies, Strategy
from cardlab._games import game_entrant
from cardlab._keywords import also_known, refuse_others, take
from cardlab._native import Experiment
from cardlab._policies import take_policies
from cardlab._random import GlobalGenerators
from cardlab._results import Results, RunError, StrPath, opened


def take_code(keywords: dict[str, Any]) -> list[Entrant]:
    """Takes the game and the arena policies that are written in Python out of `keywords`."""
    game = take(keywords, "game")
    return take_policies(keywords) if game is None else [game_entrant(game)]


class Session:
    """One command: takes the keywords that say how to run, and reports how it went."""

    def __init__(
        self, keywords: dict[str, Any], lineup: Lineup | None = None, takes_code: bool = False
    ) -> None:
        self._is_strict = take(keywords, "strict")
        self._console = Console(take(keywords, "progress"))
        self._keywords = keywords
        self._lineup = lineup or Lineup(None)
        self._entrants = [*self._lineup.entrants, *(take_code(keywords) if takes_code else ())]
        self.own_game = next((each.name for each in self._entrants if each.game), None)
        if self.own_game and any(each.batched for each in self._entrants):
            raise TypeError("Batched needs an encoding, which a game of your own does not have")
        has_program = any("exec:" in text for text in self._lineup.texts)
        self._runs_programs = has_program or keywords.get("allow_exec")
        self._generators = GlobalGenerators(is_watching=bool(self._entrants))
        self._runner = _native.Runner(self._entrants, self._console, self._generators, keywords)

    def refuse_others(self, *known: str) -> None:
        """For a command on a folder, which has its own options and needs only their code."""
        if any(each.is_policy for each in self._entrants):
            take(self._keywords, "arena")
        refuse_others(self._keywords, *known)

    def check_entrants(self, run: Results | StrPath) -> None:
        """Refuses a Python strategy that was given for `run`, and that would never be called."""
        folder = run.folder if isinstance(run, Results) else run
        if not self._lineup.labels:
            return
        if folder is not None:
            unused = self._runner.unused_entrant(folder)
        else:
            known = {entrant.name for entrant in getattr(run, "_entrants", ())}
            unused = next((name for name in self._lineup.labels if name not in known), None)
        if unused is not None:
            raise ValueError(
                f"the run has no Python strategy {self._lineup.labels[unused]!r}; give only those "
                "that it had, under the same labels. Its built-in entrants cannot be replaced"
            )

    @contextmanager
    def running(self) -> Iterator[_native.Runner]:
        try:
            yield self._runner
        except KeyboardInterrupt:
            if (folder := self._console.folder) is not None:
                self._console.note(f"interrupted; go on with {self._resume_call(folder)}")
            raise
        except RuntimeError as error:
            if (partial := getattr(error, "partial", None)) is None:
                raise
            hint = "this error's `results` has what was finished before"
            hint += f"; go on with {self._resume_call(partial.folder)}" if partial.folder else ""
            failure = RunError(f"{error}\n{hint}")
            failure.results = Results(partial, self._entrants)
            raise failure from None
        finally:
            self._console.clear()
            if used := " and ".join(self._generators.used):
                self._console.note(
                    f"warning: the global generator of {used} was used, so this run is recorded "
                    "as not reproducible; draw from view.random instead"
                )

    def _resume_call(self, folder: StrPath) -> str:
        arguments = {
            repr(str(folder)): True,
            "strategies": self._lineup.labels,
            "game=...": self.own_game,
            "arena=...": any(each.is_policy for each in self._entrants),
            "allow_exec=True": self._runs_programs,
        }
        return f"cardlab.resume({', '.join(text for text in arguments if arguments[text])})"

    def results(self, work: Callable[[_native.Runner], _native.Results]) -> Results:
        with self.running() as runner:
            results = Results(work(runner), self._entrants)
        if self._is_strict and results.failed_games:
            raise RuntimeError("\n".join(["strict=True allows no failed game", *results.notes]))
        for text in results.notes:
            self._console.note(text)
        return results

    def run_game(self, game: str, experiment: Experiment, out: StrPath | None) -> Results:
        """As `run`, but an unknown keyword is not offered those that `game` refuses."""
        own_seats = (each.game.seats for each in self._entrants if each.game)
        if game != "ponte" and next(own_seats, 1) == 1:
            self._keywords.pop("against", None)
        if game != "klondike":
            self._keywords.pop("position", None)
        return self.run(experiment, out)

    def run(self, experiment: Experiment, out: StrPath | None) -> Results:
        also_known(self._keywords, "out")
        return self.results(lambda runner: runner.run(experiment, None if out == "-" else out))


def run(
    strategy: Strategies | None = None, *, out: StrPath | None = None, **keywords: Any
) -> Results:
    """Plays Klondike strategies on the same deals, as `cardlab run` does.

    `strategy` is one strategy, a list of them, or a dict from label to strategy. The deals are
    `seeds`, `seed`, `seeds_file`, `deck` or `position`. A list for `rules`, `sight`, `arena` or
    `slots` sweeps it. Without `out`, nothing is written to disk. NumPy scalars count as numbers
    and flags. Without a label, a Python strategy is called by its own name, with `python-` before
    that of a built-in one.

    `deck` takes paths, 52 cards in dealing order, a list of such decks, or any rows of the table
    that `deal` gives. If each row has its seed's cards, the results have those seeds. Otherwise the
    column `deck` names the deals, as `deck#1` and so on if they have no name. `position` takes
    paths, or else games and position files' texts, which are called `position#1` and so on. A
    position, and another program's deal, need `rules`.

    On Ctrl-C, a Python strategy that is still deciding gets `SystemExit`. If one is blocked in a
    long call, the interpreter's exit waits up to 5 seconds for it.

    `game` plays a game of your own instead. One of several seats takes `seats` and `against`.
    """
    default_deals = 1_000_000 if keywords.get("game") is None else 1000
    return tournament("klondike", strategy, range(default_deals), out, keywords)


def tournament(
    game: str,
    strategy: Strategies | None,
    default_deals: range,
    out: StrPath | None,
    keywords: dict[str, Any],
) -> Results:
    """A tournament in any game."""
    seats, against = keywords.pop("seats", None), keywords.pop("against", None)
    lineup, deals = Lineup(strategy), take_deals(keywords, default_deals)
    if seats is not None:
        keywords["seats"] = lineup.seats_of(seats)
    keywords.update(against=lineup.texts_of(against), strategy=None)
    session = Session(keywords, lineup, takes_code=True)
    game = session.own_game or game
    return session.run_game(game, Experiment.tournament(game, deals, lineup.texts, keywords), out)


def solve(*, out: StrPath | None = None, **keywords: Any) -> Results:
    """Decides which deals or positions can be won, as `cardlab solve` does.

    The rows are in `verdicts`. `game` solves a game of your own instead, for one of several seats
    `against` a built-in strategy.
    """
    rivals, deals = Lineup(take(keywords, "against")), take_deals(keywords, range(1000))
    session = Session(keywords, rivals, takes_code=True)
    if (game := session.own_game) is not None:
        return session.run_game(game, Experiment.ceiling(game, deals, rivals.texts, keywords), out)
    if rivals.texts:
        raise ValueError("klondike has no opponents")
    return session.run_game("klondike", Experiment.solve(deals, keywords), out)


def review(
    run: Results | StrPath,
    strategy: Strategies | None = None,
    *,
    out: StrPath | None = None,
    **keywords: Any,
) -> Results:
    """Finds where a tournament's games were lost, as `cardlab review` does.

    The rows are in `reviews`. `strategy` picks entrants by label. A folder's Python strategies are
    given again here, as for `run`.
    """
    lineup, tournament = Lineup(strategy), opened(run)
    named = strategy if isinstance(strategy, Mapping) else map(lineup.recorded, lineup.texts)
    labels = [str(label) for label in named]
    if isinstance(run, Results) and not lineup.entrants:
        lineup.entrants = run._entrants
    trust = {"allow_exec": keywords.get("allow_exec")}
    also_known(keywords, "strategy", "out")
    session = Session(keywords, lineup)
    session.check_entrants(run)
    return session.run(Experiment.review(tournament, labels, keywords | trust), out)


def tune(strategy: Strategy, *, out: StrPath | None = None, **keywords: Any) -> Results:
    """Searches a strategy's numeric parameters, as `cardlab tune` does. See the results' `best`."""
    return tuned("klondike", strategy, keywords.pop("against", None), out, keywords)


def tuned(
    game: str,
    strategy: Strategy,
    against: Strategies | None,
    out: StrPath | None,
    keywords: dict[str, Any],
) -> Results:
    """A tuning in any game."""
    lineup = Lineup(None)
    text = lineup.text_of(strategy)
    lineup.texts = [text, *lineup.texts_of(against)]
    also_known(keywords, "strategy", "against")
    session = Session(keywords, lineup, takes_code=True)
    game = session.own_game or game
    return session.run_game(game, Experiment.tuning(game, text, lineup.texts[1:], keywords), out)


def discover(
    *, from_: StrPath | Priorities | None = None, out: StrPath | None = None, **keywords: Any
) -> Results:
    """Searches for the best short priority list, as `cardlab discover` does.

    The list is in the results' `text("best.priorities")`, and each line's worth in `lines`.
    """
    lineup = Lineup(None)
    start = None if from_ is None else lineup.text_of(from_)
    also_known(keywords, "from_")
    session = Session(keywords, lineup)
    return session.run(Experiment.discovery(start, keywords), out)


def train(
    *,
    games: int,
    from_: StrPath | None = None,
    teacher: StrPath | None = None,
    out: StrPath | None = None,
    **keywords: Any,
) -> Results:
    """Trains a Klondike player, as `cardlab train` does.

    The weights are in the results' `file("weights.bin")`, and in `out` if that is given.
    """
    also_known(keywords, "games", "from_", "teacher")
    session = Session(keywords)
    start, teacher = (None if path is None else os.fspath(path) for path in (from_, teacher))
    return session.run(Experiment.training(games, start, teacher, keywords), out)


def resume(
    folder: StrPath,
    strategy: Strategies | None = None,
    *,
    seeds: Seeds | None = None,
    **keywords: Any,
) -> Results:
    """Finishes a run, or extends it to `seeds`. Give its Python strategies again, as for `run`.

    A function under a label that had none is a ValueError. Built-in entrants always play as the
    folder recorded them.
    """
    session = Session(keywords, Lineup(strategy), takes_code=True)
    deals = None if seeds is None else of_seeds(seeds)
    session.refuse_others("strategy", "seeds")
    session.check_entrants(folder)
    return session.results(lambda runner: runner.resume(folder, deals))


def merge(
    shards: Iterable[StrPath], strategy: Strategies | None = None, *, out: StrPath, **keywords: Any
) -> Results:
    """Joins the folders of a run's shards. Give its Python strategies again, as for `run`."""
    session = Session(keywords, Lineup(strategy), takes_code=True)
    session.refuse_others("strategy", "out")
    if folders := list(shards):
        session.check_entrants(folders[0])
    return session.results(lambda runner: runner.merge(folders, out))


def verify(
    folder: StrPath,
    strategy: Strategies | None = None,
    *,
    sample: int | None = None,
    **keywords: Any,
) -> int:
    """Plays a run again and returns how many deals it checked. A difference is a RuntimeError."""
    session = Session(keywords, Lineup(strategy), takes_code=True)
    session.refuse_others("strategy", "sample")
    session.check_entrants(folder)
    with session.running() as runner:
        return runner.verify(folder, sample)
