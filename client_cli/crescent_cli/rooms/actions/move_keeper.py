"""Moves that the server has not acknowledged are saved, so that closing the terminal does not lose them."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from crescent_cli.connection import Connection
from crescent_cli.connection.run import Run, UnreadableBoard
from crescent_cli.local import files, identities
from crescent_cli.options import _
from crescent_cli.ui.actions.notices import notices
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests


class _Kept(BaseModel):
    race: str
    seq: int
    position: replies.Json  # after so many moves
    unsent: list[str]


def has_unsent_moves(player: str, seat: replies.HeldSeat) -> bool:
    with suppress(Refusal):
        return seat.racing and files.load(identities.unsent_file(player, seat.room)).get("race") == seat.race
    return False


async def count_missed_moves(connection: Connection) -> None:
    """In other rooms' races that have ended meanwhile, such as a tournament's last round. Nobody returns there."""
    player, room = connection.player_id, connection.room
    for path in set(identities.unsent_files(player)) - {room and identities.unsent_file(player, room.room)}:
        with suppress(Refusal, OSError, ValidationError):  # as for a race that is still on
            kept = _Kept.model_validate(files.load(path))
            over = await connection.send(requests.Race(race=kept.race))
            connection.note_missed(kept.race, kept.seq, len(kept.unsent), over.result)
            path.unlink()
        if connection.missed:
            return  # it holds one loss, so any other waits for the next time


class MoveKeeper:
    """Each room has a file, so that playing in one costs no moves in another."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._room = ""
        self._kept: _Kept | None = None

    @property
    def _path(self) -> Path:
        return identities.unsent_file(self._connection.player_id, self._room)

    def hear(self, message: replies.Reply | None) -> None:
        """A full disk must not stop the race."""
        try:
            if isinstance(message, replies.Room):
                self._enter(message)
        except (Refusal, OSError, ValidationError):
            notices.post("unread moves", _("Moves that were saved here cannot be read, and are lost."), self._room)
        try:
            if run := self._connection.run:
                self._save(run)
        except (Refusal, OSError):
            notices.post(
                "unsaved moves",
                _("This computer cannot save your moves. Any that are not sent when you quit are lost."),
            )

    def _enter(self, room: replies.Room) -> None:
        if room.room != self._room:
            self._room, self._kept = room.room, None
            if saved := files.load(self._path):
                self._kept = _Kept.model_validate(saved)
        if (kept := self._kept) is None:
            return
        if kept.race != room.race:
            self._connection.note_missed(kept.race, kept.seq, len(kept.unsent), room.last_result)
            self._forget()
        elif room.you.stage in ("racing", "waiting", "result") and self._connection.run is None:
            self._take_up(kept, room)

    def _take_up(self, kept: _Kept, room: replies.Room) -> None:
        """The board or the result comes next, and shows which of them had arrived."""
        board = replies.Board.model_construct(race=kept.race, seq=kept.seq, position=kept.position)
        with suppress(UnreadableBoard):
            self._connection.run = run = Run(board, room.settings.rules, room.settings.target, None)
            run.held = kept.unsent

    def _save(self, run: Run) -> None:
        if run.unsent:
            kept = _Kept(race=run.race, seq=run.seq, position=run.confirmed.position.to_json(), unsent=run.unsent)
            if kept != self._kept:
                self._kept = kept
                files.save(self._path, kept.model_dump())
        elif self._kept and self._kept.race == run.race:
            self._forget()

    def _forget(self) -> None:
        self._kept = None
        with suppress(OSError):
            self._path.unlink()
