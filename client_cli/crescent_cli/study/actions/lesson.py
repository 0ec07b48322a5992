"""Following the guided deal."""

from crescent_cli.local.preferences import note_not_new
from crescent_cli.options import _, options
from crescent_shared.codes import LocalCode
from crescent_shared.game.lesson import COLLECT, STEPS, lesson_game
from crescent_shared.game.places import goes_home
from crescent_shared.language import Refusal


class Lesson:
    def __init__(self) -> None:
        self.game, self._done = lesson_game(), 0

    @property
    def is_over(self) -> bool:
        return self.game.state == "won"

    @property
    def move(self) -> str:
        return STEPS[self._done].move

    @property
    def words(self) -> str:
        if self.is_over:
            return _("You won! A whole game has 96 cards to bring home. Easy is the way to start.")
        return f"{self._done + 1}/{len(STEPS)}  {STEPS[self._done].text.render(options.lang)}"

    def play(self, move: str) -> None:
        """An illegal move gets the referee's reason, which teaches too."""
        after = self.game.play(move)
        if not (goes_home(move) if self.move == COLLECT else move == self.move):
            raise Refusal(LocalCode.BAD_COMMAND, "That move is allowed, but this lesson needs another.")
        self.game = after
        if self.move != COLLECT:
            self._done += 1
        if self.is_over:
            note_not_new()
