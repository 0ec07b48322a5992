"""A table, line by line: reading moves, and drawing the board."""

import asyncio
from abc import ABC, abstractmethod

from crescent_cli.options import _, options
from crescent_cli.table.text import aid_lines, board_lines, dead_end_words, goal, how_to_play, preview_line, whereabouts
from crescent_cli.ui.plain.stdin import input_lines
from crescent_cli.ui.text.layout import say, table
from crescent_shared.codes import LocalCode
from crescent_shared.game.collect import collect
from crescent_shared.game.dead_end import is_dead_end
from crescent_shared.game.places import ENDS, RESHUFFLE, UNDO
from crescent_shared.game.referee import Game
from crescent_shared.game.sight import card_typed, with_neighbours
from crescent_shared.game.typed import read_move, respell
from crescent_shared.language import Refusal

_SYNONYMS = {
    "reshuffle": RESHUFFLE,
    "r": RESHUFFLE,
    "перетасовка": RESHUFFLE,
    "u": UNDO,
    "отмена": UNDO,
    "автосбор": "collect",
    "?": "help",
    "помощь": "help",
    "exit": "quit",
    "выход": "quit",
    "стоп": "stop",
    "готов": "ready",
    "старт": "start",
    "реванш": "rematch",
    "стол": "board",
    "подсказка": "hint",
    "найти": "find",
    "разбор": "review",
    "organize": "organise",
    "": "board",
}
QUICK_BUDGET = 2000


class PlainGame(ABC):
    @property
    @abstractmethod
    def game(self) -> Game | None: ...

    async def game_to_play(self) -> Game:
        """The game once a move can be made in it, or a Refusal. Only a race has to wait."""
        assert self.game is not None
        return self.game

    @abstractmethod
    def play(self, move: str) -> None: ...

    @abstractmethod
    async def command(self, word: str, rest: str) -> bool:
        """False if the word is not a command."""

    @abstractmethod
    def commands(self) -> list[tuple[str, str]]: ...

    @property
    def is_over(self) -> bool:
        """If so, no more is read."""
        return False

    def may_quit(self) -> bool:
        return True

    async def read_until_quit(self) -> bool:
        """False if the input ended instead."""
        while not self.is_over and (line := await input_lines().next()) is not None:
            word, _space, rest = line.partition(" ")
            word = _SYNONYMS.get(word.lower(), word.lower())
            try:
                if word == "quit":
                    if self.may_quit():
                        return True
                elif word == "help":
                    self.help()
                elif word == "board":
                    await self.draw()
                elif word in ("find", "preview") and self.game:
                    say(*self._aid(word, rest, self.game))
                elif not await self.command(word, rest.strip()):
                    await self._move(word if word in (RESHUFFLE, UNDO, "collect") and not rest else line)
            except Refusal as refusal:
                await self.refused(refusal)
        return False

    async def refused(self, refusal: Refusal) -> None:
        say(refusal.text.render(options.lang))

    @staticmethod
    def _aid(word: str, rest: str, game: Game) -> list[str]:
        if word == "preview":
            return [preview_line(game.position) if game.position.reshuffles else _("No reshuffles are left.")]
        if (card := card_typed(rest)) is None:
            raise Refusal(LocalCode.BAD_COMMAND, "Name a card by its rank and suit, such as 7h, 10s or qd.")
        return [whereabouts(game.position, each) for each in with_neighbours(card, game.rules)]

    def goal(self) -> list[str]:
        return goal(self.game)

    def help(self) -> None:
        rows = [(typed, what) for what, _keys, typed in how_to_play()]
        general = [("board", _("Draw the board again")), ("quit", _("Quit; you can come back to the game"))]
        say(*self.goal(), "", *table([_("Type"), _("What")], [*rows, *self.commands(), *general]))

    async def _move(self, line: str) -> None:
        words = line.replace(",", " ").split()
        several = len(words) > 1 and all(respell(word) in (*ENDS, RESHUFFLE, UNDO) for word in words)
        if line == "collect":
            if (found := await asyncio.to_thread(collect, await self.game_to_play())) is None:
                raise Refusal(LocalCode.NO_COLLECT, "Auto-collect is not possible yet.")
            words, several = found, True
        for typed in words if several else [line]:
            self.play(read_move(typed, await self.game_to_play()))
        if not input_lines().more_waiting:
            await self.draw()

    async def draw(self) -> None:
        if (game := self.game) is None:
            return
        say(*board_lines(game.position, game.target), *aid_lines(game.position))
        if collect(game, QUICK_BUDGET):
            say(_("Auto-collect is possible: type collect."))
        elif is_dead_end(game, QUICK_BUDGET):
            say(dead_end_words() + " " + self.dead_end_advice())

    @abstractmethod
    def dead_end_advice(self) -> str: ...
