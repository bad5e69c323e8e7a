"""A game's own random stream, and the global ones that a strategy should leave alone."""

import pickle
import random
import sys
from typing import NoReturn

import numpy as np

from cardlab._native import Stream


class GameRandom(random.Random):
    """`choice`, `shuffle` and `randrange` draw exactly as they do for a strategy in Rust."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self.gauss_next = None

    def getrandbits(self, k: int, /) -> int:
        if k < 0:
            raise ValueError("the number of bits must not be negative")
        bits = sum(self._stream.word() << shift for shift in range(0, k, 32))
        return bits & ((1 << k) - 1)

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    # `random.Random` draws every integer through this method.
    def _randbelow(self, n: int) -> int:
        if n <= 0:
            raise IndexError("cannot choose from an empty sequence")
        if n < 1 << 32:
            return self._stream.below(n)
        while (number := self.getrandbits(n.bit_length())) >= n:
            pass
        return number

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("a game's generator has no state to get or set; change strategy_seed")

    seed = getstate = setstate = _refuse


class GlobalGenerators:
    """Tells whether the generators that the whole process shares have moved since it was made."""

    def __init__(self, is_watching: bool) -> None:
        self._before = _global_states() if is_watching else {}
        self.used: list[str] = []

    def were_used(self) -> bool:
        now = _global_states() if self._before else {}
        self.used = [name for name, state in self._before.items() if now[name] != state]
        return bool(self.used)


def _global_states() -> dict[str, object]:
    states: dict[str, object] = {
        "random": random.getstate(),
        "numpy.random": pickle.dumps(np.random.get_state()),
    }
    if (torch := sys.modules.get("torch")) is not None:
        states["torch"] = torch.get_rng_state().tolist()
    return states
