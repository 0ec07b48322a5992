"""What each person may see of a room."""

from bisect import bisect_right
from heapq import nsmallest
from itertools import islice

from crescent_server.race.doubts import too_fast
from crescent_server.race.origin import PracticePast
from crescent_server.race.peeks import last_racer
from crescent_server.race.ranking import absent, corrected, is_practice
from crescent_server.race.record import ChatLine, Deal
from crescent_server.race.results import Ghost, Names, Racer, Result, Standing
from crescent_server.race.state import Race, Room, Run
from crescent_server.times import Moment, iso
from crescent_shared.game.position import ALL_HOME
from crescent_shared.protocol import replies
from crescent_shared.protocol.vocabulary import DealState, RunState

LARGE_ROOM = 32
LEADERS = 12
SEATS_FOR_HOST = 200  # of a large lobby, so that they can see who is there and remove them
RIVALS_NAMED = 3
OWN_RUN_MOVES = 1000  # several times a person's game; all that a run allows would hold others up


def racers(room: Room) -> list[str]:
    return list(room.shown_race.runs if room.shown_race else room.record.seats)


def leaders(room: Room) -> list[str]:
    """Who is shown to everyone: all of a small room, and a fixed number of a large one."""
    everyone = racers(room)
    if len(everyone) <= LARGE_ROOM:
        return everyone
    if room.shown_race is None:
        return everyone[:LEADERS]
    runs = nsmallest(LEADERS, room.shown_race.runs.values(), key=lambda run: (-run.best, run.best_ms or 0))
    shown, last = [run.id for run in runs], last_racer(room)
    return shown if last is None or last in shown else [*shown, last]


def player_row(room: Room, player: str) -> replies.Player:
    return replies.Player.model_validate(player_fields(room, player))


def player_fields(room: Room, player: str) -> dict[str, object]:
    """Those of a `Player`. Progress is sent so often that it does without the model."""
    seat, race = room.record.seats.get(player), room.shown_race
    run = race.runs.get(player) if race else None
    person = run or seat
    assert person is not None
    return {
        "id": player,
        "name": room.name_of(person),
        "ready": seat is not None and seat.ready,
        "connected": seat is not None and seat.is_here,
        "state": run.state if run else "waiting",
        "home": run.game.home if run else 0,
        "best": run.best if run else 0,
        "moves": len(run.moves) if run else 0,
        "reshuffles": run.game.position.reshuffles if run else room.record.settings.rules.reshuffles,
        "best_ms": run.best_ms if run else None,
        "bot": person.bot,
        "level": seat.level if seat else None,
        "score": seat.score if seat else room.record.score_of(player),
        "watched": race is not None and not race.closed and player in race.peeks.values(),
    }


def ghost_rows(room: Room, now: Moment) -> list[replies.Player]:
    return [_ghost_row(room, ghost, room.elapsed(now.service)) for ghost in room.record.origin.ghosts()]


def _ghost_row(room: Room, ghost: Ghost, elapsed: int) -> replies.Player:
    state: RunState = "playing" if room.phase == "running" else "waiting"
    is_over = room.phase == "finished" or (room.phase == "running" and elapsed >= ghost.ended_ms)
    so_far = ghost.curve if is_over else ghost.curve[: bisect_right(ghost.curve, (elapsed, ALL_HOME))]
    homes = [home for _, home in so_far] or [0]
    best = max(homes)
    return replies.Player(
        id=ghost.standing.id,
        name=room.name_of(ghost.standing),
        ready=True,
        connected=True,
        state=ghost.standing.state if is_over else state,
        home=homes[-1],
        best=best,
        moves=ghost.standing.moves if is_over else 0,
        reshuffles=0,
        best_ms=so_far[homes.index(best)][0] if best else None,
    )


def remaining_ms(room: Room, now: Moment) -> int | None:
    race = room.unsettled_race
    if race is None:
        return None
    if room.phase == "countdown":
        return max(0, race.starts_at - (now.service if room.paused_at is None else room.paused_at))
    if race.closed:
        return 0
    left = race.length_ms - room.elapsed(now.service)
    if (closes_by := room.record.origin.closes_by()) is not None:
        left = min(left, closes_by - now.calendar)
    return max(0, left)


