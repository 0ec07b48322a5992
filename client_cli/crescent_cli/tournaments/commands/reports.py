"""The work behind `crescent tournament`'s commands that only read. Slow to import."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from crescent_cli.commands.online import answered_in_time, one_shot_connection, own_connection, reading_connection, show
from crescent_cli.commands.streams import print_json
from crescent_cli.connection.address import Invitation
from crescent_cli.home import text as home
from crescent_cli.options import _
from crescent_cli.players.actions.saved_players import usual_labels
from crescent_cli.players.actions.servers import choose_server
from crescent_cli.rooms.actions.entrance import calendar_address, link_line
from crescent_cli.tournaments.actions import organiser, rosters
from crescent_cli.tournaments.actions.calls import own_tournaments
from crescent_cli.tournaments.text import tournaments
from crescent_cli.tournaments.text.organiser import unused_link_lines
from crescent_cli.ui.actions.replacing import agree_to_replace
from crescent_cli.ui.actions.typed_requests import checked
from crescent_cli.ui.plain.dialogue import LineDialogue, at_terminal
from crescent_cli.ui.text.layout import complain, safe, say
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.roster import Choices, read, read_roster

R = TypeVar("R", bound=replies.Reply)


def standings_lines(report: replies.Report) -> list[str]:
    event = report.tournament
    parts = [
        tournaments.earlier_edition_lines(event),
        tournaments.standings_lines(event, report.tie_breaks),
        tournaments.bracket_lines(event),
        tournaments.arithmetic_lines(report),
    ]
    heading = [tournaments.headline(event), *tournaments.schedule_lines(event), *tournaments.champion_lines(event)]
    return [*heading, *(line for part in parts if part for line in ("", *part))]


async def look_up(
    code: str,
    model: type[requests.Request[R]],
    lines: Callable[[R], list[str]],
    as_json: bool,
    page: str = "",
    **fields: object,
) -> None:
    """What anybody may read, so nobody is asked for a name. `page` is the kind of lasting link that shows it too."""
    where = Invitation.parse(code)
    async with reading_connection(where) as connection:
        found = await connection.send(checked(model, tournament=where.code, **fields))
        link = ["", link_line(connection, page, where.code)] if page else []
        show(found, lambda reply: [*lines(reply), *link], as_json)


async def show_markdown(code: str, *, season: bool) -> None:
    where = Invitation.parse(code)
    async with reading_connection(where) as connection:
        say(*(await organiser.exported(connection, where.code, format="markdown", season=season)).splitlines())


async def show_post(code: str) -> None:
    """`say` would drop the zero-width spaces, which keep a name from being a mention or a link."""
    where = Invitation.parse(code)
    async with reading_connection(where) as connection:
        post = await connection.send(checked(requests.TournamentPost, tournament=where.code))
    for line in post.text.splitlines():
        print("\u200b".join(map(safe, line.split("\u200b"))))


async def unused_links(code: str) -> None:
    where = Invitation.parse(code)
    async with own_connection(where) as connection:
        say(*unused_link_lines(await connection.send(checked(requests.TournamentLinks, tournament=where.code))))


async def show_own(as_json: bool) -> None:
    async with answered_in_time():
        show(replies.Tournaments(tournaments=await own_tournaments()), home.tournament_lines, as_json)


async def show_calendar(code: str) -> None:
    where = Invitation.parse(code)._replace(personal=None)
    has_player = usual_labels(choose_server(where))
    async with one_shot_connection(where, as_entrant=True) if has_player else reading_connection(where) as connection:
        if connection.about.private:
            raise Refusal(LocalCode.BAD_COMMAND, "A private server has no calendars: a calendar cannot sign in.")
        event = await connection.send(checked(requests.TournamentWatch, tournament=where.code))
    complain(_("Subscribe to this address in your calendar:"))
    say(calendar_address(connection, event.lasting or event.tournament))


async def show_roster(data: bytes, choices: Choices, as_json: bool) -> None:
    if at_terminal() and not as_json and read(data, choices).doubts:
        names = await rosters.review(LineDialogue(), data, choices)
    else:
        names = read_roster(data, choices)
    if as_json:
        print_json({"players": [{"name": name} for name in names]})
    else:
        say(*rosters.numbered(names))


async def export(code: str, file: Path, semicolons: bool | None, season: bool) -> None:
    where = Invitation.parse(code)
    await agree_to_replace(file, LineDialogue().agree if at_terminal() else None)  # a script refreshes its file
    async with reading_connection(where) as connection:
        asked = checked(requests.TournamentWatch, tournament=where.code)
        event = None if season else await connection.send(asked)
        if event and event.editions and not event.round and event.tournament != asked.tournament:
            # The lasting code has moved on, and an empty table would replace the night's.
            raise Refusal(
                Code.WRONG_PHASE,
                "This edition has not begun. The one before has the code {code}.",
                code=event.editions[-1],
            )
        await organiser.export(connection, where.code, file, semicolons, season=season)
        say(_("Saved {path}.", path=file))
