"""Commands that play or watch on a server."""

from contextlib import AsyncExitStack
from typing import Annotated

from typer import Argument, Option

from crescent_cli.commands.option_groups import AsMe, RaceOptions, RuleOptions
from crescent_cli.commands.registry import command
from crescent_cli.options import _, options
from crescent_shared.protocol.vocabulary import BotLevel, ModeName
from crescent_shared.solver import require_solver

Where = Annotated[str, Argument(metavar="INVITATION", help=_("A link, or just its code."))]


@command("quick", _("Race now: against whoever is online, or else a ghost or a bot."))
async def quick(
    mode: Annotated[
        ModeName | None, Option(case_sensitive=False, help=_("A way to play; otherwise your last, or easy."))
    ] = None,
    person: Annotated[bool, Option("--person", help=_("Wait for a person, however long it takes."))] = False,
) -> None:
    from crescent_cli.commands import online
    from crescent_cli.modes.actions import WAIT_SECONDS, race_now
    from crescent_cli.players.actions.sign_in import signed_in
    from crescent_cli.ui.plain.stdin import ask

    async with signed_in(ask, to_play=True) as connection:
        await race_now(connection, mode, None if person else WAIT_SECONDS)
        await online.play_or_watch(connection)


@command("host", _("Open a room and print its invitation."))
async def host(
    rule_options: RuleOptions,
    race_options: RaceOptions,
    seed: Annotated[str | None, Option(help=_("Race this deal, unranked."))] = None,
    max_players: Annotated[int | None, Option(min=1, help=_("Seats in the room (32)."))] = None,
    listed: Annotated[bool | None, Option(help=_("Show the room in the list of open rooms."))] = None,
    serve: Annotated[bool, Option("--serve", help=_("Run a server too, for the local network."))] = False,
    port: Annotated[int, Option(min=0, max=65535, help=_("The port for --serve."))] = 8765,
) -> None:
    from crescent_cli.commands import online
    from crescent_cli.players.actions.sign_in import signed_in
    from crescent_cli.rooms.actions.entrance import create_room
    from crescent_cli.rooms.actions.own_server import host_or_resume, own_server
    from crescent_cli.ui.plain.stdin import ask

    settings = race_options.settings(rule_options, seed=seed, max_players=max_players, listed=listed)
    async with AsyncExitStack() as stack:
        if serve:
            options.server = await stack.enter_async_context(own_server(port))
        connection = await stack.enter_async_context(signed_in(ask, to_play=True))
        if serve:
            await host_or_resume(connection, settings)
        else:
            await create_room(connection, settings)
        await online.play_or_watch(connection, serving=serve)


@command("join", _("Join a room, a tournament or a challenge. With no invitation, return to your open race."))
async def join(
    invitation: Annotated[str | None, Argument(help=_("A link, or just its code."))] = None, as_me: AsMe = False
) -> None:
    from crescent_cli.commands import online
    from crescent_cli.players.actions.sign_in import signed_in
    from crescent_cli.rooms.actions.entrance import return_to
    from crescent_cli.ui.plain.stdin import ask

    if invitation:
        return await online.follow(invitation, watch=False, as_me=as_me)
    async with signed_in(ask, to_play=True) as connection:
        await return_to(connection)
        await online.play_or_watch(connection)


@command("watch", _("Watch a room or a tournament."))
async def watch(invitation: Where) -> None:
    from crescent_cli.commands import online

    await online.follow(invitation, watch=True)


@command("daily", _("Play today's deal. Everyone has one attempt."))
async def daily(
    day: Annotated[
        str | None, Option(metavar="YYYY-MM-DD", help=_("Show that day's results, and how to practise its deal."))
    ] = None,
) -> None:
    from crescent_cli.commands import online
    from crescent_cli.players.actions.sign_in import signed_in
    from crescent_cli.rooms.actions.about_room import day_lines
    from crescent_cli.ui.plain.stdin import ask
    from crescent_cli.ui.text.layout import say
    from crescent_shared.codes import Code
    from crescent_shared.language import Refusal
    from crescent_shared.protocol import requests

    if day:
        async with online.reading_connection() as connection:
            lines, seed = await day_lines(connection, day)
        return say(*lines, *([_("To practise it, run: crescent solo {seed}", seed=seed)] if seed else []))
    async with signed_in(ask, to_play=True) as connection:
        try:
            await connection.send(requests.Daily())
        except Refusal as refusal:
            if refusal.code == Code.PLAYED:
                say(*(await day_lines(connection, None))[0])
            raise
        await online.play_or_watch(connection)


@command("bot", _("Send bots to a room or a tournament."))
async def bot(
    invitation: Where,
    level: Annotated[BotLevel, Option(help=_("How well they play."))] = "medium",
    count: Annotated[int, Option(min=1, max=500, help=_("How many bots."))] = 1,
    speed: Annotated[float, Option(min=0.1, help=_("Times a human pace, for rehearsals."))] = 1,
) -> None:
    require_solver()
    import asyncio
    import secrets

    from crescent_cli.connection.address import Invitation
    from crescent_cli.players.actions.sign_in import signed_in
    from crescent_cli.rooms.actions.bot import play_on
    from crescent_cli.rooms.actions.entrance import enter
    from crescent_cli.ui.plain.stdin import ask
    from crescent_cli.ui.text.layout import say
    from crescent_shared.solver.search import prepare

    where, family = Invitation.parse(invitation), options.name or f"{level.title()} {secrets.token_hex(2)}"
    prepare()

    async def run(name: str) -> None:
        async with signed_in(ask, where, bot_name=name) as connection:
            await enter(connection, where)
            applicants = connection.tournament.applicants if connection.tournament else []
            is_waiting = any(one.id == connection.player_id for one in applicants)
            say(_("Asking to be admitted: {names}", names=name) if is_waiting else _("{name} has joined.", name=name))
            await play_on(connection, level, speed)

    names = [f"{family} {number}" for number in range(1, count + 1)] if count > 1 else [family]
    await asyncio.gather(*map(run, names))