def standing_view(standing: Standing, names: Names) -> replies.Standing:
    return replies.Standing(**vars(standing), name=standing.label or names[standing.id], held=bool(standing.doubts))


def result_view(result: Result, names: Names, *, sealed: bool) -> replies.Result:
    standings = [standing_view(standing, names) for standing in result.standings]
    return replies.Result.model_validate(
        vars(result) | {"standings": standings, "seed": None if sealed else result.seed}
    )


def ruled_result_view(room: Room, result: Result, most: int | None = None) -> replies.Result:
    """The room's last result, as its tournament now has it."""
    ruling = room.record.ruling
    standings = corrected(result.standings, ruling.places)
    view = result_view(result.model_copy(update={"standings": standings[:most]}), room.names, sealed=room.record.sealed)
    view.void, view.ranked = room.is_void, result.ranked and not (room.is_void or room.is_struck)
    view.corrected = standings != result.standings
    if room.record.origin.provenance().tournament:
        view.absent = absent(standings[:most], ruling.absent)
    return view


def _person(room: Room, racer: Racer) -> replies.Person:
    return replies.Person(id=racer.id, name=room.name_of(racer))


def _last_result(room: Room) -> replies.Result | None:
    result = room.record.last_result
    if result is None:
        return None
    return ruled_result_view(room, result, LEADERS if len(result.standings) > LARGE_ROOM else None)


def room_view(room: Room, now: Moment) -> replies.Room:
    """What a stranger sees."""
    record, provenance, ghosts = room.record, room.record.origin.provenance(), ghost_rows(room, now)
    late = [seat for seat in record.seats.values() if seat.late]
    settings = record.settings if room.phase == "finished" else record.settings.without_seed()
    return replies.Room(
        room=record.code,
        phase=room.phase,
        race=record.deal.race,
        host=record.host,
        settings=replies.RoomSettings.of(settings),
        remaining_ms=remaining_ms(room, now),
        last_result=_last_result(room),
        player_count=len(racers(room)) + len(ghosts),
        players=[player_row(room, player) for player in leaders(room)] + ghosts,
        kind=provenance.kind,
        mode=record.origin.mode(record.settings),
        tournament=provenance.tournament[0] if provenance.tournament else None,
        deadline=_deadline(room),
        day=provenance.day,
        challenge=provenance.challenge,
        retry=provenance.retry,
        challenges_back=provenance.sent_back is not None,
        latecomers=[_person(room, seat) for seat in late[:LARGE_ROOM]],
        muted=record.muted[-LARGE_ROOM:],
        paused=record.paused,
        practice=room.shown_race.practice if room.shown_race else is_practice(record, record.seats),
        deal=_deal_state(record.deal),
        proven=record.deal.proven,
        seeded=record.settings.seed is not None,
        may_peek=last_racer(room),
        starting=record.pending_start is not None,
    )


def _deadline(room: Room) -> str | None:
    closes_by = room.record.origin.closes_by()
    return None if closes_by is None else iso(closes_by)


def _deal_state(deal: Deal) -> DealState:
    if deal.is_sought:
        return "looking"
    return "not_found" if deal.not_found else "ready"


def listing(room: Room) -> replies.OpenRoom | None:
    """Its row in the list of open rooms."""
    record = room.record
    if record.host is None:
        return None
    return replies.OpenRoom(
        room=record.code,
        host=room.names[record.host],
        phase=room.phase,
        player_count=len(record.seats),
        settings=replies.RoomSettings.of(record.settings.without_seed()),
    )


def held_seat(room: Room, player: str) -> replies.HeldSeat:
    record = room.record
    tournament = record.origin.provenance().tournament
    rivals = [*islice(record.seats.values(), RIVALS_NAMED + 1), *(ghost.standing for ghost in record.origin.ghosts())]
    return replies.HeldSeat(
        room=room.record.code,
        race=room.record.deal.race,
        phase=room.phase,
        tournament=tournament[0] if tournament else None,
        player_count=len(racers(room)),
        kind=room.record.origin.shown_as,
        mode=record.origin.mode(record.settings),
        rivals=[_person(room, rival) for rival in rivals if rival.id != player][:RIVALS_NAMED],
        racing=room.has_open_run(player),
        attended=player in record.seats and record.seats[player].present,
        deadline=_deadline(room),
    )


