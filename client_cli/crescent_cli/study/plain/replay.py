"""Replay, line by line."""

from crescent_cli.modes.plain import PlainSolo, may_begin_solo
from crescent_cli.options import _, options
from crescent_cli.study.actions.replays import Replay, better_line, step_words, top_of, try_again
from crescent_cli.study.plain.review import print_review
from crescent_cli.study.text import MARKS, chart_lines
from crescent_cli.table.text import board_lines
from crescent_cli.ui.plain.stdin import input_lines
from crescent_cli.ui.text.layout import say
from crescent_shared.language import Refusal


def print_chart(replays: list[Replay]) -> None:
    say(*chart_lines([replay.curve for replay in replays], top_of(replays), 72, 13))
    say(*(f"{mark}: {replay.name}" for mark, replay in zip(MARKS, replays, strict=False)))


async def step_through(replays: list[Replay], review: bool) -> None:
    print_chart(replays)
    usage = _("Enter: next move. Or type a move's number, back, player, review, again, practise or quit.")
    say(usage)
    replay, step = replays[0], 0
    line: str | None = "review" if review else "0"
    while line not in (None, "quit"):
        if line == "again" and replay.games[step].state == "won":
            say(_("The game is won there. Go back a move or more."))
        elif line in ("practise", "again") and await may_begin_solo():
            plain = PlainSolo(try_again(replay, step if line == "again" else 0))
            await plain.introduce()
            await plain.read_until_quit()
            return
        if line == "review":
            try:
                await print_review(replay, replays)
            except Refusal as refusal:
                say(refusal.text.render(options.lang))
            if replay.report and replay.report.turning_points:
                step = replay.report.turning_points[0].move - 1
                say(_("Type line to step through the better line, or again to try again from here."))
        elif line == "line":
            replay, step = better_line(replay, step) or (replay, step)
        elif line == "player":
            replay = replays[(replays.index(replay) + 1) % len(replays) if replay in replays else 0]
        elif line and line.isdecimal() and len(line) < 9:
            step = int(line)
        elif line in ("", "back"):
            step += -1 if line else 1
        elif line not in ("practise", "again"):
            say(usage)
        step = max(0, min(step, len(replay.record.moves)))
        say(step_words(replay, step), *board_lines(replay.games[step].position, replay.record.target))
        line = await input_lines().next()
