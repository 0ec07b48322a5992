"""`crescent tournament`: playing in one, and running one."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Argument, BadParameter, Option

from crescent_cli.commands.option_groups import AsMe, Json, RaceOptions, RuleOptions, Yes, only_given
from crescent_cli.commands.registry import app, command, new_group
from crescent_cli.commands.streams import read_file
from crescent_cli.options import _, options
from crescent_shared.language import Refusal
from crescent_shared.protocol.vocabulary import FormatName, Seeding

if TYPE_CHECKING:
    from crescent_shared.roster import Choices

group = new_group(_("Play in a tournament, or run one."), no_args_is_help=True)
app.add_typer(group, name="tournament")

T = TypeVar("T")
Code = Annotated[str, Argument(help=_("A link, or just its code."))]
Player = Annotated[str, Argument(help=_("A player's name, id or link."))]
Markdown = Annotated[bool, Option("--markdown", help=_("Print a Markdown table, for a chat or a page."))]
Rounds = Annotated[int | None, Option(min=1, help=_("Rounds of a series (3) or a Swiss."))]
CheckIn = Annotated[int | None, Option(min=0, help=_("Seconds to wait for players before each round (120)."))]
Auto = Annotated[int | None, Option(min=0, help=_("Open each next round by itself, after this many seconds."))]
Registration = Annotated[bool | None, Option(help=_("Whether anyone with the code may enter."))]
Save = Annotated[Path | None, Option(help=_("Also save the invitations: as .csv, or as .html to print with QR codes."))]
Manual = Annotated[bool, Option("--manual", help=_("Open each round by hand."))]
Window = Annotated[
    str | None, Option(metavar="LENGTH", help=_("A league: how long each round stays open, such as 36h, 3d or 1w."))
]
StartsAt = Annotated[
    str | None,
    Option(metavar="TIME", help=_('When the first round opens: "2030-05-01 19:00", in your zone unless one follows.')),
]
SeasonBest = Annotated[int | None, Option(min=1, help=_("How many of a player's editions count in the season."))]


@dataclass
class ActOptions:
    reason: Annotated[str, Option(help=_("Why; it goes into the log."))] = ""
    yes: Yes = False

    async def perform(self, code: str, wire_type: str, save: Path | None = None, /, **fields: Any) -> None:
        """The act is named by its type on the wire, since its model is too slow to load for --help."""
        from crescent_cli.commands.organiser import perform

        await perform(code, wire_type, fields | {"reason": self.reason}, save, self.yes)


@dataclass
class RosterOptions:
    columns: Annotated[
        str | None, Option(metavar="2,1", help=_("The columns that make up a name, in order; 0 is the whole line."))
    ] = None
    first_line: Annotated[int | None, Option(min=1, help=_("The line of the first player."))] = None
    encoding: Annotated[str | None, Option(help=_("The file's encoding, such as cp1251."))] = None
    sheet: Annotated[int | None, Option(min=1, help=_("The number of the workbook's sheet."))] = None

    def chosen(self) -> "Choices":
        from crescent_cli.actions.rosters import read_columns
        from crescent_shared.roster import Choices

        columns = () if self.columns is None else _usage(read_columns, self.columns)
        return Choices(columns, self.first_line, self.encoding, self.sheet)


def _usage(read: Callable[[str], T], text: str) -> T:
    try:
        return read(text)
    except Refusal as refusal:
        raise BadParameter(refusal.text.render(options.lang)) from None


def _seconds(text: str | None) -> int | None:
    from crescent_shared.durations import read_duration

    if (seconds := None if text is None else _usage(read_duration, text)) == 0:
        raise BadParameter(_("A length of time is at least one second."))
    return seconds


def _instant(text: str | None) -> str | None:
    from crescent_cli.text.times import read_time

    return None if text is None else _usage(read_time, text)


@command("create", _("Create a tournament and print its invitation."), group)
async def create(
    rule_options: RuleOptions,
    race_options: RaceOptions,
    roster_options: RosterOptions,
    title: Annotated[str, Argument()],
    format: Annotated[FormatName, Option(case_sensitive=False)] = "series",
    rounds: Rounds = None,
    check_in: CheckIn = None,
    auto: Auto = None,
    manual: Manual = False,
    window: Window = None,
    starts_at: StartsAt = None,
    season_best: SeasonBest = None,
    drop: Annotated[int, Option(min=0, help=_("Series: how many worst rounds do not count."))] = 0,
    finalists: Annotated[int, Option(min=0, help=_("Series: finish with a knockout of this many."))] = 0,
    best_of: Annotated[int, Option(min=1, help=_("Games in a knockout match."))] = 1,
    seeding: Annotated[Seeding, Option(help=_("Seed by rating, or in the order of entry."))] = "rating",
    roster: Annotated[Path | None, Option(help=_("Enter the players in this file, and close registration."))] = None,
    registration: Registration = None,
    save: Save = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    from crescent_cli.commands import organiser

    if window is not None and auto is None:
        auto = 0  # a league runs for weeks, and nobody sits by it
    fields = only_given(
        name=title,
        format=format,
        rounds=rounds,
        check_in=check_in,
        auto_advance=None if manual else auto,
        window=_seconds(window),
        starts_at=_instant(starts_at),
        season_best=season_best,
        drop=drop,
        finalists=finalists,
        best_of=best_of,
        seeding=seeding,
    )
    names = await organiser.names_to_import(read_file(roster), roster_options.chosen(), yes) if roster else []
    fields["registration"] = not names if registration is None else registration
    await organiser.create(fields, race_options.settings(rule_options), names, save, as_json)


@command("join", _("Enter, and be carried from round to round."), group)
async def join(code: Code, as_me: AsMe = False) -> None:
    from crescent_cli.commands.online import follow

    await follow(code, watch=False, kind="t", as_me=as_me)


@command("watch", _("Live standings and the bracket. An organiser also runs the event from here."), group)
async def watch(code: Code) -> None:
    from crescent_cli.commands.online import follow

    await follow(code, watch=True, kind="t")


@command("list", _("Print your tournaments, with what you owe and by when."), group)
async def list_own(as_json: Json = False) -> None:
    from crescent_cli.commands import reports

    await reports.show_own(as_json)


@command("standings", _("Print the standings, with the tie-break arithmetic."), group)
async def standings(code: Code, markdown: Markdown = False, as_json: Json = False) -> None:
    from crescent_cli.commands import reports
    from crescent_shared.protocol.requests import TournamentReport

    if markdown and as_json:
        raise BadParameter(_("--markdown goes with no other option."))
    if markdown:
        return await reports.show_markdown(code, season=False)
    await reports.look_up(code, TournamentReport, reports.standings_lines, as_json, page="t")


@command("rooms", _("Print who has checked in, who is playing and who is absent."), group)
async def rooms(code: Code, as_json: Json = False) -> None:
    from crescent_cli.commands import reports
    from crescent_cli.text.organising import room_lines
    from crescent_shared.protocol.requests import TournamentRooms

    await reports.look_up(code, TournamentRooms, room_lines, as_json)


@command("log", _("Print what the organisers did, and why."), group)
async def log(code: Code, as_json: Json = False) -> None:
    from crescent_cli.commands import reports
    from crescent_cli.text.organising import log_lines
    from crescent_shared.protocol.requests import TournamentReport

    await reports.look_up(code, TournamentReport, log_lines, as_json)


@command("organisers", _("Print who the organisers are."), group)
async def organisers(code: Code) -> None:
    from crescent_cli.commands import reports
    from crescent_cli.text.organising import organiser_lines
    from crescent_shared.protocol.requests import TournamentWatch

    await reports.look_up(code, TournamentWatch, organiser_lines, as_json=False)


@command("season", _("Print the table that adds up the editions."), group)
async def season(code: Code, best: SeasonBest = None, markdown: Markdown = False, as_json: Json = False) -> None:
    from crescent_cli.commands import reports
    from crescent_cli.text.tournaments import season_lines
    from crescent_shared.protocol.requests import TournamentSeason

    if markdown and (as_json or best):
        raise BadParameter(_("--markdown goes with no other option."))
    if markdown:
        return await reports.show_markdown(code, season=True)
    await reports.look_up(code, TournamentSeason, season_lines, as_json, page="s", **only_given(best=best))


@command("calendar", _("Print the address of a calendar with your deadlines."), group)
async def calendar(code: Code) -> None:
    from crescent_cli.commands import reports

    await reports.show_calendar(code)


@command("edition", _("Create the next edition, with the same settings, organisers and members."), group)
async def edition(
    code: Code, title: Annotated[str | None, Argument()] = None, starts_at: StartsAt = None, as_json: Json = False
) -> None:
    from crescent_cli.commands import organiser

    await organiser.next_edition(code, only_given(name=title, starts_at=_instant(starts_at)), as_json)


@command("export", _("Save the standings as .csv or .md, or everything with each game's record as .json."), group)
async def export(
    code: Code,
    file: Annotated[Path, Argument()],
    semicolons: Annotated[bool | None, Option(help=_("For spreadsheets that write 2,5. On in Russian."))] = None,
    season: Annotated[bool, Option("--season", help=_("The season's table instead, as .csv or .md."))] = False,
) -> None:
    from crescent_cli.actions.organising import export_format
    from crescent_cli.commands import reports

    _usage(lambda name: export_format(Path(name)), str(file))
    await reports.export(code, file, semicolons, season)


@command("roster", _("Show how a roster file is read."), group)
async def roster(roster_options: RosterOptions, file: Annotated[Path, Argument()], as_json: Json = False) -> None:
    from crescent_cli.commands import reports

    await reports.show_roster(read_file(file), roster_options.chosen(), as_json)


@command("import", _("Enter the players of a roster file, and print their personal invitations."), group)
async def import_roster(
    act: ActOptions, roster_options: RosterOptions, code: Code, file: Annotated[Path, Argument()], save: Save = None
) -> None:
    from crescent_cli.commands import organiser

    names = await organiser.names_to_import(read_file(file), roster_options.chosen(), act.yes)
    await act.perform(code, "tournament_roster", save, names=names)


@command("add", _("Enter one player by name, and print their personal invitation."), group)
async def add(act: ActOptions, code: Code, player: Annotated[str, Argument()], save: Save = None) -> None:
    await act.perform(code, "tournament_roster", save, names=[player])


@command("invite", _("Issue a new personal link to a player's entry. Their old link or device loses it."), group)
async def invite(act: ActOptions, code: Code, player: Player, save: Save = None) -> None:
    await act.perform(code, "tournament_invite", save, player=player)


@command("links", _("Print who has not used their personal link."), group)
async def links(
    act: ActOptions,
    code: Code,
    again: Annotated[bool, Option("--again", help=_("Issue those links again. The old ones stop working."))] = False,
    save: Save = None,
) -> None:
    from crescent_cli.commands import reports
    from crescent_cli.text.organising import unused_link_lines
    from crescent_shared.protocol.requests import TournamentLinks

    if again:
        return await act.perform(code, "tournament_invite_unused", save)
    if save:
        raise BadParameter(_("A link is shown only when it is issued, so --save needs --again."))
    await reports.ask_as_player(code, TournamentLinks, unused_link_lines, as_json=False)


OnlyRound = Annotated[int | None, Option(min=1, help=_("Only if it is this one."))]


@command("next", _("Open the next round."), group)
async def next_round(act: ActOptions, code: Code, round: OnlyRound = None) -> None:
    await act.perform(code, "tournament_next", **only_given(round=round))


@command("close", _("Close the round now, with the scores as they stand."), group)
async def close(act: ActOptions, code: Code, round: OnlyRound = None) -> None:
    await act.perform(code, "tournament_close", **only_given(round=round))


@command("undo", _("Undo an act: the latest that can be, or the one with this number in the log."), group)
async def undo(act: ActOptions, code: Code, number: Annotated[int | None, Argument(min=1)] = None) -> None:
    await act.perform(code, "tournament_undo", **only_given(line=number))


@command("set", _("Change the times, the rounds, registration, or how rounds advance."), group)
async def configure(
    act: ActOptions,
    code: Code,
    rounds: Rounds = None,
    check_in: CheckIn = None,
    auto: Auto = None,
    manual: Manual = False,
    registration: Registration = None,
    window: Window = None,
    starts_at: StartsAt = None,
    no_starts_at: Annotated[bool, Option("--no-starts-at", help=_("Take the start time away."))] = False,
    season_best: SeasonBest = None,
) -> None:
    fields = only_given(
        rounds=rounds,
        check_in=check_in,
        auto_advance=auto,
        registration=registration,
        window=_seconds(window),
        starts_at=_instant(starts_at),
        season_best=season_best,
    )
    if manual:
        fields["auto_advance"] = None
    if no_starts_at:
        fields["starts_at"] = None
    await act.perform(code, "tournament_configure", **fields)


@command("correct", _("Correct a player's result in a round."), group)
async def correct(
    act: ActOptions,
    code: Code,
    round: Annotated[int, Argument(min=1)],
    player: Player,
    result: Annotated[str, Argument(help=_("win, loss, draw, absent, a place such as 3, or a shared one such as 3="))],
) -> None:
    from crescent_cli.actions.organising import correction

    await act.perform(code, "tournament_correct", round=round, player=player, **correction(result))


@command("extend", _("Add time to the check-in, to the race, or to a league's round."), group)
async def extend(
    act: ActOptions,
    code: Code,
    length: Annotated[str, Argument(help=_("Seconds, or such as 5m or 2d."))],
    room: Annotated[str | None, Option(help=_("Only in this room: its code, as tournament rooms prints it."))] = None,
) -> None:
    await act.perform(code, "tournament_extend", seconds=_seconds(length), **only_given(room=room))


@command("announce", _("Show a message to everyone."), group)
async def announce(act: ActOptions, code: Code, text: Annotated[str, Argument()]) -> None:
    await act.perform(code, "tournament_announce", text=text)


@command("withdraw", _("Withdraw a player; with no name, yourself."), group)
async def withdraw(act: ActOptions, code: Code, player: Annotated[str | None, Argument()] = None) -> None:
    await act.perform(code, "tournament_withdraw", **only_given(player=player))


@command("organiser", _("Name a co-organiser."), group)
async def name_organiser(
    act: ActOptions,
    code: Code,
    player: Player,
    remove: Annotated[bool, Option("--remove", help=_("Remove that organiser instead."))] = False,
) -> None:
    await act.perform(code, "tournament_organiser_remove" if remove else "tournament_organiser", player=player)


def _about_a_player(name: str, help: str, wire_type: str) -> None:
    @command(name, help, group)
    async def run(act: ActOptions, code: Code, player: Player) -> None:
        await act.perform(code, wire_type, player=player)


def _about_the_event(name: str, help: str, wire_type: str, **fields: object) -> None:
    @command(name, help, group)
    async def run(act: ActOptions, code: Code) -> None:
        await act.perform(code, wire_type, **fields)


_about_a_player("admit", _("Admit a latecomer, or take back somebody who is out."), "tournament_admit")
_about_a_player("disqualify", _("Disqualify a player: no points, and last place."), "tournament_disqualify")
_about_the_event("start", _("End the check-in and start the round now."), "tournament_start")
_about_the_event("pause", _("Stop the clocks and hide the boards."), "tournament_pause", paused=True)
_about_the_event("resume", _("Go on after a pause."), "tournament_pause", paused=False)
_about_the_event("rerun", _("Void the latest round and run it again on a new deal."), "tournament_rerun")
_about_the_event("cancel", _("Cancel the tournament for good."), "tournament_cancel")
