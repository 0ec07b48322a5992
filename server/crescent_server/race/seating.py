"""Commands about who is in a room."""

from itertools import count

from crescent_server.commands import Decision, Lane, command
from crescent_server.race import events as e
from crescent_server.race.limits import require_space_for_arrival
from crescent_server.race.record import Connection, RoomRecord, Seat, Sender
from crescent_server.race.state import Room, no_such_room
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.given_names import bot_name
from crescent_shared.protocol.vocabulary import BotLevel

MAX_BOTS = 7


def require_host(room: Room, sender: Sender) -> None:
    if room.record.host != sender.player:
        raise Refusal(Code.NOT_HOST, "Only the host can do that.")
    room.require_seat(sender)


def require_changeable(room: Room) -> None:
    if not room.record.origin.is_open:
        raise Refusal(Code.WRONG_PHASE, "This room's players and settings are fixed.")


def require_lobby(room: Room) -> None:
    if room.phase != "lobby":
        raise Refusal(Code.WRONG_PHASE, "That can only be done in the lobby, before a race.")


def no_such_rival() -> Refusal:
    return Refusal(Code.NOT_SEATED, "There is no such rival in this room.")


def _is_full(record: RoomRecord) -> bool:
    return len(record.seats) >= record.settings.max_players


def _must_yield(newcomer: Connection, seat: Seat, *, only_own_window: bool) -> bool:
    """A node that was frozen may act on a join long after the client has given it up and come another way."""
    if seat.connection is None:
        return False
    if newcomer.window == seat.connection.window:
        return newcomer.attempt < seat.connection.attempt
    return only_own_window and seat.present


def _return_to(room: Room, seat: Seat, sender: Sender, *, only_own_window: bool) -> list[e.Event]:
    assert sender.connection is not None
    if _must_yield(sender.connection, seat, only_own_window=only_own_window):
        raise Refusal(Code.REPLACED, "You are now playing somewhere else, so this window has let go of the seat.")
    if seat.present and seat.is_held_by(sender):
        return []
    require_space_for_arrival(room, seat.id)
    came = e.Came(player=seat.id, connection=sender.connection)
    return [came, e.Paused(paused=False)] if room.record.origin.waits_for_player else [came]


@command(reads=Lane.OWN, writes=Lane.OWN)
def come_back(room: Room, _now: Moment, sender: Sender, *, only_own_window: bool = False) -> Decision:
    """The value is false when the player has no seat to come back to."""
    seat = room.record.seats.get(sender.player)
    if seat is None:
        return Decision(value=False)
    return Decision(_return_to(room, seat, sender, only_own_window=only_own_window), value=True)


@command(reads=Lane.OWN, writes=Lane.OWN)
def reclaim(room: Room, _now: Moment, sender: Sender) -> Decision:
    """For a connection that never left, but was marked as gone with its node."""
    return Decision(_return_to(room, room.require_seat(sender), sender, only_own_window=False))


@command(reads=Lane.OWN, writes=Lane.CONTROL)
def take_seat(room: Room, _now: Moment, sender: Sender, bot: bool) -> Decision:
    record, player = room.record, sender.player
    if seat := record.seats.get(player):
        return Decision(_return_to(room, seat, sender, only_own_window=False))
    if record.condemned_at is not None:
        raise no_such_room()
    if not record.origin.is_open:
        raise Refusal(Code.NOT_SEATED, "This room's seats are reserved. You can still watch.")
    if player in record.kicked:
        raise Refusal(Code.NOT_SEATED, "The host has removed you from this room.")
    if _is_full(record):
        raise Refusal(Code.ROOM_FULL, "The room is full. You can still watch.")
    require_space_for_arrival(room, player)
    late = room.shown_race is not None and player not in room.shown_race.runs
    seat = Seat(
        id=player,
        bot=bot,
        connection=sender.connection,
        present=True,
        late=late,
        score=record.score_of(player),
    )
    events: list[e.Event] = [e.Seated(seat=seat)]
    if record.host is None:
        events.append(e.HostChanged(player=player))
    return Decision(events)


@command(reads=Lane.OWN, writes=Lane.OWN)
def go_away(room: Room, _now: Moment, sender: Sender) -> Decision:
    seat = room.seat_held_by(sender)
    return Decision([e.Went(player=seat.id)]) if seat and seat.present else Decision()


