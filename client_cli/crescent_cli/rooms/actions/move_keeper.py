"""Moves that the server has not acknowledged are saved, so that closing the terminal does not lose them."""

from contextlib import suppress

from pydantic import BaseModel, ValidationError

from crescent_cli.connection import Connection
from crescent_cli.connection.run import Run, UnreadableBoard
from crescent_cli.local import files, identities
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies


class _Kept(BaseModel):
    race: str
    seq: int
    position: replies.Json  # after so many moves
    unsent: list[str]


class MoveKeeper:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._path = connection, identities.unsent_file(connection.player_id)
        self._kept: _Kept | None = None
        with suppress(Refusal, ValidationError):
            self._kept = _Kept.model_validate(files.load(self._path))

    def hear(self, message: replies.Reply | None) -> None:
        with suppress(Refusal, OSError):  # a full disk must not stop the race
            if isinstance(message, replies.Room):
                self._take_up(message)
                self._give_up(message)
            if run := self._connection.run:
                self._save(run)

    def _take_up(self, room: replies.Room) -> None:
        """The board or the result comes next, and shows which of them had arrived."""
        kept, has_run = self._kept, room.you.stage in ("racing", "waiting", "result")
        if kept and kept.race == room.race and has_run and self._connection.run is None:
            board = replies.Board.model_construct(race=kept.race, seq=kept.seq, position=kept.position)
            with suppress(UnreadableBoard):
                self._connection.run = run = Run(board, room.settings.rules, room.settings.target, None)
                run.held = kept.unsent

    def _give_up(self, room: replies.Room) -> None:
        """The room has gone on to its next race."""
        if (kept := self._kept) and (last := room.last_result) and kept.race == last.race != room.race:
            self._connection.note_missed(kept.race, kept.seq, len(kept.unsent), last)
            self._forget()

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
        self._path.unlink(missing_ok=True)
