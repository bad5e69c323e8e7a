"""The array types of the encodings, and the check on arrays of actions."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Observations = NDArray[np.uint8]
Masks = NDArray[np.bool_]


def action_bytes(actions: ArrayLike, count: int) -> bytes:
    """One action for each of `count` games, as the native code reads them."""
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {array.dtype}")
    if array.shape != (count,):
        raise ValueError(f"expected {count} actions, not an array of shape {array.shape}")
    return array.astype(np.int64, copy=False).tobytes()
