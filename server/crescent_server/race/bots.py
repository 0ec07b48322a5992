"""How the server's bots follow their plans."""

from collections.abc import Sequence

from crescent_server.commands import Decision
from crescent_server.race import events as e
from crescent_server.race.moves import moved
from crescent_server.race.state import Race, Run


def plan_left(run: Run) -> list[tuple[int, str]]:
    return (run.plan or [])[len(run.moves) :]


def make_move(race: Race, run: Run, move: str) -> Decision:
    """It passes the same referee as anybody's."""
    decision = moved(race, run, [move], run.game.play(move))
    decision.skip_recheck = False  # its next move is a new deadline
    return decision


def play_out(race: Race, bots: Sequence[Run]) -> Decision:
    """Nobody wants to wait for the bots, so the race ends now as it would have ended."""
    ends_ms = race.length_ms
    for run in bots:
        plan = plan_left(run)
        if run.game.play_all(move for _, move in plan).state == "won" and not race.has_winner:
            ends_ms = min(ends_ms, plan[-1][0] + max(1, race.settings.grace * 1000))
    events: list[e.Event] = []
    for run in bots:
        in_time = [(due_ms, move) for due_ms, move in plan_left(run) if due_ms < ends_ms]
        events.append(e.PlayedOut(player=run.id, plan=in_time))
        if in_time == plan_left(run):
            events.append(e.Stopped(player=run.id))
    return Decision([*events, e.Closed()])
