"""The solver's line from a turning point of a review, played on the table."""

from functools import partial

from crescent_cli.options import _
from crescent_cli.study.actions.replays import Replay
from crescent_cli.table.screens.board_view import Area, BoardView, Marks
from crescent_cli.table.text import move_in_words
from crescent_cli.ui.screens.canvas import Canvas
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import Page

MOVE_SECONDS = 1.4


class BetterLineScreen(Page):
    def __init__(self, replay: Replay, first: int) -> None:
        super().__init__()
        self._games, self._line = replay.games[first:], replay.record.moves[first:]
        self._step, self._plays = 0, True

    def on_mount(self) -> None:
        self.set_interval(MOVE_SECONDS, self._play_on)

    def _play_on(self) -> None:
        if self._plays:
            self._step = min(self._step + 1, len(self._line))
            self.redraw()

    def draw(self, canvas: Canvas) -> None:
        game, marks = self._games[self._step], Marks().showing("".join(self._line[self._step : self._step + 1]))
        canvas.put(1, 0, f"{_('The better line')}  {game.home}/{game.target}", "title")
        BoardView(canvas, Area(0, 1, canvas.width, canvas.height - 3), marks).draw(game.position)

    def standing_notice(self) -> tuple[str, str]:
        if self._step == len(self._line):
            return _("That was the line."), "good"
        move = move_in_words(self._games[self._step].position, self._line[self._step])
        return f"{self._step + 1}/{len(self._line)}: {move}", "title"

    def actions(self) -> list[Action]:
        return [
            Action("enter", (_("Pause") if self._plays else _("Play")).lower(), self._toggle),
            Action("left", _("back"), partial(self._go, -1)),
            Action("right", _("next"), partial(self._go, 1)),
            Action("q", _("quit"), self.leave),
        ]

    def _toggle(self) -> None:
        self._plays = not self._plays

    def _go(self, steps: int) -> None:
        self._step, self._plays = max(0, min(self._step + steps, len(self._line))), False
