"""The array types of the encodings, and the check on arrays of actions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Observations = NDArray[np.uint8]
Masks = NDArray[np.bool_]


def _from_tensor(tensor: Any) -> NDArray[Any]:
    """Only a tensor of floats can need gradients, so whole floats count as integers."""
    array: NDArray[Any] = tensor.detach().cpu().numpy()
    is_whole = array.dtype.kind == "f" and np.isfinite(array).all() and not (array % 1).any()
    return array.astype(np.int64) if is_whole else array


def action_bytes(actions: Any, count: int | None) -> bytes:
    """One action for each of `count` games, or of any number, as the native code reads them."""
    array = _from_tensor(actions) if hasattr(actions, "detach") else np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {array.dtype}")
    if array.ndim != 1 or count not in (None, len(array)):
        expected = "a row of" if count is None else count
        raise ValueError(f"expected {expected} actions, not an array of shape {array.shape}")
    return array.astype(np.int64, copy=False).tobytes()