def personal_view(room: Room, public: replies.Room, viewer: str, now: Moment) -> replies.Room:
    """`public` itself, where the viewer may see nothing more."""
    record, race = room.record, room.shown_race
    extra: dict[str, object] = {}
    if viewer == record.seed_setter and record.settings.seed is not None:
        extra["settings"] = replies.RoomSettings.of(record.settings)
    if viewer == record.host and race and (flagged := too_fast(race, room.uncounted_ms(now))):
        extra["flagged"] = flagged[:LARGE_ROOM]
    if public.player_count > LARGE_ROOM and viewer in (race.runs if race else record.seats):
        more = islice(record.seats, SEATS_FOR_HOST) if viewer == record.host and race is None else ()
        listed = {row.id for row in public.players}
        if rows := [player_row(room, player) for player in dict.fromkeys([*more, viewer]) if player not in listed]:
            extra["players"] = [*public.players, *rows]
    return public.model_copy(update=extra) if extra else public


def visible_run(room: Room, player: str) -> Run | None:
    """The player's own run, while its board may be shown."""
    if room.race is None or room.phase != "running" or room.paused_at is not None:
        return None
    return room.race.runs.get(player)


def board_view(room: Room, run: Run, now: Moment) -> replies.Board:
    assert room.race is not None
    undo = run.game.rules.undo
    return replies.Board(
        room=room.record.code,
        race=room.race.id,
        position=run.game.position.to_json(),
        seq=len(run.moves),
        elapsed_ms=room.elapsed(now.service),
        remaining_ms=remaining_ms(room, now) or 0,
        start=room.race.start.position.to_json() if undo else None,
        moves=run.moves if undo else [],
        practice=_practice_so_far(room.record.origin.practice_past(), room.race, run),
    )


def _practice_so_far(past: PracticePast | None, race: Race, run: Run) -> replies.PracticeSoFar | None:
    if past is None or race.settings.rules.face_down:
        return None
    past = past._replace(hinted=past.hinted or run.searches > 0)
    return replies.PracticeSoFar(seed=race.seed, times=run.times.tolist(), **past._asdict())


def peeked_run(room: Room, player: str) -> Run | None:
    race = room.unsettled_race
    return race.runs[race.peeks[player]] if race and player in race.peeks else None


def peek_view(run: Run) -> replies.Peek:
    return replies.Peek(player=run.id, position=run.game.position.to_json())


def open_board_view(room: Room, run: Run, *, follows_lead: bool) -> replies.Peek:
    more = {"race": room.record.deal.race, "racer": player_row(room, run.id), "follows_lead": follows_lead}
    return peek_view(run).model_copy(update=more)


def course_view(room: Room, now: Moment) -> replies.Course:
    """No more than `progress` has told. A daily run's would help somebody who has yet to play."""
    race = room.shown_race
    runs = [race.runs[player] for player in leaders(room)] if race and not room.record.origin.provenance().day else []
    curves = {run.id: [(run.times[run.homes.index(home)], home) for home in range(1, run.best + 1)] for run in runs}
    elapsed = room.elapsed(now.service) if race else 0
    return replies.Course.model_construct(race=room.record.deal.race, elapsed_ms=elapsed, curves=curves)


def own_run_view(race: Race, run: Run) -> replies.OwnRun:
    """For a run that is over. It shows nothing that its player has not seen."""
    games = islice(race.record_of(run).games(), OWN_RUN_MOVES + 1)
    return replies.OwnRun.model_construct(
        race=race.id,
        positions=[game.position.to_json() for game in games],
        moves=run.moves[:OWN_RUN_MOVES],
        times=run.times[:OWN_RUN_MOVES].tolist(),
    )


def chat_view(room: Room, line: ChatLine) -> replies.Chat:
    speaker = replies.Person(id=line.player, name=room.names[line.player])
    return replies.Chat(
        room=room.record.code,
        number=line.number,
        player=speaker,
        text=line.text,
        tournament=room.record.origin.chat_of(),
    )
