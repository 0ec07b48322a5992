"""The work behind `crescent tournament`'s commands that change something. Slow to import."""

import sys
from pathlib import Path
from typing import Any

from crescent_cli.commands.online import one_shot_connection, patiently, show_invitation
from crescent_cli.commands.streams import print_json
from crescent_cli.connection import Connection, ServerError
from crescent_cli.connection.address import Invitation
from crescent_cli.options import _, options
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.entrance import invitation_to, with_winnable
from crescent_cli.tournaments.actions import organiser, rosters, webhook
from crescent_cli.tournaments.text import tournaments
from crescent_cli.tournaments.text.organiser import organiser_lines
from crescent_cli.ui.actions.replacing import agree_to_replace, holds_something
from crescent_cli.ui.actions.typed_requests import checked, send_if_agreed
from crescent_cli.ui.plain.dialogue import LineDialogue, agree_or_warn, at_terminal
from crescent_cli.ui.text.layout import complain, say
from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal
from crescent_shared.names.typed import name_key
from crescent_shared.protocol import replies, requests
from crescent_shared.roster import Choices, read_roster


async def names_to_import(data: bytes, choices: Choices, yes: bool) -> list[str]:
    if at_terminal() and not yes:
        return await rosters.review(LineDialogue(), data, choices)
    return read_roster(data, choices)


async def prepare_to_save(path: Path | None, yes: bool) -> None:
    """Before the server is asked, as it gives out links only once. The file may hold earlier ones, or the roster."""
    if path is None:
        return
    if not (yes or at_terminal()) and holds_something(path):
        raise Refusal(LocalCode.CANNOT_SAVE, "{path} exists. Choose another name, or add --yes.", path=path)
    await agree_to_replace(path, None if yes else LineDialogue().agree)
    organiser.create_private(path)


async def create(
    fields: dict[str, Any], settings: dict[str, Any], names: list[str], save: Path | None, as_json: bool
) -> None:
    async with one_shot_connection() as connection:
        event = await connection.send(
            checked(requests.TournamentCreate, **fields, settings=with_winnable(connection, settings))
        )
        code, personal = event.tournament, []
        if names:
            try:
                invitations = await connection.send(checked(requests.TournamentRoster, tournament=code, names=names))
            except ServerError:
                print(_("The tournament {code} was made, but its roster was refused.", code=code), file=sys.stderr)
                raise
            personal = organiser.personal_links(connection, invitations)
            event = await connection.send(requests.TournamentWatch(tournament=code))
    _introduce(connection, event, personal, as_json)
    if save:
        organiser.save_links(event.name, personal, save)


async def next_edition(code: str, fields: dict[str, Any], as_json: bool) -> None:
    where = Invitation.parse(code)
    async with one_shot_connection(where) as connection:
        event = await connection.send(checked(requests.TournamentCreate, after=where.code, **fields))
    _introduce(connection, event, [], as_json)


async def test_webhook(code: str) -> None:
    where = Invitation.parse(code)
    async with one_shot_connection(where) as connection:
        say(await webhook.send_test(connection, where.code))


def _introduce(connection: Connection, event: replies.Tournament, personal: organiser.Links, as_json: bool) -> None:
    invitation = invitation_to(connection, "t", event.lasting or event.tournament)
    if as_json:
        links = [{"name": name, "invitation": url} for name, url in personal]
        return print_json(
            event.model_dump(mode="json", exclude={"type"}) | {"invitation": invitation.url, "invitations": links}
        )
    say(tournaments.headline(event), *tournaments.schedule_lines(event), tournaments.longest_line(event))
    show_invitation(invitation)
    if event.lasting:
        say(_("This link always leads to the next edition."))
    if personal:
        _show_links(personal)
    if event.editions:
        say(_("Its members are invited, and need no new links."))
    if not event.options.starts_at:
        say(_("When everyone is in: crescent tournament next {code}", code=event.tournament))


def _show_links(links: organiser.Links) -> None:
    picture = rooms.qr_lines(links[0][1]) if len(links) == 1 and options.full_screen else []
    say(*picture, *organiser.link_lines(links))


def _tell_of_those_left_out(names: list[str], links: organiser.Links) -> None:
    added = {name_key(name) for name, _link in links}
    if left_out := ", ".join(name for name in names if name_key(name) not in added):
        complain(_("On the list already, or taken off it, and so left out: {names}.", names=left_out))


async def perform(code: str, wire_type: str, fields: dict[str, Any], save: Path | None, yes: bool) -> None:
    """Any of the organiser's acts. `save` is for the personal invitations, where it issues some."""
    where = Invitation.parse(code)
    if "player" in fields:
        fields = fields | {"player": Invitation.of_player(fields["player"]).code}
    act = checked(requests.REQUESTS[wire_type], tournament=where.code, **fields)
    withdraws_self = isinstance(act, requests.TournamentWithdraw) and not act.player
    await prepare_to_save(save, yes)
    async with one_shot_connection(where, as_entrant=withdraws_self) as connection:
        title = ""
        if save or "leg" in type(act).model_fields:
            event = await connection.send(requests.TournamentWatch(tournament=where.code))
            title = event.name
            if "leg" in type(act).model_fields and event.leg:  # another may begin while the warning is read
                act = act.model_copy(update={"leg": event.leg})
            if isinstance(act, requests.TournamentClose):
                act = act.model_copy(update={"round": act.round or event.round or None})
        reply = await send_if_agreed(connection, act, None if yes else patiently(agree_or_warn))
    if isinstance(reply, replies.Invitations):
        links = organiser.personal_links(connection, reply)
        _show_links(links)
        if yes and isinstance(act, requests.TournamentRoster):  # anybody else has been warned
            _tell_of_those_left_out(act.names, links)
        if save:
            organiser.save_links(title, links, save)
    else:
        posts = webhook.status_lines(connection, reply) if fields.get("webhook") else []
        say(tournaments.headline(reply), *_changed_lines(act, reply), *posts, *tournaments.notices(reply))


def _changed_lines(act: requests.Request[Any], event: replies.Tournament) -> list[str]:
    if isinstance(act, requests.TournamentNext | requests.TournamentRerun):
        return [*tournaments.schedule_lines(event), *tournaments.match_lines(event)]
    if isinstance(act, requests.TournamentOrganiser | requests.TournamentOrganiserRemove):
        return organiser_lines(event)
    if "player" in type(act).model_fields or isinstance(act, requests.TournamentClose | requests.TournamentUndo):
        return tournaments.standings_lines(event)
    return tournaments.schedule_lines(event)
