"""From a result to the next race. Each player moves on when they choose."""

from collections.abc import Collection
from typing import NamedTuple, get_args

from crescent_server.commands import Decision, Lane, command
from crescent_server.race import events as e
from crescent_server.race.phases import deal_for
from crescent_server.race.record import Deal, RoomRecord, Seat, Sender
from crescent_server.race.results import Result
from crescent_server.race.seating import new_bot
from crescent_server.race.state import Room
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.protocol.requests import Rematch
from crescent_shared.protocol.vocabulary import BotLevel

LADDER: tuple[BotLevel, ...] = get_args(BotLevel)
NO_REMATCH = Text("You have blocked a player of this race, so it has no rematch for you.")


class Climb(NamedTuple):
    beaten: Seat
    level: BotLevel  # the next up


def climb_of(record: RoomRecord, result: Result | None, player: str) -> Climb | None:
    """For whoever chooses the bots, once they have come ahead of the strongest."""
    if result is None or record.host not in (None, player):
        return None
    rungs = {LADDER.index(seat.level): seat for seat in record.seats.values() if seat.level}
    if not rungs or max(rungs) + 1 == len(LADDER):
        return None
    strongest, places = rungs[max(rungs)], {row.id: row.place for row in result.standings}
    is_ahead = player in places and places[player] < places.get(strongest.id, 0)
    return Climb(strongest, LADDER[max(rungs) + 1]) if is_ahead else None


def rivals_left(record: RoomRecord, player: str) -> list[Seat]:
    return [seat for seat in record.seats.values() if seat.id != player and seat.is_here]


def is_blocked(room: Room, blocked: Collection[str]) -> bool:
    """A block keeps two players apart in Race now. Whoever made it sits out, so the other learns nothing."""
    return room.record.origin.has_hostless_rematch() and any(one in blocked for one in room.record.seats)


def require_no_block(room: Room, blocked: Collection[str]) -> None:
    if is_blocked(room, blocked):
        raise Refusal.saying(Code.BLOCKED, NO_REMATCH)


def is_on_offer(room: Room, seat: Seat) -> bool:
    record = room.record
    is_due = room.phase == "finished" or (room.phase == "lobby" and seat.at_result)
    return is_due and record.origin.has_rematch() and bool(record.origin.is_open or rivals_left(record, seat.id))


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def rematch(room: Room, _now: Moment, sender: Sender, request: Rematch, fresh: Deal, bot_id: str) -> Decision:
    """`fresh` and `bot_id` bring the randomness."""
    record, race = room.record, request.race
    if not record.origin.has_rematch():
        raise Refusal(Code.WRONG_PHASE, "This room has no rematch.")
    seat = room.require_seat(sender)
    has_moved_on = room.phase != "finished" and not seat.at_result
    if last := record.last_result:
        is_of_earlier_race = race not in (None, record.deal.race) and (has_moved_on or race != last.race)
        if is_of_earlier_race or (has_moved_on and room.phase == "lobby"):
            return Decision()  # sent again
    if has_moved_on:
        raise Refusal(Code.WRONG_PHASE, "A rematch follows a result.")
    if not is_on_offer(room, seat):
        raise Refusal(Code.WRONG_PHASE, "Nobody is left for a rematch.")
    events = _new_lobby(record, fresh) if room.phase == "finished" else []
    if request.next_bot and (climb := climb_of(record, record.last_result, seat.id)):
        events += [e.Unseated(player=climb.beaten.id), e.Seated(seat=new_bot(record, bot_id, climb.level))]
    ready = not record.origin.is_open or (request.ready and not _has_new_settings(room, seat))
    return Decision([*events, e.Readied(player=seat.id, ready=ready)])


def _has_new_settings(room: Room, seat: Seat) -> bool:
    """A guest who stayed at the result has not agreed to them. Once the log has restarted, any may be new."""
    is_guest_in_lobby = room.phase == "lobby" and seat.id != room.record.host
    return is_guest_in_lobby and (room.race is None or room.race.settings.without_seed() != room.record.settings)


def _new_lobby(record: RoomRecord, fresh: Deal) -> list[e.Event]:
    settings = record.settings.without_seed()
    deal = deal_for(settings, fresh) if record.origin.is_open else fresh
    return [e.LobbySet(settings=settings, seed_setter=None, deal=deal)]


@command(reads=Lane.OWN, writes=Lane.OWN)
def see_result(room: Room, _now: Moment, sender: Sender) -> Decision:
    seat = room.require_seat(sender)
    return Decision([e.ResultSeen(player=seat.id)] if seat.has_news else [], skip_recheck=True)


@command(reads=Lane.OWN, writes=Lane.OWN)
def withdraw(room: Room, _now: Moment, player: str) -> Decision:
    """From a rematch that would start by itself, for somebody who now seeks another race, or has blocked a rival."""
    seat = room.record.seats.get(player)
    is_waiting = room.awaits_rematch and seat is not None and seat.ready
    return Decision([e.Readied(player=player, ready=False)] if is_waiting else [])
