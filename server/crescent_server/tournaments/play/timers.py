"""What happens in a tournament because time has passed. Any node may ask."""

from typing import NamedTuple

from crescent_server.commands import Decision, Lane, command
from crescent_server.times import Moment, from_iso, iso
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.attendance import pairable, yet_to_play
from crescent_server.tournaments.model.log import CALLED_OFF, NOT_STARTED, TIME_GIVEN_BACK
from crescent_server.tournaments.model.state import Leg, Tournament
from crescent_server.tournaments.play.round_commands import leg_request, noted
from crescent_server.tournaments.play.schedule import why_no_start

LOST_MS = 2000  # service time is never this far off by itself, and an outage costs it more
LAST_LOOK_MS = 10_000
NEAR_MS = 30 * 60_000  # so long before the start, members are told
PATIENCE_MS = 30 * 60_000  # for players, where it runs itself


class Timer(NamedTuple):
    at: int  # service time
    event: e.Event


def next_timer(tournament: Tournament) -> Timer | None:
    latest, rest = tournament.latest_round, tournament.options.auto_advance
    if latest is None or tournament.paused_at is not None or not tournament.is_concluded:
        return None
    if tournament.step == "break" and latest.over_at is not None and rest is not None:
        if latest.drop_in and not pairable(tournament):
            return Timer(latest.over_at + PATIENCE_MS, e.Finished())
        return Timer(latest.over_at + rest * 1000, e.LegRequested())
    if tournament.step == "check_in" and latest.leg:
        everyone_in = all(heat.checked_in for heat in latest.open_heats())
        return Timer(0 if everyone_in else latest.leg.ends_at, e.LegStarted())
    if tournament.deadline is not None and not any(yet_to_play(tournament)):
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


def _timed_leg(tournament: Tournament) -> Leg | None:
    playing = tournament.open_round
    return playing.leg if playing and calendar_deadline(tournament) is not None else None


def calendar_timer(tournament: Tournament) -> int | None:
    """A league also looks just before its deadline, so that no earlier outage is taken for one that covers it."""
    leg, deadline = _timed_leg(tournament), calendar_deadline(tournament)
    if leg and deadline and leg.looked_at < deadline - LAST_LOOK_MS:
        return deadline - LAST_LOOK_MS
    if leg or deadline is None:
        return deadline
    if tournament.reminded_of != tournament.options.starts_at:
        return deadline - NEAR_MS
    return deadline + PATIENCE_MS if tournament.runs_itself and why_no_start(tournament) else deadline


def has_lost_time(tournament: Tournament, now: Moment) -> bool:
    """Whether an outage or a pause has stopped a league's round since it last looked at its two clocks."""
    if (leg := _timed_leg(tournament)) is None or leg.deadline is None:
        return False
    return (leg.ends_at - now.service) - (leg.deadline - now.calendar) > LOST_MS


def _look_at_deadline(tournament: Tournament, leg: Leg, now: Moment) -> list[e.Event]:
    """If it fell while play stood still, the round goes on with the time that it had left."""
    assert leg.deadline is not None
    if now.calendar < leg.deadline:
        ends_at = now.service + leg.deadline - now.calendar
        return [e.DeadlineSet(deadline=leg.deadline, ends_at=ends_at, looked_at=now.calendar)]
    if now.calendar == leg.deadline or leg.ends_at <= now.service or not has_lost_time(tournament, now):
        return [e.LegClosed()]
    deadline = now.calendar + leg.ends_at - now.service
    moved = e.DeadlineSet(deadline=deadline, ends_at=leg.ends_at, looked_at=now.calendar)
    return [moved, noted(tournament, now, TIME_GIVEN_BACK, iso(deadline))]


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def advance(tournament: Tournament, now: Moment) -> Decision:
    at = calendar_timer(tournament)
    if (at is not None and at <= now.calendar) or has_lost_time(tournament, now):
        leg = _timed_leg(tournament)
        return Decision(_look_at_deadline(tournament, leg, now) if leg else _start_on_time(tournament, now))
    timer = next_timer(tournament)
    return Decision([timer.event]) if timer and timer.at <= now.service else Decision()


def _start_on_time(tournament: Tournament, now: Moment) -> list[e.Event]:
    if tournament.reminded_of != tournament.options.starts_at:
        return [e.StartIsNear()]
    # So late, it is the server that was away, and nobody is there any more.
    is_too_late = (
        not tournament.is_league and now.calendar >= from_iso(tournament.options.starts_at or "") + PATIENCE_MS
    )
    if tournament.runs_itself and (is_too_late or why_no_start(tournament)):
        return [e.Cancelled(called_off=True), noted(tournament, now, CALLED_OFF)]
    if why_no_start(tournament) is None:
        return [*leg_request(tournament), noted(tournament, now, "next", "1")]
    by_hand = tournament.options.model_copy(update={"starts_at": None})
    return [e.Configured(options=by_hand), noted(tournament, now, NOT_STARTED)]


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def note_members_told(tournament: Tournament, _now: Moment, starts_at: str) -> Decision:
    return Decision([] if tournament.members_told_of == starts_at else [e.MembersTold(starts_at=starts_at)])
