"""What a state machine answers to a command."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel


@dataclass(slots=True)
class Decision:
    events: Sequence[BaseModel] = ()
    lane: str = ""  # set when the events concern one player or room alone, so others need not wait for them
    before: int | None = None  # decide again if they cannot be stored before this time
    quiet: bool = False  # they bring no deadline and no chore nearer
    restart: bool = False  # they hold the whole state, so the log before them goes; with no events, all of it
    value: Any = None  # for the caller
