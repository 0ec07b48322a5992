"""What one log says to another. A message may arrive twice, so acting on it must be safe to repeat."""

from dataclasses import dataclass
from typing import NamedTuple

ROOM, TOURNAMENT = "room", "tournament"


class Address(NamedTuple):
    kind: str
    code: str


@dataclass(frozen=True)
class Message:
    to: Address
