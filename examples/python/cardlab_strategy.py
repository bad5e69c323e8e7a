"""Write a cardlab strategy in Python 3.10 or later. Copy this file beside yours.

Give `play_klondike`, `play_ponte` or `play` a function that picks a move, and run it with
`cardlab run -s 'exec:python3 my_strategy.py'`. Whatever you print goes to the run's
stderr.log. The messages are described in docs/external-strategies.md.

The function is called as `choose(turn, game)`, with the `turn` message and a `Game`. A second
function, as in `play_klondike(choose, on_end)`, is called as `on_end(end, game)` with the `end`
message. To declare parameters, give `parameters={"depth": parameter(5, -10, 10)}`, and read
`game.parameters["depth"]`. `flag` and `choice` make the other kinds.
"""

import json
import operator
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Generic, Literal, TypedDict, TypeVar

PROTOCOL = 1

Card = str
"""Rank then suit: "AC", "10D", "QH", "KS"."""

_RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_RANKS = {name: number for number, name in enumerate(_RANK_NAMES, 1)}


def rank(card: Card) -> int:
    """1 (ace) to 13 (king)."""
    return _RANKS[card[:-1]]


def suit(card: Card) -> str:
    """C, D, H or S."""
    return card[-1]


MoveKind = Literal[
    "tableau-to-foundation",
    "waste-to-foundation",
    "tableau-to-tableau",
    "waste-to-tableau",
    "worry-back",
    "draw",
    "turn-over",
    "request",
]

Move = TypedDict(
    "Move",
    {
        "kind": MoveKind,
        "card": Card | None,
        "from": str,
        "to": str,
        "uncovers": bool,
        "repeats": bool,
    },
)


class KlondikeRules(TypedDict):
    name: str
    draw: int
    passes: int | None
    runs: Literal["whole", "partial"]
    worry_back: bool
    automatic: bool


class KlondikeStart(TypedDict):
    rules: KlondikeRules
    sight: Literal["table", "stock", "all"]


class KlondikeTurn(TypedDict):
    """Piles list their bottom card first. What the player does not know is None."""

    stock_size: int
    stock: list[Card] | None
    waste: list[Card]
    face_up: list[list[Card]]
    face_down_sizes: list[int]
    face_down: list[list[Card]] | None
    foundations: list[int]
    turn_overs: int
    moves_made: int
    moves: list[Move]
    requests: list[Move]


class KlondikeEnd(TypedDict):
    end: Literal["won", "stuck", "resigned", "move-limit"]
    won: bool
    foundation: int
    moves_made: int


class PonteStart(TypedDict):
    seat: int
    rules: Literal["ponte", "ponte++"]
    follow_suit: bool
    tricks: int
    sight: Literal["hand", "all"]


class _OpenHands(TypedDict, total=False):
    hands: list[list[Card]]
    """Each seat's cards, only when the sight is "all"."""


class PonteTurn(_OpenHands):
    seat: int
    hand: list[Card]
    trick: list[Card]
    history: list[Card]
    leaders: list[int]
    tricks_won: list[int]
    moves: list[Card]


class PonteEnd(TypedDict):
    seat: int
    history: list[Card]
    leaders: list[int]
    tricks_won: list[int]


Parameter = dict[str, Any]
"""One parameter as the answer to `hello` declares it, without its name."""


def parameter(default: float, lowest: float, highest: float) -> Parameter:
    """A number that `cardlab tune` searches. It is an integer if all three are."""
    is_whole = all(isinstance(number, int) for number in (default, lowest, highest))
    kind = "integer" if is_whole else "real"
    return {"type": kind, "default": default, "lowest": lowest, "highest": highest}


def flag(default: bool) -> Parameter:
    """True or False, written yes or no in the command."""
    return {"type": "flag", "default": default}


def choice(default: str, *others: str) -> Parameter:
    """One of these words."""
    return {"type": "choice", "default": default, "choices": [default, *others]}


_Start = TypeVar("_Start")


