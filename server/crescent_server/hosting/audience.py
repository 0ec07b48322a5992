"""Telling a room's viewers what has changed.

Each viewer remembers what it was last told and is brought up to the current state, so it does not matter
how many events a node learns of at once.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import uniform
from time import monotonic
from typing import Protocol

from crescent_server.pacing import SLICE_SECONDS, Pace
from crescent_server.race import views
from crescent_server.race.state import Room
from crescent_shared.protocol import replies

QUICKEST_PROGRESS_SECONDS = 0.25
LARGE_ROOM_SECONDS = 1  # between updates of a large room, unless its phase changes


class Peer(Protocol):
    def send(self, frame: bytes) -> None: ...

    def ask_to_reconnect(self) -> None: ...


def encode(message: replies.Reply) -> bytes:
    return message.__pydantic_serializer__.to_json(message)


@dataclass(eq=False, slots=True)
class Viewer:
    peer: Peer
    player: str
    connection: str
    seated: bool
    ignored: set[str] = field(default_factory=set)
    revision: int = -1
    board: tuple[str, int | None] | None = None
    result: str | None = None
    chat: int = 0
    said: int = 0  # its own last line, which came to it as a reply


class Audience:
    def __init__(
        self,
        code: str,
        state: Callable[[], Room | None],
        now: Callable[[], int],
        progress_seconds: Callable[[], float],
    ) -> None:
        self.viewers: dict[Viewer, None] = {}
        self.revision = 0
        self._code, self._state, self._now, self._progress_seconds = code, state, now, progress_seconds
        self._moved: set[str] = set()
        self._untold: dict[Viewer, None] = {}
        self._telling: asyncio.TimerHandle | None = None
        self._announcing: asyncio.Handle | None = None
        self._progressing: asyncio.TimerHandle | None = None
        self._announced_at = self._progressed_at = 0.0
        self._announced_phase: tuple[str, bool] | None = None

    def view_for(self, viewer: Viewer, room: Room) -> replies.Room:
        viewer.revision = self.revision
        return views.personal_view(room, views.room_view(room, self._now()), viewer.player)

    def admit(self, viewer: Viewer, room: Room) -> None:
        """The viewer has just had its `room`; its board or the result, and the chat, follow."""
        self.viewers[viewer] = None
        if room.phase != "finished" and room.table.last_result:
            viewer.result = room.table.last_result.race
        self._tell([viewer], room)
        if room.table.ghost:
            self.moved(room.table.ghost.standing.id)

    def announce_soon(self) -> None:
        if not self.viewers:
            return
        room, loop = self._state(), asyncio.get_running_loop()
        wait = self._announced_at + LARGE_ROOM_SECONDS - monotonic()
        same_phase = room is not None and self._announced_phase == (room.phase, room.paused_at is None)
        if same_phase and len(self.viewers) > views.LARGE_ROOM and wait > 0:
            self._announcing = self._announcing or loop.call_later(wait, self._announce)
            return
        if self._announcing:
            self._announcing.cancel()
        self._announcing = loop.call_soon(self._announce)

    def _announce(self) -> None:
        self._announcing, self._announced_at = None, monotonic()
        room = self._state()
        if room is None:
            for viewer in list(self.viewers):
                self._dismiss(viewer, replies.Unseated(room=self._code, reason="closed"))
            return
        self._announced_phase = room.phase, room.paused_at is None
        self._untold.update(self.viewers)
        if self._telling is None:
            self._tell_some()
        if room.table.ghost:
            self.moved(room.table.ghost.standing.id)

    def _tell_some(self) -> None:
        """A crowd is told a few at a time, so that other rooms' moves get in between."""
        self._telling = None
        if room := self._state():
            self._tell(self._untold_for_a_slice(), room)
        else:
            self._untold.clear()
        if self._untold:
            self._telling = asyncio.get_running_loop().call_later(SLICE_SECONDS, self._tell_some)

    def _untold_for_a_slice(self) -> Iterator[Viewer]:
        pace = Pace()
        while self._untold and not pace.is_over:
            viewer = next(iter(self._untold))
            del self._untold[viewer]
            if viewer in self.viewers:
                yield viewer

    def _dismiss(self, viewer: Viewer, why: replies.Unseated) -> None:
        del self.viewers[viewer]
        viewer.peer.send(encode(why))

    def _tell(self, viewers: Iterable[Viewer], room: Room) -> None:
        table, now = room.table, self._now()
        public, public_frame, result_frame = None, b"", b""
        chat_frames: dict[int, bytes] = {}
        for viewer in viewers:
            seat = table.seats.get(viewer.player)
            if viewer.seated and (seat.connection != viewer.connection if seat else viewer.player in table.kicked):
                is_replaced = seat is not None and not seat.banned
                self._dismiss(viewer, replies.Unseated(room=self._code, reason="replaced" if is_replaced else "kicked"))
                continue
            if table.last_result and viewer.result != table.last_result.race and room.phase != "finished":
                # The rematch came so fast that this node never saw the room finished.
                viewer.result = table.last_result.race
                viewer.peer.send(result_frame := result_frame or self._result_frame(room))
            if viewer.revision != self.revision:
                viewer.revision = self.revision
                if public is None:
                    public = views.room_view(room, now)
                    public_frame = encode(public)
                own = views.personal_view(room, public, viewer.player)
                viewer.peer.send(public_frame if own is public else encode(own))
            run = views.visible_run(room, viewer.player) if viewer.seated else None
            if run and room.race and viewer.board != (room.race.id, room.race.began_at):
                viewer.board = room.race.id, room.race.began_at
                viewer.peer.send(encode(views.board_view(room, run, now)))
            if table.last_result and viewer.result != table.last_result.race:
                viewer.result = table.last_result.race
                viewer.peer.send(result_frame := result_frame or self._result_frame(room))
            self._tell_chat(viewer, room, chat_frames)

    @staticmethod
    def _result_frame(room: Room) -> bytes:
        result = views.result_view(room)
        assert result is not None
        return encode(result)

    def _tell_chat(self, viewer: Viewer, room: Room, frames: dict[int, bytes]) -> None:
        """`frames` keeps each line that it encodes, for the next viewer."""
        for line in room.table.chat:
            if line.number <= viewer.chat:
                continue
            viewer.chat = line.number
            if line.number == viewer.said or line.player.id in viewer.ignored:
                continue
            if line.number not in frames:
                message = replies.Chat(room=self._code, number=line.number, player=line.player, text=line.text)
                frames[line.number] = encode(message)
            viewer.peer.send(frames[line.number])

    def moved(self, player: str) -> None:
        if not self.viewers:
            return
        self._moved.add(player)
        if self._progressing is None:
            interval = self._progress_seconds()
            wait = self._progressed_at + interval - monotonic()
            if wait <= 0:  # rooms that start together must not all send together
                wait = uniform(0, interval - QUICKEST_PROGRESS_SECONDS)
            self._progressing = asyncio.get_running_loop().call_later(wait, self._send_progress)

    def _send_progress(self) -> None:
        moved, self._moved, self._progressing = self._moved, set(), None
        room, self._progressed_at = self._state(), monotonic()
        if room is None or room.race is None or room.phase != "running":
            return
        rows = [views.player_row(room, player) for player in views.leaders(room) if player in moved]
        if ghost := room.table.ghost:
            rows.append(views.ghost_row(room, ghost, self._now()))
            self.moved(ghost.standing.id)
        if rows:
            frame = encode(replies.Progress(race=room.race.id, players=rows))
            for viewer in self.viewers:
                viewer.peer.send(frame)
