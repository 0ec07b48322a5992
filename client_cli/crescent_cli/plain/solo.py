"""Solo, line by line."""

import asyncio

from crescent_cli.local.solo import Solo, new_deal
from crescent_cli.options import _
from crescent_cli.plain.game import PlainGame
from crescent_cli.text.game import hint_words, move_words, rules_words, seed_words, state_word
from crescent_cli.text.layout import say
from crescent_shared.figures import clock
from crescent_shared.game.referee import Game


class PlainSolo(PlainGame):
    def __init__(self, solo: Solo) -> None:
        self._solo = solo

    @property
    def game(self) -> Game:
        return self._solo.game

    async def game_to_play(self) -> Game:
        return self.game

    def play(self, move: str) -> None:
        self._solo.play(move)
        if self.game.state != "playing":
            time = clock(self._solo.elapsed_ms)
            say(
                _(
                    "Game over: {state}, {home} home in {time}.",
                    state=state_word(self.game.state),
                    home=self.game.home,
                    time=time,
                )
            )

    def commands(self) -> list[tuple[str, str]]:
        return [
            ("hint", _("Ask the solver for a move")),
            ("restart", _("The same deal from the start")),
            ("new", _("A new deal")),
        ]

    def dead_end_advice(self) -> str:
        return _("Type restart or new.")

    async def command(self, word: str, rest: str) -> bool:
        if word == "hint":
            move, wins = await asyncio.to_thread(self._solo.hint)
            say(hint_words(move and move_words(self.game.position, move), wins))
        elif word == "restart":
            self._solo = self._solo.restarted()
            await self.introduce()
        elif word == "new":
            self._solo = Solo.begin(*await asyncio.to_thread(new_deal, None, self.game.rules, None))
            await self.introduce()
        return word in ("hint", "restart", "new")

    async def introduce(self) -> None:
        seed = self._solo.record.deal
        say(seed_words(seed, self._solo.proven))
        say(_("Rules: {rules}", rules=rules_words(self.game.rules)), _("Type a move such as a k, or help."))
        await self.draw()
