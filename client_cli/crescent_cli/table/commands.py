"""Commands about games themselves. They need no server."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from crescent_cli.commands.option_groups import Budget, Json, RuleOptions, Target, Winnable, Yes
from crescent_cli.commands.registry import command
from crescent_cli.commands.streams import print_json, read_file, status
from crescent_cli.options import _, options
from crescent_shared.codes import LocalCode
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.solver import has_solver, require_solver

if TYPE_CHECKING:
    from crescent_cli.local.solo import Solo


@command("solo", _("Play alone, offline. With no seed and no rules, resume the saved game."))
async def solo(
    rule_options: RuleOptions,
    seed: Annotated[str | None, Argument()] = None,
    target: Target = None,
    winnable: Winnable = None,
    new: Annotated[bool, Option("--new", help=_("A new deal"))] = False,
    restart: Annotated[bool, Option("--restart", help=_("The same deal from the start"))] = False,
    stats: Annotated[bool, Option("--stats", help=_("Print your solo statistics."))] = False,
    export: Annotated[bool, Option("--export", help=_("Print the saved game as a record."))] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    from crescent_cli.local.solo import Solo, bests, new_deal, statistics
    from crescent_cli.modes.plain import may_begin_solo
    from crescent_cli.ui.actions.questions import Cancelled
    from crescent_cli.ui.text.layout import complain, say
    from crescent_shared.game.deal import clean_seed

    if stats and as_json:
        return print_json(statistics() | {"bests": {mode: best._asdict() for mode, best in bests().items()}})
    if stats:
        from crescent_cli.table.text import solo_stats_lines

        return say(*solo_stats_lines(statistics()))
    saved, rules, seed = Solo.saved(), rule_options.chosen(), seed if seed is None else clean_seed(seed)
    target = rule_options.target_or(target)
    if (export or restart) and saved is None:
        raise Refusal(LocalCode.NO_GAME, "There is no saved solo game.")
    if saved and export:
        return print_json(saved.record.to_json())
    meant = saved if saved and not new and saved.fits(seed, rules, target, rule_options.mode) else None
    if saved and restart and not (meant or new or seed):
        if not isinstance(saved.record.deal, str):
            raise Refusal(LocalCode.BAD_COMMAND, "A record has its own rules.")
        seed, rules = saved.record.deal, rules or saved.record.rules
    if meant and not restart and meant.game.state == "playing" and (meant.proven or not winnable):
        game = meant
    elif not (yes or await may_begin_solo()):
        raise Cancelled
    elif meant and restart:
        game = meant.restarted()
    else:
        if has_solver() and (winnable or (winnable is None and seed is None)):
            complain(_("Looking for a winnable deal…"))
        game = Solo.begin(*new_deal(seed, rules or Rules(), winnable, target or ALL_HOME), rule_options.mode)
    await _play_solo(game)


async def _play_solo(game: "Solo") -> None:
    if options.full_screen:
        from crescent_cli.modes.screens.solo import SoloScreen
        from crescent_cli.ui.screens.app import CrescentApp

        await CrescentApp(lambda: SoloScreen(game)).run_async()
    else:
        from crescent_cli.modes.plain import PlainSolo

        plain = PlainSolo(game)
        await plain.introduce()
        await plain.play_until_quit()


@command("learn", _("Learn the game in two minutes, on a guided deal."))
async def learn() -> None:
    if options.full_screen:
        from crescent_cli.modes.screens.solo import start_easy_game
        from crescent_cli.study.screens.lesson import LessonScreen
        from crescent_cli.ui.screens.app import CrescentApp

        await CrescentApp(lambda: LessonScreen(start_easy_game)).run_async()
    else:
        from crescent_cli.study.plain.lesson import PlainLesson
        from crescent_cli.ui.text.layout import say

        await PlainLesson().run()
        say(_("For a few puzzles, run: crescent puzzle"), _("For a whole game, run: crescent solo --mode easy"))


@command("deal", _("Print the starting position of a seed."))
def deal(rule_options: RuleOptions, seed: Annotated[str, Argument()], as_json: Json = False) -> None:
    from crescent_cli.table.text import board_lines
    from crescent_shared.game.referee import Game

    position = Game.from_seed(seed, rule_options.chosen() or Rules()).position
    if as_json:
        print_json(position.to_json())
    else:
        print("\n".join(board_lines(position, rule_options.target_or(None) or ALL_HOME)))


@command("verify", _("Replay a file of records through the referee."))
def verify(file: Annotated[Path, Argument(help=_("A file, or - for standard input."))], as_json: Json = False) -> None:
    from crescent_cli.table.text import state_word
    from crescent_cli.ui.text.layout import complain, say
    from crescent_shared.game import verdict
    from crescent_shared.game.record import split_records

    all_valid = True
    for line, record in split_records(read_file(file)):
        if isinstance(record, Refusal):
            all_valid, why = False, record.text.render(options.lang)
            complain(_("line {line}: {why}", line=line, why=why))
            if as_json:
                print_json({"valid": False, "error": {"line": line, "message": why}})
            continue
        found = verdict.verify(record, options.lang)
        all_valid &= found["valid"]
        if as_json:
            print_json(found)
        elif found["valid"]:
            say(
                _(
                    "line {line}: valid, {state}, {home}/{target} home",
                    line=line,
                    state=state_word(found["state"]),
                    home=found["home"],
                    target=record.target,
                )
            )
        else:
            say(
                _(
                    "line {line}: move {move} is illegal. {why}",
                    line=line,
                    move=found["error"]["move"],
                    why=found["error"]["message"],
                )
            )
    if not all_valid:
        raise Exit(1)


@command("solve", _("Look for a win in each deal."))
def solve(
    rule_options: RuleOptions,
    seeds: Annotated[list[str] | None, Argument(metavar="SEED...")] = None,
    record: Annotated[Path | None, Option(help=_("Go on from where this file's records end."))] = None,
    target: Target = None,
    seconds: Budget = 20,
    as_json: Json = False,
) -> None:
    from typer import BadParameter

    from crescent_cli.study.actions.replays import legal, records_in
    from crescent_cli.ui.text.layout import say
    from crescent_shared.game.deal import clean_seed
    from crescent_shared.game.record import Record

    rules, target = rule_options.chosen() or Rules(), rule_options.target_or(target)
    if record and not seeds and replace(rule_options, mode=None).chosen():
        raise BadParameter(_("A record has its own rules."))
    jobs = [Record(clean_seed(seed), rules, target=target or ALL_HOME) for seed in seeds or ()]
    for at, given in records_in(read_file(record)) if record else ():
        jobs.append(legal(at, replace(given, target=target or given.target)))
    if not jobs:
        raise BadParameter(_("Give a seed or --record."))

    require_solver()
    status(_("Preparing the solver. The first time takes some seconds."))
    from crescent_shared.solver import search

    for number, job in enumerate(jobs, 1):

        def progress(home: int, number: int = number, target: int = job.target) -> None:
            figures = {"number": number, "count": len(jobs), "home": home, "target": target}
            status(_("Deal {number} of {count}: {home}/{target} so far", **figures))

        found = search.solve(job.start().play_all(job.moves), seconds, progress=progress)
        status("")
        line, label = tuple(found.moves) if found.solved else (), job.deal if isinstance(job.deal, str) else number
        if as_json:
            print_json(job.with_moves(job.moves + line).to_json() | {"solved": found.solved})
        elif found.solved and job.target < ALL_HOME:
            say(_("{seed}: {home} home in {count} moves", seed=label, home=job.target, count=len(line)), " ".join(line))
        elif found.solved:
            say(_("{seed}: solved in {count} moves", seed=label, count=len(line)), " ".join(line))
        else:
            say(
                _(
                    "{seed}: no win found within {seconds} s. There may still be one.",
                    seed=label,
                    seconds=f"{seconds:g}",
                )
            )
