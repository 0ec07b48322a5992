"""Race now, the ladder of bots, and challenges to one player."""

from crescent_cli.connection import Connection
from crescent_cli.local.preferences import LADDER, first_rung, remember_mode, usual_mode
from crescent_cli.options import _
from crescent_cli.table.text import mode_title
from crescent_cli.ui.actions.typed_requests import checked
from crescent_shared.game.modes import ModeName, mode_called
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.vocabulary import BotLevel

WAIT_SECONDS = 7  # ten, with the countdown


def own_rung(overview: replies.Overview | None) -> BotLevel:
    return next((level for level in LADDER if overview and level == overview.bot_level), first_rung())


async def race_now(connection: Connection, mode: ModeName | None = None, wait: float | None = WAIT_SECONDS) -> None:
    mode = mode or usual_mode()
    remember_mode(mode)
    is_on_ladder = (await connection.send(requests.Overview())).bot_level is not None
    await connection.send(requests.Quick(mode=mode, wait=wait, level=None if is_on_ladder else first_rung()))


async def wait_for_person(connection: Connection) -> None:
    if connection.queued:
        await race_now(connection, mode_called(connection.queued.mode), None)


def waiting_words(connection: Connection) -> str:
    if connection.queued is None:
        return ""
    mode = mode_title(connection.queued.mode)
    if connection.queued.remaining_ms is None:
        return _("Waiting for a person who wants to play {mode}.", mode=mode)
    return _("Looking for a rival at {mode}. If nobody comes, you race a ghost or a bot.", mode=mode)


async def challenge_back(connection: Connection, code: str) -> None:
    await connection.send(checked(requests.ChallengeBack, challenge=code))


async def challenge_player(connection: Connection, player: str, mode: ModeName | None = None) -> None:
    await connection.send(checked(requests.ChallengePlayer, player=player, mode=mode or usual_mode()))
