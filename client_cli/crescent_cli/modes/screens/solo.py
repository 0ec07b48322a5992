"""Solo on the screen."""

import asyncio
import json
from functools import partial
from pathlib import Path

from crescent_cli.local.preferences import is_newcomer, note_not_new, usual_mode
from crescent_cli.local.solo import Solo, deal_of_mode, new_deal, statistics
from crescent_cli.modes.screens.choices import begin_if_agreed, choose_way
from crescent_cli.options import _
from crescent_cli.puzzles.actions.sitting import Sitting
from crescent_cli.puzzles.screens import solve_on_screen
from crescent_cli.study.actions.replays import Replay
from crescent_cli.study.screens.lesson import LessonScreen
from crescent_cli.study.screens.replay import ReplayScreen
from crescent_cli.table.screens.board_view import Area
from crescent_cli.table.screens.game_page import GamePage
from crescent_cli.table.screens.keys import keys_for
from crescent_cli.table.text import (
    figures_line,
    game_over_words,
    hint_words,
    move_in_words,
    seed_words,
    solo_stats_lines,
    time_up_words,
)
from crescent_cli.ui.screens.canvas import Canvas
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import Sheet
from crescent_shared.figures import clock
from crescent_shared.game.modes import ModeName
from crescent_shared.game.places import UNDO
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal


async def deal_solo(page: Page, way: ModeName | Rules) -> Solo:
    page.tell(_("Looking for a winnable deal…"))
    if isinstance(way, Rules):
        solo = Solo.begin(*await asyncio.to_thread(new_deal, None, way, None))
    else:
        solo = Solo.begin(*await asyncio.to_thread(deal_of_mode, way), way)
    page.tell("")
    return solo


async def practise_meanwhile(page: Page) -> None:
    solo = Solo.saved()
    if solo is None or solo.game.state != "playing":
        solo = await deal_solo(page, usual_mode())
    if page.is_active:
        page.app.push_screen(SoloScreen(solo))


async def start_easy_game(page: Page) -> None:
    """In place of that page."""

    async def begin() -> None:
        await page.app.push_screen_wait(SoloScreen(await deal_solo(page, "easy")))
        page.leave()

    begin_if_agreed(page, begin)


class SoloScreen(GamePage):
    def __init__(self, solo: Solo) -> None:
        super().__init__()
        self.solo = solo
        self._hinted: tuple[Game, str | None] | None = None
        self._ending: tuple[Game, str] | None = None
        self._told_time_up = False

    def on_mount(self) -> None:
        self.hear_of_rounds()
        self.set_interval(1, self._watch_time)
        if is_newcomer():
            self.confirm(_("New to Crescent? Learn it first, in two minutes?"), self._learn)
            note_not_new()

    def _learn(self) -> None:
        self.app.push_screen(LessonScreen(None if self.solo.is_under_way else self._play_easy))

    async def _play_easy(self, lesson: Page) -> None:
        self._begin(await deal_solo(lesson, "easy"))
        lesson.leave()

    def _watch_time(self) -> None:
        if self.game and not self._told_time_up and self.solo.home_in_time is not None:
            self._told_time_up = True
            self.tell(time_up_words(self.solo), "title")

    def advised_move(self) -> str | None:
        return self._hinted[1] if self._hinted and self._hinted[0] is self.solo.game else None

    def can_undo(self, game: Game) -> bool:
        return self.solo.can_undo

    @property
    def game(self) -> Game | None:
        return self.solo.game if self.solo.game.state == "playing" else None

    def play(self, move: str) -> None:
        self.solo.play(move)

    def dead_end_advice(self) -> str:
        return _("y reviews the game; s starts again; v deals anew.")

    def draw(self, canvas: Canvas) -> None:
        game, seed = self.solo.game, self.solo.record.deal
        figures = figures_line(game.position, game.target)
        x = canvas.put(1, 0, f"{clock(self.solo.elapsed_ms)}  {figures}  ", "title")
        canvas.put(x, 0, seed_words(seed, self.solo.proven), "dim")
        self.draw_table(canvas, Area(0, 1, canvas.width, canvas.height - 3), game)

    def standing_notice(self) -> tuple[str, str]:
        if self.game:
            return super().standing_notice()
        if self._ending is None or self._ending[0] is not self.solo.game:  # it reads every earlier game
            self._ending = self.solo.game, game_over_words(self.solo)
        return self._ending[1], "good"

    def actions(self) -> list[Action]:
        review = Action("y", _("review"), self._review)
        chains = Action("m", _("missed chains"), self._chains)
        own = [Action("w", _("hint"), self._hint), *self.move_actions()] if self.game else [review, chains]
        if self.solo.game.state == "stuck" and self.solo.can_undo:
            own.append(Action("u", _("undo"), partial(self.play, UNDO)))
        return [
            Action("?", _("help"), self.show_help),
            *own,
            Action("q", _("quit"), self.leave),
            Action(
                "s",
                _("restart"),
                lambda: self.confirm(_("Start this deal again?"), lambda: self._begin(self.solo.restarted())),
            ),
            Action("v", _("new"), partial(begin_if_agreed, self, self._new)),
            Action("t", _("more"), self._more),
            review._replace(label=""),
        ]

    def _begin(self, solo: Solo) -> None:
        self.solo, self._told_time_up = solo, False
        self.keys.reset()
        self.tell("")

    async def _hint(self) -> None:
        self.tell(_("Thinking…"))
        solo, game = self.solo, self.solo.game
        try:
            hint = await asyncio.to_thread(solo.hint)
        except Refusal:
            if solo is self.solo:
                raise
            return  # they have begun another meanwhile
        self._hinted = game, hint.move
        words = hint.move and f"{move_in_words(game.position.face_up(), hint.move)} [{keys_for(hint.move)}]"
        wins = hint.wins(game)
        self.tell(hint_words(words, wins) if game is self.solo.game else "", "good" if wins else "")

    async def _new(self) -> None:
        if way := await choose_way(self, self.solo.game.rules):
            self._begin(await deal_solo(self, way))

    def _review(self) -> None:
        self.app.push_screen(ReplayScreen([Replay(_("Solo"), self.solo.record)], SoloScreen, review=True))

    async def _chains(self) -> None:
        await solve_on_screen(self, Sitting.missed_in(self.solo.record))

    async def _more(self) -> None:
        choice = await self.choose(
            "",
            [
                (_("Statistics"), "stats"),
                (_("Review this game"), "review"),
                (_("Missed chains"), "chains"),
                (_("Save as a record"), "export"),
            ],
        )
        if choice == "stats":
            self.sheet = Sheet(_("Statistics"), solo_stats_lines(statistics()))
        elif choice == "review":
            self._review()
        elif choice == "chains":
            await self._chains()
        elif choice == "export" and (name := await self.ask(_("File:"), "crescent-record.json")):
            with Path(name).expanduser().open("x", encoding="utf-8") as file:
                file.write(json.dumps(self.solo.record.to_json()) + "\n")
            self.tell(_("Saved {path}.", path=name), "good")

    def on_screen_resume(self) -> None:
        """A review may have begun another game."""
        if (saved := Solo.saved()) and saved.record != self.solo.record:
            self._begin(saved)
