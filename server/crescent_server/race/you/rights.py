"""The requests that somebody can make in a room. The walker holds this to what the commands do."""

from crescent_server.race import rematch
from crescent_server.race.chat import is_silenced
from crescent_server.race.phases import stands_in_for_host
from crescent_server.race.record import Sender
from crescent_server.race.seating import MAX_BOTS, bots_in
from crescent_server.race.state import Room
from crescent_server.times import Moment
from crescent_shared.language import Refusal


def has_free_seat(room: Room) -> bool:
    record = room.record
    return record.origin.is_open and record.condemned_at is None and len(record.seats) < record.settings.max_players


def time_limit(room: Room, now: Moment) -> int | None:
    """Of a race that started now. None if none could."""
    try:
        return room.record.origin.time_limit(room.record.settings, now)
    except Refusal:
        return None


def removable(room: Room, sender: Sender) -> list[str]:
    record = room.record
    if record.host != sender.player or not record.origin.is_open or room.seat_held_by(sender) is None:
        return []
    return [player for player in record.seats if player != sender.player and not room.has_open_run(player)]


def may(room: Room, now: Moment, sender: Sender, *, can_be_peeked_at: bool, sees_boards: bool) -> list[str]:
    """A visitor has no id."""
    record, race, player = room.record, room.race, sender.player
    if not player:
        return ["watch", "peek", "peek_stop"] if sees_boards else ["watch"]
    seat, has_run = room.seat_held_by(sender), race is not None and player in race.runs
    is_racing, is_running, is_in_lobby = room.has_open_run(player), room.phase == "running", room.phase == "lobby"
    rights = {
        "watch": True,
        "leave": True,
        "mute": True,
        "chat": not is_silenced(room, player),
        "own_run": race is not None and race.began_at is not None and has_run and not is_racing,
        "peek": sees_boards,
        "peek_stop": sees_boards,
    }
    if seat is None:
        rights["join"] = player in record.seats or (player not in record.kicked and has_free_seat(room))
        return [request for request, has in rights.items() if has]
    is_host, is_halted = record.host == player, record.paused or record.condemned_at is not None
    sets_up = is_host and is_in_lobby and record.origin.is_open
    rights |= {
        "ready": is_in_lobby,
        "start": is_host and is_in_lobby and not is_halted and time_limit(room, now) is not None,
        "configure": sets_up,
        "add_bot": sets_up and len(record.seats) < record.settings.max_players and bots_in(record) < MAX_BOTS,
        "kick": bool(removable(room, sender)),
        "move": is_running and is_racing and room.paused_at is None,
        "stop": is_running and is_racing,
        "hint": is_racing and record.origin.allows_hints,
        "end": is_running and (is_host or stands_in_for_host(room, player)),
        "peek": sees_boards or (has_run and not is_racing and can_be_peeked_at),
        "peek_stop": sees_boards or (race is not None and player in race.peeks),
        "rematch": rematch.is_on_offer(room, seat),
        "result_seen": seat.has_news,
    }
    return [request for request, has in rights.items() if has]
