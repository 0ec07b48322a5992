"""Solo on the screen."""

import asyncio
import json
from pathlib import Path

from crescent_cli.actions.replays import Replay
from crescent_cli.local import files
from crescent_cli.local.solo import Solo, new_deal, statistics
from crescent_cli.options import _
from crescent_cli.screens.board_view import Area
from crescent_cli.screens.canvas import Canvas
from crescent_cli.screens.choosing import choose_rules
from crescent_cli.screens.footer import Action
from crescent_cli.screens.game_page import GamePage
from crescent_cli.screens.keys import keys_for
from crescent_cli.screens.replay import ReplayScreen
from crescent_cli.screens.sheet import Sheet
from crescent_cli.text.game import hint_words, move_words, seed_words, solo_stats_lines, state_word
from crescent_shared.figures import clock
from crescent_shared.game.referee import Game


class SoloScreen(GamePage):
    def __init__(self, solo: Solo) -> None:
        super().__init__()
        self.solo = solo

    def on_mount(self) -> None:
        if not files.setting("seen help"):
            self.call_after_refresh(self.do, self.show_help)
            files.remember("seen help", "yes")

    @property
    def game(self) -> Game | None:
        return self.solo.game if self.solo.game.state == "playing" else None

    def play(self, move: str) -> None:
        self.solo.play(move)

    def dead_end_advice(self) -> str:
        return _("s starts again; v deals anew.")

    def draw(self, canvas: Canvas) -> None:
        game, seed = self.solo.game, self.solo.record.deal
        figures = _("Home {home}/96, reshuffles left: {count}", home=game.home, count=game.position.reshuffles)
        x = canvas.put(1, 0, f"{clock(self.solo.elapsed_ms)}  {figures}  ", "title")
        canvas.put(x, 0, seed_words(seed, self.solo.proven), "dim")
        self.draw_table(canvas, Area(0, 1, canvas.width, canvas.height - 3), game)

    def standing_notice(self) -> tuple[str, str]:
        if self.game:
            return super().standing_notice()
        game, time = self.solo.game, clock(self.solo.elapsed_ms)
        return _(
            "Game over: {state}, {home} home in {time}.", state=state_word(game.state), home=game.home, time=time
        ), "good"

    def actions(self) -> list[Action]:
        hint = [Action("w", _("hint"), self._hint)] if self.game else []
        return [
            Action("?", _("help"), self.show_help),
            *self.move_actions(),
            Action("q", _("quit"), self.leave),
            *hint,
            Action(
                "s",
                _("restart"),
                lambda: self.confirm(_("Start this deal again?"), lambda: self._begin(self.solo.restarted())),
            ),
            Action("v", _("new"), self._new),
            Action("t", _("more"), self._more),
        ]

    def _begin(self, solo: Solo) -> None:
        self.solo = solo
        self.keys.reset()
        self.tell("")

    async def _hint(self) -> None:
        self.tell(_("Thinking…"))
        game = self.solo.game
        move, wins = await asyncio.to_thread(self.solo.hint)
        words = move and f"{move_words(game.position, move)} ({keys_for(move)})"
        self.tell(hint_words(words, wins) if game is self.solo.game else "", "good" if wins else "")

    async def _new(self) -> None:
        if rules := await choose_rules(self, self.solo.game.rules):
            self.tell(_("Looking for a winnable deal…"))
            self._begin(Solo.begin(*await asyncio.to_thread(new_deal, None, rules, None)))

    async def _more(self) -> None:
        choice = await self.choose(
            "", [(_("Statistics"), "stats"), (_("Review this game"), "review"), (_("Save as a record"), "export")]
        )
        if choice == "stats":
            self.sheet = Sheet(_("Statistics"), solo_stats_lines(statistics()))
        elif choice == "review":
            self.app.push_screen(ReplayScreen([Replay(_("Solo"), self.solo.record)], SoloScreen, review=True))
        elif choice == "export" and (name := await self.ask(_("File:"), "crescent-record.json")):
            with Path(name).expanduser().open("x", encoding="utf-8") as file:
                file.write(json.dumps(self.solo.record.to_json()) + "\n")
            self.tell(_("Saved {path}.", path=name), "good")

    def on_screen_resume(self) -> None:
        """A review may have begun another game."""
        if (saved := Solo.saved()) and saved.record != self.solo.record:
            self._begin(saved)
