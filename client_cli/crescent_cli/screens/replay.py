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
        chart_rows = rows if self._charted and rows < 34 else 12 if rows >= 34 else 0
        if chart_rows:
            y = canvas.lines(
                1,
                1 + rows - chart_rows,
                chart_lines(self._curves, canvas.width - 2, chart_rows - 1, replay.time_of(self._step)),
            )
            canvas.put(
                1,
                y,
                "  ".join(
                    f"{mark}: {run.name}" for mark, run, _curve in zip(MARKS, self._replays, self._curves, strict=False)
                ),
            )
        if chart_rows < rows:
            source, target = ENDS.get((*replay.record.moves, "")[self._step], (None, -1))
            BoardView(canvas, Area(0, 1, canvas.width, rows - chart_rows), source, [target]).draw(
                replay.games[self._step].position
            )

    def needs_every_row(self) -> bool:
        return True

    def actions(self) -> list[Action]:
        return [
            Action("left", _("back"), partial(self._go, -1)),
            Action("right", _("next"), partial(self._go, 1)),
            Action("c", _("chart"), self._toggle_chart),
            Action("w", _("review"), self._review),
            Action("p", _("practise"), self._practise),
            Action("q", _("quit"), self.leave),
            *[Action("tab", _("player"), self._next_player)] * (len(self._replays) > 1),
        ]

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
        self.tell(verdict + " " + _("The arrow steps along its line.") * bool(better), "good")

    def _practise(self) -> None:
        self.app.push_screen(self._solo_screen(Solo.begin(Record(self._shown.record.deal, self._shown.record.rules))))
