"""Puzzles on the screen."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from crescent_cli.options import _
from crescent_cli.puzzles.actions.sitting import Sitting
from crescent_cli.table.screens.board_view import Area
from crescent_cli.table.screens.game_page import GamePage
from crescent_cli.table.screens.keys import keys_for
from crescent_cli.table.text import move_in_words
from crescent_cli.ui.screens.canvas import Canvas, wrapped
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import Sheet
from crescent_shared.game.referee import Game

ADMIRING_SECONDS, SHOWN_MOVE_SECONDS = 0.9, 1.4


async def solve_on_screen(
    page: Page, sitting: Sitting, play_easy: Callable[[Page], Awaitable[None]] | None = None
) -> None:
    """Over that page."""
    async with sitting:
        await page.app.push_screen_wait(PuzzleScreen(sitting, play_easy))


class PuzzleScreen(GamePage):
    def __init__(self, sitting: Sitting, play_easy: Callable[[Page], Awaitable[None]] | None = None) -> None:
        """`play_easy` is offered after the last."""
        super().__init__()
        self._sitting, self._play_easy = sitting, play_easy
        self._is_going_on = False

    def on_mount(self) -> None:
        self.hear_of_rounds()

    @property
    def game(self) -> Game | None:
        return None if self._sitting.attempt.is_over else self._sitting.attempt.game

    def play(self, move: str) -> None:
        self._sitting.play(move)
        if self._sitting.attempt.is_over and self._sitting.has_next:
            self.do(partial(self._go_on, ADMIRING_SECONDS))

    def advised_move(self) -> str | None:
        attempt = self._sitting.attempt
        return attempt.next_move if attempt.is_over else attempt.hinted

    def goal(self) -> list[str]:
        return self._sitting.goal

    def dead_end_advice(self) -> str:
        return ""

    def draw(self, canvas: Canvas) -> None:
        sitting = self._sitting
        x = canvas.put(1, 0, f"{sitting.heading}  {sitting.attempt.made}/{sitting.attempt.puzzle.moves}  ", "title")
        canvas.put(x, 0, sitting.figures, "dim")
        self.draw_table(canvas, Area(0, 1, canvas.width, canvas.height - 3), sitting.attempt.game)

    def standing_notice(self) -> tuple[str, str]:
        attempt = self._sitting.attempt
        if self.keys.picked is not None or self.keys.reshuffling or self.is_finding:
            return super().standing_notice()
        if move := self.advised_move():
            words = f"{move_in_words(attempt.game.position, move)} [{keys_for(move)}]"
            return words if attempt.is_over else _("Hint: {move}.", move=words), "title"
        return self._sitting.verdict, "bad" if attempt.strayed_from else "good"

    def advises_on_a_move(self) -> bool:
        return bool(self.standing_notice()[0])

    def actions(self) -> list[Action]:
        sitting = self._sitting
        always = [Action("t", _("share"), self._share), Action("q", _("quit"), self.leave)]
        if self.game:
            moves = [action for action in self.move_actions() if action.key != "z"]
            aids = [Action("w", _("hint"), self._hint), Action("x", _("give up"), self._give_up)]
            return [Action("?", _("help"), self.show_help), *aids, *moves, *always]
        again = [Action("s", _("show it again"), self._show_line)] if sitting.attempt.outcome.solved is False else []
        more = Action("m", _("more puzzles"), self._more)
        if sitting.has_next:
            return [Action("enter", _("next"), self._go_on), *again, *always]
        if self._play_easy:
            return [Action("enter", _("play Easy"), partial(self._play_easy, self)), more, *again, *always]
        return [more._replace(key="enter"), *again, *always]

    def _hint(self) -> None:
        self.keys.reset()
        self._sitting.hint()

    async def _give_up(self) -> None:
        self.keys.reset()
        self._sitting.give_up()
        await self._show_line()

    async def _show_line(self) -> None:
        attempt = self._sitting.attempt
        attempt.rewind()
        while attempt.next_move:
            shown = attempt.game
            self.redraw()
            await asyncio.sleep(SHOWN_MOVE_SECONDS)
            if attempt.game is not shown:  # it was begun again
                return
            attempt.show_next_move()

    async def _go_on(self, seconds: float = 0) -> None:
        solved = self._sitting.attempt
        await asyncio.sleep(seconds)
        if self._sitting.attempt is solved and not self._is_going_on and not self.sheet:
            self._is_going_on = True
            try:
                await self._sitting.go_on()
            finally:
                self._is_going_on = False

    async def _more(self) -> None:
        self._sitting.go_on_without_end()
        await self._go_on()

    def _share(self) -> None:
        """The terminal is asked to copy it, and not every one will."""
        self.app.copy_to_clipboard(self._sitting.to_share)
        self.sheet = Sheet(_("Copy for a chat"), wrapped(self._sitting.to_share, self.size.width - 2))
