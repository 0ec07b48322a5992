"""What commands that use a server have in common. Slow to import."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import TypeVar

from crescent_cli.commands.streams import print_json
from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation
from crescent_cli.home.text import overview_lines
from crescent_cli.options import _, options
from crescent_cli.players.actions.account import own_account
from crescent_cli.players.actions.saved_players import no_name_yet, usual_labels
from crescent_cli.players.actions.servers import choose_server
from crescent_cli.players.actions.sign_in import reading, signed_in
from crescent_cli.players.actions.visits import looking
from crescent_cli.rooms.actions.entrance import enter
from crescent_cli.rooms.plain.race import PlainRace
from crescent_cli.rooms.text import invitation_lines, qr_lines
from crescent_cli.tournaments.actions.entrants import only_plays_in
from crescent_cli.ui.actions.questions import Agree
from crescent_cli.ui.plain.dialogue import agree_or_warn, at_terminal
from crescent_cli.ui.plain.stdin import ask
from crescent_cli.ui.text.layout import say
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import requests
from crescent_shared.protocol.replies import Reply

R = TypeVar("R", bound=Reply)
ONE_SHOT_SECONDS = 150  # a round may have to wait for a winnable deal
_DEADLINE: ContextVar[asyncio.Timeout] = ContextVar("deadline")


@asynccontextmanager
async def answered_in_time() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(ONE_SHOT_SECONDS) as deadline:
            _DEADLINE.set(deadline)
            yield
    except TimeoutError:
        raise Refusal(Code.UNAVAILABLE, "The server did not answer, so this may or may not have been done.") from None


def patiently(agree: Agree | None) -> Agree | None:
    """Within `answered_in_time`, whose deadline must not run while it is a person who is waited for."""
    if agree is None:
        return None

    async def without_deadline(warning: str) -> bool:
        _DEADLINE.get().reschedule(None)
        agreed = await agree(warning)
        _DEADLINE.get().reschedule(asyncio.get_running_loop().time() + ONE_SHOT_SECONDS)
        return agreed

    return without_deadline


@asynccontextmanager
async def one_shot_connection(
    invitation: Invitation | None = None, *, as_entrant: bool = False
) -> AsyncIterator[Connection]:
    """For a command that asks and ends."""
    async with signed_in(ask, invitation, as_entrant=as_entrant) as connection, answered_in_time():
        yield connection


@asynccontextmanager
async def reading_connection(invitation: Invitation | None = None) -> AsyncIterator[Connection]:
    """For a command that reads what is public, and ends."""
    async with reading(ask, invitation) as connection, answered_in_time():
        yield connection


@asynccontextmanager
async def own_connection(invitation: Invitation | None = None) -> AsyncIterator[Connection]:
    """For a command that reads what is the player's own. A new name would have nothing to show, so none is asked."""
    has_player = options.name or usual_labels(choose_server(invitation))
    async with (one_shot_connection if has_player else reading_connection)(invitation) as connection:
        if connection.welcome is None:
            raise no_name_yet(connection.server)
        yield connection


@asynccontextmanager
async def account_connection(invitation: Invitation | None = None) -> AsyncIterator[Connection]:
    async with own_account(invitation) as connection, answered_in_time():
        yield connection


def show(reply: R, lines: Callable[[R], list[str]], as_json: bool) -> None:
    if as_json:
        print_json(reply.model_dump(mode="json", exclude={"type"}))
    else:
        say(*lines(reply))


async def show_overview(as_json: bool) -> None:
    async with looking() as connection:
        show(await connection.send(requests.Overview()), overview_lines, as_json)


async def play_or_watch(connection: Connection, *, serving: bool = False) -> None:
    if not options.full_screen:
        await PlainRace(connection, serving=serving).run()
        return
    from crescent_cli.tournaments.screens.tournament import screen_for
    from crescent_cli.ui.screens.app import CrescentApp

    await CrescentApp(lambda: screen_for(connection, serving=serving)).run_async()


async def follow(text: str, *, watch: bool, kind: str = "", as_me: bool = False) -> None:
    invitation = Invitation.parse(text)
    invitation = invitation._replace(kind=invitation.kind or kind)
    if invitation.kind == "invite":
        async with signed_in(ask, invitation) as connection:
            say(_("You are {name} on {server}.", name=connection.player.name, server=connection.server.url))
        return say(_("To play, run: crescent"))
    if watch:
        invitation = invitation._replace(personal=None)  # watching spends no link
    if not watch or await only_plays_in(invitation):
        claims = None if at_terminal() and not as_me else as_me
        opening = signed_in(ask, invitation, to_play=not watch, as_entrant=True, claims=claims)
    else:
        opening = reading(ask, invitation)
    async with opening as connection:
        await enter(connection, invitation, watch=watch, agree=agree_or_warn)
        await play_or_watch(connection)


def show_invitation(invitation: Invitation) -> None:
    say(*qr_lines(invitation.url) if options.full_screen else (), *invitation_lines(invitation))
