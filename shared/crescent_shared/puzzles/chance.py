"""A hash and a stream of numbers that the page can repeat exactly. Neither guards a secret."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
_32_BITS = 0xFFFFFFFF


def tag_of(text: str) -> int:
    """FNV-1a."""
    tag = 0x811C9DC5
    for byte in text.encode():
        tag = (tag ^ byte) * 0x01000193 & _32_BITS
    return tag


class Chance:
    """Xorshift32."""

    def __init__(self, seed: str) -> None:
        self._state = tag_of(seed) or 1

    def below(self, count: int) -> int:
        self._state ^= self._state << 13 & _32_BITS
        self._state ^= self._state >> 17
        self._state ^= self._state << 5 & _32_BITS
        return self._state % count

    def choice(self, among: Sequence[T]) -> T:
        return among[self.below(len(among))]
