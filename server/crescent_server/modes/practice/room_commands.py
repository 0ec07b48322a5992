"""Commands of a practice room."""

from collections.abc import Sequence

from crescent_server.commands import Decision, Lane, command
from crescent_server.race import events as e
from crescent_server.race.limits import SEARCHES_A_RUN
from crescent_server.race.record import RoomRecord, Sender
from crescent_server.race.state import Race, Room
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.solver.advice import Advice


def opening(record: RoomRecord, moves: Sequence[str], advice: Advice | None) -> list[e.Event]:
    """A game that runs at once, with these legal moves already made."""
    (player,) = record.seats
    started = e.Started(
        players=[player], starts_at=None, length_ms=record.settings.time_limit * 1000, closes_by=None, practice=True
    )
    events: list[e.Event] = [e.Opened(record=record), started, e.Began()]
    if moves:
        events.append(e.Moved(player=player, moves=list(moves)))
    if advice:
        events.append(e.Advised(player=player, advice=advice))
    return events


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def begin_anew(room: Room, _now: Moment, events: Sequence[e.Event]) -> Decision:
    """An unfinished game leaves no trace. A finished one must be archived first, and until then the value is false."""
    if (race := room.unsettled_race) and not race.playing:
        return Decision(value=False)
    return Decision(events, value=True, restart=True)


def require_right_to_hint(room: Room, sender: Sender) -> Race:
    room.require_seat(sender)
    if not room.record.origin.allows_hints:
        raise Refusal(Code.SEALED, "Hints are for practice only.")
    if room.open_race is None or not room.has_open_run(sender.player):
        raise Refusal(Code.WRONG_PHASE, "Your run is over.")
    if room.open_race.runs[sender.player].searches >= SEARCHES_A_RUN:
        raise Refusal(Code.LIMIT, "This game has had too many hints. Start it again for more.")
    return room.open_race


@command(reads=Lane.OWN, writes=Lane.OWN)
def keep_advice(room: Room, _now: Moment, player: str, race_id: str, advice: Advice) -> Decision:
    race = room.open_race
    if race is None or race.id != race_id or race.runs[player].advice == advice:
        return Decision()
    return Decision([e.Advised(player=player, advice=advice)], skip_recheck=True)
