"""How each event changes a room. It only folds: whatever needs deciding is in the event."""

from sys import intern

from crescent_server.race import events as e
from crescent_server.race.limits import NAMES_KEPT
from crescent_server.race.record import ChatLine, RoomRecord
from crescent_server.race.results import has_account
from crescent_server.race.state import Race, Room, Run, game_after
from crescent_shared.game.referee import Game
from crescent_shared.protocol.vocabulary import RunState

CHAT_KEPT = 30
_OF_THE_RACE = (
    e.Stopped,
    e.Resumed,
    e.Began,
    e.DroppedIn,
    e.GraceBegan,
    e.Planned,
    e.PlayedOut,
    e.TakenUp,
    e.Advised,
    e.Looked,
    e.Closed,
    e.Settled,
)


def apply(room: Room | None, event: e.Event, at: int) -> Room:
    """Changes the room in place. `at` is the service time at which the event was stored."""
    if type(event) is e.Opened:
        room = Room(event.record, paused_at=at if event.record.paused else None, lobby_at=at, asked_at=at)
    assert room is not None
    room.active_at = at
    room.events += 1
    if type(event) is e.Moved:
        assert room.race is not None
        _move(room.race, room.race.runs[event.player], event.moves, room.elapsed(at))
    elif isinstance(event, _OF_THE_RACE):
        assert room.race is not None
        _apply_to_race(room, room.race, event, at)
    else:
        _apply_to_record(room, event, at)
    return room


def _apply_to_record(room: Room, event: e.Event, at: int) -> None:
    record = room.record
    if room.race and isinstance(event, (e.Came, e.Went, e.SignedOut, e.Unseated, e.Peeked)):
        room.race.peeks.pop(event.player, None)  # a peek lasts no longer than its connection
    match event:
        case e.Seated(seat=seat):
            record.seats[seat.id] = seat.model_copy(update={"since": at})
            record.scores_left.pop(seat.id, None)
            if seat.id in record.banned:
                record.banned.remove(seat.id)
            _count_arrival(room, seat.id)
        case e.Came(player=player, connection=connection):
            seat = record.seats[player]
            seat.connection, seat.present, seat.since, seat.banned = connection, True, at, False
            _count_arrival(room, player)
        case e.Went(player=player):
            record.seats[player].present, record.seats[player].since = False, at
        case e.SignedOut(player=player, banned=banned):
            seat = record.seats[player]
            seat.connection, seat.present, seat.since, seat.banned = None, False, at, banned
        case e.Unseated(player=player, kicked=kicked, banned=banned):
            _keep_score(record, player, record.seats.pop(player).score)
            if banned:
                record.banned = [*record.banned[1 - NAMES_KEPT :], player]
            if kicked:
                record.kicked = [*record.kicked[1 - NAMES_KEPT :], player]
        case e.HandedOver(player=player, to=heir):
            _hand_over(room, player, heir, at)
        case e.HostChanged(player=player):
            record.host, record.muted = player, [other for other in record.muted if other != player]
        case e.Readied(player=player, ready=ready):
            seat = record.seats[player]
            room.asked_at = at if ready and not seat.ready else room.asked_at
            seat.ready, seat.at_result, seat.has_news = ready, False, False
        case e.ResultSeen(player=player):
            record.seats[player].has_news = False
        case e.LobbySet():
            room.lobby_at = room.lobby_at if room.phase == "lobby" else at
            room.phase, record.pending_start = "lobby", None
            record.settings, record.seed_setter, record.deal = event.settings, event.seed_setter, event.deal
            for seat in record.seats.values():
                seat.ready, seat.late = seat.level is not None, False
        case e.Dealt(deal=deal):
            record.deal = deal
        case e.StartAsked(pending=pending):
            record.pending_start = pending
        case e.Started():
            _start(room, event, at)
        case e.Ruled(ruling=ruling):
            record.ruling = ruling
        case e.Judged(result=result, struck=struck):
            record.last_result = result
            if struck:
                record.struck_race = result.race
        case e.Unsealed():
            record.sealed = False
        case e.Condemned():
            record.condemned_at = at
        case e.OriginChanged(origin=origin):
            record.origin = origin
        case e.Paused(paused=paused):
            _pause(room, paused, at)
        case e.Extended(ms=ms):
            record.extra_ms += ms
            if race := room.open_race:
                race.length_ms += ms
        case e.Peeked(player=player, target=target):
            if room.race and target:
                room.race.peeks[player] = target
                room.race.runs[player].peeks += 1
        case e.Said(player=player, text=text):
            line = ChatLine(number=record.next_line, player=player, text=text)
            if len(record.chat) >= CHAT_KEPT:
                room.line_gone_at = room.line_gone_at or at
            record.chat = [*record.chat[1 - CHAT_KEPT :], line]
            room.asides += 1
        case e.Unsaid(player=player):
            record.last_unsaid = record.next_line
            record.chat = [line for line in record.chat if line.player != player]
            room.line_gone_at = room.line_gone_at or at
        case e.Muted(player=player, muted=muted):
            others = [other for other in record.muted if other != player]
            record.muted = [*others[1 - NAMES_KEPT :], player] if muted else others
            room.asides += 1


