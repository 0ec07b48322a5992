"""Commands that look back at a game."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from crescent_cli.commands.option_groups import Json
from crescent_cli.commands.registry import command
from crescent_cli.commands.streams import print_json, read_file, status
from crescent_cli.options import _, options
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal

if TYPE_CHECKING:
    from crescent_cli.study.actions.replays import Replay

NOT_A_FILE = r"solo|(.*/v/)?\w+-[0-9a-f]{12}([/?#].*)?"


async def runs_of(what: str | None) -> list["Replay"]:
    from crescent_cli.local import files
    from crescent_cli.study.actions import replays

    if what and (Path(what).is_file() or not re.fullmatch(NOT_A_FILE, what)):
        return replays.from_file(Path(what), read_file(Path(what)))
    has_been_online = options.server or files.setting("server")
    if what != "solo" and (what or has_been_online):
        try:
            return await _runs_of_race(what)
        except Refusal as refusal:
            if what or not (games := replays.solo_replays()):
                raise
            from crescent_cli.ui.text.layout import complain

            complain(refusal.text.render(options.lang) + " " + _("Here are your solo games."))
            return games
    if games := replays.solo_replays():
        return games
    raise Refusal(LocalCode.NO_GAME, "There is no saved solo game.")


async def _runs_of_race(what: str | None) -> list["Replay"]:
    from crescent_cli.commands.online import patiently, reading_connection
    from crescent_cli.connection.address import Invitation
    from crescent_cli.results.actions import race_or_last, replays_of
    from crescent_cli.ui.plain.dialogue import agree_or_warn

    async with reading_connection(Invitation.of_race(what) if what else None) as connection:
        if not (what or connection.welcome):
            raise Refusal(Code.NO_SUCH_RACE, "You have not finished a race yet.")
        return await replays_of(connection, await race_or_last(connection, what), patiently(agree_or_warn))


@command("replay", _("Step through a file of records, a finished race or your solo games."))
async def replay(
    what: Annotated[
        str | None,
        Argument(metavar="[FILE|RACE|solo]", help=_("Without it, your last race, or else your solo games.")),
    ] = None,
    review: Annotated[bool, Option("--review", help=_("Begin with the review."))] = False,
) -> None:
    runs = await runs_of(what)
    if options.full_screen:
        from crescent_cli.modes.screens.solo import SoloScreen
        from crescent_cli.study.screens.replay import ReplayScreen
        from crescent_cli.ui.screens.app import CrescentApp

        await CrescentApp(lambda: ReplayScreen(runs, SoloScreen, review=review)).run_async()
    else:
        from crescent_cli.study.plain.replay import step_through

        await step_through(runs, review)


@command("review", _("Show where each game in a file of records lost its cards."))
def review(file: Annotated[Path, Argument(help=_("A file, or - for standard input."))], as_json: Json = False) -> None:
    from crescent_cli.ui.text.layout import complain
    from crescent_shared.game.record import split_records
    from crescent_shared.solver import require_solver

    require_solver()
    all_valid = True
    for line, record in split_records(read_file(file)):
        try:
            if isinstance(record, Refusal):
                raise record
            from crescent_cli.study.actions.replays import Replay

            _print_review(Replay(_("{file}, line {line}", file=file.name, line=line), record), as_json)
        except Refusal as refusal:
            all_valid, why = False, refusal.text.render(options.lang)
            complain(_("line {line}: {why}", line=line, why=why))
            if as_json:
                print_json({"error": {"line": line, "message": why}})
    if not all_valid:
        raise Exit(1)


def _print_review(replay: "Replay", as_json: bool) -> None:
    from crescent_cli.study import text as words
    from crescent_cli.study.actions.replays import reviewed
    from crescent_cli.ui.text.layout import say

    status(_("Preparing the solver. The first time takes some seconds."))
    for report in reviewed(replay):
        status(" ".join(words.review_lines(report, replay.games)) if report.progress < 1 else "")
    if as_json:
        fields = ("move", "played", "better", "cost")
        points = [{key: getattr(point, key) for key in fields} for point in report.turning_points]
        print_json({"reachable": report.reachable, "turning_points": points})
    else:
        graph = [] if options.plain else [*words.graph_lines(report, replay.games), words.legend()]
        say(replay.name, *graph, *words.review_lines(report, replay.games), words.caveat(), "")
