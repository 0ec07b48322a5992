"""Replay and review on the screen."""

import asyncio
from collections.abc import Callable
from functools import partial

from crescent_cli.local.solo import Solo
from crescent_cli.modes.screens.choices import begin_if_agreed
from crescent_cli.options import _
from crescent_cli.study import text as words
from crescent_cli.study.actions.replays import (
    Replay,
    better_line,
    parting_from_winner,
    reviewed,
    step_words,
    top_of,
    try_again,
)
from crescent_cli.study.screens.better_line import BetterLineScreen
from crescent_cli.study.text import MARKS, chart_lines
from crescent_cli.table.screens.board_view import Area, BoardView, Marks
from crescent_cli.ui.screens.canvas import Canvas, wrapped
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import LEAST_WIDTH, Page
from crescent_cli.ui.screens.sheet import STEP_KEYS
from crescent_shared.solver.report import Report, TurningPoint

ROWS_FOR_BOTH, CHART_ROWS = 38, 16  # with fewer, the chart and the board take turns


class ReplayScreen(Page):
    def __init__(self, replays: list[Replay], solo_screen: Callable[[Solo], Page], *, review: bool = False) -> None:
        """`solo_screen` is where a deal is practised. It is passed in because that screen leads to this one."""
        super().__init__()
        self._solo_screen = solo_screen
        self._replays, self._shown, self._step = replays, replays[0], 0
        self._curves = [replay.curve for replay in replays]
        self._charted, self._review_first = True, review
        self._reviewing: set[Replay] = set()
        self._shows_played = False  # at a turning point, in place of the better move
        self._partings = {replay: parting_from_winner(replay, replays) for replay in replays[:1]}

    def on_mount(self) -> None:
        self.hear_of_rounds()
        if self._review_first:
            self.do(self._review)

    @property
    def _other(self) -> Replay:
        return self._replays[(self._replays.index(self._shown) + 1) % len(self._replays)]

    @property
    def _points(self) -> list[TurningPoint]:
        return self._shown.report.turning_points if self._shown.report else []

    @property
    def _point_here(self) -> TurningPoint | None:
        return next((point for point in self._points if point.move == self._step + 1), None)

    def draw(self, canvas: Canvas) -> None:
        replay, rows = self._shown, canvas.height - 3
        canvas.put(1, 0, step_words(replay, self._step), "title")
        chart_rows = self._chart_rows(rows)
        if chart_rows and replay.report:
            canvas.lines(1, 1 + rows - chart_rows, self._review_lines(replay.report, canvas.width - 2, chart_rows))
        elif chart_rows:
            chart = chart_lines(
                self._curves, top_of(self._replays), canvas.width - 2, chart_rows - 1, replay.time_of(self._step)
            )
            legend = "  ".join(f"{mark}: {run.name}" for mark, run in zip(MARKS, self._replays, strict=False))
            canvas.lines(1, 1 + rows - chart_rows, [*chart, legend])
        if chart_rows < rows:
            point, played = self._point_here, "".join(replay.record.moves[self._step : self._step + 1])
            marks = Marks().showing(point.better if point and not self._shows_played else played)
            area = Area(0, 1, canvas.width, rows - chart_rows)
            if canvas.width >= 2 * LEAST_WIDTH and self._other is not replay:
                area = area._replace(width=canvas.width // 2)
                self._draw_beside(canvas, area._replace(x=area.width), replay.time_of(self._step))
            BoardView(canvas, area, marks).draw(replay.games[self._step].position)

    def _draw_beside(self, canvas: Canvas, area: Area, at_ms: int) -> None:
        """The next player's table at the same moment."""
        step = self._other.step_at(at_ms)
        canvas.put(area.x + 1, 0, step_words(self._other, step), "title", width=area.width - 1)
        BoardView(canvas, area).draw(self._other.games[step].position)

    def _review_lines(self, report: Report, width: int, rows: int) -> list[str]:
        games, sentences = self._shown.games, words.review_lines(report, self._shown.games)
        if parted := self._partings.get(self._shown):
            sentences.append("0. " + words.parting_words(parted[0], parted[1].name, games))
        text = [line for sentence in (words.legend(), *sentences, words.caveat()) for line in wrapped(sentence, width)]
        return [*words.graph_lines(report, games, width, rows - len(text), self._step), *text][:rows]

    def standing_notice(self) -> tuple[str, str]:
        parted, games = self._partings.get(self._shown), self._shown.games
        if self._charted:
            return _("Press a number to see that moment on the table.") if self._points else "", "dim"
        if point := self._point_here:
            return words.point_words(point, games), "good"
        if self._shown.report and parted and parted[0].move == self._step + 1:
            return words.parting_words(parted[0], parted[1].name, games), "good"
        if self._other is not self._shown and self.size.width < 2 * LEAST_WIDTH:
            return _("In a window {width} wide, two tables stand side by side.", width=2 * LEAST_WIDTH), "dim"
        return "", ""

    def _chart_rows(self, rows: int) -> int:
        if rows >= ROWS_FOR_BOTH:
            return CHART_ROWS
        return rows if self._charted else 0

    def actions(self) -> list[Action]:
        other = _("show the better") if self._shows_played else _("show the played")
        offers = [
            (True, Action("left", _("back"), partial(self._go, -1))),
            (True, Action("right", _("next"), partial(self._go, 1))),
            (self._point_here, Action("l", _("play the better line"), self._play_line)),
            (self._point_here, Action("b", other, self._toggle_move)),
            (True, Action("c", _("chart"), self._toggle_chart)),
            (not self._shown.report, Action("w", _("review"), self._review)),
            (
                self._shown.games[self._step].state != "won",
                Action("a", _("try again from here"), partial(self._try_again, self._step)),
            ),
            (True, Action("q", _("quit"), self.leave)),
            (len(self._replays) > 1, Action("tab", _("player"), self._next_player)),
            (True, Action("p", _("practise"), partial(self._try_again, 0))),
        ]
        return [action for offered, action in offers if offered]

    def other_key(self, key: str) -> None:
        moments = {str(number): point.move for number, point in enumerate(self._points, 1)}
        if parted := self._partings.get(self._shown):
            moments["0"] = parted[0].move
        self._go(moments[key] - 1 - self._step if key in moments else STEP_KEYS.get(key, 0))

    def _go(self, steps: int) -> None:
        self._step = max(0, min(self._step + steps, len(self._shown.record.moves)))
        self._charted = self._shows_played = False

    def _play_line(self) -> None:
        if found := better_line(self._shown, self._step):
            self.app.push_screen(BetterLineScreen(*found))

    def _toggle_chart(self) -> None:
        self._charted = not self._charted

    def _toggle_move(self) -> None:
        self._shows_played = not self._shows_played

    def _next_player(self) -> None:
        at_ms, self._shown = self._shown.time_of(self._step), self._other
        self._step = self._shown.step_at(at_ms)
        self._partings[self._shown] = parting_from_winner(self._shown, self._replays)
        self._go(0)

    async def _review(self) -> None:
        replay, self._charted = self._shown, True
        if replay in self._reviewing:
            return
        self._reviewing.add(replay)
        self.tell(_("Thinking…"))
        reports = reviewed(replay)
        try:
            while await asyncio.to_thread(next, reports, None):
                self.tell("")
        finally:
            self._reviewing.discard(replay)

    def _try_again(self, step: int) -> None:
        def begin() -> None:
            self.app.push_screen(self._solo_screen(try_again(self._shown, step)))

        begin_if_agreed(self, begin)
