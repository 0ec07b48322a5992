"""One go at a puzzle. The page's twin is `puzzles/attempt.js`."""

from dataclasses import replace

from crescent_shared.codes import Illegal
from crescent_shared.game.places import UNDO
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal
from crescent_shared.puzzles.chance import tag_of
from crescent_shared.puzzles.progress import Try
from crescent_shared.puzzles.puzzle import Puzzle


class Attempt:
    def __init__(self, puzzle: Puzzle, day: str | None = None, earlier: Try | None = None) -> None:
        """`earlier` is how far the player had got with that day's."""
        self.puzzle = puzzle
        self.outcome = replace(earlier, solved=None) if earlier else Try(tag_of(puzzle.code), puzzle.moves, day=day)
        self.rewind()

    def rewind(self) -> None:
        self.game = Game(replace(self.puzzle.rules, undo=True), self.puzzle.position)
        self.made = 0  # right moves
        self.strayed_from: Game | None = None  # the table before the first wrong move, while that stands
        self.hinted: str | None = None

    @property
    def is_over(self) -> bool:
        return self.outcome.solved is not None

    @property
    def next_move(self) -> str | None:
        """Of one solution."""
        return next(iter(self._right_moves), None)

    @property
    def _right_moves(self) -> list[str]:
        return self.puzzle.chains.right_moves.get(self.game.position, [])

    def play(self, move: str) -> None:
        if self.is_over:
            raise Refusal(Illegal.GAME_OVER, "This puzzle is over.")
        after, self.hinted = self.game.play(move), None
        if move == UNDO:
            self.made -= self.strayed_from is None
            self.game, self.strayed_from = self.strayed_from or after, None
        elif self.strayed_from:
            self.game = after
        elif move in self._right_moves:
            self.game, self.made = after, self.made + 1
            if self.made == self.puzzle.moves:
                self.outcome = replace(self.outcome, solved=True)
        else:
            self.strayed_from, self.game = self.game, after
            self.outcome = replace(self.outcome, wrong=self.outcome.wrong + 1)

    def hint(self) -> None:
        if self.is_over or self.hinted:
            return
        if self.strayed_from:
            self.play(UNDO)
        self.hinted = self.next_move
        self.outcome = replace(self.outcome, hints=self.outcome.hints + 1)

    def give_up(self) -> None:
        if not self.is_over:
            self.rewind()
            self.outcome = replace(self.outcome, solved=False)

    def show_next_move(self) -> None:
        """Of the solution, once the player has given up."""
        if move := self.next_move:
            self.game, self.made = self.game.play(move), self.made + 1
