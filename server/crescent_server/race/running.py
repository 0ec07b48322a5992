"""Commands that take a room from lobby to race and back."""

from crescent_server.decision import Decision
from crescent_server.race import events as e
from crescent_server.race.seating import require_host, require_lobby
from crescent_server.race.state import Room
from crescent_server.race.table import Deal, Table
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.settings import Settings

IDLE_BEFORE_END_MS = 180_000


def deal_for(settings: Settings, fresh: Deal) -> Deal:
    """`fresh` brings the randomness: a new race id and a secret seed."""
    return Deal(race=fresh.race, seed=None if settings.winnable else settings.seed or fresh.seed)


def ready(room: Room, player: str, connection: str, is_ready: bool) -> Decision:
    seat = room.seat_of(player, connection)
    # Check-in can end at any moment, and a tournament player who comes late has done nothing wrong.
    if room.table.kind != "tournament":
        require_lobby(room)
    if seat.ready == is_ready or room.phase != "lobby":
        return Decision()
    return Decision([e.Readied(player=player, ready=is_ready)], lane=player)


def configure(room: Room, player: str, connection: str, change: Settings, fresh: Deal) -> Decision:
    require_host(room, player, connection)
    require_lobby(room)
    table, old = room.table, room.table.settings
    new = old.changed_by(change)
    if new.max_players < len(table.seats):
        raise Refusal(Code.BAD_SETTINGS, "{count} players are already seated.", count=len(table.seats))
    same_deal = (new.rules, new.seed, new.winnable) == (old.rules, old.seed, old.winnable)
    deal = table.deal if same_deal and not table.deal.not_found else deal_for(new, fresh)
    setter = player if "seed" in change.model_fields_set else table.seed_setter
    return Decision([e.LobbySet(settings=new, seed_setter=setter, deal=deal)])


def found_deal(room: Room, race: str, seed: str | None) -> Decision:
    deal = room.table.deal
    if deal.race != race or deal.seed is not None or deal.not_found:
        return Decision()
    return Decision([e.Dealt(deal=Deal(race=race, seed=seed, proven=seed is not None, not_found=seed is None))])


def unready(table: Table) -> list[str]:
    return [seat.id for seat in table.seats.values() if not seat.ready and seat.id != table.host]


def start(room: Room, player: str, connection: str, force: bool, time_limit: int | None = None) -> Decision:
    require_host(room, player, connection, casual_only=False)
    require_lobby(room)
    table = room.table
    if not force and (waiting := unready(table)):
        names = ", ".join(table.seats[player].name for player in waiting[:5])
        raise Refusal(Code.NOT_READY, "Not ready yet: {names}.", names=names)
    if table.deal.not_found:
        raise Refusal(Code.NO_DEAL, "No winnable deal was found. Change the settings, or race without winnable.")
    if table.deal.seed is None:
        return Decision([e.StartAsked(force=force)])
    return begin_countdown(table, time_limit)


def begin_countdown(table: Table, time_limit: int | None = None) -> Decision:
    """The last race is settled by now, so the log starts afresh."""
    waiting = set(unready(table))
    started = e.Started(players=[player for player in table.seats if player not in waiting], time_limit=time_limit)
    return Decision([e.Opened(table=table), started], restart=True)


def stop(room: Room, player: str, connection: str, race: str | None) -> Decision:
    room.seat_of(player, connection)
    if race is not None and race != room.table.deal.race:
        return Decision()  # sent again after a rematch
    if room.race is None or room.phase in ("lobby", "countdown"):
        raise Refusal(Code.WRONG_PHASE, "The race has not started.")
    if player not in room.race.runs:
        raise Refusal(Code.NOT_SEATED, "You are seated at the rematch.")
    return Decision([e.Stopped(player=player)] * room.has_open_run(player), lane=player)


def end(room: Room, now: int, player: str, connection: str) -> Decision:
    require_host(room, player, connection, casual_only=False)
    if room.race is None or room.phase != "running":
        raise Refusal(Code.WRONG_PHASE, "No race is running.")
    playing = [run for run in room.race.runs.values() if run.state == "playing"]
    for run in playing:
        if room.elapsed(now) - (run.times[-1] if run.times else 0) < IDLE_BEFORE_END_MS:
            raise Refusal(Code.NOT_READY, "{name} has not been idle for three minutes.", name=run.name)
    return Decision([e.Stopped(player=run.id) for run in playing])


def rematch(room: Room, player: str, connection: str, race: str | None, fresh: Deal) -> Decision:
    table = room.table
    if table.kind != "casual":
        raise Refusal(Code.WRONG_PHASE, "This room has no rematch.")
    room.seat_of(player, connection)
    if table.last_result and (race not in (None, table.deal.race) or room.phase == "lobby"):
        return Decision()  # somebody asked first
    if room.phase != "finished":
        raise Refusal(Code.WRONG_PHASE, "A rematch follows a result.")
    settings = table.settings.model_copy(update={"seed": None})
    return Decision([e.LobbySet(settings=settings, seed_setter=None, deal=deal_for(settings, fresh))])


def plan_bot(room: Room, race: str, player: str, plan: list[tuple[int, str]]) -> Decision:
    wanted = room.open_race and room.open_race.id == race and room.open_race.runs[player].plan is None
    return Decision([e.Planned(player=player, plan=plan)] * bool(wanted))


def settle(room: Room, race: str, sealed: bool) -> Decision:
    wanted = room.race and room.race.id == race and room.phase in ("countdown", "running")
    return Decision([e.Settled(sealed=sealed)] * bool(wanted))
