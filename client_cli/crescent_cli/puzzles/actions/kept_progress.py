"""Progress is kept on this computer, and with a player's account whenever the server can be reached."""

import asyncio
import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import reduce
from pathlib import Path

from pydantic import BaseModel, ValidationError

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Server
from crescent_cli.local import files, identities
from crescent_cli.options import options
from crescent_cli.players.actions.saved_players import open_usual, usual_labels
from crescent_cli.players.actions.servers import choose_server
from crescent_shared.language import Refusal
from crescent_shared.names.typed import name_key
from crescent_shared.protocol import requests
from crescent_shared.protocol.puzzles import TRIES_A_REQUEST
from crescent_shared.puzzles.progress import Progress, Try


class _Kept(BaseModel):
    progress: Progress = Progress()
    unsent: list[Try] = []


def _file_of(owner: str) -> Path:
    return files.home() / "puzzles" / f"{hashlib.sha256(owner.encode()).hexdigest()[:24]}.json"


def puzzles_file(server: Server, player: str) -> Path:
    return _file_of(f"{server.key} {player}")


def _unclaimed(label: str | None) -> Path:
    return _file_of(f"name {label}") if label else files.home() / "puzzles" / "nameless.json"


def _load(path: Path) -> _Kept:
    try:
        return _Kept.model_validate(files.load(path))
    except ValidationError:
        raise files.damaged(path) from None


class KeptProgress:
    """The usual player's. The file is read each time, since another terminal may have written it."""

    def __init__(self) -> None:
        """What was played with no name goes to a new one that is taken here, and under a `--name` to that one."""
        self.server = choose_server()
        label = next(iter(usual_labels(self.server)), None)
        if options.name and label != name_key(options.name):
            label = None
        self._player = identities.player(self.server, label) if label else None
        if self._player is None:
            self._path = _unclaimed(name_key(options.name) if options.name else None)
            return
        self._path = puzzles_file(self.server, self._player)
        is_adopted = files.setting(f"adopted {self.server.key}") == self._player  # a guest may have played them
        for path in filter(Path.exists, map(_unclaimed, [label] if is_adopted else [label, None])):
            self._add(_load(path).unsent)
            path.unlink(missing_ok=True)

    def read(self) -> Progress:
        return _load(self._path).progress

    @property
    def has_unsent(self) -> bool:
        return bool(_load(self._path).unsent)

    def count(self, new: Try) -> None:
        if (progress := self.read()).after(new) != progress:
            self._add([new])

    def _add(self, tries: Sequence[Try]) -> None:
        kept = _load(self._path)
        self._save(reduce(Progress.after, tries, kept.progress), [*kept.unsent, *tries])

    def _save(self, progress: Progress, unsent: list[Try]) -> None:
        files.save(self._path, _Kept(progress=progress, unsent=unsent).model_dump(mode="json"))

    async def send(self, seconds: float) -> None:
        """It also fetches what was played on other devices. Whatever is not sent in time waits for the next."""
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(seconds):
                if self._player and (connection := await open_usual(self.server)):
                    try:
                        await self._send_over(connection)
                    finally:
                        await connection.__aexit__()

    async def _send_over(self, connection: Connection) -> None:
        while connection.player_id == self._player:
            tries = _load(self._path).unsent[:TRIES_A_REQUEST]
            request = requests.PuzzleProgress(tries=[requests.NewPuzzleTry(**asdict(one)) for one in tries])
            counted = _Kept.model_validate({"progress": (await connection.send(request)).model_dump()}).progress
            unsent = [one for one in _load(self._path).unsent if one not in tries]
            self._save(reduce(Progress.after, unsent, counted), unsent)
            if not unsent:
                return
