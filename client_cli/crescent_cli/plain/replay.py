"""Replay, line by line."""

import asyncio

from crescent_cli.actions.replays import Replay, reviewed, step_words
from crescent_cli.local.solo import Solo
from crescent_cli.options import _, options
from crescent_cli.plain.solo import PlainSolo
from crescent_cli.plain.stdin import input_lines
from crescent_cli.text.chart import MARKS, chart_lines
from crescent_cli.text.game import board_lines
from crescent_cli.text.layout import say
from crescent_shared.game.record import Record
from crescent_shared.language import Refusal


async def step_through(replays: list[Replay], review: bool) -> None:
    say(*chart_lines([replay.curve for replay in replays], 72, 13))
    say(*(f"{mark}: {replay.name}" for mark, replay in zip(MARKS, replays, strict=False)))
    say(_("Enter: next move. Or type a move's number, back, player, review, practise or quit."))
    replay, step = replays[0], 0
    line: str | None = "review" if review else "0"
    while line not in (None, "quit"):
        if line == "practise":
            plain = PlainSolo(Solo.begin(Record(replay.record.deal, replay.record.rules)))
            await plain.introduce()
            await plain.read_until_quit()
            return
        if line == "review":
            try:
                verdict, better, parting = await asyncio.to_thread(reviewed, replay)
            except Refusal as refusal:
                verdict, better, parting = refusal.text.render(options.lang), None, step
            say(verdict)
            if better:
                say(" ".join(better.record.moves[parting:]))
                replay, step = better, parting
        elif line == "player":
            replay = replays[(replays.index(replay) + 1) % len(replays) if replay in replays else 0]
        elif line and line.isdecimal() and len(line) < 9:
            step = int(line)
        else:
            step += -1 if line == "back" else 1
        step = max(0, min(step, len(replay.record.moves)))
        say(step_words(replay, step), *board_lines(replay.games[step].position))
        line = await input_lines().next()