class Game(Generic[_Start]):
    """One seat in one game. Keep state here, so that no game depends on another."""

    def __init__(
        self, start: _Start, seed: int, parameters: Mapping[str, Any] | None = None
    ) -> None:
        self.start = start
        """The `start` message."""
        self.parameters = dict(parameters or {})
        """This entrant's value of each parameter."""
        self.memory: dict[str, Any] = {}
        """Yours to use. It is empty at the start of each game and seat."""
        self.note: str | None = None
        """Set it to give `--explain` a reason for this move."""
        self._seed = seed
        self._counts: dict[str, int] = {}
        self._is_over = False

    def count(self, name: str, amount: int = 1) -> None:
        """Add to a metric that the command declares, as in 'exec:metrics=NAME python3 ...'."""
        if self._is_over:
            raise RuntimeError("the game is over: counts travel with a move, so count in `choose`")
        self._counts[name] = self._counts.get(name, 0) + operator.index(amount)

    @cached_property
    def random(self) -> Random:
        """Random numbers that are the same whenever this game is played."""
        return Random(self._seed)


KlondikeGame = Game[KlondikeStart]
PonteGame = Game[PonteStart]


def play_klondike(
    choose: Callable[[KlondikeTurn, KlondikeGame], Move | None],
    on_end: Callable[[KlondikeEnd, KlondikeGame], object] | None = None,
    parameters: Mapping[str, Parameter] | None = None,
) -> None:
    """`choose` returns one of the turn's moves or requests, or None to resign.

    `on_end` is told how each game ended.
    """
    play("klondike", choose, on_end, parameters)


def play_ponte(
    choose: Callable[[PonteTurn, PonteGame], Card],
    on_end: Callable[[PonteEnd, PonteGame], object] | None = None,
    parameters: Mapping[str, Parameter] | None = None,
) -> None:
    """`choose` returns one of the turn's moves. `on_end` is told how each seat's game ended."""
    play("ponte", choose, on_end, parameters)


def play(
    name: str,
    choose: Callable[[Any, Game[Any]], object],
    on_end: Callable[[Any, Game[Any]], object] | None = None,
    parameters: Mapping[str, Parameter] | None = None,
) -> None:
    """Plays the game called `name`. `choose` returns one of the turn's moves."""
    if sys.stdin.isatty():
        sys.exit(f"cardlab starts this program: -s 'exec:python3 {sys.argv[0]}'")
    # Answers keep the real standard output, so a stray print cannot spoil one.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    decode = json.JSONDecoder().raw_decode
    games: dict[int, Game[Any]] = {}
    declared = [{"name": key, **rest} for key, rest in (parameters or {}).items()]
    defaults = {each["name"]: each["default"] for each in declared}
    for line in sys.stdin:
        message, _ = decode(line)
        kind = message["type"]
        if kind == "turn":
            game = games[message.get("seat", 0)]
            # A copy, since a strategy may sort or filter the turn's own lists.
            offer = message["moves"] + message.get("requests", [])
            turn = message["turn"]
            answers.write(_answer(turn, offer, choose(message, game), game))
            answers.flush()
            game.note = None
            game._counts.clear()
        elif kind == "start":
            values = defaults | message.get("parameters", {}) if declared else {}
            games[message.get("seat", 0)] = Game(message, message["random"], values)
        elif kind == "end":
            game = games.pop(message.get("seat", 0))
            game._is_over = True
            if on_end is not None:
                on_end(message, game)
        elif kind == "hello":
            if message["game"] != name:
                sys.exit(f"this strategy plays {name}, not {message['game']}")
            hello = {"protocol": PROTOCOL, "parameters": declared or None}
            answers.write(json.dumps(hello).encode() + b"\n")
            answers.flush()


def _answer(turn: int, offer: Sequence[object], move: object, game: Game[Any]) -> bytes:
    try:
        index = "null" if move is None else offer.index(move)
    except ValueError:
        raise ValueError(f"not a move on offer: {move!r}") from None
    more = "" if game.note is None else f',"note":{json.dumps(str(game.note))}'
    if game._counts:
        more += f',"counts":{json.dumps(game._counts)}'
    return f'{{"turn":{turn},"move":{index}{more}}}\n'.encode()
