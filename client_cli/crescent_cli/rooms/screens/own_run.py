"""Looking through one's own game, while its deal is still sealed."""

from functools import partial

from crescent_cli.options import _
from crescent_cli.rooms.text import own_step_words
from crescent_cli.table.screens.board_view import Area, BoardView, Marks
from crescent_cli.ui.screens.canvas import Canvas
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import STEP_KEYS
from crescent_shared.game.position import Position
from crescent_shared.protocol import replies


class OwnRunScreen(Page):
    def __init__(self, run: replies.OwnRun) -> None:
        super().__init__()
        self._run, self._step = run, 0

    def draw(self, canvas: Canvas) -> None:
        run, step = self._run, self._step
        canvas.put(1, 0, own_step_words(run, step), "title")
        marks = Marks().showing("".join(run.moves[step : step + 1]))
        BoardView(canvas, Area(0, 1, canvas.width, canvas.height - 3), marks).draw(
            Position.from_json(run.positions[step])
        )

    def actions(self) -> list[Action]:
        return [
            Action("left", _("back"), partial(self._go, -1)),
            Action("right", _("next"), partial(self._go, 1)),
            Action("q", _("quit"), self.leave),
        ]

    def other_key(self, key: str) -> None:
        self._go(STEP_KEYS.get(key, 0))

    def _go(self, steps: int) -> None:
        self._step = max(0, min(self._step + steps, len(self._run.moves)))
