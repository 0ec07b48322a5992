"""Puzzles, line by line."""

from crescent_cli.options import _
from crescent_cli.puzzles.actions.sitting import Sitting
from crescent_cli.table.plain import PlainGame
from crescent_cli.table.text import aid_lines, board_lines, move_words
from crescent_cli.ui.text.layout import say
from crescent_shared.game.referee import Game


async def solve_in_lines(sitting: Sitting) -> None:
    async with sitting:
        await _PlainPuzzles(sitting).run()


class _PlainPuzzles(PlainGame):
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    @property
    def game(self) -> Game:
        return self._sitting.attempt.game

    @property
    def is_over(self) -> bool:
        return self._sitting.attempt.is_over

    def play(self, move: str) -> None:
        self._sitting.play(move)
        if not self.is_over and (verdict := self._sitting.verdict):
            say(f"{verdict} {_('Type: {move}', move='undo')}" if self._sitting.attempt.strayed_from else verdict)

    def commands(self) -> list[tuple[str, str]]:
        return [
            ("hint", _("Show the next move. It ends the first try.")),
            ("solution", _("Give up, and see the line")),
            ("link", _("This puzzle's link")),
        ]

    def goal(self) -> list[str]:
        return self._sitting.goal

    def dead_end_advice(self) -> str:
        return ""

    async def command(self, word: str, rest: str) -> bool:
        sitting, attempt = self._sitting, self._sitting.attempt
        if word == "hint":
            had_strayed = attempt.strayed_from
            sitting.hint()
            if had_strayed:
                await self.draw()
            say(_("Hint: {move}.", move=move_words(self.game.position, attempt.hinted or "")))
        elif word == "solution":
            sitting.give_up()
            while move := attempt.next_move:
                say(move_words(self.game.position, move))
                attempt.show_next_move()
        elif word == "link":
            say(sitting.to_share)
        return word in ("hint", "solution", "link")

    async def draw(self) -> None:
        if not self.is_over:
            say(*board_lines(self.game.position)[:-1], *aid_lines(self.game.position), self._sitting.heading)

    async def run(self) -> None:
        sitting = self._sitting
        say(sitting.figures, _("Type a move such as a k, or hint, solution or quit."))
        while True:
            await self.draw()
            say(*filter(None, [sitting.verdict]))
            await self.read_until_quit()
            if not self.is_over:
                return
            say(f"{sitting.verdict} {sitting.figures}", sitting.to_share if sitting.day else "")
            if not sitting.has_next:
                return
            await sitting.go_on()
