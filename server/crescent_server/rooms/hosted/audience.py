"""When a room's viewers are told what has changed. It does not matter how many events a node learns of at once."""

import asyncio
from collections.abc import Callable, Iterator
from random import uniform
from time import monotonic

from pydantic_core import to_json

from crescent_server.engine.encoding import encode, with_field
from crescent_server.race import views
from crescent_server.race.phases import ms_until_idle
from crescent_server.race.state import Race, Room
from crescent_server.race.you.part import Scene
from crescent_server.race.you.view import near_fields
from crescent_server.rooms.hosted.open_boards import OpenBoards
from crescent_server.rooms.hosted.showings import Showing, showings
from crescent_server.rooms.hosted.viewer import (
    SharedFrames,
    Viewer,
    tell_board,
    tell_chat,
    tell_peek,
    tell_result,
    why_unseated,
)
from crescent_server.runtime.pacing import in_slices
from crescent_server.times import Moment
from crescent_shared.protocol import replies
from crescent_shared.protocol.vocabulary import UnseatReason

QUICKEST_PROGRESS_SECONDS = 0.25
LARGE_ROOM_SECONDS = 1  # between updates of a large room, unless its phase changes
FRAMES_KEPT_MS = 100  # they hold the time left


class Audience:
    def __init__(
        self,
        code: str,
        state: Callable[[], Room | None],
        now: Callable[[], Moment],
        progress_seconds: Callable[[], float],
        has_solver: bool,
        note_shown: Callable[[set[Showing]], None],
    ) -> None:
        self._has_solver, self._note_shown = has_solver, note_shown
        self._noted: set[Showing] = set()
        self._turning_point: object = None
        self.viewers: dict[Viewer, None] = {}
        self.open_boards = OpenBoards(state, self.viewers)
        self.changes = 0
        self._code, self._state, self._now, self._progress_seconds = code, state, now, progress_seconds
        self._moved: set[str] = set()
        self._untold: dict[Viewer, None] = {}
        self._is_telling = False
        self._announcing: asyncio.Handle | None = None
        self._progressing: asyncio.TimerHandle | None = None
        self._awaiting_idleness: asyncio.TimerHandle | None = None
        self._announced_at = self._progressed_at = 0.0
        self._announced_phase: tuple[str, bool] | None = None

    def room_changed(self) -> None:
        self.changes += 1

    def view_for(self, viewer: Viewer, room: Room) -> replies.Room:
        viewer.changes = self.changes
        scene = self._scene(room)
        view = views.personal_view(room, views.room_view(room, scene.now), viewer.player, scene.now)
        view.you = viewer.you(scene)
        return view

    def _scene(self, room: Room) -> Scene:
        return Scene(room, self._now(), self._has_solver)

    def admit(self, viewer: Viewer, room: Room) -> None:
        """The caller sends its `room` without waiting for anything. The board or the result, and the chat, follow."""
        self._note(self._noted.union(showings([viewer], room)))
        self.viewers[viewer] = None
        if room.phase != "finished" and room.record.last_result:
            viewer.result = room.record.last_result.race
        asyncio.get_running_loop().call_soon(self._catch_up, viewer)

    def _note(self, shown: set[Showing]) -> None:
        if new := shown - self._noted:
            self._note_shown(new)
        self._noted = shown

    def _catch_up(self, viewer: Viewer) -> None:
        if (room := self._state()) and viewer in self.viewers:
            self._await_idleness(room)
            self._tell(viewer, SharedFrames(self._scene(room)))
            self._move_ghosts(room)

    def _move_ghosts(self, room: Room) -> None:
        for ghost in room.record.origin.ghosts():
            self.moved(ghost.standing.id)

    def announce_soon(self) -> None:
        self.open_boards.changed()
        if room := self._state():
            self._note(set(showings(self.viewers, room)))
        if not self.viewers:
            return
        loop = asyncio.get_running_loop()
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
                self.dismiss(viewer, "closed")
            return
        self._announced_phase = room.phase, room.paused_at is None
        self._await_idleness(room)
        self._untold.update(self.viewers)
        if not self._is_telling:
            self._is_telling = True
            in_slices(self._telling_the_untold())
        self._move_ghosts(room)

    def _await_idleness(self, room: Room) -> None:
        """No event tells those who have finished that they may end the race. Call it before they are told anything."""
        if was_awaited := self._awaiting_idleness:
            was_awaited.cancel()
        race, self._awaiting_idleness = room.open_race, None
        is_kept_waiting = race and room.phase == "running" and race.playing < len(race.runs) and self.viewers
        # Idleness that has just come must still be noted, or the move that ends it would seem to change nothing.
        if is_kept_waiting and ((wait_ms := ms_until_idle(room, self._now())) or was_awaited):
            self._awaiting_idleness = asyncio.get_running_loop().call_later(wait_ms / 1000, self._look_for_idleness)

    def _look_for_idleness(self) -> None:
        self._awaiting_idleness = None
        if (room := self._state()) and (race := room.open_race):
            self._await_idleness(room)
            self._tell_of_turning_point(room, race)

    def _telling_the_untold(self) -> Iterator[None]:
        frames, made_after = None, None
        try:
            while self._untold and (room := self._state()):
                so_far = room.events, self.changes
                is_same = frames is not None and frames.room is room and made_after == so_far
                if not (frames and is_same and self._now().service - frames.now.service < FRAMES_KEPT_MS):
                    frames, made_after = SharedFrames(self._scene(room)), so_far
                del self._untold[viewer := next(iter(self._untold))]
                if viewer in self.viewers:
                    self._tell(viewer, frames)
                yield
        finally:
            self._untold.clear()
            self._is_telling = False

    def dismiss(self, viewer: Viewer, reason: UnseatReason) -> None:
        del self.viewers[viewer]
        if not viewer.only_chat:
            viewer.peer.send(encode(replies.Unseated(room=self._code, reason=reason)))

    def _tell(self, viewer: Viewer, frames: SharedFrames) -> None:
        room = frames.room
        if viewer.only_chat:
            return tell_chat(viewer, frames)
        if reason := why_unseated(viewer, room):
            return self.dismiss(viewer, reason)
        if room.phase != "finished":  # the rematch came so fast that this node never saw the room finished
            tell_result(viewer, frames)
        if viewer.changes != self.changes:
            viewer.changes = self.changes
            viewer.peer.send(frames.room_for(viewer))
        tell_board(viewer, frames)
        tell_peek(viewer, room)
        tell_result(viewer, frames)
        tell_chat(viewer, frames)

    def moved(self, player: str) -> None:
        if not self.viewers:
            return
        self._moved.add(player)
        self.open_boards.changed()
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
        rows: list[object] = [views.player_fields(room, player) for player in views.leaders(room) if player in moved]
        if room.race.peeks:
            for viewer in self.viewers:
                tell_peek(viewer, room)
        rows += views.ghost_rows(room, self._now())
        self._move_ghosts(room)
        frame = to_json({"type": "progress", "race": room.race.id, "players": rows})
        if len(room.race.runs) > views.LARGE_ROOM:
            in_slices(self._sending_with_neighbours(frame, self._scene(room), self.changes, has_rows=bool(rows)))
        elif rows:
            for viewer in self.viewers:
                viewer.peer.send(frame)
        self._tell_of_turning_point(room, room.race)

    def _sending_with_neighbours(self, frame: bytes, scene: Scene, changes: int, *, has_rows: bool) -> Iterator[None]:
        for viewer in list(self.viewers):
            if self.changes != changes or self._state() is not scene.room:
                return  # a `room` is on its way, with newer rows
            if viewer not in self.viewers:
                continue
            if (near := near_fields(scene, viewer.player)) and near != viewer.near:
                viewer.near = near
                viewer.peer.send(with_field(frame, "near", near))
            elif has_rows:
                viewer.peer.send(frame)
            yield

    def _tell_of_turning_point(self, room: Room, race: Race) -> None:
        """Moves bring no `room`, unless they have changed its `you`. While all play on, only a first move can."""
        origin = room.record.origin
        if race.playing == len(race.runs) and not origin.first_move_ms and not origin.ghosts():
            return
        scene, has_scores_to_beat = self._scene(room), race.playing < len(race.runs) or origin.ghosts()
        standing = (scene.contest.turning_point, scene.is_idle) if has_scores_to_beat and scene.contest else None
        begun = sum(1 for run in race.runs.values() if run.moves) if origin.first_move_ms else None
        if (point := (race.id, begun, standing)) != self._turning_point:
            self._turning_point = point
            self.room_changed()
            self.announce_soon()
