"""The array types of the encodings, and the check on arrays of actions."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Observations = NDArray[np.uint8]
Masks = NDArray[np.bool_]


def action_bytes(actions: ArrayLike, count: int | None) -> bytes:
    """One action for each of `count` games, or of any number, as the native code reads them."""
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {array.dtype}")
    if array.ndim != 1 or count not in (None, len(array)):
        expected = "a row of" if count is None else count
        raise ValueError(f"expected {expected} actions, not an array of shape {array.shape}")
    return array.astype(np.int64, copy=False).tobytes()
