"""Commands about who is in a room."""

from pydantic import BaseModel

from crescent_server.decision import Decision
from crescent_server.race import events as e
from crescent_server.race.limits import require_space_for_arrival, require_space_for_aside
from crescent_server.race.state import Room
from crescent_server.race.table import Seat, Table
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import Person
from crescent_shared.protocol.vocabulary import BotLevel

MAX_BOTS = 7


def require_host(room: Room, player: str, connection: str, *, casual_only: bool = True) -> None:
    if room.table.host != player:
        raise Refusal(Code.NOT_HOST, "Only the host can do that.")
    room.seat_of(player, connection)
    if casual_only and room.table.kind != "casual":
        raise Refusal(Code.WRONG_PHASE, "This room's players and settings are fixed.")


def require_lobby(room: Room) -> None:
    if room.phase != "lobby":
        raise Refusal(Code.WRONG_PHASE, "That can only be done in the lobby, before a race.")


def _require_space(table: Table) -> None:
    if len(table.seats) >= table.settings.max_players:
        raise Refusal(Code.ROOM_FULL, "The room is full. You can still watch.")


def _must_yield(connection: str, holder: str, to_other_windows: bool) -> bool:
    """A node that was frozen may act on a join long after the client has given it up and come another way."""
    (window, attempt), (held_window, held_attempt) = connection.split(".")[2:], holder.split(".")[2:]
    return int(attempt) < int(held_attempt) if window == held_window else to_other_windows


def come_back(room: Room, player: str, connection: str, *, only_own_window: bool = False) -> Decision:
    """The value is false when the player has no seat to come back to."""
    seat = room.table.seats.get(player)
    if seat and seat.connection and _must_yield(connection, seat.connection, only_own_window and seat.present):
        raise Refusal(Code.REPLACED, "You are now playing somewhere else, so this window has let go of the seat.")
    if seat is None or (seat.present and seat.connection == connection):
        return Decision(value=seat is not None)
    require_space_for_arrival(room, player)
    return Decision([e.Came(player=player, connection=connection)], lane=player, value=True)


def take_seat(room: Room, seat: Seat) -> Decision:
    table = room.table
    if seat.id in table.seats:
        return come_back(room, seat.id, seat.connection or "")
    if table.kind != "casual":
        raise Refusal(Code.NOT_SEATED, "This room's seats are reserved. You can still watch.")
    if seat.id in table.kicked:
        raise Refusal(Code.NOT_SEATED, "The host has removed you from this room.")
    _require_space(table)
    require_space_for_arrival(room, seat.id)
    left_this_race = room.race is not None and seat.id in room.race.runs
    late = room.phase != "lobby" and not left_this_race
    events: list[BaseModel] = [e.Seated(seat=seat.model_copy(update={"late": late}))]
    return Decision(events + [e.HostChanged(player=seat.id)] * (table.host is None))


def go_away(room: Room, player: str, connection: str) -> Decision:
    seat = room.table.seats.get(player)
    if seat is None or seat.connection != connection or not seat.present:
        return Decision()
    return Decision([e.Went(player=player)], lane=player)


def sign_out(room: Room, player: str, *, banned: bool, connection: str | None = None) -> Decision:
    """The seat is kept, but the connection that held it can no longer use it. With `connection`, only that one."""
    seat = room.table.seats.get(player)
    if seat is None or seat.connection is None or connection not in (None, seat.connection):
        return Decision()
    vacant = seat.model_copy(update={"connection": None, "present": False, "banned": banned})
    return Decision([e.Seated(seat=vacant)], lane=player)


def remove_for_good(room: Room, player: str) -> Decision:
    """For a player who is being erased. A reserved seat stays: its tournament still counts on it."""
    table = room.table
    if room.race and room.phase in ("countdown", "running") and player in room.race.runs:
        raise Refusal(Code.WRONG_PHASE, "That player is in a race. They are now banned; erase them once it has closed.")
    if player not in table.seats or table.kind != "casual":
        return Decision()
    events: list[BaseModel] = [e.Unseated(player=player, kicked=True)]
    if table.host == player:
        events.insert(0, e.HostChanged(player=heir(table, present_only=False)))
    return Decision(events)


def heir(table: Table, *, present_only: bool) -> str | None:
    """The next host: the longest seated of the people present, or failing that of all."""
    people = [seat for seat in table.seats.values() if seat.id != table.host and not seat.level]
    fit = [seat for seat in people if seat.present and not seat.bot] or ([] if present_only else people)
    return fit[0].id if fit else None


def leave(room: Room, player: str, connection: str) -> Decision:
    table, seat = room.table, room.table.seats.get(player)
    if seat is None or seat.connection != connection:
        return Decision()
    events: list[BaseModel] = [e.Stopped(player=player)] * room.has_open_run(player)
    if table.kind != "casual":
        return Decision([*events, e.Went(player=player)])
    if table.host == player:
        events.append(e.HostChanged(player=heir(table, present_only=False)))
    return Decision([*events, e.Unseated(player=player)])


def kick(room: Room, player: str, connection: str, target: str) -> Decision:
    require_host(room, player, connection)
    if target == player or target not in room.table.seats:
        raise Refusal(Code.NOT_SEATED, "There is no such rival in this room.")
    if room.has_open_run(target):
        raise Refusal(Code.WRONG_PHASE, "A player cannot be removed in mid-run. You can mute them.")
    return Decision([e.Unseated(player=target, kicked=not room.table.seats[target].level)])


def add_bot(room: Room, player: str, connection: str, bot_id: str, level: BotLevel) -> Decision:
    require_host(room, player, connection)
    require_lobby(room)
    _require_space(room.table)
    names = {seat.name for seat in room.table.seats.values() if seat.level}
    if len(names) >= MAX_BOTS:
        raise Refusal(Code.LIMIT, "A room seats at most {count} of the server's bots.", count=MAX_BOTS)
    name = next(name for number in range(1, MAX_BOTS + 1) if (name := f"{level.title()} {number}") not in names)
    return Decision([e.Seated(seat=Seat(id=bot_id, name=name, bot=True, level=level, ready=True))])


def say(room: Room, person: Person, text: str) -> Decision:
    if person.id in room.table.muted or person.id in room.table.kicked:
        raise Refusal(Code.MUTED, "The host has muted you in this room.")
    if not text.strip():
        raise Refusal(Code.BAD_FRAME, "The message is empty.")
    require_space_for_aside(room)
    return Decision([e.Said(player=person, text=text.strip())], lane=person.id, quiet=True)


def mute(room: Room, player: str, target: str, muted: bool) -> Decision:
    """The host mutes for the whole room. For anyone else nothing is stored, and the value is false."""
    table = room.table
    if table.host != player:
        return Decision(value=False)
    if target not in (*table.seats, *table.muted, *(line.player.id for line in table.chat)):
        raise Refusal(Code.NOT_SEATED, "There is no such rival in this room.")
    require_space_for_aside(room)
    return Decision([e.Muted(player=target, muted=muted)] * (muted != (target in table.muted)), value=True)
