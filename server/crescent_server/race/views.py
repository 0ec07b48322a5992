"""What each person may see of a room. All secrecy about a live room is kept here."""

from bisect import bisect_right
from heapq import nsmallest

from crescent_server.race.ranking import is_practice, too_fast
from crescent_server.race.state import Room, Run
from crescent_server.race.table import Ghost
from crescent_shared.protocol import replies

LARGE_ROOM = 32
LEADERS = 12


def racers(room: Room) -> list[str]:
    return list(room.race.runs if room.race and room.phase != "lobby" else room.table.seats)


def leaders(room: Room) -> list[str]:
    """Who is shown to everyone: all of a small room, and a fixed number of a large one."""
    everyone = racers(room)
    if len(everyone) <= LARGE_ROOM:
        return everyone
    if room.race is None or room.phase == "lobby":
        return everyone[:LEADERS]
    runs = nsmallest(LEADERS, room.race.runs.values(), key=lambda run: (-run.best, run.best_ms or 0))
    return [run.id for run in runs]


def player_row(room: Room, player: str) -> replies.Player:
    seat = room.table.seats.get(player)
    run = room.race.runs.get(player) if room.race and room.phase != "lobby" else None
    person = run or seat
    assert person is not None
    return replies.Player(
        id=player,
        name=person.name,
        bot=person.bot,
        ready=seat is not None and seat.ready,
        connected=seat is not None and (seat.present or seat.level is not None),
        score=seat.score if seat else 0,
        state=run.state if run else "waiting",
        home=run.game.home if run else 0,
        best=run.best if run else 0,
        moves=len(run.moves) if run else 0,
        reshuffles=run.game.position.reshuffles if run else room.table.settings.rules.reshuffles,
    )


def ghost_row(room: Room, ghost: Ghost, now: int) -> replies.Player:
    elapsed = ghost.ended_ms if room.phase == "finished" else room.elapsed(now)
    homes = [home for _, home in ghost.curve[: bisect_right(ghost.curve, (elapsed, 99))]] or [0]
    over = room.phase == "finished" or (room.phase == "running" and elapsed >= ghost.ended_ms)
    return replies.Player(
        id=ghost.standing.id,
        name=ghost.standing.name,
        ready=True,
        connected=True,
        state=ghost.standing.state if over else "playing" if room.phase == "running" else "waiting",
        home=homes[-1],
        best=max(homes),
        moves=ghost.standing.moves if over else 0,
        reshuffles=0,
    )


def remaining_ms(room: Room, now: int) -> int | None:
    if room.race is None or room.phase in ("lobby", "finished"):
        return None
    if room.phase == "countdown":
        return max(0, room.race.starts_at - (now if room.paused_at is None else room.paused_at))
    return 0 if room.race.closed else max(0, room.race.length_ms - room.elapsed(now))


def result_view(room: Room) -> replies.Result | None:
    result = room.table.last_result
    return result.model_copy(update={"seed": None}) if result and room.table.sealed else result


def room_view(room: Room, now: int) -> replies.Room:
    """What a stranger sees."""
    table, result = room.table, result_view(room)
    if result and len(result.standings) > LARGE_ROOM:
        result = result.model_copy(update={"standings": result.standings[:LEADERS]})
    late = [replies.Person(id=seat.id, name=seat.name) for seat in table.seats.values() if seat.late]
    ghosts = [ghost_row(room, table.ghost, now)] if table.ghost else []
    hide_seed = room.phase != "finished" and table.settings.seed is not None
    return replies.Room(
        room=table.code,
        phase=room.phase,
        race=table.deal.race,
        host=table.host,
        settings=replies.RoomSettings.of(
            table.settings.model_copy(update={"seed": None}) if hide_seed else table.settings
        ),
        remaining_ms=remaining_ms(room, now),
        last_result=result,
        player_count=len(racers(room)) + len(ghosts),
        players=[player_row(room, player) for player in leaders(room)] + ghosts,
        kind=table.kind,
        tournament=table.orders.tournament if table.orders else None,
        latecomers=late[:LARGE_ROOM],
        muted=table.muted[-LARGE_ROOM:],
        paused=room.paused_at is not None,
        practice=room.race.practice if room.race and room.phase != "lobby" else is_practice(table),
        deal="ready" if table.deal.seed else "not_found" if table.deal.not_found else "looking",
        proven=table.deal.proven,
        starting=table.start_forced is not None,
    )


def personal_view(room: Room, public: replies.Room, viewer: str) -> replies.Room:
    """`public` itself, where the viewer may see nothing more."""
    table, race = room.table, room.race if room.phase != "lobby" else None
    extra: dict[str, object] = {}
    if viewer == table.seed_setter and table.settings.seed is not None:
        extra["settings"] = replies.RoomSettings.of(table.settings)
    if viewer == table.host and race and (flagged := [run.id for run in race.runs.values() if too_fast(run)]):
        extra["flagged"] = flagged[:LARGE_ROOM]
    unlisted = public.player_count > LARGE_ROOM and all(row.id != viewer for row in public.players)
    if unlisted and viewer in (race.runs if race else table.seats):
        extra["players"] = [*public.players, player_row(room, viewer)]
    return public.model_copy(update=extra) if extra else public


def visible_run(room: Room, player: str) -> Run | None:
    """The player's own run, while its board may be shown."""
    if room.race is None or room.phase != "running" or room.paused_at is not None:
        return None
    return room.race.runs.get(player)


def board_view(room: Room, run: Run, now: int) -> replies.Board:
    assert room.race is not None
    undo = run.game.rules.undo
    return replies.Board(
        room=room.table.code,
        race=room.race.id,
        position=run.game.position.to_json(),
        seq=len(run.moves),
        elapsed_ms=room.elapsed(now),
        remaining_ms=remaining_ms(room, now) or 0,
        start=room.race.start.position.to_json() if undo else None,
        moves=run.moves if undo else [],
    )
