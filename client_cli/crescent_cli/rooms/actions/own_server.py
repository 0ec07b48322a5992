"""`crescent host --serve`: a server for the local network that lives as long as this command."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from crescent_cli.connection import Connection, ServerError
from crescent_cli.local import files
from crescent_cli.rooms.actions.entrance import create_room, with_winnable
from crescent_cli.ui.actions.typed_requests import checked
from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal
from crescent_shared.protocol import requests


@asynccontextmanager
async def own_server(port: int) -> AsyncIterator[str]:
    """Gives the server's address on this computer."""
    folder = files.home() / "server"
    files.make_folder(folder)
    flags = ["--host", "0.0.0.0", "--port", str(port), "--data", str(folder), "--stop-with-stdin", "true"]
    with (folder / "server.log").open("w+b") as log:
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-P",
            "-Xutf8",  # its output is read as UTF-8, whatever the system's code page
            "-m",
            "crescent_server",
            *flags,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
            # Ctrl+C must reach our warning, not the server. Windows has a flag of its own for that.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert process.stdin is not None and process.stdout is not None
        try:
            if not (greeting := await process.stdout.readline()):
                await process.wait()
                log.seek(0)
                raise Refusal(LocalCode.NO_SERVER, "{message}", message=log.read().decode(errors="replace").strip())
            yield greeting.decode().split()[-1]
        finally:
            process.stdin.close()
            await process.wait()


async def host_or_resume(connection: Connection, settings: dict[str, Any]) -> None:
    """Returns to the room of the last `--serve`, if it is still there."""
    if code := files.setting("served room"):
        with suppress(ServerError):
            return await _resume(connection, code, settings)
    files.remember("served room", (await create_room(connection, settings)).room)


async def _resume(connection: Connection, code: str, settings: dict[str, Any]) -> None:
    """New settings apply to the room, unless it is racing."""
    room = await connection.send(checked(requests.Join, room=code))
    if room.phase in ("countdown", "running") or not settings:
        return
    change = checked(requests.Configure, settings=with_winnable(connection, settings))
    if room.phase == "finished":
        await connection.send(requests.Rematch())
    await connection.send(change)


def others_here(connection: Connection) -> int:
    room = connection.room
    rivals = [row for row in room.players if row.id != connection.player_id and not row.bot] if room else []
    return sum(row.connected or row.state == "playing" for row in rivals)
