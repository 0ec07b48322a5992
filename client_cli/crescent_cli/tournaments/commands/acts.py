"""`crescent tournament`: the acts that change one, each with a reason for its log."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from crescent_cli.commands.option_groups import Yes, only_given
from crescent_cli.commands.registry import command
from crescent_cli.commands.streams import read_file
from crescent_cli.options import _
from crescent_cli.tournaments.commands.group import group
from crescent_cli.tournaments.commands.options import (
    Auto,
    CheckIn,
    Code,
    Manual,
    Player,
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
)

OnlyRound = Annotated[int | None, Option(min=1, help=_("Only if it is this one."))]


@dataclass
class ActOptions:
    reason: Annotated[str, Option(help=_("Why; it goes into the log."))] = ""
    yes: Yes = False

    async def perform(self, code: str, wire_type: str, save: Path | None = None, /, **fields: Any) -> None:
        """The act is named by its type on the wire, since its model is too slow to load for --help."""
        from crescent_cli.tournaments.commands.organiser import perform

        await perform(code, wire_type, fields | {"reason": self.reason}, save, self.yes)


@command("import", _("Enter the players of a roster file, and print their personal invitations."), group)
async def import_roster(
    act: ActOptions, roster_options: RosterOptions, code: Code, file: Annotated[Path, Argument()], save: Save = None
) -> None:
    from crescent_cli.tournaments.commands import organiser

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
    from crescent_cli.tournaments.commands import reports

    if again:
        return await act.perform(code, "tournament_invite_unused", save)
    if save:
        raise BadParameter(_("A link is shown only when it is issued, so --save needs --again."))
    await reports.unused_links(code)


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
    repeat: Repeat = None,
    no_repeat: Annotated[bool, Option("--no-repeat", help=_("Make this edition the last."))] = False,
    webhook: Webhook = None,
    no_webhook: Annotated[bool, Option("--no-webhook", help=_("Post to the chat no more."))] = False,
    season_best: SeasonBest = None,
    zone: Annotated[
        str | None, Option(help=_("The zone in which a league's deadlines keep their hour, such as Europe/Berlin."))
    ] = None,
) -> None:
    fields = only_given(
        rounds=rounds,
        check_in=check_in,
        auto_advance=auto,
        registration=registration,
        window=seconds_in(window),
        repeat=repeat,
        webhook=webhook,
        season_best=season_best,
        **{"zone": zone} | start_in(starts_at),
    )
    if manual:
        fields["auto_advance"] = None
    if no_starts_at:
        fields["starts_at"] = None
    if no_repeat:
        fields["repeat"] = None
    if no_webhook:
        fields["webhook"] = None
    await act.perform(code, "tournament_configure", **fields)


@command("test-webhook", _("Post a test to the tournament's chat, and print how it went."), group)
async def test_webhook(code: Code) -> None:
    from crescent_cli.tournaments.commands import organiser

    await organiser.test_webhook(code)


@command("skip", _("Leave out the next date of a tournament that repeats, or a club night's remaining rounds."), group)
async def skip(act: ActOptions, code: Code) -> None:
    await act.perform(code, "tournament_skip")


@command("correct", _("Correct a player's result in a round."), group)
async def correct(
    act: ActOptions,
    code: Code,
    round: Annotated[int, Argument(min=1)],
    player: Player,
    result: Annotated[str, Argument(help=_("win, loss, draw, absent, a place such as 3, or a shared one such as 3="))],
) -> None:
    from crescent_cli.tournaments.actions.organiser import correction

    await act.perform(code, "tournament_correct", round=round, player=player, **correction(result))


@command("extend", _("Add time to the check-in, to the race, or to a league's round."), group)
async def extend(
    act: ActOptions,
    code: Code,
    length: Annotated[str, Argument(help=_("Seconds, or such as 5m or 2d."))],
    room: Annotated[str | None, Option(help=_("Only in this room: its code, as tournament rooms prints it."))] = None,
) -> None:
    await act.perform(code, "tournament_extend", seconds=seconds_in(length), **only_given(room=room))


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
_about_the_event("cancel", _("Cancel the tournament."), "tournament_cancel")
