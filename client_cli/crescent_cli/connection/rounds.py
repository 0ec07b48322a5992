"""Going from round to round: an entrant to each of their rooms as it opens, and a watcher after the players."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

from crescent_cli.connection.client_state import ClientState
from crescent_cli.connection.frames import R
from crescent_shared.language import Refusal
from crescent_shared.protocol import requests

T = TypeVar("T")
FIRST_PAUSE_SECONDS = 0.3
LONGEST_PAUSE_SECONDS = 5


def next_room_to_watch(state: ClientState) -> str | None:
    """Where the best of this room's players race next. If all are out, any room of a later round."""
    room, event = state.room, state.tournament
    if room is None or event is None:
        return None
    present = [match for match in event.matches if match.room and match.round == event.round and not match.void]
    open_matches = [match for match in present if not match.finished]
    if any(match.room == room.room for match in open_matches):
        return None
    players = sorted(room.players, key=lambda row: -row.best)
    theirs = [match for row in players for match in open_matches if row.id in match.players]
    others = [] if any(match.room == room.room for match in present) else open_matches
    return next((match.room for match in (*theirs, *others)), None)


class Entrant(Protocol):
    """What is needed of a `Connection`."""

    follows_rounds: bool
    unseated: str | None

    @property
    def room_to_play(self) -> str | None: ...

    async def until(self, condition: Callable[[], T | None]) -> T: ...

    async def send(self, request: requests.Request[R]) -> R: ...


class RoundFollower:
    def __init__(self, connection: Entrant, *, starts_attempts: bool) -> None:
        self._connection, self._starts_attempts = connection, starts_attempts

    async def run(self) -> None:
        while True:
            await self._stay_in(await self._connection.until(self._room_due))

    def _room_due(self) -> str | None:
        connection = self._connection
        return connection.room_to_play if connection.follows_rounds and connection.unseated != "replaced" else None

    async def _stay_in(self, code: str) -> None:
        """A room may hear of a readmission after the player does, and a paused league starts nobody: so try again."""
        connection, pause = self._connection, FIRST_PAUSE_SECONDS
        while self._room_due() == code:
            try:
                await self._take_seat(code)
            except Refusal:
                with suppress(TimeoutError):
                    await asyncio.wait_for(connection.until(lambda: self._room_due() != code), pause)
                pause = min(LONGEST_PAUSE_SECONDS, 2 * pause)
            else:
                await connection.until(lambda: self._room_due() != code or connection.unseated == "kicked")

    async def _take_seat(self, code: str) -> None:
        room = await self._connection.send(requests.Join.model_construct(room=code))
        if room.deadline is None:
            with suppress(Refusal):  # the race may have begun
                await self._connection.send(requests.Ready(ready=True))
        elif self._starts_attempts and room.phase == "lobby":
            await self._connection.send(requests.Start())
