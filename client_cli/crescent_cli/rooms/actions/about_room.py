"""What there is to say of a room beyond its own messages: of its day, its challenge, or the player's new rating."""

from contextlib import suppress

from crescent_cli.connection import Connection
from crescent_cli.modes.text import challenges, daily
from crescent_cli.options import _
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.entrance import link_line, server_address
from crescent_cli.tournaments.text.past_rounds import own_match_lines
from crescent_cli.ui.actions.typed_requests import checked
from crescent_shared.language import Refusal
from crescent_shared.protocol import requests


def occasion_of(connection: Connection) -> tuple[object, ...] | None:
    """There is something new to say whenever this changes: in a lobby, at a result, and as a round ends."""
    room, result = connection.room, connection.shown_result
    if room is None or not (result or room.you.stage == "lobby"):
        return None
    count = result and (result.awaits_check, [row.id for row in result.standings if row.held])
    return (result or room).race, count, _round_to_recall(connection)


async def note_result_seen(connection: Connection) -> None:
    """So that nothing calls the player to it any more."""
    if connection.room and connection.shown_result and "result_seen" in connection.room.you.may:
        with suppress(Refusal):
            await connection.send(requests.ResultSeen())


def _round_to_recall(connection: Connection) -> int:
    """A league's latest that is over, until the player has played the next. Otherwise 0."""
    room, event = connection.room, connection.tournament
    if not (room and event and event.options.window):
        return 0
    opens_at_once = event.step in ("break", "preparing") and event.options.auto_advance == 0
    is_on_the_way = opens_at_once or (event.you.to_play and connection.follows_rounds and room.room != event.room)
    has_played_next = connection.result and room.room == event.room and event.round > event.rounds_over
    return 0 if is_on_the_way or has_played_next else event.rounds_over


async def about_room(connection: Connection) -> list[str]:
    result, lines = connection.shown_result, await _about_own_part(connection)
    if result and result.seed is not None and not result.void:
        lines.append(link_line(connection, "v", result.race))
    return lines


async def _about_own_part(connection: Connection) -> list[str]:
    room, result = connection.room, connection.shown_result
    if room is None or not connection.seated or (result and result.awaits_check):
        return []
    with suppress(Refusal):
        if connection.tournament and (number := _round_to_recall(connection)):
            request = requests.TournamentRound(tournament=connection.tournament.tournament, round=number)
            return own_match_lines(await connection.send(request), connection.player_id)
        if room.day:
            info = await connection.send(requests.DailyInfo(day=room.day))
            return daily.result_lines(info, server_address(connection)) if result else daily.opening_lines(info)
        if room.challenge:
            state = await connection.send(requests.ChallengeInfo(challenge=room.challenge))
            return challenges.room_lines(state, is_retry=room.retry, is_over=result is not None)
        if room.challenges_back and result:
            return [challenges.sent_run_words(result)]
        if result and result.ranked:
            ratings = (await connection.send(requests.Race(race=result.race))).ratings
            if own := ratings.get(connection.player_id):
                return [_("Rating: {rating} ({change})", rating=own.after, change=f"{own.after - own.before:+}")]
    return []


async def day_lines(connection: Connection, day: str | None) -> tuple[list[str], str | None]:
    """That day's results, and its seed once the day is over."""
    info = await connection.send(checked(requests.DailyInfo, day=day))
    board = await connection.send(requests.Leaderboard(board="daily", day=info.day, limit=10))
    return [*daily.result_lines(info, server_address(connection)), "", *rooms.leaderboard_lines(board)], info.seed
