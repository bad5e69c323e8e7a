"""Golf solitaire: clear seven columns, by playing cards one rank above or below the waste's top."""

from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import cardlab
from cardlab import Card, Metric


class Table(NamedTuple):
    """A position. In a view the stock is sorted, which hides its order."""

    columns: tuple[tuple[Card, ...], ...]
    waste: Card
    stock: tuple[Card, ...]


@dataclass
class Golf:
    wrap: bool = False  # An option: whether kings and aces are neighbours.
    metrics = (Metric("won", "Win rate", rate=True), Metric("cleared", "Cards cleared"))

    def deal(self, deck: tuple[Card, ...]) -> Table:
        return Table(tuple(deck[column:35:7] for column in range(7)), deck[35], deck[36:])

    def turn(self, table: Table) -> int | None:
        return 0 if any(table.columns) else None

    def view(self, table: Table, seat: int) -> Table:
        return table._replace(stock=tuple(sorted(table.stock)))

    def moves(self, view: Table) -> list[str]:
        steps = (1, 12) if self.wrap else (1,)
        tops = [column[-1] for column in view.columns if column]
        playable: list[str] = [card for card in tops if abs(card.rank - view.waste.rank) in steps]
        return [*playable, "draw"] if view.stock else playable

    def sample(self, view: Table, random: Random) -> Table:
        return view._replace(stock=tuple(random.sample(view.stock, len(view.stock))))

    def play(self, table: Table, move: Any) -> Table:
        if move == "draw":
            return Table(table.columns, table.stock[0], table.stock[1:])
        columns = tuple(column[:-1] if move in column else column for column in table.columns)
        return Table(columns, move, table.stock)

    def score(self, table: Table, seat: int) -> dict[str, int]:
        left = sum(map(len, table.columns))
        return {"won": left == 0, "cleared": 35 - left}


@dataclass
class Chain:
    """Plays the card that starts the longest run, with a bonus for one from a tall column."""

    height: float = cardlab.parameter(0.0, -1.0, 1.0)

    def choose(self, view: Any) -> Any:
        def longest_run(table: Table, card: str) -> int:
            after = view.game.play(table, card)
            cards = [move for move in view.game.moves(after) if move != "draw"]
            return 1 + max((longest_run(after, move) for move in cards), default=0)

        def worth(card: str) -> float:
            column = next(column for column in view.columns if card in column)
            return longest_run(view.key(), card) + self.height * len(column)

        return max((move for move in view.moves() if move != "draw"), key=worth, default="draw")


if __name__ == "__main__":
    cardlab.assert_hidden(Golf, lambda table, seat: table.stock)
    tuned = cardlab.tune(
        Chain(), game=Golf, objective="cleared", generations=3, deals=20, test_deals=50
    )
    players = [tuned.best, "random", "ismcts:iterations=10"]
    print(cardlab.run(players, game=Golf, wrap=[False, True], seeds=range(20)))
