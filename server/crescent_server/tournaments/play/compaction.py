"""A tournament's log starts afresh from its state, once it has grown well past it."""

from crescent_server.commands import Decision, Lane, command
from crescent_server.times import Moment
from crescent_server.tournaments.model.events import Opened
from crescent_server.tournaments.model.log import LogLine
from crescent_server.tournaments.model.state import Tournament

SLACK = 500_000  # characters
SLACK_A_RUN = 500
LOG_TEXT_KEPT = 300_000  # bytes
# These change no result, or can be done by anyone, so a flood of them must not push out a correction.
_MINOR_ACTS = ("announce", "withdraw", "invite", "invite_unused", "configure", "pause", "resume")


def is_due(tournament: Tournament, size: int, opening_size: int) -> bool:
    """Play itself makes the state grow with the log, so starting afresh for it would stall the server for nothing."""
    return size > 2 * opening_size + SLACK + SLACK_A_RUN * len(tournament.entrants) * len(tournament.rounds)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def compact(tournament: Tournament, _now: Moment) -> Decision:
    return Decision([Opened(tournament=tournament.model_copy(update={"log": _kept(tournament.log)}))], restart=True)


def _kept(log: list[LogLine]) -> list[LogLine]:
    """As many lines as fit: the weighty acts first, and among equals the newest."""
    kept, space = set(), LOG_TEXT_KEPT
    for index in sorted(range(len(log)), key=lambda index: (log[index].act in _MINOR_ACTS, -index)):
        size = len((log[index].worded + log[index].reason).encode())
        if size <= space:
            kept.add(index)
            space -= size
    return [line for index, line in enumerate(log) if index in kept]
