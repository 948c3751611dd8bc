"""Arithmetic on many small numbers at once, packed side by side in one of Python's long integers.

Adding two such integers adds every pair of lanes, in C, as long as no lane overflows or goes below zero. The top bit of
each lane is kept clear so that a subtraction can be used to compare. A mask has lanes of all ones or all zeros.
"""

import sys
from array import array
from collections.abc import Iterable, Iterator, Sequence
from random import Random


class Lanes:
    def __init__(self, count: int, largest: int) -> None:
        self.count = count
        self._code = "H" if largest < 2**15 else "I"
        self.width = array(self._code).itemsize
        self.bits = 8 * self.width
        self.ones = self.pack([1] * count)
        self._full = 2**self.bits - 1
        self._tops = self.ones << (self.bits - 1)
        self.everywhere = self.ones * self._full

    def pack(self, values: Iterable[int]) -> int:
        return int.from_bytes(array(self._code, values), sys.byteorder)

    def unpack(self, packed: int) -> Sequence[int]:
        return array(self._code, packed.to_bytes(self.count * self.width, sys.byteorder))

    def excess(self, first: int, second: int) -> int:
        """max(first - second, 0)"""
        difference = (first | self._tops) - second
        tops = difference & self._tops
        return difference & (tops - (tops >> (self.bits - 1)))

    def where_any_zero(self, columns: Iterable[int]) -> int:
        tops = self._tops
        for column in columns:
            tops &= (column | self._tops) - self.ones
        return ((tops ^ self._tops) >> (self.bits - 1)) * self._full

    def coin_flips(self, rng: Random) -> Iterator[int]:
        """Endless random masks."""
        while True:
            noise = rng.getrandbits(self.count * self.bits)
            for bit in range(self.bits):
                yield (noise >> bit & self.ones) * self._full
