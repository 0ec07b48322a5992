"""Following the guided deal."""

from crescent_cli.local.preferences import note_not_new
from crescent_cli.options import _, options
from crescent_shared.game import lesson
from crescent_shared.game.lesson import STEPS


class Lesson(lesson.Lesson):
    @property
    def words(self) -> str:
        if self.is_over:
            return _("You won! A whole game has 96 cards to bring home. Easy is the way to start.")
        return f"{self.done + 1}/{len(STEPS)}  {STEPS[self.done].text.render(options.lang)}"

    def play(self, move: str) -> None:
        super().play(move)
        if self.is_over:
            note_not_new()