@command(reads=Lane.OWN, writes=Lane.OWN)
def sign_out(
    room: Room, _now: Moment, player: str, *, only: Connection | None = None, but: Connection | None = None
) -> Decision:
    """The seat is kept, but the connection that held it can no longer use it."""
    seat = room.record.seats.get(player)
    if seat is None or seat.connection in (None, but) or only not in (None, seat.connection):
        return Decision()
    return Decision([e.SignedOut(player=player, banned=False)])


@command(reads=Lane.OWN, writes=Lane.CONTROL)
def ban(room: Room, _now: Moment, player: str) -> Decision:
    """Nobody waits for them any longer. A reserved seat stays, since nobody else could take it."""
    record = room.record
    if player not in record.seats:
        return Decision()
    events: list[e.Event] = [e.Stopped(player=player)] if room.is_waiting_on(player) else []
    if record.origin.is_open:
        return Decision(events + _vacating(record, e.Unseated(player=player, banned=True)))
    return Decision([*events, e.SignedOut(player=player, banned=True)])


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def remove_for_good(room: Room, _now: Moment, player: str) -> Decision:
    """For a player who is being erased. A reserved seat stays: its tournament still counts on it."""
    record = room.record
    if player not in record.seats:  # their list of rooms also has those that refused them a seat
        return Decision()
    if record.origin.waits_for_player:
        return Decision(delete=True)
    return Decision(_vacating(record, e.Unseated(player=player, kicked=True)) if record.origin.has_rematch() else [])


def heir(record: RoomRecord, *, present_only: bool) -> str | None:
    """The next host: the longest seated of the people present, or failing that of all."""
    players = [seat for seat in record.seats.values() if seat.id != record.host and not seat.level]
    present = [seat for seat in players if seat.present and not seat.bot]
    candidates = present if present or present_only else players
    return candidates[0].id if candidates else None


def _vacating(record: RoomRecord, unseated: e.Unseated) -> list[e.Event]:
    if record.host != unseated.player:
        return [unseated]
    return [e.HostChanged(player=heir(record, present_only=False)), unseated]


@command(reads=Lane.OWN, writes=Lane.CONTROL)
def leave(room: Room, _now: Moment, sender: Sender) -> Decision:
    record, player = room.record, sender.player
    if room.seat_held_by(sender) is None:
        return Decision()
    ends_run = room.has_open_run(player) and not record.origin.waits_for_player
    events: list[e.Event] = [e.Stopped(player=player)] if ends_run else []
    if record.origin.is_open:
        return Decision(events + _vacating(record, e.Unseated(player=player)))
    if room.phase == "lobby" and record.origin.is_made_again:
        return Decision(delete=True)
    return Decision([*events, e.Went(player=player)])


@command(reads=Lane.OWN, writes=Lane.CONTROL)
def kick(room: Room, _now: Moment, sender: Sender, target: str) -> Decision:
    require_host(room, sender)
    require_changeable(room)
    if target == sender.player or target not in room.record.seats:
        raise no_such_rival()
    if room.has_open_run(target):
        raise Refusal(Code.WRONG_PHASE, "A player cannot be removed in mid-run. You can mute them.")
    return Decision([e.Unseated(player=target, kicked=not room.record.seats[target].level)])


@command(reads=Lane.OWN, writes=Lane.CONTROL)
def add_bot(room: Room, _now: Moment, sender: Sender, bot_id: str, level: BotLevel) -> Decision:
    require_host(room, sender)
    require_changeable(room)
    require_lobby(room)
    if _is_full(room.record):
        raise Refusal(Code.ROOM_FULL, "No seat is free for a bot.")
    if bots_in(room.record) >= MAX_BOTS:
        raise Refusal(Code.LIMIT, "A room seats at most {count} of the server's bots.", count=MAX_BOTS)
    return Decision([e.Seated(seat=new_bot(room.record, bot_id, level))])


def bots_in(record: RoomRecord) -> int:
    return sum(1 for seat in record.seats.values() if seat.level)


def new_bot(record: RoomRecord, bot_id: str, level: BotLevel) -> Seat:
    """With a name that no other here has."""
    taken = {seat.label for seat in record.seats.values() if seat.level}
    seats = (bot_seat(bot_id, level, number) for number in count(1))
    return next(seat for seat in seats if seat.label not in taken)


def bot_seat(bot_id: str, level: BotLevel, number: int = 1) -> Seat:
    return Seat(id=bot_id, label=bot_name(level, number), bot=True, level=level, ready=True)
