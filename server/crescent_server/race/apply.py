"""How each event changes a room."""

from sys import intern

from crescent_server.race import events as e
from crescent_server.race.limits import NAMES_KEPT
from crescent_server.race.ranking import is_practice, result_of, sole_winner
from crescent_server.race.state import Race, Room, Run
from crescent_server.race.table import ChatLine, Orders
from crescent_shared.game.referee import Game
from crescent_shared.protocol.vocabulary import RunState

CHAT_KEPT = 30


def apply(room: Room | None, event: e.Event, at: int) -> Room:
    """Changes the room in place. `at` is the service time at which the event was stored."""
    if isinstance(event, e.Opened):
        is_paused = event.table.orders is not None and event.table.orders.paused
        room = Room(event.table, paused_at=at if is_paused else None)
    assert room is not None
    room.active_at = at
    room.events += 1
    if isinstance(event, (e.Moved, e.Stopped, e.Began, e.Planned, e.Closed, e.Settled)):
        assert room.race is not None
        _apply_to_race(room, room.race, event, at)
    else:
        _apply_to_table(room, event, at)
    return room


def _apply_to_table(room: Room, event: e.Event, at: int) -> None:
    table = room.table
    match event:
        case e.Seated(seat=seat):
            table.seats[seat.id] = seat.model_copy(update={"since": at})
            _count_arrival(room, seat.id)
        case e.Came(player=player, connection=connection):
            seat = table.seats[player]
            seat.connection, seat.present, seat.since, seat.banned = connection, True, at, False
            _count_arrival(room, player)
        case e.Went(player=player):
            table.seats[player].present, table.seats[player].since = False, at
        case e.Unseated(player=player, kicked=kicked):
            del table.seats[player]
            if kicked:
                table.kicked = [*table.kicked[1 - NAMES_KEPT :], player]
        case e.HostChanged(player=player):
            table.host = player
        case e.Readied(player=player, ready=ready):
            table.seats[player].ready = ready
        case e.LobbySet():
            room.phase, table.start_forced = "lobby", None
            table.settings, table.seed_setter, table.deal = event.settings, event.seed_setter, event.deal
            for seat in table.seats.values():
                seat.ready, seat.late = seat.level is not None, False
        case e.Dealt(deal=deal):
            table.deal = deal
        case e.StartAsked(force=force):
            table.start_forced = force
        case e.Started():
            _start(room, event, at)
        case e.Unsealed():
            table.sealed = False
        case e.Ordered(orders=orders):
            _obey(room, orders, at)
        case e.CheckedIn():
            table.checked_in = True
        case e.Said(player=person, text=text):
            number = table.chat[-1].number + 1 if table.chat else 1
            table.chat = [*table.chat[1 - CHAT_KEPT :], ChatLine(number=number, player=person, text=text)]
            room.asides += 1
        case e.Muted(player=player, muted=muted):
            others = [other for other in table.muted if other != player]
            table.muted = [*others[1 - NAMES_KEPT :], player] if muted else others
            room.asides += 1


def _count_arrival(room: Room, player: str) -> None:
    if room.race and (run := room.race.runs.get(player)):
        run.returns += 1
    else:
        room.asides += 1


def _start(room: Room, event: e.Started, at: int) -> None:
    table, settings = room.table, room.table.settings
    assert table.deal.seed is not None
    start = Game.from_seed(table.deal.seed, settings.rules)
    runs = {player: Run(player, table.seats[player].name, table.seats[player].bot, start) for player in event.players}
    for seat in table.seats.values():
        seat.late = seat.id not in runs
    room.phase, table.start_forced = "countdown", None
    room.race = Race(
        id=table.deal.race,
        seed=table.deal.seed,
        settings=settings,
        start=start,
        runs=runs,
        starts_at=at + settings.countdown * 1000 if event.starts_at is None else event.starts_at,
        length_ms=(event.time_limit or settings.time_limit) * 1000 + (table.orders.extra_ms if table.orders else 0),
        practice=is_practice(table),
    )


def _obey(room: Room, orders: Orders, at: int) -> None:
    race, before = room.open_race, room.table.orders
    if race and before:
        race.length_ms += orders.extra_ms - before.extra_ms
    if orders.paused and room.paused_at is None:
        room.paused_at = at
    elif not orders.paused and room.paused_at is not None:
        if race and race.began_at is not None:
            race.began_at += at - room.paused_at
        elif race:
            race.starts_at += at - room.paused_at
        room.paused_at = None
    room.table.orders = orders


def _apply_to_race(room: Room, race: Race, event: e.Event, at: int) -> None:
    if isinstance(event, e.Moved):
        _move(race, race.runs[event.player], event.moves, room.elapsed(at))
        return
    match event:
        case e.Began():
            room.phase, race.began_at = "running", at
            for run in race.runs.values():
                if run.state == "waiting":
                    _set_state(race, run, run.game.state)
        case e.Planned(player=player, plan=plan):
            race.runs[player].plan = plan
        # The run may have ended by itself while somebody else decided to stop it.
        case e.Stopped(player=player) if room.has_open_run(player):
            _set_state(race, race.runs[player], "stopped")
        case e.Closed(void=void):
            race.closed, race.void = True, void
            for run in race.runs.values():
                if run.state in ("waiting", "playing"):
                    _set_state(race, run, "timed_out")
        case e.Settled(sealed=sealed):
            result = result_of(room.table, race)
            room.phase, room.table.last_result, room.table.sealed = "finished", result, sealed
            if seat := room.table.seats.get(sole_winner(result.standings) or ""):
                seat.score += 1


def _move(race: Race, run: Run, moves: list[str], elapsed: int) -> None:
    for move in moves:
        run.game = game = run.game.play(move)
        run.moves.append(intern(move))
        run.times.append(elapsed)
        run.homes.append(game.home)
        if game.home > run.best:
            run.best, run.best_ms = game.home, elapsed
    if run.game.state != "playing":
        _set_state(race, run, run.game.state)
    if run.state == "won" and not race.has_winner:
        race.has_winner = True
        race.length_ms = min(race.length_ms, elapsed + race.settings.grace * 1000)


def _set_state(race: Race, run: Run, state: RunState) -> None:
    race.playing += (state == "playing") - (run.state == "playing")
    run.state = state
