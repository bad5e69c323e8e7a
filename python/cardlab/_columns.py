"""The type of each column of cardlab's CSV files."""

from typing import Literal

Type = Literal["text", "bool", "int32", "int64", "uint64", "float64", "parameter"]
"""A strategy's "parameter" may be of any type, which only its values show."""

_ENTRANT = "entrant rules sight strategy arena"
_SEATS = "seat0 seat1 seat2 seat3"
_TIMES = "seconds microseconds_per_game microseconds_per_deal games_per_second"

# By how the header starts, since a metric or a parameter may have the name of another table's
# column. Any other column of these tables is a 64-bit count, such as `cards_moved` or a strategy's
# own metric.
_PER_DEAL: dict[str, dict[Type, str]] = {
    "seed,rules,sight,": {
        "text": f"{_ENTRANT} end deck",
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
    "seed,deck,": {"text": "deck cards"},
    "file,": {"text": "file rules", "int32": _SEATS},
}

# The first match counts. Any other column is an estimate if its name says so, or else a parameter.
_SUMMARIES: dict[str, dict[Type, str]] = {
    "a,b,": {
        "text": "a b metric",
        "int64": "games deals_needed",
        "float64": "difference low high p_value p_adjusted",
    },
    "entrant,metric,": {"text": "entrant metric", "int64": "value games"},
    "entrant,kind,": {"text": "entrant kind", "int64": "losses"},
    "entrant,games,won,": {"text": "entrant", "int64": "games won unwinnable thrown_away unknown"},
    "entrant,rules,follow_suit,": {
        "text": "entrant rules strategy seat",
        "bool": "follow_suit",
        "int64": "deals games failed",
    },
    "entrant,rules,strategy,tricks,": {"text": "entrant rules strategy", "int64": "tricks games"},
    "rules,deals,winnable,": {
        "text": "rules objective",
        "int64": "deals winnable unwinnable unknown foundation_unproven nodes_max",
    },
    "rules,seat,": {"text": "rules", "int64": "seat tricks deals", "float64": "exact"},
    "generation,": {
        "uint64": "first_seed",
        "int64": "generation refused",
        "float64": "start centre best mean worst step",
    },
    "from,to,": {"text": "from to card", "float64": "win_chance"},
    "": {"text": _ENTRANT, "int64": "slots games wins move_limits failures"},
}
_TIMING: dict[Type, str] = {
    "text": f"{_ENTRANT} clock",
    "int64": "slots games deals",
    "float64": _TIMES,
}
_ESTIMATES = ("_mean", "_rate", "_low", "_high")


def is_per_deal(header: str) -> bool:
    return header.startswith(("seed,", "file,"))


def types(header: str, name: str | None = None) -> dict[str, Type]:
    """The type of each column in `header`, the first line of the table called `name`."""
    tables = _PER_DEAL if is_per_deal(header) else {"": _TIMING} if name == "timing" else _SUMMARIES
    table = next(table for start, table in tables.items() if header.startswith(start))
    declared = {column: type_ for type_, columns in table.items() for column in columns.split()}

    def other(column: str) -> Type:
        if is_per_deal(header):
            return "uint64" if column == "seed" else "int64"
        is_estimate = column.endswith(_ESTIMATES) and not column.startswith("parameter.")
        return "float64" if is_estimate else "parameter"

    return {column: declared.get(column) or other(column) for column in header.split(",")}
