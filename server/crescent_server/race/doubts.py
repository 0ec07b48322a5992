"""What makes a run doubtful. Each bound leaves a strong player a wide margin; docs/fair-play.md has the figures."""

from collections.abc import Sequence
from typing import NamedTuple

from crescent_server.race.results import Doubt, Result, Standing
from crescent_server.race.state import Race, Run
from crescent_shared.game.places import goes_home
from crescent_shared.game.rules import Rules
from crescent_shared.language import Text

# People average over a second a move, and the quickest about half that. A first flurry may be quicker still.
HUMAN_MS_A_MOVE, FLURRY_MS, MOVES_TO_JUDGE = 350, 2000, 20
QUICK_WIN_MS = 300_000
FEW_MOVES, AT_ONCE_MS, FREE_WALKOVERS = 10, 15_000, 3
GOOD_HOME, MOVES_TO_CHECK, MOST_CHECKED = 48, 30, 16
WORTH_A_LOOK, BETTER_THAN_A_LOOK = 12, 8  # cards home, and times as many as the look had

REASONS: dict[Doubt, Text] = {
    "too_fast": Text("faster than a person can play"),
    "quick_win": Text("all 96 cards within five minutes"),
    "solver_line": Text("the solver's own line"),
    "walkover": Text("the winner's fourth or later walkover in a day"),
    "daily_look": Text("after a new name's look at the deal, from the same address"),
}


def is_too_fast(moves: Sequence[str], times: Sequence[int], uncounted_ms: int = 0) -> bool:
    """From the start to any move, so moves that come late and together are never too fast.

    A player goes on through `uncounted_ms`, in which the race's clock stood still. The last unbroken run of cards
    sent home may be auto-collect.
    """
    count = len(moves)
    while count and goes_home(moves[count - 1]):
        count -= 1
    made = MOVES_TO_JUDGE
    while made <= count:
        possible = (times[made - 1] + uncounted_ms + FLURRY_MS) // HUMAN_MS_A_MOVE
        if made > possible:
            return True
        made = possible + 1  # times never fall, so no move between the two can be too soon
    return False


def is_quick_win(row: Standing, rules: Rules, uncounted_ms: int = 0) -> bool:
    """Such as a finished Sprint. With more reshuffles, simple play wins."""
    is_hard = rules.reshuffles <= Rules().reshuffles
    return is_hard and row.is_solved and (row.time_ms or 0) + uncounted_ms <= QUICK_WIN_MS


def too_fast(race: Race, uncounted_ms: int) -> list[str]:
    people = (run for run in race.runs.values() if not run.bot)
    return [run.id for run in people if is_too_fast(run.moves, run.times, uncounted_ms)]


def at_the_close(result: Result, race: Race, uncounted_ms: int) -> Result:
    """With the doubts that the race alone gives."""
    quick = [row.id for row in result.standings if not row.bot and is_quick_win(row, result.rules, uncounted_ms)]
    return result.doubting("too_fast", too_fast(race, uncounted_ms)).doubting("quick_win", quick)


def walked_over(result: Result, runs: Sequence[Run]) -> str | None:
    """The winner, if every rival gave up at once. A slow rival goes on moving until somebody has finished."""
    first = result.standings[0]

    def gave_up(run: Run) -> bool:
        hardly_played = len(run.moves) < FEW_MOVES and first.state != "won"
        return hardly_played or max(run.times, default=0) < AT_ONCE_MS

    is_alone = result.ranked and result.standings[1].place > 1
    return first.id if is_alone and all(gave_up(run) for run in runs if run.id != first.id) else None


def _last_of(result: Result) -> list[str]:
    """Those who moved, and have beaten nobody who did."""
    movers = [row for row in result.standings if row.moves]
    return [row.id for row in movers if row.place == movers[-1].place > 1]


def as_a_held_walkover(result: Result) -> Result:
    """Second place would otherwise have the win."""
    gainers = {row.id for row in result.standings if row.moves} - set(_last_of(result))
    return result.doubting("walkover", gainers)


def without_cancelled_defeats(result: Result) -> Result:
    """A last place behind an honest winner is not held, or a loser could get out of the race by looking doubtful."""
    return (
        result
        if result.standings[0].doubts
        else result.with_rows({racer: {"doubts": []} for racer in _last_of(result)})
    )


def worth_checking(result: Result) -> list[str]:
    """The runs that are good enough to be the solver's. It cannot be given face-down cards."""
    if result.rules.face_down:
        return []
    good = (row for row in result.standings if row.home >= min(result.target, GOOD_HOME))
    return [row.id for row in good if row.moves >= MOVES_TO_CHECK and not (row.doubts or row.bot)][:MOST_CHECKED]


class Look(NamedTuple):
    """An attempt at the daily deal that has hardly been played."""

    began_at: int  # service time
    home: int

    def has_served(self, race: Race, home: int) -> bool:
        return self.began_at <= (race.began_at or 0) and home >= WORTH_A_LOOK and home > BETTER_THAN_A_LOOK * self.home


def look_in(race: Race) -> Look | None:
    (run,) = race.runs.values()
    return Look(race.began_at, run.best) if race.began_at is not None and len(run.moves) < FEW_MOVES else None
