"""One viewer of a room. It remembers what it was last told, and is brought up to the present state."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Protocol

from crescent_server.engine.encoding import encode, with_encoded
from crescent_server.race import views
from crescent_server.race.record import ChatLine, Sender
from crescent_server.race.results import Result, Ruling
from crescent_server.race.state import Room
from crescent_server.race.you.part import Scene
from crescent_server.race.you.view import you_view
from crescent_shared.protocol import replies
from crescent_shared.protocol.vocabulary import UnseatReason


class Peer(Protocol):
    player: str | None  # once it has said hello
    language: str
    applies_changes: bool  # to a large tournament's lists, and so need not be sent them whole
    blocked: Collection[str]  # whose chat it is not sent

    async def is_alive(self) -> None:
        """Returns once the other end has shown that it is."""

    def send(self, frame: bytes) -> None: ...

    def ask_to_reconnect(self) -> None: ...


@dataclass(eq=False, slots=True)
class Viewer:
    peer: Peer
    sender: Sender
    ignored: set[str] = field(default_factory=set)
    only_chat: bool = False
    conflicted: bool = False  # a move had a used number, so all are refused until it joins again
    races_elsewhere: bool = False  # when it came, it had this deal to play in another room
    # What it was last told:
    changes: int = -1  # how many of the room's
    board: tuple[str, int | None, int] | None = None
    result: str | None = None
    ruling: tuple[Ruling, Result, bool] | None = None
    peeked_moves: int | None = None
    near: object = None
    chat: int = 0
    removals: tuple[int, frozenset[str]] = (0, frozenset())  # from the chat: the last for good, and whose are hidden
    said: int = 0  # its own last line, which came to it as a reply

    @property
    def player(self) -> str:
        return self.sender.player

    @property
    def seated(self) -> bool:
        return self.sender.connection is not None

    def you(self, scene: Scene) -> replies.You:
        return you_view(
            scene, self.sender, self.peer.language, blocked=self.peer.blocked, races_elsewhere=self.races_elsewhere
        )


def why_unseated(viewer: Viewer, room: Room) -> UnseatReason | None:
    seat = room.record.seats.get(viewer.player)
    if not viewer.seated:
        return None
    if seat is None and viewer.player in room.record.handed_over:
        return "moved"
    if seat is None and viewer.player in room.record.banned:
        return "banned"
    if seat is None:
        return "kicked" if viewer.player in room.record.kicked else None
    if seat.is_held_by(viewer.sender):
        return None
    return "banned" if seat.banned else "replaced"


def _without_you(view: replies.Room) -> bytes:
    return view.__pydantic_serializer__.to_json(view, exclude={"you"})


class SharedFrames:
    """The frames that several viewers get of one state, each encoded when the first of them needs it."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.room, self.now = scene, scene.room, scene.now
        self._public: tuple[replies.Room, bytes] | None = None
        self._result: bytes | None = None
        self._chat: dict[int, bytes] = {}

    def room_for(self, viewer: Viewer) -> bytes:
        if self._public is None:
            view = views.room_view(self.room, self.now)
            self._public = view, _without_you(view)
        public, frame = self._public
        own = views.personal_view(self.room, public, viewer.player, self.now)
        you = viewer.you(self.scene)
        return with_encoded(frame if own is public else _without_you(own), "you", encode(you))

    def result(self, result: Result) -> bytes:
        if self._result is None:
            self._result = encode(views.ruled_result_view(self.room, result))
        return self._result

    def chat(self, line: ChatLine) -> bytes:
        if line.number not in self._chat:
            self._chat[line.number] = encode(views.chat_view(self.room, line))
        return self._chat[line.number]


def tell_board(viewer: Viewer, frames: SharedFrames) -> None:
    """Again after a pause or a readmission, since moves may have been refused meanwhile."""
    room = frames.room
    run = views.visible_run(room, viewer.player) if viewer.seated else None
    if run and room.race and viewer.board != (board := (room.race.id, room.race.began_at, run.resumptions)):
        viewer.board = board
        viewer.peer.send(encode(views.board_view(room, run, frames.now)))


def tell_peek(viewer: Viewer, room: Room) -> None:
    """Only after the reply to its `peek`."""
    run = views.peeked_run(room, viewer.player)
    if run and viewer.peeked_moves not in (None, len(run.moves)):
        viewer.peeked_moves = len(run.moves)
        viewer.peer.send(encode(views.peek_view(run)))


def tell_result(viewer: Viewer, frames: SharedFrames) -> None:
    """A `result` comes once for each race, since a program may take it for the end of the one that it is in."""
    if (result := frames.room.record.last_result) is None:
        return
    ruling = frames.room.record.ruling, result, frames.room.is_struck
    if viewer.result != result.race:
        viewer.result, viewer.ruling = result.race, ruling
        viewer.peer.send(frames.result(result))
    elif viewer.ruling is not None:
        # It is kept even if it is equal, since the very same result is quick to compare.
        told, viewer.ruling = viewer.ruling, ruling
        if told != ruling:
            viewer.peer.send(with_encoded(b'{"type":"ruling"}', "result", frames.result(result)))


def tell_chat(viewer: Viewer, frames: SharedFrames) -> None:
    record = frames.room.record
    # A club night's lines stay for weeks, so there a mute hides what was said before it.
    may_be_hidden = record.chat if viewer.only_chat else ()
    hidden = frozenset(line.player for line in may_be_hidden if line.player in record.muted)
    unmuted = viewer.removals[1] - hidden
    if viewer.removals != (removals := (record.last_unsaid, hidden)):
        viewer.removals = removals
        kept = [line.number for line in record.chat if line.player not in hidden]
        viewer.peer.send(encode(replies.ChatKept(room=record.code, numbers=kept)))
    for line in record.chat:
        if (line.number <= viewer.chat or line.number == viewer.said) and line.player not in unmuted:
            continue
        if not (line.player in viewer.ignored or line.player in viewer.peer.blocked or line.player in hidden):
            viewer.peer.send(frames.chat(line))
    viewer.chat = record.next_line - 1
