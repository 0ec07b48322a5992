"""Where a game lost its cards, as far as the solver can tell.

A search that fails proves little. So a line found at one position counts for all before it, and is carried on to later
ones wherever it still works. A move is blamed only once the position after it was searched as widely as the one before.
"""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise
from math import ceil
from typing import NamedTuple

from crescent_shared.game.course import Course
from crescent_shared.game.places import reverse_of
from crescent_shared.game.record import Record
from crescent_shared.language import Refusal
from crescent_shared.solver.report import LEAST_COST, MOST_TURNING_POINTS, Report, TurningPoint
from crescent_shared.solver.search import WIDEST, search_once, solve_by_work
from crescent_shared.solver.shorten import shortened
from crescent_shared.solver.work import seconds_of

# All seconds here are seconds of work.
BUDGET_SECONDS = 13.5
SLICE_SECONDS = 0.4
SWEEPS = ((6, 100), (40, 100))  # a beam's width, and how many positions it tries along the whole game
WIDTHS = (40, 200, 1000, 3000)  # then these go after the drops
# A fall of this many cards gets a last look, as long as a hint's: its line may lie beyond all those widths.
STEEP, LAST_LOOK_SECONDS = 10, 2


@dataclass
class Findings:
    """All that a review must keep between slices, as JSON. Lists have an entry for each position of the course."""

    homes: list[int]  # the most cards home that a line from there reaches
    widths: list[int]  # the widest search there
    lines: list[tuple[int, int, list[str]]] = field(default_factory=list)  # position, the width that found it, moves
    seconds: float = 0
    seconds_a_width: float = 0  # of the slowest wide search


class _Search(NamedTuple):
    at: int
    width: int


class _Drop(NamedTuple):
    cost: int
    at: int  # the last position before it; -1 for a start from which no win was found


class Review:
    def __init__(self, record: Record, findings: Findings | None = None) -> None:
        """The record must be legal."""
        self._course, self._length, self._target = Course.of(record), len(record.moves), record.target
        homes = [game.home for game in self._course.games]
        self.findings = findings or Findings(homes, widths=[0] * len(homes))

    def think(self) -> Report:
        """A slice of the work. Call it until `progress` is 1."""
        pause_at = self.findings.seconds + SLICE_SECONDS
        while self.findings.seconds < pause_at and (search := self._next_search()):
            self._search(*search)
        progress = min(0.99, self.findings.seconds / BUDGET_SECONDS) if self._next_search() else 1
        reachable, numbers = self._reachable(), self._course.numbers
        # A move that was undone cost nothing, so it shares the figure of the position that it went back to.
        by_move = [reachable[bisect_right(numbers, number)] for number in range(self._length + 1)]
        return Report(by_move, self._turning_points(), progress)

    def _reachable(self) -> list[int]:
        return list(accumulate(reversed(self.findings.homes), max))[::-1]

    def _drops(self) -> list[_Drop]:
        """The costliest first."""
        steps = enumerate(pairwise([self._target, *self._reachable()]), -1)
        drops = [_Drop(before - after, at) for at, (before, after) in steps if before - after >= LEAST_COST]
        return sorted(drops, key=lambda drop: -drop.cost)

    def _next_search(self) -> _Search | None:
        found = self.findings
        left = BUDGET_SECONDS - found.seconds
        before_looks = left - 2 * LAST_LOOK_SECONDS  # the first may only move the fall on
        affordable = (search for search in self._wanted() if search.width * found.seconds_a_width < before_looks)
        last_looks = (
            _Search(at + 1, WIDEST)
            for cost, at in self._drops()[:1]
            if cost >= STEEP and at >= 0 and found.widths[at + 1] < WIDEST and left >= LAST_LOOK_SECONDS
        )
        return next(chain(affordable, last_looks), None)

    def _wanted(self) -> Iterator[_Search]:
        reachable, widths = self._reachable(), self.findings.widths
        for width, count in SWEEPS:
            for at in [*range(len(widths) - 1, 0, -ceil(len(widths) / count)), 0]:
                if widths[at] < width and reachable[at] < self._target:
                    yield _Search(at, width)
        for width in WIDTHS:
            for drop in self._drops()[: MOST_TURNING_POINTS + 1]:
                if widths[drop.at + 1] < width:
                    yield _Search(self._beyond(drop.at, width), width)

    def _beyond(self, at: int, width: int) -> int:
        """While searches keep pushing a drop onward the strides double, and once one has failed they halve."""
        widths = self.findings.widths
        tried = [index for index, widest in enumerate(widths) if widest >= width]
        earlier = [index for index in tried if index <= at]
        stride = 2 * (at - earlier[-2]) if len(earlier) > 1 else len(earlier) + 1
        failed_at = min((index for index in tried if index > at), default=len(widths))
        return at + min(stride, (failed_at - at) // 2)

    def _search(self, at: int, width: int) -> None:
        found, game = self.findings, self._course.games[at]
        solution = (
            solve_by_work(game, LAST_LOOK_SECONDS, shorten=False) if width == WIDEST else search_once(game, width)
        )
        found.widths[at] = width
        if solution.home > self._reachable()[at]:
            at, line = self._carried(at, solution.moves, solution.home)
            found.homes[at] = solution.home
            reachable = self._reachable()
            kept = [old for old in found.lines if old[0] != at and found.homes[old[0]] == reachable[old[0]]]
            found.lines = [*kept, (at, width, line)]
        seconds = seconds_of(solution.expanded)
        found.seconds += seconds
        if WIDTHS[0] < width < WIDEST:
            found.seconds_a_width = max(found.seconds_a_width, seconds / width)

    def _carried(self, at: int, line: list[str], home: int) -> tuple[int, list[str]]:
        """The latest position from which the line still brings as many home, with what is left of it."""
        while at < len(self._course.moves) and (mended := self._mended(at, line, home)) is not None:
            at, line = at + 1, mended
        return at, line

    def _mended(self, at: int, line: list[str], home: int) -> list[str] | None:
        played, before, after = self._course.moves[at], *self._course.games[at : at + 2]
        if line[:1] == [played]:
            return line[1:]
        if (back := reverse_of(played)) in after.legal_moves() and after.play(back).position == before.position:
            return [back, *line]
        if played in line:  # the same moves may work in another order
            rest = list(line)
            rest.remove(played)
            with suppress(Refusal):
                return rest if after.play_all(rest).home >= home else None
        return None

    def _turning_points(self) -> list[TurningPoint]:
        course, lines = self._course, {at: (width, line) for at, width, line in self.findings.lines}
        points: list[TurningPoint] = []
        for cost, at in self._drops():
            width, line = lines.get(at, (0, []))
            if line and self.findings.widths[at + 1] >= width and len(points) < MOST_TURNING_POINTS:
                short = shortened(course.games[at], line)
                line = line if short[0] == course.moves[at] else short
                points.append(TurningPoint(course.numbers[at], course.moves[at], line[0], cost, line))
        return points


def reports(record: Record) -> Iterator[Report]:
    """Each better than the last, until the review is done."""
    review = Review(record)
    while (report := review.think()).progress < 1:
        yield report
    yield report