def _keep_score(record: RoomRecord, player: str, score: int) -> None:
    if score:
        record.scores_left[player] = score
    if len(record.scores_left) > NAMES_KEPT:
        del record.scores_left[next(iter(record.scores_left))]


def _hand_over(room: Room, player: str, heir: str, at: int) -> None:
    record, seat = room.record, room.record.seats[player]
    seat.id, seat.connection, seat.present, seat.since, seat.banned = heir, None, False, at, False
    record.seats = {seat.id: seat for seat in record.seats.values()}
    record.handed_over = [*record.handed_over[1 - NAMES_KEPT :], player]
    if record.host == player:
        record.host = heir
    if room.race:
        room.race.runs[player].id = heir
        room.race.runs = {run.id: run for run in room.race.runs.values()}


def _count_arrival(room: Room, player: str) -> None:
    if room.race and (run := room.race.runs.get(player)):
        run.returns += 1
    else:
        room.asides += 1


def _start(room: Room, event: e.Started, at: int) -> None:
    record, settings = room.record, room.record.settings
    assert record.deal.seed is not None
    start = Game.from_seed(record.deal.seed, settings.rules, settings.target)
    runs = {
        player: Run(player, record.seats[player].label, record.seats[player].bot, start) for player in event.players
    }
    for seat in record.seats.values():
        seat.late, seat.at_result, seat.has_news = seat.id not in runs, False, False
    room.phase, record.pending_start = "countdown", None
    room.race = Race(
        id=record.deal.race,
        seed=record.deal.seed,
        settings=settings,
        start=start,
        runs=runs,
        starts_at=at + settings.countdown * 1000 if event.starts_at is None else event.starts_at,
        length_ms=event.length_ms,
        closes_by=event.closes_by,
        practice=event.practice,
    )


def _pause(room: Room, paused: bool, at: int) -> None:
    if (race := room.open_race) and room.paused_at is not None:
        if race.began_at is None:
            race.starts_at += at - room.paused_at
        else:
            race.began_at += at - room.paused_at
    room.record.paused, room.paused_at = paused, at if paused else None
    room.resumed_at = room.resumed_at if paused else at


def _apply_to_race(room: Room, race: Race, event: e.Event, at: int) -> None:
    match event:
        case e.Began(calendar=calendar):
            room.phase, race.began_at, race.began_on = "running", at, calendar
            for run in race.runs.values():
                if run.state == "waiting":
                    _set_state(race, run, run.game.state)
        case e.DroppedIn(player=player):
            race.runs[player] = run = Run(player, None, room.record.seats[player].bot, race.start)
            if race.began_at is not None:
                run.late = True
                _set_state(race, run, run.game.state)
        case e.GraceBegan(ms=ms):
            race.has_winner, race.length_ms = True, min(race.length_ms, room.elapsed(at) + ms)
        case e.Planned(player=player, plan=plan):
            race.runs[player].plan = plan
        case e.PlayedOut(player=player, plan=plan):
            for due_ms, move in plan:
                _move(race, race.runs[player], [move], max(due_ms, room.elapsed(at)))
        case e.TakenUp(player=player, plan=plan, elapsed_ms=elapsed_ms):
            race.began_at = at - elapsed_ms
            for made_ms, move in plan:
                _move(race, race.runs[player], [move], made_ms)
        case e.Advised(player=player, advice=advice):
            race.runs[player].advice = advice
            race.runs[player].searches += 1
        case e.Looked(player=player):
            race.lookers.add(player)
        # The run may have ended by itself while somebody else decided to stop it.
        case e.Stopped(player=player) if room.has_open_run(player):
            _set_state(race, race.runs[player], "stopped")
            race.runs[player].barred = event.barred
        case e.Resumed(player=player):
            run = race.runs[player]
            _set_state(race, run, "waiting" if race.began_at is None else "playing")
            run.barred, run.resumptions = False, run.resumptions + 1
        case e.Closed(void=void):
            race.closed, race.void = True, void
            for run in race.runs.values():
                if run.state in ("waiting", "playing"):
                    _set_state(race, run, "timed_out")
        case e.Settled(result=result, winner=winner, sealed=sealed):
            room.phase, room.record.last_result, room.record.sealed = "finished", result, sealed
            is_news = len(race.runs) > 1 and not race.void
            for seat in room.record.seats.values():
                seat.at_result, seat.has_news = seat.level is None, is_news and seat.id in race.runs
            if winner in room.record.seats:
                room.record.seats[winner].score += 1
            elif winner and has_account(winner):
                _keep_score(room.record, winner, room.record.score_of(winner) + 1)


def _move(race: Race, run: Run, moves: list[str], elapsed: int) -> None:
    for move in moves:
        run.game = game = game_after(run.game, move)
        run.moves.append(intern(move))
        run.times.append(elapsed)
        run.homes.append(game.home)
        if game.home > run.best:
            run.best, run.best_ms = game.home, elapsed
    if run.game.state != "playing":
        _set_state(race, run, run.game.state)


def _set_state(race: Race, run: Run, state: RunState) -> None:
    if run.state == "playing":
        race.playing -= 1
    if state == "playing":
        race.playing += 1
    run.state = state
