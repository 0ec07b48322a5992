"""Finding a hint."""

from itertools import accumulate

from crescent_shared.game.course import Course
from crescent_shared.game.places import reverse_of
from crescent_shared.game.position import Position
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.solver.advice import Advice, Hint
from crescent_shared.solver.search import solve_by_work

HINT_SECONDS = 2  # of work


def hint(record: Record, earlier: Advice | None, seconds: float = HINT_SECONDS) -> Hint:
    """For the position where the record ends. It never takes back the last advice that was followed."""
    course = Course.of(record)
    game, followed = course.games[-1], []
    if earlier:
        start = Game(game.rules, Position.from_json(earlier.start), target=game.target)
        games = list(accumulate(earlier.line, Game.play, initial=start))
        advised = {before.position: move for before, move in zip(games, earlier.line, strict=False)}
        if game.position in advised:
            return Hint(advised[game.position], games[-1].home, earlier)
        steps = zip(course.games, course.moves, strict=False)
        followed = [move for before, move in steps if advised.get(before.position) == move]
    found = solve_by_work(game, seconds, barred=reverse_of(followed[-1]) if followed else None)
    if not found.moves:
        return Hint(None, game.home, earlier)
    return Hint(found.moves[0], found.home, Advice.at(game, found.moves))
