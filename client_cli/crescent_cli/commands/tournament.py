"""`crescent tournament`: playing in one, and running one."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from crescent_cli.commands.option_groups import Json, RaceOptions, RuleOptions, only_given
from crescent_cli.commands.registry import app, command, new_group
from crescent_cli.commands.streams import print_json, read_file
from crescent_cli.options import _
from crescent_shared.protocol.vocabulary import FormatName, Seeding

group = new_group(_("Play in a tournament, or run one."), no_args_is_help=True)
app.add_typer(group, name="tournament")

Code = Annotated[str, Argument(help=_("A link, or just its code."))]
Player = Annotated[str, Argument(help=_("A player's name or id."))]
Reason = Annotated[str, Option(help=_("Why; it goes into the log."))]
Rounds = Annotated[int | None, Option(min=1, help=_("Rounds of a series (3) or a Swiss."))]
CheckIn = Annotated[int | None, Option(min=0, help=_("Seconds to wait for players before each round (120)."))]
Auto = Annotated[int | None, Option(min=0, help=_("Open each next round by itself, after this many seconds."))]
Registration = Annotated[bool | None, Option(help=_("Whether anyone with the code may enter."))]
Save = Annotated[Path | None, Option(help=_("Also save the invitations to this CSV file."))]


async def _act(code: str, wire_type: str, save: Path | None = None, /, **fields: Any) -> None:
    """The act is named by its type on the wire, since its model is too slow to load for --help."""
    from crescent_cli.commands.organiser import perform

    await perform(code, wire_type, fields, save)


@command("create", _("Create a tournament and print its invitation."), group)
async def create(
    rule_options: RuleOptions,
    race_options: RaceOptions,
    title: Annotated[str, Argument()],
    format: Annotated[FormatName, Option(case_sensitive=False)] = "series",
    rounds: Rounds = None,
    check_in: CheckIn = None,
    auto: Auto = None,
    drop: Annotated[int, Option(min=0, help=_("Series: how many worst rounds do not count."))] = 0,
    finalists: Annotated[int, Option(min=0, help=_("Series: finish with a knockout of this many."))] = 0,
    best_of: Annotated[int, Option(min=1, help=_("Games in a knockout match."))] = 1,
    seeding: Annotated[Seeding, Option(help=_("Seed by rating, or in the order of entry."))] = "rating",
    roster: Annotated[Path | None, Option(help=_("Enter the players in this file, and close registration."))] = None,
    registration: Registration = None,
    save: Save = None,
    as_json: Json = False,
) -> None:
    from crescent_cli.commands import organiser
    from crescent_shared.roster import read_roster

    names = read_roster(read_file(roster)) if roster else []
    fields = only_given(
        name=title,
        format=format,
        rounds=rounds,
        check_in=check_in,
        auto_advance=auto,
        drop=drop,
        finalists=finalists,
        best_of=best_of,
        seeding=seeding,
        registration=not names if registration is None else registration,
    )
    await organiser.create(fields, race_options.settings(rule_options), names, save, as_json)


@command("join", _("Enter, and be carried from round to round."), group)
async def join(code: Code) -> None:
    from crescent_cli.commands.online import follow

    await follow(code, watch=False, kind="t")


@command("watch", _("Live standings and the bracket. An organiser also runs the event from here."), group)
async def watch(code: Code) -> None:
    from crescent_cli.commands.online import follow

    await follow(code, watch=True, kind="t")


@command("standings", _("Print the standings, with the tie-break arithmetic."), group)
async def standings(code: Code, as_json: Json = False) -> None:
    from crescent_cli.commands import organiser

    await organiser.show_report(code, organiser.standings_lines, as_json)


@command("log", _("Print what the organisers did, and why."), group)
async def log(code: Code, as_json: Json = False) -> None:
    from crescent_cli.commands import organiser
    from crescent_cli.text.tournaments import log_lines

    await organiser.show_report(code, log_lines, as_json)


@command("export", _("Save the standings as .csv, or everything with each game's record as .json."), group)
async def export(
    code: Code,
    file: Annotated[Path, Argument()],
    semicolons: Annotated[bool | None, Option(help=_("For spreadsheets that write 2,5. On in Russian."))] = None,
) -> None:
    from crescent_cli.commands import organiser

    if file.suffix.lower() not in (".csv", ".json"):
        raise BadParameter(_("The file's name must end in .csv or .json."))
    await organiser.export(code, file, semicolons)


@command("roster", _("Show how a roster file is read."), group)
def roster(file: Annotated[Path, Argument()], as_json: Json = False) -> None:
    from crescent_cli.text.layout import say
    from crescent_shared.roster import read_roster

    names = read_roster(read_file(file))
    if as_json:
        print_json({"players": [{"name": name} for name in names]})
    else:
        say(*(f"{number:>3}. {name}" for number, name in enumerate(names, 1)))


@command("import", _("Enter the players of a roster file, and print their personal invitations."), group)
async def import_roster(code: Code, file: Annotated[Path, Argument()], save: Save = None, reason: Reason = "") -> None:
    from crescent_shared.roster import read_roster

    await _act(code, "tournament_roster", save, names=read_roster(read_file(file)), reason=reason)


@command("add", _("Enter one player by name, and print their personal invitation."), group)
async def add(code: Code, player: Annotated[str, Argument()], reason: Reason = "") -> None:
    await _act(code, "tournament_roster", names=[player], reason=reason)


@command("invite", _("Issue a roster player's invitation again. The old one stops working."), group)
async def invite(code: Code, player: Player, reason: Reason = "") -> None:
    await _act(code, "tournament_invite", player=player, reason=reason)


@command("next", _("Open the next round."), group)
async def next_round(
    code: Code,
    round: Annotated[int | None, Option(min=1, help=_("Only if it is this one."))] = None,
    reason: Reason = "",
) -> None:
    await _act(code, "tournament_next", **only_given(round=round), reason=reason)


@command("set", _("Change the check-in time, the rounds, registration, or how rounds advance."), group)
async def configure(
    code: Code,
    rounds: Rounds = None,
    check_in: CheckIn = None,
    auto: Auto = None,
    manual: Annotated[bool, Option("--manual", help=_("Advance by hand again."))] = False,
    registration: Registration = None,
    reason: Reason = "",
) -> None:
    fields = only_given(rounds=rounds, check_in=check_in, auto_advance=auto, registration=registration)
    if manual:
        fields["auto_advance"] = None
    await _act(code, "tournament_configure", **fields, reason=reason)


@command("correct", _("Correct a player's result in a round."), group)
async def correct(
    code: Code,
    round: Annotated[int, Argument(min=1)],
    player: Player,
    result: Annotated[str, Argument(help=_("win, loss, draw, absent, a place such as 3, or a shared one such as 3="))],
    reason: Reason = "",
) -> None:
    from crescent_cli.actions.organising import correction

    await _act(code, "tournament_correct", round=round, player=player, reason=reason, **correction(result))


@command("extend", _("Add seconds to the check-in or to the race."), group)
async def extend(
    code: Code,
    seconds: Annotated[int, Argument(min=1)],
    room: Annotated[str | None, Option(help=_("Only in this room."))] = None,
    reason: Reason = "",
) -> None:
    await _act(code, "tournament_extend", seconds=seconds, **only_given(room=room), reason=reason)


@command("announce", _("Show a message to everyone."), group)
async def announce(code: Code, text: Annotated[str, Argument()], reason: Reason = "") -> None:
    await _act(code, "tournament_announce", text=text, reason=reason)


@command("withdraw", _("Withdraw a player; with no name, yourself."), group)
async def withdraw(code: Code, player: Annotated[str | None, Argument()] = None, reason: Reason = "") -> None:
    await _act(code, "tournament_withdraw", **only_given(player=player), reason=reason)


def _about_a_player(name: str, help: str, wire_type: str) -> None:
    @command(name, help, group)
    async def act(code: Code, player: Player, reason: Reason = "") -> None:
        await _act(code, wire_type, player=player, reason=reason)


def _about_the_event(name: str, help: str, wire_type: str, **fields: object) -> None:
    @command(name, help, group)
    async def act(code: Code, reason: Reason = "") -> None:
        await _act(code, wire_type, reason=reason, **fields)


_about_a_player("admit", _("Admit a latecomer, or take back somebody who is out."), "tournament_admit")
_about_a_player("disqualify", _("Disqualify a player: no points, and last place."), "tournament_disqualify")
_about_a_player("organiser", _("Name a co-organiser."), "tournament_organiser")
_about_the_event("pause", _("Stop the clocks and hide the boards."), "tournament_pause", paused=True)
_about_the_event("resume", _("Go on after a pause."), "tournament_pause", paused=False)
_about_the_event("rerun", _("Void the latest round and run it again on a new deal."), "tournament_rerun")
_about_the_event("cancel", _("Cancel the tournament for good."), "tournament_cancel")
