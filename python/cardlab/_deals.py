"""The keywords that say which deals to play."""

import numbers
import operator
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cardlab import _console
from cardlab._native import Deals
from cardlab._tables import read_table

if TYPE_CHECKING:
    import pandas as pd

Seeds = str | Iterable[int]
"""A range, any other integers, or the text of `--seeds`, such as "solvitaire:1..=100"."""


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


def path_list(paths: Any) -> list[Any]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


_READERS = {
    "seeds": of_seeds,
    "seed": lambda seed: Deals.parse(seed if isinstance(seed, str) else str(operator.index(seed))),
    "seeds_file": Deals.seeds_file,
    "deck": lambda paths: Deals.decks(path_list(paths)),
    "paths": lambda paths: Deals.trick_files(path_list(paths)),
}


def names_deals(keywords: dict[str, Any]) -> bool:
    return any(keywords.get(name) is not None for name in _READERS)


def take_deals(keywords: dict[str, Any], default: range | None = None) -> Deals:
    """Removes the keyword that names the deals."""
    given = {name: value for name in _READERS if (value := keywords.pop(name, None)) is not None}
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


def refuse_others(keywords: dict[str, Any]) -> None:
    if keywords:
        raise ValueError(f"unknown keyword {next(iter(keywords))!r}")


def deal(**keywords: Any) -> "pd.DataFrame":
    """A row `seed,deck,cards` for each deal, with the cards in dealing order."""
    deals = take_deals(keywords)
    refuse_others(keywords)
    return read_table(deals.to_csv())
