"""The guided deal, line by line."""

from crescent_cli.options import _
from crescent_cli.study.actions.lesson import Lesson
from crescent_cli.table.plain import PlainGame
from crescent_cli.table.text import aid_lines, board_lines
from crescent_cli.ui.text.layout import say
from crescent_shared.game.referee import Game


class PlainLesson(PlainGame):
    def __init__(self) -> None:
        self._lesson = Lesson()

    @property
    def game(self) -> Game:
        return self._lesson.game

    @property
    def is_over(self) -> bool:
        return self._lesson.is_over

    def play(self, move: str) -> None:
        self._lesson.play(move)

    async def command(self, word: str, rest: str) -> bool:
        return False

    def commands(self) -> list[tuple[str, str]]:
        return []

    def dead_end_advice(self) -> str:
        return ""

    async def draw(self) -> None:
        if not self.is_over:
            say(*board_lines(self.game.position), *aid_lines(self.game.position))
            say(self._lesson.words, _("Type: {move}", move=self._lesson.move))

    async def run(self) -> None:
        say(_("Each pile is a line, with its top card in brackets. H is hearts, S spades, D diamonds, C clubs, T ten."))
        await self.draw()
        await self.read_until_quit()
        if self.is_over:
            say(self._lesson.words)
