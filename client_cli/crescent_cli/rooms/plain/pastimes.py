"""What a player can do, line by line, while they wait in a room."""

import asyncio

from crescent_cli.local.preferences import usual_mode
from crescent_cli.local.solo import Solo, deal_of_mode
from crescent_cli.modes.plain import PlainSolo
from crescent_cli.options import _
from crescent_cli.rooms.text import own_step_words
from crescent_cli.table.text import board_lines
from crescent_cli.ui.plain.stdin import input_lines
from crescent_cli.ui.text.layout import say
from crescent_shared.game.position import Position
from crescent_shared.protocol import replies


async def practise() -> None:
    solo = Solo.saved()
    if solo is None or solo.game.state != "playing":
        solo = Solo.begin(*await asyncio.to_thread(deal_of_mode, usual_mode()), usual_mode())
    plain = PlainSolo(solo)
    await plain.introduce()
    say(_("Type quit to go back to the room."))
    await plain.read_until_quit()


async def look_through(run: replies.OwnRun, target: int) -> None:
    say(_("Enter: next move. Or type a move's number, back or quit."))
    step = 0
    line: str | None = "0"
    while line is not None and line != "quit":
        step = int(line[:9]) if line.isdecimal() else step + (-1 if line == "back" else 1)
        step = max(0, min(step, len(run.moves)))
        say(own_step_words(run, step), *board_lines(Position.from_json(run.positions[step]), target))
        line = await input_lines().next()
