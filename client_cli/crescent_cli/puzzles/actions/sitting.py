"""Puzzles one after another: without end, the first few, a day's, a link's, or those that a game left behind."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Self

from crescent_cli.local import files
from crescent_cli.options import _
from crescent_cli.puzzles import text
from crescent_cli.puzzles.actions.attempt import Attempt
from crescent_cli.puzzles.actions.kept_progress import KeptProgress
from crescent_cli.puzzles.actions.stock import Stock
from crescent_shared.codes import Code
from crescent_shared.game.record import Record
from crescent_shared.language import Refusal, Sentences, Text
from crescent_shared.puzzles.maker import daily_puzzle
from crescent_shared.puzzles.missed import missed_chains
from crescent_shared.puzzles.puzzle import Puzzle, puzzle_called

FIRST_FEW = 3
FETCHING_SECONDS, WAITING_SECONDS = 30, 2
_UNFINISHED = "puzzle"  # the setting that holds its code


def today() -> str:
    return datetime.now(UTC).date().isoformat()


class Sitting:
    """Entering it begins the first puzzle."""

    attempt: Attempt

    def __init__(
        self,
        given: Sequence[Puzzle] = (),
        *,
        count: int | None = None,
        level: int | None = None,
        day: str | None = None,
    ) -> None:
        self.given, self.count, self.level, self.day = given, len(given) or count, level, day
        self._kept, self._stock = KeptProgress(), Stock()
        self.progress = self._kept.read()
        self.number = 0
        self._rating_change: int | None = None

    @classmethod
    def daily(cls, day: str) -> Self:
        with suppress(ValueError):
            if date.fromisoformat(day).isoformat() == day <= today():
                return cls([daily_puzzle(day)], day=day)
        raise Refusal(Code.NO_SUCH_PUZZLE, "There is no puzzle for that day yet.")

    @classmethod
    def linked(cls, link: str) -> Self:
        """Or a bare code. A terminal may have broken it over two lines."""
        link = "".join(link.split()).strip("<>\"'()").rstrip(".,!/")
        if day := re.search(r"/puzzle/?\?day=([\d-]*)", link):
            return cls.daily(day[1] or today())
        return cls([puzzle_called(link.rpartition("/")[2])])

    @classmethod
    def missed_in(cls, record: Record) -> Self:
        if not (missed := missed_chains(record)):
            none = Text("No missed chain was found in that game.")
            where = Text(
                "Chains are looked for wherever you reshuffled or stopped, unless a card could go straight home."
            )
            raise Refusal.saying(Code.NO_SUCH_PUZZLE, Sentences([none, where]))
        return cls(missed)

    async def __aenter__(self) -> Self:
        self._fetching = asyncio.create_task(self._fetch())
        if self.day or not self.progress.tried:  # their try at that day's, or their rating, may be on the server alone
            await asyncio.wait([self._fetching], timeout=WAITING_SECONDS)
        await self.go_on()
        return self

    async def __aexit__(self, *_error: object) -> None:
        self._stock.close()
        self._fetching.cancel()
        if self._kept.has_unsent:
            await self._kept.send(WAITING_SECONDS)

    async def _fetch(self) -> None:
        await self._kept.send(FETCHING_SECONDS)
        self.progress = self._kept.read()

    @property
    def has_next(self) -> bool:
        return self.count is None or self.number < self.count

    def go_on_without_end(self) -> None:
        self.given, self.count, self.day = (), None, None

    async def go_on(self) -> None:
        puzzle = self.given[self.number] if self.given else await self._unfinished_or_new()
        self.number, self.progress, self._rating_change = self.number + 1, self._kept.read(), None
        self.attempt = Attempt(puzzle, self.day, self.progress.daily(self.day))
        for solved in (True, False) if self.has_next and not self.given else ():
            self._stock.prepare(self.level or self.progress.after(replace(self.attempt.outcome, solved=solved)).level)

    async def _unfinished_or_new(self) -> Puzzle:
        if self.level:
            return await self._stock.take(self.level)
        with suppress(Refusal):
            return puzzle_called(files.setting(_UNFINISHED) or "")
        puzzle = await self._stock.take(self._kept.read().level)
        files.remember(_UNFINISHED, puzzle.code)
        return puzzle

    def play(self, move: str) -> None:
        before = self.attempt.outcome
        self.attempt.play(move)
        if self.attempt.outcome != before:
            self._count()

    def hint(self) -> None:
        self.attempt.hint()
        self._count()

    def give_up(self) -> None:
        self.attempt.give_up()
        self._count()

    def _count(self) -> None:
        before, outcome = self._kept.read(), self.attempt.outcome
        self._kept.count(outcome)
        self.progress = self._kept.read()
        if not before.has_tried(outcome):
            self._rating_change = self.progress.rating - before.rating
        if self.attempt.is_over and files.setting(_UNFINISHED) == self.attempt.puzzle.code:
            files.forget(_UNFINISHED)

    @property
    def heading(self) -> str:
        which = _("Daily puzzle") if self.day == today() else self.day
        which = which or (f"{self.number}/{self.count}" if self.count and self.count > 1 else "")
        task = _("Bring one more card home in {count} moves", count=self.attempt.puzzle.moves)
        return f"{which}: {task}" if which else task

    @property
    def goal(self) -> list[str]:
        return [
            self.heading,
            _("Any line that is short enough solves a puzzle. A wrong move or a hint ends the first try."),
        ]

    @property
    def figures(self) -> str:
        return text.progress_words(self.progress, self._rating_change)

    @property
    def _is_repeat(self) -> bool:
        return self._rating_change is None and self.progress.has_tried(self.attempt.outcome)

    @property
    def verdict(self) -> str:
        attempt, outcome = self.attempt, self.attempt.outcome
        if outcome.solved:
            return _("Solved!") if outcome.is_clean and not self._is_repeat else _("Solved. Only a first try counts.")
        if attempt.is_over:
            return _("That was the line.")
        if attempt.strayed_from:
            return _("Not that way. Take it back.")
        if attempt.made:
            return _("Right. Go on.")
        if self._is_repeat:
            return _("You have tried this one before, so it does not count.")
        return _("Find a card that a foundation needs, and dig it out.") if self.progress.solved < FIRST_FEW else ""

    @property
    def to_share(self) -> str:
        """The day's line for a chat once there is one, and otherwise the link."""
        site, daily = self._kept.server.url, self.progress.daily(self.day)
        if daily and daily.solved is not None:
            return text.line_to_share(daily, site)
        return f"{site}/puzzle?day={self.day}" if self.day else f"{site}/puzzle/{self.attempt.puzzle.code}"
