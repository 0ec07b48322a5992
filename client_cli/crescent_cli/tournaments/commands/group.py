"""`crescent tournament`: creating one, playing in it and reading it. `acts.py` runs it."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from crescent_cli.commands.option_groups import AsMe, Json, RaceOptions, RuleOptions, Yes, only_given
from crescent_cli.commands.registry import app, command, new_group
from crescent_cli.commands.streams import read_file
from crescent_cli.options import _
from crescent_cli.tournaments.commands.options import (
    Auto,
    CheckIn,
    Code,
    Manual,
    Markdown,
    Registration,
    Repeat,
    RosterOptions,
    Rounds,
    Save,
    SeasonBest,
    StartsAt,
    Webhook,
    Window,
    seconds_in,
    start_in,
    usage,
)
from crescent_shared.protocol.vocabulary import FormatName, Seeding

group = new_group(_("Play in a tournament, or run one."), no_args_is_help=True)
app.add_typer(group, name="tournament")


@command("create", _("Create a tournament and print its invitation."), group)
async def create(
    rule_options: RuleOptions,
    race_options: RaceOptions,
    roster_options: RosterOptions,
    title: Annotated[str, Argument()],
    drop_in: Annotated[
        bool,
        Option(
            "--club-night",
            "--drop-in",
            help=_("Short races that run by themselves, and that anybody may join at any moment."),
        ),
    ] = False,
    format: Annotated[FormatName, Option(case_sensitive=False)] = "series",
    rounds: Rounds = None,
    check_in: CheckIn = None,
    auto: Auto = None,
    manual: Manual = False,
    window: Window = None,
    starts_at: StartsAt = None,
    repeat: Repeat = None,
    webhook: Webhook = None,
    season_best: SeasonBest = None,
    drop: Annotated[
        int | None, Option(min=0, help=_("Series: how many worst rounds do not count (0). On a club night, 3 in 8."))
    ] = None,
    finalists: Annotated[int, Option(min=0, help=_("Series: finish with a knockout of this many."))] = 0,
    best_of: Annotated[int, Option(min=1, help=_("Games in a knockout match."))] = 1,
    seeding: Annotated[Seeding, Option(help=_("Seed by rating, or in the order of entry."))] = "rating",
    roster: Annotated[Path | None, Option(help=_("Enter the players in this file, and close registration."))] = None,
    registration: Registration = None,
    save: Save = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    from crescent_cli.tournaments.commands import organiser
    from crescent_cli.ui.text.times import own_zone

    if save and not roster:
        raise BadParameter(_("Only a roster's players have personal links, so --save needs --roster."))
    if window is not None and auto is None:
        auto = 0  # a league runs for weeks, and nobody sits by it
    fields = only_given(
        name=title,
        format=format,
        drop_in=drop_in or None,
        repeat=repeat,
        webhook=webhook,
        rounds=rounds,
        check_in=check_in,
        auto_advance=auto,
        window=seconds_in(window),
        season_best=season_best,
        drop=drop,
        finalists=finalists,
        best_of=best_of,
        seeding=seeding,
        **own_zone() | start_in(starts_at),
    )
    if manual:
        fields["auto_advance"] = None
    names = await organiser.names_to_import(read_file(roster), roster_options.chosen(), yes) if roster else []
    fields["registration"] = not names if registration is None else registration
    await organiser.prepare_to_save(save, yes)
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
    from crescent_cli.tournaments.commands import reports

    await reports.show_own(as_json)


@command("standings", _("Print the standings, with the tie-break arithmetic."), group)
async def standings(code: Code, markdown: Markdown = False, as_json: Json = False) -> None:
    from crescent_cli.tournaments.commands import reports
    from crescent_shared.protocol.requests import TournamentReport

    if markdown and as_json:
        raise BadParameter(_("--markdown goes with no other option."))
    if markdown:
        return await reports.show_markdown(code, season=False)
    await reports.look_up(code, TournamentReport, reports.standings_lines, as_json, page="t")


@command("round", _("Print the pairings and scores of a round that is over: the latest, or this one."), group)
async def past_round(code: Code, number: Annotated[int | None, Argument(min=1)] = None, as_json: Json = False) -> None:
    from crescent_cli.tournaments.commands import reports
    from crescent_cli.tournaments.text.past_rounds import round_lines
    from crescent_shared.protocol.requests import TournamentRound

    await reports.look_up(code, TournamentRound, round_lines, as_json, **only_given(round=number))


@command("rooms", _("Print who has checked in, who is playing and who is absent."), group)
async def rooms(code: Code, as_json: Json = False) -> None:
    from crescent_cli.tournaments.commands import reports
    from crescent_cli.tournaments.text.organiser import room_lines
    from crescent_shared.protocol.requests import TournamentRooms

    await reports.look_up(code, TournamentRooms, room_lines, as_json)


@command("log", _("Print what the organisers did, and why."), group)
async def log(code: Code, as_json: Json = False) -> None:
    from crescent_cli.tournaments.commands import reports
    from crescent_cli.tournaments.text.organiser import log_lines
    from crescent_shared.protocol.requests import TournamentReport

    await reports.look_up(code, TournamentReport, log_lines, as_json)


@command("organisers", _("Print who the organisers are."), group)
async def organisers(code: Code) -> None:
    from crescent_cli.tournaments.commands import reports
    from crescent_cli.tournaments.text.organiser import organiser_lines
    from crescent_shared.protocol.requests import TournamentWatch

    await reports.look_up(code, TournamentWatch, organiser_lines, as_json=False)


@command("season", _("Print the table that adds up the editions."), group)
async def season(code: Code, best: SeasonBest = None, markdown: Markdown = False, as_json: Json = False) -> None:
    from crescent_cli.tournaments.commands import reports
    from crescent_cli.tournaments.text.tournaments import season_lines
    from crescent_shared.protocol.requests import TournamentSeason

    if markdown and (as_json or best):
        raise BadParameter(_("--markdown goes with no other option."))
    if markdown:
        return await reports.show_markdown(code, season=True)
    await reports.look_up(code, TournamentSeason, season_lines, as_json, page="s", **only_given(best=best))


@command("post", _("Print the invitation, the latest podium or the final table, to copy for a chat."), group)
async def post(code: Code) -> None:
    from crescent_cli.tournaments.commands import reports

    await reports.show_post(code)


@command("calendar", _("Print the address of a calendar with your deadlines."), group)
async def calendar(code: Code) -> None:
    from crescent_cli.tournaments.commands import reports

    await reports.show_calendar(code)


@command("edition", _("Create the next edition, with the same settings, organisers and members."), group)
async def edition(
    code: Code, title: Annotated[str | None, Argument()] = None, starts_at: StartsAt = None, as_json: Json = False
) -> None:
    from crescent_cli.tournaments.commands import organiser

    await organiser.next_edition(code, only_given(name=title, **start_in(starts_at)), as_json)


@command("export", _("Save the standings as .csv or .md, or everything with each game's record as .json."), group)
async def export(
    code: Code,
    file: Annotated[Path, Argument()],
    semicolons: Annotated[bool | None, Option(help=_("For spreadsheets that write 2,5. On in Russian."))] = None,
    season: Annotated[bool, Option("--season", help=_("The season's table instead, as .csv or .md."))] = False,
) -> None:
    from crescent_cli.tournaments.actions.organiser import export_format
    from crescent_cli.tournaments.commands import reports

    usage(lambda name: export_format(Path(name)), str(file))
    await reports.export(code, file, semicolons, season)


@command("roster", _("Show how a roster file is read."), group)
async def roster(roster_options: RosterOptions, file: Annotated[Path, Argument()], as_json: Json = False) -> None:
    from crescent_cli.tournaments.commands import reports

    await reports.show_roster(read_file(file), roster_options.chosen(), as_json)
