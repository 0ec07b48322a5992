"""What a room says to its tournament. `orders.py` has the other direction."""

from collections.abc import Collection
from dataclasses import dataclass

from crescent_server.messages import Message
from crescent_server.race.results import Result


@dataclass(frozen=True)
class CheckIn(Message):
    """Everyone in the room is ready."""

    room: str


@dataclass(frozen=True)
class ClockCut(Message):
    """Somebody has won, so the race ends this much sooner."""

    room: str
    ms: int


@dataclass(frozen=True)
class RaceReport(Message):
    result: Result


@dataclass(frozen=True)
class IsRoundOpen(Message):
    """Answered with a bool."""

    round: int


@dataclass(frozen=True)
class EntryNames(Message):
    """Answered with the name of each entry that one of these players holds, or has held."""

    players: Collection[str]
