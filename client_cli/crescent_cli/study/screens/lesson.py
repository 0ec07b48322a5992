"""The guided deal on the screen."""

from collections.abc import Awaitable, Callable
from functools import partial

from crescent_cli.local.preferences import note_not_new
from crescent_cli.options import _
from crescent_cli.puzzles.actions.sitting import FIRST_FEW, Sitting
from crescent_cli.puzzles.screens import solve_on_screen
from crescent_cli.study.actions.lesson import Lesson
from crescent_cli.table.screens.board_view import Area
from crescent_cli.table.screens.game_page import GamePage
from crescent_cli.table.screens.keys import key_of, keys_for
from crescent_cli.ui.screens.canvas import Canvas, wrapped
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import Page
from crescent_shared.game.lesson import COLLECT
from crescent_shared.game.places import ENDS
from crescent_shared.game.referee import Game

TEXT_ROWS = 2


class LessonScreen(GamePage):
    def __init__(self, play_easy: Callable[[Page], Awaitable[None]] | None = None) -> None:
        """Without `play_easy`, its end leads back to where it was opened."""
        super().__init__()
        self._lesson, self._play_easy = Lesson(), play_easy

    @property
    def game(self) -> Game | None:
        return None if self._lesson.is_over else self._lesson.game

    def play(self, move: str) -> None:
        self._lesson.play(move)

    def advised_move(self) -> str | None:
        return self._lesson.move

    def dead_end_advice(self) -> str:
        return ""

    def draw(self, canvas: Canvas) -> None:
        canvas.lines(1, 0, wrapped(self._lesson.words, canvas.width - 2), "title", end=TEXT_ROWS)
        self.draw_table(canvas, Area(0, TEXT_ROWS, canvas.width, canvas.height - TEXT_ROWS - 2), self._lesson.game)

    def standing_notice(self) -> tuple[str, str]:
        if self._lesson.is_over or self.keys.reshuffling or self.is_seeking:
            return super().standing_notice()
        return self._instruction(), "good"

    def lasting_notice(self) -> str:
        return "" if self._lesson.is_over else self._instruction()

    def _instruction(self) -> str:
        """From where the player is: with a card in hand, the move's own keys would make another."""
        move, picked = self._lesson.move, self.keys.picked
        if move == COLLECT:
            return _("Every card can go home. Press z to finish.")
        keys = keys_for(move)
        if picked is not None and move in ENDS:
            source, target = ENDS[move]
            keys = key_of(target) if picked == source else f"Esc {keys}"
        return _("Press these keys, one after the other: {keys}", keys=keys)

    def actions(self) -> list[Action]:
        if not self._lesson.is_over:
            return [*self.move_actions(), Action("?", _("help"), self.show_help), Action("q", _("skip"), self._skip)]
        onward = [Action("enter", _("back"), self.leave)]
        if self._play_easy:
            onward = [
                Action("enter", _("three puzzles"), partial(self._first_puzzles, self._play_easy)),
                Action("g", _("play Easy"), partial(self._play_easy, self)),
            ]
        return [*onward, Action("q", _("quit"), self.leave)]

    async def _first_puzzles(self, play_easy: Callable[[Page], Awaitable[None]]) -> None:
        await solve_on_screen(self, Sitting(count=FIRST_FEW), play_easy)
        self.leave()

    def _skip(self) -> None:
        note_not_new()
        self.leave()
