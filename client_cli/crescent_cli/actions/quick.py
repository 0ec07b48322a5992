"""Race now."""

from crescent_cli.actions.ladder import next_rung
from crescent_cli.connection import Connection
from crescent_cli.local.preferences import remember_bot, remember_mode, usual_bot, usual_mode
from crescent_cli.options import _
from crescent_cli.text.game import mode_title
from crescent_shared.game.modes import ModeName, mode_called
from crescent_shared.protocol import requests

WAIT_SECONDS = 7  # ten, with the countdown


async def race_now(connection: Connection, mode: ModeName | None = None, wait: float | None = WAIT_SECONDS) -> None:
    mode = mode or usual_mode()
    remember_mode(mode)
    await connection.send(requests.Quick(mode=mode, wait=wait, level=usual_bot()))


async def wait_for_person(connection: Connection) -> None:
    if connection.queued:
        await race_now(connection, mode_called(connection.queued.mode), None)


def note_rung(connection: Connection) -> None:
    """After a win against a bot of Race now, the next one is stronger."""
    if connection.room and connection.room.kind == "quick" and (step := next_rung(connection)):
        remember_bot(step.level)


def waiting_words(connection: Connection) -> str:
    if connection.queued is None:
        return ""
    mode = mode_title(connection.queued.mode)
    if connection.queued.remaining_ms is None:
        return _("Waiting for a person who wants to play {mode}.", mode=mode)
    return _("Looking for a rival at {mode}. If nobody comes, you race a ghost or a bot.", mode=mode)
