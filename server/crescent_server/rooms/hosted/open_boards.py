"""Sending open boards to those who look at them. Each is encoded once, however many they are."""

import asyncio
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from time import monotonic

from crescent_server.engine.encoding import encode
from crescent_server.race.peeks import front_runner, open_race_for
from crescent_server.race.state import Race, Room, Run
from crescent_server.race.views import open_board_view
from crescent_server.rooms.hosted.viewer import Viewer
from crescent_server.runtime.pacing import in_slices

QUICKEST_SECONDS = 0.2  # between one round of sending and the next...
SECONDS_A_LOOKER = 0.001  # ...and longer in a crowd
STAY_SECONDS = 4.0  # on one leader, or a close race would flicker


@dataclass(slots=True)
class _Look:
    run: Run | None  # None follows the lead
    frame: bytes  # the last that was sent


class OpenBoards:
    def __init__(self, state: Callable[[], Room | None], viewers: Container[Viewer]) -> None:
        self._state, self._viewers = state, viewers
        self._race = ""
        self._looks: dict[Viewer, _Look] = {}
        self._frames: dict[tuple[str, bool], tuple[object, bytes]] = {}  # by racer, and whether as the leader
        self._leader: str | None = None
        self._may_change_at = 0.0
        self._is_stale = self._is_sending = False

    def show(self, viewer: Viewer, room: Room, race: Race, run: Run | None) -> bytes:
        """The first frame, which the caller sends."""
        if race.id != self._race:
            self._forget()
            self._race = race.id
        self._follow_lead(race)
        frame = self._frame(room, race, run)
        self._looks[viewer] = _Look(run, frame)
        self.changed()
        return frame

    def hide(self, viewer: Viewer) -> None:
        self._looks.pop(viewer, None)

    def changed(self) -> None:
        if not self._looks:
            return
        self._is_stale = True
        if not self._is_sending:
            self._is_sending, wait = True, max(QUICKEST_SECONDS, SECONDS_A_LOOKER * len(self._looks))
            asyncio.get_running_loop().call_later(wait, in_slices, self._sending())

    def _forget(self) -> None:
        self._looks, self._frames, self._leader = {}, {}, None

    def _follow_lead(self, race: Race) -> None:
        shown = race.runs.get(self._leader or "")
        if (leader := front_runner(race, shown)) is shown:
            return
        if shown is None or not shown.moves or monotonic() >= self._may_change_at:
            self._leader, self._may_change_at = leader.id, monotonic() + STAY_SECONDS
        else:
            self._is_stale = True  # so it is looked at again, even if nobody moves

    def _frame(self, room: Room, race: Race, chosen: Run | None) -> bytes:
        run = chosen or race.runs.get(self._leader or "") or front_runner(race, None)
        key, state = (run.id, chosen is None), (len(run.moves), run.state, room.name_of(run))
        if key not in self._frames or self._frames[key][0] != state:
            self._frames[key] = state, encode(open_board_view(room, run, follows_lead=chosen is None))
        return self._frames[key][1]

    def _on_show(self) -> tuple[Room, Race] | None:
        """Once the race is over, those who looked at it are forgotten."""
        if (room := self._state()) and (race := room.open_race) and race.id == self._race:
            return room, race
        self._forget()
        return None

    def _sending(self) -> Iterator[None]:
        self._is_stale = False
        try:
            if on_show := self._on_show():
                self._follow_lead(on_show[1])
            for viewer in list(self._looks):
                if on_show := self._on_show():
                    self._tell(viewer, *on_show)
                yield
        finally:
            self._is_sending = False
        if self._is_stale:
            self.changed()

    def _tell(self, viewer: Viewer, room: Room, race: Race) -> None:
        if viewer not in self._viewers:
            self.hide(viewer)
        elif (look := self._looks.get(viewer)) and open_race_for(room, viewer.player):
            frame = self._frame(room, race, look.run)
            if frame is not look.frame:
                look.frame = frame
                viewer.peer.send(frame)
