"""A game's random stream with the methods of `random.Random`."""

import random
from typing import NoReturn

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
