"""cardlab's CSV files as DataFrames."""

import io
from typing import IO, TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

# Named, since a label or a file may be called "7" or "NA".
_TEXT_COLUMNS = ("rules", "sight", "strategy", "arena", "entrant", "end", "deck")
# By how the header starts, since elsewhere a metric or a swept parameter may have these names.
_TEXT_COLUMNS_OF_TABLE = {
    "a,b,": ("a", "b", "metric"),
    "entrant,metric,": ("metric",),
    "entrant,kind,": ("kind",),
    "file,": ("file",),
    "from,to,": ("from", "to", "card"),
    "seed,deck,": ("cards",),
    "seed,entrant,": ("verdict", "kind", "played", "better"),
    "seed,rules,verdict,": ("verdict",),
    "seed,rules,follow_suit,": ("player0", "player1", "player2", "player3"),
}
_FLAG_COLUMNS = ("won", "follow_suit")
# Far enough below 2^31 that ordinary arithmetic on the column cannot overflow.
_MAX_IN_INT32 = 1 << 15


def read_table(file: IO[bytes] | bytes) -> "pd.DataFrame":
    """Integers stay exact, and an integer column with empty cells has pandas' nullable type."""
    # pandas takes half a second to import, which the command and the environments need not pay.
    import pandas as pd

    file = io.BytesIO(file) if isinstance(file, bytes) else file
    header, first_row = file.readline().decode(), file.readline()
    file.seek(0)
    is_per_deal = header.startswith(("seed,", "file,"))
    own = (names for start, names in _TEXT_COLUMNS_OF_TABLE.items() if header.startswith(start))
    texts = _TEXT_COLUMNS + next(own, ())
    table = pd.read_csv(
        file,
        dtype=dict.fromkeys(texts, "category" if is_per_deal else str),
        keep_default_na=False,
        na_values=[""],
        dtype_backend="numpy_nullable",
    )
    # Every deal has a seed or none has, but pandas 2 takes the largest seed for an empty cell.
    if header.endswith(",seed\n") or (header.startswith("seed,") and first_row[:1].isdigit()):
        table["seed"] = table.seed.astype("UInt64").fillna(np.iinfo(np.uint64).max)
    for name in table.columns:
        table[name] = table[name].astype(_type_of(table[name], is_per_deal))
    return table


def _type_of(column: "pd.Series[Any]", is_per_deal: bool) -> Any:
    kind, has_gaps = column.dtype.kind, column.hasnans
    if kind == "f":
        return np.float64
    if kind not in "iu":
        return column.dtype
    if column.name == "seed":
        return "UInt64" if has_gaps else np.uint64
    if has_gaps:
        return column.dtype
    if column.name in _FLAG_COLUMNS:
        return bool
    if kind == "u":
        return np.uint64
    is_small = column.between(-_MAX_IN_INT32, _MAX_IN_INT32).all()
    return np.int32 if is_per_deal and is_small else np.int64
