"""The command for puzzles."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from crescent_cli.commands.option_groups import Json
from crescent_cli.commands.registry import command
from crescent_cli.commands.streams import print_json
from crescent_cli.options import _, options
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

if TYPE_CHECKING:
    from crescent_cli.puzzles.actions.sitting import Sitting


@command("puzzle", _("Bring one more card home in a few moves. It needs no server."))
async def puzzle(
    link: Annotated[
        str | None, Argument(metavar="[LINK]", help=_("A puzzle's link or code. With --missed: FILE, RACE or solo."))
    ] = None,
    level: Annotated[
        int | None, Option(min=2, max=8, help=_("The number of moves; otherwise your rating chooses."))
    ] = None,
    daily: Annotated[bool, Option("--daily", help=_("Daily puzzle"))] = False,
    missed: Annotated[bool, Option("--missed", help=_("The chains that you missed in your last game"))] = False,
    as_json: Json = False,
) -> None:
    from crescent_cli.puzzles.actions.sitting import Sitting, today
    from crescent_cli.puzzles.actions.stock import new_puzzle
    from crescent_cli.study.commands import runs_of

    if sum(map(bool, (level, daily, missed or link))) > 1:
        raise BadParameter(_("Give only one of a link, --level, --daily and --missed."))
    if missed:
        run = (await runs_of(link))[0]
        if run.is_anothers:
            raise Refusal(Code.NO_SUCH_PLAYER, "Only somebody who played that race can have missed a chain in it.")
        sitting = Sitting.missed_in(run.record)
    else:
        sitting = Sitting.linked(link) if link else Sitting.daily(today()) if daily else Sitting(level=level)
    if not as_json:
        return await _solve(sitting)
    for one in sitting.given or [await new_puzzle(level or sitting.progress.level)]:
        print_json(one.to_json())


async def _solve(sitting: "Sitting") -> None:
    if options.full_screen:
        from crescent_cli.puzzles.screens import PuzzleScreen
        from crescent_cli.ui.screens.app import CrescentApp

        async with sitting:
            await CrescentApp(lambda: PuzzleScreen(sitting)).run_async()
    else:
        from crescent_cli.puzzles.plain import solve_in_lines

        await solve_in_lines(sitting)
