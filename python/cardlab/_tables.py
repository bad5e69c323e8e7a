"""cardlab's CSV files as DataFrames.

pandas parses only seeds and small integers. Even when told a type, it reads other cells differently
from one release to the next, so those come as text, and each distinct one is converted here.
"""

import io
import re
from collections.abc import Iterable
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardlab import _columns

if TYPE_CHECKING:
    import pandas as pd

_ROWS_AT_A_TIME = 1 << 16
# What the files put before text that a spreadsheet would take for a formula.
_APOSTROPHE = re.compile(r"^'(?=[\t\r]|\s*[-+=@])")


def read_table(
    file: IO[bytes] | bytes, declared: Iterable[tuple[str, _columns.Type]] = ()
) -> "pd.DataFrame":
    """Integers stay exact, and an integer column with empty cells has pandas' nullable type.

    Without `declared` columns, their types follow from the header.
    """
    # pandas takes half a second to import, which the command and the environments need not pay.
    import pandas as pd

    file = io.BytesIO(file) if isinstance(file, bytes) else file
    header, first_row = file.readline().decode().rstrip("\n"), file.readline()
    file.seek(0)
    types, is_per_deal = dict(declared) or _columns.types(header), _columns.is_per_deal(header)
    # Only named deals have this column in a game of several seats.
    if is_per_deal and "deck" not in header.split(","):
        types.pop("deck", None)
    # A float holds these exactly, and can be empty.
    small = [column for column, type_ in types.items() if type_ in ("bool", "int32")]
    parsed: dict[Any, Any] = dict.fromkeys(types, object) | dict.fromkeys(small, np.float64)
    # Every deal has a seed, or none has.
    if header.startswith("seed,") and first_row[:1].isdigit():
        parsed["seed"] = np.uint64
    parts: dict[str, list[Any]] = {column: [] for column in types}
    with pd.read_csv(
        file,
        dtype=parsed,
        keep_default_na=False,
        na_values={column: [""] for column in small},
        chunksize=_ROWS_AT_A_TIME,
    ) as chunks:
        for chunk in chunks:
            for column, type_ in types.items():
                parts[column].append(_part(chunk[column].to_numpy(), type_))
    columns = {column: _join(parts.pop(column), types[column], is_per_deal) for column in types}
    return pd.DataFrame(columns, copy=False)


def _part(cells: NDArray[Any], type_: _columns.Type) -> Any:
    import pandas as pd

    if cells.dtype != object:
        return _nullable(np.nan_to_num(cells).astype(type_), np.isnan(cells))
    codes, distinct = pd.factorize(cells)
    return _convert(list(distinct), type_).take(codes)


def _nullable(values: NDArray[Any], is_empty: NDArray[np.bool_]) -> Any:
    import pandas as pd

    array: Any = pd.arrays.BooleanArray if values.dtype == bool else pd.arrays.IntegerArray
    return array(values, is_empty)


def _convert(cells: list[str], type_: _columns.Type) -> Any:
    import pandas as pd

    if type_ in ("text", "parameter"):
        texts = [_APOSTROPHE.sub("", cell) or None for cell in cells]
        return pd.Categorical(texts, pd.Index(sorted(set(filter(None, texts))), dtype=object))
    if type_ == "float64":
        return np.array([float(cell or "nan") for cell in cells], np.float64)
    values = np.array([int(cell or 0) for cell in cells], type_)
    return _nullable(values, np.array([not cell for cell in cells], bool))


def _join(parts: list[Any], type_: _columns.Type, is_per_deal: bool) -> "pd.Series[Any]":
    import pandas as pd

    if type_ not in ("text", "parameter"):
        column: pd.Series[Any] = pd.concat(map(pd.Series, parts), ignore_index=True)
        return column if column.hasnans else column.astype(np.dtype(type_))
    texts = pd.api.types.union_categoricals(parts, sort_categories=True)
    if type_ == "parameter" and (numeric := _numeric_type(list(texts.categories))):
        cells = [text if isinstance(text, str) else "" for text in texts]
        return _join([_convert(cells, numeric)], numeric, is_per_deal)
    if is_per_deal:
        return pd.Series(pd.Categorical.from_codes(texts.codes, texts.categories.astype(str)))
    return pd.Series(np.asarray(texts, object), dtype=str)


def _numeric_type(values: list[str]) -> _columns.Type | None:
    if all(re.fullmatch(r"-?\d+", value) for value in values):
        return "int64"
    if all(re.fullmatch(r"-?\d+(\.\d+)?(e-?\d+)?", value) for value in values):
        return "float64"
    return None
