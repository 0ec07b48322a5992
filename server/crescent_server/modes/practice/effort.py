"""What a practice counts for among its player's bests."""

from crescent_server.modes.practice.origin import Practice
from crescent_server.race.origin import Origin
from crescent_server.race.state import Race, Run
from crescent_shared.game.effort import Effort, effort_within
from crescent_shared.game.modes import MODES
from crescent_shared.game.places import UNDO


def was_hinted(origin: Practice, run: Run) -> bool:
    return origin.hinted or run.searches > 0


def unaided_effort(origin: Origin, race: Race) -> Effort | None:
    """None unless it was played from its start with no undo and no hint. It is scored on its way to play's clock."""
    if not isinstance(origin, Practice) or origin.chosen_mode is None or origin.given_moves:
        return None
    (run,) = race.runs.values()
    if was_hinted(origin, run) or UNDO in run.moves:
        return None
    return effort_within(run.homes, run.times, MODES[origin.chosen_mode].time_limit)
