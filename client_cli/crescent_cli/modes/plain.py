"""Solo, line by line."""

import asyncio
import sys

from crescent_cli.local.preferences import is_newcomer
from crescent_cli.local.solo import Solo, has_game_under_way, new_deal
from crescent_cli.options import _
from crescent_cli.puzzles.actions.sitting import Sitting
from crescent_cli.puzzles.plain import solve_in_lines
from crescent_cli.study.actions.replays import Replay, try_again
from crescent_cli.study.plain.review import print_review
from crescent_cli.table.plain import PlainGame
from crescent_cli.table.text import (
    game_over_words,
    hint_words,
    move_words,
    rules_words,
    seed_words,
    time_up_words,
)
from crescent_cli.ui.actions.questions import YES, Cancelled, is_attended
from crescent_cli.ui.plain.bell import ring
from crescent_cli.ui.plain.stdin import ask
from crescent_cli.ui.text.layout import complain, say
from crescent_shared.codes import Code
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal


async def may_begin_solo() -> bool:
    """A script's next line is a move and no answer, so a script is told where its game has gone."""
    if not has_game_under_way():
        return True
    if not is_attended():
        complain(_("The game that was under way has been ended. To see it, run: crescent replay solo"))
        return True
    return (await ask(_("Give up the practice that you have under way?") + " (y/n)") or "").lower() in YES


class PlainSolo(PlainGame):
    def __init__(self, solo: Solo) -> None:
        self._solo = solo
        self._reviewed: Replay | None = None
        self._told_time_up = False

    @property
    def game(self) -> Game:
        return self._solo.game

    def play(self, move: str) -> None:
        self._solo.play(move)
        if not self._told_time_up and self._solo.home_in_time is not None:
            self._told_time_up = True
            say(time_up_words(self._solo))
        if self.game.state != "playing":
            say(game_over_words(self._solo))

    async def refused(self, refusal: Refusal) -> None:
        await super().refused(refusal)
        if refusal.code == Code.SEQ_CONFLICT:  # it has followed another terminal
            await self.introduce()

    def commands(self) -> list[tuple[str, str]]:
        return [
            ("hint", _("Ask the solver for a move")),
            ("review", _("Show where this game lost its cards")),
            ("chains", _("Solve the chains that you missed in this game")),
            ("again NUMBER", _("Try again from before that move")),
            ("restart", _("The same deal from the start")),
            ("new", _("A new deal")),
        ]

    def dead_end_advice(self) -> str:
        return _("Type review, undo, restart or new.")

    async def command(self, word: str, rest: str) -> bool:
        if word == "hint":
            hint = await asyncio.to_thread(self._solo.hint)
            say(hint_words(hint.move and move_words(self.game.position, hint.move), hint.wins(self.game)))
            return True
        if word == "review":
            await print_review(self._replay(), [])
            return True
        if word == "chains":
            await solve_in_lines(Sitting.missed_in(self._solo.record))
            await self.draw()
            return True
        is_again = word == "again" and rest.isdecimal() and len(rest) < 9
        if not (is_again or word in ("restart", "new")):
            return False
        if not await may_begin_solo():
            raise Cancelled
        if is_again:
            self._solo = try_again(self._replay(), max(0, int(rest) - 1))
        elif word == "restart":
            self._solo = self._solo.restarted()
        else:
            deal = await asyncio.to_thread(new_deal, None, self.game.rules, None, self.game.target)
            self._solo = Solo.begin(*deal, self._solo.mode)
        await self.introduce()
        return True

    def _replay(self) -> Replay:
        """The same one while the game stands still, since it keeps its review."""
        if self._reviewed is None or self._reviewed.record != self._solo.record:
            self._reviewed = Replay(_("Solo"), self._solo.record)
        return self._reviewed

    async def play_until_quit(self) -> None:
        """A person is also told when a round of their tournament opens."""
        if not sys.stdin.isatty():
            await self.read_until_quit()
            return
        from crescent_cli.tournaments.actions.calls import listen_for_calls  # slow to import, and of no use to a script

        def tell(call: str) -> None:
            if call:
                ring(call)
                say(call)

        listening = asyncio.create_task(listen_for_calls(tell))
        try:
            await self.read_until_quit()
        finally:
            listening.cancel()

    async def introduce(self) -> None:
        seed, self._told_time_up = self._solo.record.deal, False
        if is_newcomer():
            say(_("New to Crescent? Run crescent learn, and then start with --mode easy."))
        say(seed_words(seed, self._solo.proven))
        say(
            _("Rules: {rules}", rules=rules_words(self.game.rules, self.game.target)),
            _("Type a move such as a k, or help."),
        )
        await self.draw()
