"""A review, line by line."""

import asyncio

from crescent_cli.options import _
from crescent_cli.study import text as study
from crescent_cli.study.actions.replays import Replay, parting_from_winner, reviewed
from crescent_cli.ui.text.layout import say


async def print_review(replay: Replay, replays: list[Replay]) -> None:
    say(_("Reviewing. It takes up to 15 seconds."))
    *_earlier, report = await asyncio.to_thread(lambda: list(reviewed(replay)))
    say(*study.review_lines(report, replay.games))
    if parted := parting_from_winner(replay, replays):
        say(study.parting_words(parted[0], parted[1].name, replay.games))
    say(study.caveat())
