"""Replay and review on the screen."""

import asyncio
from collections.abc import Callable
from functools import partial

from crescent_cli.actions.replays import Replay, reviewed, step_words
from crescent_cli.local.solo import Solo
from crescent_cli.options import _
from crescent_cli.screens.board_view import Area, BoardView
from crescent_cli.screens.canvas import Canvas
from crescent_cli.screens.footer import Action
from crescent_cli.screens.page import Page
from crescent_cli.text.chart import MARKS, chart_lines
from crescent_shared.game.places import ENDS
from crescent_shared.game.record import Record

ROWS_FOR_BOTH, CHART_ROWS = 34, 12  # with fewer, the chart and the board take turns
_STEPS = {"up": -10, "down": 10, "pageup": -10, "pagedown": 10, "home": -(10**9), "end": 10**9, " ": 1}


class ReplayScreen(Page):
    def __init__(self, replays: list[Replay], solo_screen: Callable[[Solo], Page], *, review: bool = False) -> None:
        """`solo_screen` is where a deal is practised. It is passed in because that screen leads to this one."""
        super().__init__()
        self._solo_screen = solo_screen
        self._replays, self._shown, self._step = list(replays), replays[0], 0
        self._curves = [replay.curve for replay in replays]
        self._charted, self._review_first = not review, review

    def on_mount(self) -> None:
        if self._review_first:
            self.do(self._review)

    def draw(self, canvas: Canvas) -> None:
        replay, rows = self._shown, canvas.height - 3
        canvas.put(1, 0, step_words(replay, self._step), "title")
        chart_rows = self._chart_rows(rows)
        if chart_rows:
            chart = chart_lines(self._curves, canvas.width - 2, chart_rows - 1, replay.time_of(self._step))
            charted = self._replays[: len(self._curves)]  # a review adds a run, but no curve
            legend = "  ".join(f"{mark}: {run.name}" for mark, run in zip(MARKS, charted, strict=False))
            canvas.lines(1, 1 + rows - chart_rows, [*chart, legend])
        if chart_rows < rows:
            moves = replay.record.moves
            next_move = moves[self._step] if self._step < len(moves) else ""
            source, target = ENDS.get(next_move, (None, None))
            targets = [] if target is None else [target]
            view = BoardView(canvas, Area(0, 1, canvas.width, rows - chart_rows), source, targets)
            view.draw(replay.games[self._step].position)

    def _chart_rows(self, rows: int) -> int:
        if rows >= ROWS_FOR_BOTH:
            return CHART_ROWS
        return rows if self._charted else 0

    def needs_every_row(self) -> bool:
        return True

    def actions(self) -> list[Action]:
        actions = [
            Action("left", _("back"), partial(self._go, -1)),
            Action("right", _("next"), partial(self._go, 1)),
            Action("c", _("chart"), self._toggle_chart),
            Action("w", _("review"), self._review),
            Action("p", _("practise"), self._practise),
            Action("q", _("quit"), self.leave),
        ]
        if len(self._replays) > 1:
            actions.append(Action("tab", _("player"), self._next_player))
        return actions

    def other_key(self, key: str) -> None:
        self._go(_STEPS.get(key, 0))

    def _go(self, steps: int) -> None:
        self._step, self._charted = max(0, min(self._step + steps, len(self._shown.record.moves))), False

    def _toggle_chart(self) -> None:
        self._charted = not self._charted

    def _next_player(self) -> None:
        self._shown = self._replays[(self._replays.index(self._shown) + 1) % len(self._replays)]
        self._go(0)

    async def _review(self) -> None:
        self.tell(_("Thinking…"))
        verdict, better, parting = await asyncio.to_thread(reviewed, self._shown)
        if better:
            self._replays.append(better)
            self._shown, self._step, self._charted = better, parting, False
            verdict += " " + _("The arrow steps along its line.")
        self.tell(verdict, "good")

    def _practise(self) -> None:
        self.app.push_screen(self._solo_screen(Solo.begin(Record(self._shown.record.deal, self._shown.record.rules))))
