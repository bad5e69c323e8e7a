"""The keywords that say which deals to play."""

import numbers
import operator
import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cardlab import _console
from cardlab._keywords import refuse_others, take
from cardlab._native import Deals, Game
from cardlab._tables import read_table

if TYPE_CHECKING:
    import pandas as pd

Seeds = str | Iterable[int]
"""A range, any other integers, or the text of `--seeds`, such as "solvitaire:1..=100"."""

_CARD = re.compile(r"(10|[1-9ATJQK])[CDHS♣♦♥♠]", re.IGNORECASE)


def of_seeds(seeds: Seeds) -> Deals:
    if isinstance(seeds, range) and seeds.step == 1 and seeds.start >= 0:
        # `..=` reaches the largest seed, and `..` has the message for an empty range.
        return Deals.parse(f"{seeds.start}..{f'={seeds[-1]}' if seeds else seeds.stop}")
    if isinstance(seeds, numbers.Integral) or (isinstance(seeds, str) and seeds.isdigit()):
        raise ValueError(
            f"one number could mean two things: write seeds=range({seeds}) for the first {seeds} "
            f"deals, or seed={seeds} for that one deal"
        )
    if isinstance(seeds, str):
        return Deals.parse(seeds)
    return Deals.listed([operator.index(seed) for seed in seeds])


def as_row(row: Any) -> dict[str, Any]:
    """The cells of a row of a table, or of a table of one row, except the empty ones."""
    import pandas as pd

    if isinstance(row, pd.DataFrame):
        if len(row) != 1:
            raise ValueError(f"give one row, not a table of {len(row)}")
        row = row.to_dict("records")[0]
    cells = row._asdict() if isinstance(row, tuple) and hasattr(row, "_asdict") else dict(row)
    return {name: cell for name, cell in cells.items() if pd.isna(cell) is not True}


def deal_name(row: dict[str, Any]) -> str | None:
    """What a row calls its deal: its `seed` as text, or else its `deck`."""
    name = row.get("seed", row.get("deck"))
    # pandas reads a column of seeds as floats if a cell is empty.
    return None if name is None else str(int(name) if isinstance(name, float) else name)


def _cards(deck: Any) -> list[str]:
    return deck.split() if isinstance(deck, str) else [str(card) for card in _listed(deck)]


def _listed(given: Any) -> list[Any]:
    if isinstance(given, str | os.PathLike | Game):
        return [given]
    # The order of a set of cards differs from one process to the next.
    is_set = isinstance(given, set | frozenset) and not all(map(_is_path, given))
    if is_set or not isinstance(given, Iterable):
        raise TypeError(f"expected a path, or a list in a fixed order, not {type(given).__name__}")
    return list(given)


def _named_cards(deck: Any) -> tuple[str | None, list[str]]:
    if isinstance(deck, dict) or hasattr(deck, "cards"):
        row = as_row(deck)
        return deal_name(row), _cards(row.get("cards", ""))
    return None, _cards(deck)


def _is_path(each: Any) -> bool:
    if not isinstance(each, str):
        return isinstance(each, os.PathLike)
    return os.path.exists(each) or not all(map(_CARD.fullmatch, each.split()[:2] or [""]))


def of_decks(given: Any) -> Deals:
    """Paths, one deck's cards or several decks, or rows of the table that `deal` gives."""
    if hasattr(given, "columns"):
        if "cards" not in given.columns:
            raise ValueError("the table has no column `cards`; for seeds, write seeds=table.seed")
        given = given.to_dict("records")
    decks = [given] if hasattr(given, "cards") else _listed(given)
    if decks and _is_path(decks[0]):
        return Deals.decks(decks)
    is_one_deck = decks and isinstance(decks[0], str) and len(decks[0].split()) == 1
    return Deals.of_decks([_named_cards(deck) for deck in ([decks] if is_one_deck else decks)])


def of_positions(positions: Any) -> Deals:
    """Paths, or else games and the texts of position files."""
    listed = [each._position() if isinstance(each, Game) else each for each in _listed(positions)]
    are_texts = {isinstance(each, str) and ("\n" in each or "{" in each) for each in listed}
    if len(are_texts) > 1:
        raise ValueError("give positions as paths, or as games and texts, but not both")
    return Deals.position_texts(listed) if True in are_texts else Deals.position_files(listed)


_READERS = {
    "seeds": of_seeds,
    "seed": lambda seed: Deals.parse(seed if isinstance(seed, str) else str(operator.index(seed))),
    "seeds_file": Deals.seeds_file,
    "deck": of_decks,
    "position": of_positions,
    "paths": lambda paths: Deals.trick_files(_listed(paths)),
}


def names_deals(keywords: dict[str, Any]) -> bool:
    return any(keywords.get(name) is not None for name in _READERS)


def take_deals(keywords: dict[str, Any], default: range | None = None) -> Deals:
    """Removes the keyword that names the deals."""
    # Only Ponte's comparison takes `paths`, so no other function lists it as known.
    names = (name for name in _READERS if name != "paths" or name in keywords)
    given = {name: value for name in names if (value := take(keywords, name)) is not None}
    if len(given) > 1:
        raise ValueError(f"give only one of {' and '.join(given)}")
    if not given and default is None:
        raise ValueError("say which deals, as in seeds=range(1000)")
    name, value = given.popitem() if given else ("seeds", default)
    reader: Any = _READERS[name]
    deals: Deals = reader(value)
    for text in deals.notes:
        _console.note(text)
    return deals


def deal(**keywords: Any) -> "pd.DataFrame":
    """A row `seed,deck,cards` for each deal, with the cards in dealing order."""
    deals = take_deals(keywords)
    refuse_others(keywords)
    return read_table(deals.to_csv())
