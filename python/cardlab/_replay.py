"""One deal played again, move by move."""

import json
import os
import re
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cardlab import _console, _native
from cardlab._columns import Type
from cardlab._deals import as_row, deal_name, names_deals, take_deals
from cardlab._entrants import Lineup, Strategies
from cardlab._experiments import take_code
from cardlab._keywords import also_known, take
from cardlab._results import Results, StrPath, opened
from cardlab._tables import read_table

if TYPE_CHECKING:
    import pandas as pd

_COUNTS = "step", "seat", "collisions", "reallocations", "cards_moved"
_TRACE_TYPES: dict[str, Type] = {**dict.fromkeys(_COUNTS, "int64"), "auto": "bool"}


class Replay:
    """One deal as it was played. A notebook steps through it, and `print` gives it as text.

    The buttons still work once the notebook is saved, if it is trusted.
    """

    def __init__(self, playback: dict[str, Any], loss: tuple[int, str] | None) -> None:
        self._playback = playback
        self._games: list[dict[str, Any]] = playback["games"]
        differences = (game["first_difference"] for game in self._games)
        self.first_difference: int | None = next(filter(None, differences), None)
        """With `against`, the first step at which the two games differ, if they do."""
        self.losing_step = loss[0] if loss else None
        """From a review, the step that threw the win away."""
        self.better = loss[1] if loss else None
        """A move that would have kept the win there."""

    @cached_property
    def trace(self) -> "pd.DataFrame":
        """A row for each move. With `against`, a column of that name marks the rival's game.

        Klondike's has the columns of a trace file. Other games' have `step`, `seat`, `strategy`,
        `move` and `notes`, and Ponte's also `rules`.
        """
        import pandas as pd

        traces = []
        for game in self._games:
            header = game["trace"].partition("\n")[0].split(",")
            types = [(column, _TRACE_TYPES.get(column, "text")) for column in header]
            traces.append(read_table(game["trace"].encode(), types))
            if self._games[-1]["is_substitute"]:
                traces[-1]["against"] = game["is_substitute"]
        return pd.concat(traces, ignore_index=True)

    def _verdict(self) -> str:
        if self.losing_step is None:
            return ""
        if self.losing_step > self._games[0]["moments"][-1]["step"]:
            return f"The game could still be won when it ended, with {self.better}."
        return f"Move {self.losing_step} lost the game; {self.better} keeps the win."

    def __str__(self) -> str:
        return f"{self._playback['text']}{self._verdict()}".rstrip()

    def __repr__(self) -> str:
        parts = ([game["title"], game["ending"], *game["failures"]] for game in self._games)
        return "\n".join([*(line for part in parts for line in part), self._verdict()]).rstrip()

    def _repr_html_(self) -> str:
        from cardlab._stepper import replay_html

        return replay_html(self._playback, self.losing_step, self._verdict())


def replay(
    run: Results | StrPath | None = None, strategy: Strategies | None = None, **keywords: Any
) -> Replay:
    """Plays one deal of a tournament or a review again, or without a run, any deal of Klondike.

    The deal is `seed`, `deck` or `position`, and `strategy` is an entrant's label or any strategy.
    `row` gives both from a row of `games` or `reviews`, and the deal from one of `diff`. A review
    needs neither: it shows its worst game. `against` is a rival, whose game is shown too.

    A run's deck or position goes by its name in the column `deck`. With `against`, `print` shows
    only the first difference. `explain=True` adds the strategies' reasons.

    Results remember their Python strategies. A folder's are given again as `strategy`, and of
    several, the first plays. So are its `game` and `arena`, if they are in Python.

    With several seats, the strategy takes `seat`, by default 0, against the run's first rival.
    Without a run it takes all. Or `seats` names each seat's strategy.
    """
    return replay_of("" if run is not None else "klondike", run, strategy, keywords)


def replay_of(
    game: str, run: Results | StrPath | None, strategy: Strategies | None, keywords: dict[str, Any]
) -> Replay:
    """`game` is empty for the run's own."""
    if not isinstance(run, Results | str | os.PathLike | None):
        raise TypeError("give a run's results or folder first, and a row of its tables as `row`")
    source, lineup = None if run is None else opened(run), Lineup(None)
    lineup.entrants += run._entrants if isinstance(run, Results) else []
    if source is not None and not source.reproducible:
        _console.note(
            "warning: the run is not reproducible, so this game may not be the one it had"
        )

    def texts(strategies: Strategies | None) -> list[str]:
        if isinstance(strategies, Mapping):
            return [lineup.text_of(each, label) for label, each in strategies.items()]
        known = (each.family for each in lineup.entrants if strategies in each.family)
        return [family.text_of(strategies) for family in known][:1] or lineup.texts_of(strategies)

    players, substitutes = texts(strategy)[:1], texts(take(keywords, "against"))
    if (seats := take(keywords, "seats")) is not None:
        if isinstance(seats, str):
            raise TypeError("give `seats` as a list, with a strategy for each seat")
        players = [text for each in seats for text in texts(each)]
    if (row := take(keywords, "row")) is not None:
        players = _take_row(as_row(row), source, keywords) or players
    if source is not None and isinstance(strategy, type) and not keywords.get("seats"):
        players = [_as_recorded(text, lineup, source) for text in players]
    deal, code = _take_deal(source, keywords), take_code(keywords)
    also_known(keywords, "run", "strategy", "seed", "deck", "position")
    game = game and next((each.name for each in code if each.game), game)
    seating, entrants = (players, substitutes), lineup.entrants + code
    playback, loss = _native.playback((source, game), deal, seating, entrants, keywords)
    return Replay(json.loads(playback), loss)


def _as_recorded(text: str, lineup: Lineup, run: _native.Results) -> str:
    """A class stands for the run's entrant of that class, whatever its parameters."""
    recorded = sorted({each for each in run.strategies if each.partition(":")[0] == text})
    if len(recorded) > 1 and text in lineup.labels:
        raise ValueError(f"the run has {' and '.join(recorded)}; give an instance with such values")
    return recorded[0] if recorded and text in lineup.labels else text


def _take_row(
    row: dict[str, Any], run: _native.Results | None, keywords: dict[str, Any]
) -> list[str]:
    """Adds the row's deal, options and seats to `keywords`, and returns any entrant."""
    if run is None or (name := deal_name(row)) is None:
        raise ValueError("give a run, and a row with the column `seed` or `deck` from its tables")
    keywords["deck" if "seed" not in row and run.position_of(name) is not None else "seed"] = name
    if "entrant" in row:
        return [row["entrant"]]
    # With several seats, the game's options come before the players.
    options = list(row)[: list(row).index("player0")] if "player0" in row else []
    for column in {"rules", "sight", "arena", "slots", *options} - {"Index", "index", "seed"}:
        if column in row:
            keywords.setdefault(column, row[column])
    if seats := [cell for name, cell in row.items() if re.fullmatch(r"player\d+", name)]:
        keywords["seats"] = seats
    return [row["strategy"]] if "strategy" in row else []


def _take_deal(run: _native.Results | None, keywords: dict[str, Any]) -> int | _native.Deals | None:
    """A run's deck or position is its own copy, found by the name in its row."""
    for keyword in ("deck", "position"):
        if run is not None and isinstance(name := keywords.get(keyword), str | os.PathLike):
            others = names_deals({**keywords, keyword: None})
            if not others and (position := run.position_of(name)) is not None:
                del keywords[keyword]
                return position
    return take_deals(keywords) if names_deals(keywords) else None
