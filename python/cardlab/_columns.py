"""The column types of the CSV files that cardlab does not write from a typed table."""

from typing import Literal

Type = Literal["text", "bool", "int32", "int64", "uint64", "float64", "parameter"]
"""A strategy's "parameter" may be of any type, which only its values show."""

_SEATS = "seat0 seat1 seat2 seat3"

# By how the header starts, since a metric may have the name of another table's column. Any other
# column of these tables is a 64-bit count, such as `cards_moved` or a strategy's own metric.
_PER_DEAL: dict[str, dict[Type, str]] = {
    "seed,rules,sight,": {
        "text": "entrant rules sight strategy arena end deck",
        "bool": "won",
        "int32": "slots foundation moves collisions reallocations",
    },
    "seed,rules,follow_suit,": {
        "text": "rules player0 player1 player2 player3 end deck sight",
        "bool": "follow_suit",
        "int32": f"{_SEATS} tricks",
    },
    "seed,rules,verdict,": {"text": "rules verdict deck", "int32": "foundation"},
    "seed,entrant,": {
        "text": "entrant verdict kind played better deck",
        "bool": "won",
        "int32": "step",
        "float64": "regret",
    },
    "seed,a,b,": {"text": "deck", "parameter": "a b"},
    "seed,deck,": {"text": "deck cards"},
    "file,": {"text": "file rules", "int32": _SEATS},
}
# Advice, and the stored files of a tuning whose strategy this program does not have. Any other
# column is an estimate if its name says so, or else takes its type from its values.
_OTHER: dict[Type, str] = {
    "text": "from to card",
    "uint64": "first_seed",
    "float64": "win_chance start centre best mean worst low high",
}


def is_per_deal(header: str) -> bool:
    return header.startswith(("seed,", "file,"))


def types(header: str) -> dict[str, Type]:
    """The type of each column in `header`, the first line of a table."""
    table = next((table for start, table in _PER_DEAL.items() if header.startswith(start)), _OTHER)
    declared = {column: type_ for type_, columns in table.items() for column in columns.split()}

    def other(column: str) -> Type:
        if is_per_deal(header):
            return "uint64" if column == "seed" else "int64"
        is_estimate = column.endswith(("_mean", "_low", "_high")) and "." not in column
        return "float64" if is_estimate else "parameter"

    return {column: declared.get(column) or other(column) for column in header.split(",")}
