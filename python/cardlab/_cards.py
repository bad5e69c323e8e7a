"""The class of the cards that views, games and moves give."""

from typing import Any

from cardlab import _native


class Card(str):
    """A card's name, such as "10H". It is equal to the plain string."""

    rank: int
    """From 1 for an ace to 13 for a king."""
    suit: str
    """One of "C", "D", "H" and "S"."""
    is_red: bool

    def __new__(cls, name: str) -> "Card":
        return _native.card(name)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed, since all games share it")

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (str(self),)
