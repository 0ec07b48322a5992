"""What happens in a tournament because time has passed. Any node may ask."""

from typing import NamedTuple

from crescent_server.commands import Decision, Lane, command
from crescent_server.times import Moment, from_iso, iso
from crescent_server.tournament import events as e
from crescent_server.tournament.log import NOT_STARTED
from crescent_server.tournament.play import leg_request, noted
from crescent_server.tournament.schedule import why_no_start
from crescent_server.tournament.state import Leg, Tournament
from crescent_server.tournament.wording import TIME_GIVEN_BACK

LOST_MS = 2000  # service time is never this far off by itself, and an outage costs it more
LATE_MS = 1500  # a server that is up has seen a deadline by then


class Timer(NamedTuple):
    at: int  # service time
    event: e.Event


def next_timer(tournament: Tournament) -> Timer | None:
    latest, rest = tournament.latest_round, tournament.options.auto_advance
    if latest is None or tournament.paused_at is not None or not tournament.is_concluded:
        return None
    if tournament.step == "break" and latest.over_at is not None and rest is not None:
        return Timer(latest.over_at + rest * 1000, e.LegRequested())
    if tournament.step == "check_in" and latest.leg:
        everyone_in = all(heat.checked_in for heat in latest.open_heats())
        return Timer(0 if everyone_in else latest.leg.ends_at, e.LegStarted())
    if tournament.deadline is not None:
        owed = (tournament.entrants[heat.player] for heat in latest.open_heats() if heat.player)
        if not any(entrant.status == "active" for entrant in owed):
            return Timer(0, e.LegClosed())
    return None


def calendar_deadline(tournament: Tournament) -> int | None:
    """The start time, or the end of a league's round."""
    starts_at = tournament.options.starts_at
    if not tournament.is_concluded or tournament.paused_at is not None:
        return None
    if starts_at and tournament.step == "registration" and tournament.main_rounds is None:
        return from_iso(starts_at)
    return tournament.deadline


def interrupted_leg(tournament: Tournament, now: Moment) -> Leg | None:
    """A league's, if play has stood still since its deadline was set, and now goes on."""
    playing, deadline = tournament.open_round, calendar_deadline(tournament)
    if playing is None or playing.leg is None or deadline is None:
        return None
    lost = (playing.leg.ends_at - now.service) - (deadline - now.calendar)
    return playing.leg if playing.leg.was_paused or lost > LOST_MS else None


def _after_interruption(tournament: Tournament, leg: Leg, now: Moment) -> list[e.Event]:
    """If the deadline fell while play stood still, the round goes on with the time that it had left."""
    assert leg.deadline is not None
    late, left = now.calendar - leg.deadline, leg.ends_at - now.service
    if late < 0:
        return [e.DeadlineSet(deadline=leg.deadline, ends_at=now.service - late)]
    if left <= 0 or (late <= LATE_MS and not leg.was_paused):
        return [e.LegClosed()]
    deadline = now.calendar + left
    return [
        e.DeadlineSet(deadline=deadline, ends_at=leg.ends_at),
        noted(tournament, now, TIME_GIVEN_BACK, iso(deadline)),
    ]


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def advance(tournament: Tournament, now: Moment) -> Decision:
    if leg := interrupted_leg(tournament, now):
        return Decision(_after_interruption(tournament, leg, now))
    if (deadline := calendar_deadline(tournament)) is not None and deadline <= now.calendar:
        return Decision([e.LegClosed()] if tournament.rounds else _start_on_time(tournament, now))
    timer = next_timer(tournament)
    return Decision([timer.event]) if timer and timer.at <= now.service else Decision()


def _start_on_time(tournament: Tournament, now: Moment) -> list[e.Event]:
    if why_no_start(tournament) is None:
        return [*leg_request(tournament), noted(tournament, now, "next", "1")]
    by_hand = tournament.options.model_copy(update={"starts_at": None})
    return [e.Configured(options=by_hand), noted(tournament, now, NOT_STARTED)]
