"""The work behind `crescent tournament`'s commands. Slow to import."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from crescent_cli.actions import organising
from crescent_cli.actions.checking import checked
from crescent_cli.actions.entering import invitation_to, with_winnable
from crescent_cli.commands.online import one_shot_connection, show, show_invitation
from crescent_cli.commands.streams import print_json
from crescent_cli.connection.address import Invitation
from crescent_cli.options import _
from crescent_cli.text import tournaments
from crescent_cli.text.layout import say
from crescent_shared.protocol import replies, requests


async def create(
    fields: dict[str, Any], settings: dict[str, Any], names: list[str], save: Path | None, as_json: bool
) -> None:
    organising.check_writable(save)
    async with one_shot_connection() as connection:
        event = await connection.send(
            checked(requests.TournamentCreate, **fields, settings=with_winnable(connection, settings))
        )
        code, personal = event.tournament, []
        if names:
            invitations = await connection.send(checked(requests.TournamentRoster, tournament=code, names=names))
            personal = organising.personal_links(connection, invitations)
            event = await connection.send(requests.TournamentWatch(tournament=code))
        invitation = invitation_to(connection, "t", code)
    if as_json:
        links = [{"name": name, "invitation": url} for name, url in personal]
        print_json(
            event.model_dump(mode="json", exclude={"type"}) | {"invitation": invitation.url, "invitations": links}
        )
    else:
        say(tournaments.headline(event), tournaments.longest_line(event))
        show_invitation(invitation)
        say(*organising.link_lines(personal), _("When everyone is in: crescent tournament next {code}", code=code))
    if save:
        organising.save_links(personal, save)


async def perform(code: str, wire_type: str, fields: dict[str, Any], save: Path | None) -> None:
    """Any of the organiser's acts. `save` is for the personal invitations, where it issues some."""
    where = Invitation.parse(code)
    act = checked(requests.REQUESTS[wire_type], tournament=where.code, **fields)
    withdraws_self = isinstance(act, requests.TournamentWithdraw) and not act.player
    organising.check_writable(save)
    async with one_shot_connection(where, as_entrant=withdraws_self) as connection:
        reply = await connection.send(act)
    if isinstance(reply, replies.Invitations):
        links = organising.personal_links(connection, reply)
        say(*organising.link_lines(links))
        if save:
            organising.save_links(links, save)
    else:
        say(tournaments.headline(reply), *_changed_lines(act, reply), *tournaments.notices(reply, connection.player.id))


def _changed_lines(act: requests.Request[Any], event: replies.Tournament) -> list[str]:
    if isinstance(act, requests.TournamentNext | requests.TournamentRerun):
        return tournaments.match_lines(event)
    is_about_a_player = "player" in type(act).model_fields
    return tournaments.standings_lines(event) if is_about_a_player else []


def standings_lines(report: replies.Report) -> list[str]:
    event = report.tournament
    parts = [
        tournaments.standings_lines(event, report.tie_breaks),
        tournaments.bracket_lines(event),
        tournaments.arithmetic_lines(report),
    ]
    return [tournaments.headline(event), *(line for part in parts if part for line in ("", *part))]


async def show_report(code: str, lines: Callable[[replies.Report], list[str]], as_json: bool) -> None:
    where = Invitation.parse(code)
    async with one_shot_connection(where) as connection:
        show(await connection.send(checked(requests.TournamentReport, tournament=where.code)), lines, as_json)


async def export(code: str, file: Path, semicolons: bool | None) -> None:
    where = Invitation.parse(code)
    async with one_shot_connection(where) as connection:
        await organising.export(connection, where.code, file, semicolons)
    say(_("Saved {path}.", path=file))
