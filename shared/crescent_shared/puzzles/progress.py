"""A player's puzzle rating and run. Clients count a try at once, and the server counts it again when it hears."""

from dataclasses import dataclass, replace

from crescent_shared.puzzles.chains import LONGEST
from crescent_shared.puzzles.puzzle import SHORTEST

FIRST_RATING, LOWEST_RATING = 1000, 800
POINTS_A_MOVE = 100
PUZZLES_REMEMBERED, DAYS_REMEMBERED = 200, 7


@dataclass(frozen=True)
class Try:
    """How far somebody has got with one puzzle."""

    tag: int  # of the puzzle's code
    moves: int
    wrong: int = 0
    hints: int = 0
    solved: bool | None = None  # None until it is solved or given up
    day: str | None = None  # of a daily puzzle

    @property
    def is_clean(self) -> bool:
        return bool(self.solved) and not (self.wrong or self.hints)


@dataclass(frozen=True)
class Progress:
    rating: int = FIRST_RATING
    run: int = 0
    best_run: int = 0
    solved: int = 0
    tried: int = 0
    recent: tuple[int, ...] = ()  # tags, the latest last
    dailies: tuple[Try, ...] = ()  # the latest day last

    @property
    def level(self) -> int:
        """The moves of the next puzzle: the most that this rating solves about two times in three."""
        return max(SHORTEST, min(LONGEST, SHORTEST + (self.rating - FIRST_RATING) // POINTS_A_MOVE))

    def daily(self, day: str | None) -> Try | None:
        return next((one for one in self.dailies if one.day == day), None)

    def has_tried(self, new: Try) -> bool:
        return new.tag in self.recent or self.daily(new.day) is not None

    def after(self, new: Try) -> "Progress":
        """Only a first try counts, so a try that is sent twice does no harm."""
        progress, earlier = self if self.has_tried(new) else self._rated(new), self.daily(new.day)
        if new.day is None or (earlier and earlier.solved is not None):
            return progress
        if earlier:  # another device may not have known of it
            new = replace(new, wrong=max(new.wrong, earlier.wrong), hints=max(new.hints, earlier.hints))
        elif new.tag in self.recent:  # it was met by its own link first
            new = replace(new, hints=max(new.hints, 1))
        dailies = sorted([*(one for one in self.dailies if one is not earlier), new], key=lambda one: one.day or "")
        return replace(progress, dailies=tuple(dailies[-DAYS_REMEMBERED:]))

    def _rated(self, new: Try) -> "Progress":
        """Elo's formula. The first tries move the rating most, so that it soon finds a player's level."""
        difficulty = FIRST_RATING + (new.moves - SHORTEST - 1) * POINTS_A_MOVE
        expected, step = 1 / (1 + 10 ** ((difficulty - self.rating) / 400)), max(40, 160 - 6 * self.tried)
        run = self.run + 1 if new.is_clean else 0
        return replace(
            self,
            rating=max(LOWEST_RATING, self.rating + int(step * (new.is_clean - expected))),
            run=run,
            best_run=max(run, self.best_run),
            solved=self.solved + new.is_clean,
            tried=self.tried + 1,
            recent=(*self.recent, new.tag)[-PUZZLES_REMEMBERED:],
        )
