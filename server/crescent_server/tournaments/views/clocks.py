"""The time left that a tournament's frames show."""

from typing import TypedDict

from crescent_server.times import Moment
from crescent_server.tournaments.model.state import Heat, Tournament
from crescent_server.tournaments.play.timers import calendar_deadline, next_timer


class TimeLeft(TypedDict):
    remaining_ms: int | None
    common_ms: int | None


STOPPED = TimeLeft(remaining_ms=None, common_ms=None)


def _shift(heats: list[Heat]) -> int:
    """How long after the leg's end the last of them ends."""
    return max((heat.own_extra_ms - heat.cut_ms for heat in heats), default=0)


class Clocks:
    """Of one state. Making them reads every match, and reading them does not."""

    def __init__(self, tournament: Tournament) -> None:
        playing = tournament.open_round
        heats = list(playing.open_heats()) if playing and tournament.step == "racing" else []
        self._tournament, self._last = tournament, _shift(heats)
        # A match that was given more time counts only once no other is open.
        self._common = _shift([heat for heat in heats if not heat.own_extra_ms] or heats)

    def at(self, now: Moment) -> TimeLeft:
        return TimeLeft(remaining_ms=self._left(now, self._last), common_ms=self._left(now, self._common))

    def _left(self, now: Moment, shift: int) -> int | None:
        tournament = self._tournament
        if (deadline := calendar_deadline(tournament)) is not None:
            is_waiting_for_players = tournament.runs_itself and not tournament.rounds and deadline < now.calendar
            return None if is_waiting_for_players else max(0, deadline - now.calendar)
        playing = tournament.open_round
        if playing and playing.leg and tournament.step in ("check_in", "racing"):
            return 0 if playing.leg.closed else max(0, playing.leg.ends_at + shift - tournament.clock(now.service))
        timer = next_timer(tournament)
        return max(0, timer.at - now.service) if timer else None
