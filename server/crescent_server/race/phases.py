"""Commands that take a room from lobby to race and back."""

from crescent_server.commands import Decision, Lane, command
from crescent_server.messages import Message
from crescent_server.name_lists import few_names
from crescent_server.race import events as e
from crescent_server.race.any_origin import AnyOrigin
from crescent_server.race.ranking import is_practice, sole_winner
from crescent_server.race.record import Deal, PendingStart, RoomRecord, Seat, Sender
from crescent_server.race.results import Result
from crescent_server.race.seating import require_changeable, require_host, require_lobby
from crescent_server.race.settings import Settings
from crescent_server.race.state import Room, Run, no_such_room
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import settings as asked

IDLE_BEFORE_END_MS = 180_000


def deal_for(settings: Settings, fresh: Deal) -> Deal:
    """`fresh` brings the randomness: a new race id and a secret seed."""
    return Deal(race=fresh.race, seed=None if settings.winnable else settings.seed or fresh.seed)


@command(reads=Lane.OWN, writes=Lane.OWN)
def ready(room: Room, _now: Moment, sender: Sender, is_ready: bool) -> Decision:
    seat = room.require_seat(sender)
    # Otherwise the lobby can end at any moment, and a player who comes late has done nothing wrong.
    if not room.record.origin.is_directed:
        require_lobby(room)
    if (seat.ready == is_ready and not seat.at_result) or room.phase != "lobby":
        return Decision()
    return Decision([e.Readied(player=sender.player, ready=is_ready)])


@command(reads=Lane.OWN, writes=Lane.CONTROL)
def configure(room: Room, _now: Moment, sender: Sender, change: asked.Settings, fresh: Deal) -> Decision:
    require_host(room, sender)
    require_changeable(room)
    require_lobby(room)
    record, old = room.record, room.record.settings
    new = old.changed_by(change)
    if new.max_players < len(record.seats):
        raise Refusal(Code.BAD_SETTINGS, "{count} players are already seated.", count=len(record.seats))
    same_deal = (new.rules, new.target, new.seed, new.winnable) == (old.rules, old.target, old.seed, old.winnable)
    deal = record.deal if same_deal and not record.deal.not_found else deal_for(new, fresh)
    setter = sender.player if "seed" in change.model_fields_set else record.seed_setter
    if (new, deal) == (old, record.deal) and (new.seed is None or setter == record.seed_setter):
        return Decision()  # or everybody would have to get ready again
    return Decision([e.LobbySet(settings=new, seed_setter=setter, deal=deal)])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def found_deal(room: Room, _now: Moment, race: str, seed: str | None) -> Decision:
    deal = room.record.deal
    if deal.race != race or not deal.is_sought:
        return Decision()
    return Decision([e.Dealt(deal=Deal(race=race, seed=seed, proven=seed is not None, not_found=seed is None))])


def unready(record: RoomRecord) -> list[Seat]:
    return [seat for seat in record.seats.values() if not seat.ready and seat.id != record.host]


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def start(room: Room, now: Moment, sender: Sender, force: bool) -> Decision:
    require_host(room, sender)
    require_lobby(room)
    record = room.record
    if record.condemned_at is not None:
        raise no_such_room()
    if record.paused:
        raise Refusal(Code.WRONG_PHASE, "The organiser has paused the race.")
    if not force and (waiting := unready(record)):
        raise Refusal(Code.NOT_READY, "Not ready yet: {names}.", names=few_names(waiting, room.name_of))
    if record.deal.not_found:
        raise Refusal(Code.NO_DEAL, "No winnable deal was found. Change the settings, or race without winnable.")
    if record.deal.is_sought:
        return Decision([e.StartAsked(pending=PendingStart(force=force))])
    return begin_countdown(record, now)


def begin_countdown(record: RoomRecord, now: Moment) -> Decision:
    """The last race is settled by now, so the log starts afresh."""
    return Decision(countdown(record, now), restart=True)


def countdown(record: RoomRecord, now: Moment) -> list[e.Event]:
    """A whole log: the room, with those who are ready about to race."""
    waiting = {seat.id for seat in unready(record)}
    racers = [player for player in record.seats if player not in waiting]
    started = e.Started(
        players=racers,
        starts_at=None,
        length_ms=record.origin.time_limit(record.settings, now) * 1000 + record.extra_ms,
        closes_by=record.origin.closes_by(),
        practice=is_practice(record, racers),
    )
    return [e.Opened(record=record), started]


@command(reads=Lane.OWN, writes=Lane.OWN)
def stop(room: Room, _now: Moment, sender: Sender, race: str | None) -> Decision:
    room.require_seat(sender)
    if race is not None and race != room.record.deal.race:
        return Decision()  # sent again after a rematch
    if room.race is None or room.phase in ("lobby", "countdown"):
        raise Refusal(Code.WRONG_PHASE, "The race has not started.")
    if sender.player not in room.race.runs:
        raise Refusal(Code.NOT_SEATED, "You are seated at the rematch.")
    if not room.has_open_run(sender.player):
        return Decision()
    return Decision([e.Stopped(player=sender.player)])


def people_racing(room: Room) -> list[Run]:
    runs = room.open_race.runs.values() if room.open_race else ()
    return [run for run in runs if run.state == "playing" and not room.record.is_servers_bot(run.id)]


def _last_move_ms(run: Run) -> int:
    return run.times[-1] if run.times else 0


def busiest_racer(room: Room) -> Run | None:
    return max(people_racing(room), key=_last_move_ms, default=None)


def ms_until_idle(room: Room, now: Moment) -> int:
    """Then the race may be ended, unless somebody moves meanwhile."""
    busy = busiest_racer(room)
    return max(0, _last_move_ms(busy) + IDLE_BEFORE_END_MS - room.elapsed(now.service)) if busy else 0


def stands_in_for_host(room: Room, player: str) -> bool:
    """Whoever has finished does, while no host is there to end the race."""
    record = room.record
    host = record.seats.get(record.host or "")
    return room.has_finished(player) and not record.origin.is_directed and not (host and host.present)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def end(room: Room, now: Moment, sender: Sender) -> Decision:
    if stands_in_for_host(room, sender.player):
        room.require_seat(sender)
    else:
        require_host(room, sender)
    if room.race is None or room.phase != "running":
        raise Refusal(Code.WRONG_PHASE, "No race is running.")
    if (busy := busiest_racer(room)) and ms_until_idle(room, now):
        raise Refusal(Code.NOT_READY, "{name} has not been idle for three minutes.", name=room.name_of(busy))
    playing = [run for run in room.race.runs.values() if run.state == "playing"]
    # A bot that has its plan is played out.
    return Decision([e.Stopped(player=run.id) for run in playing if run.plan is None])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def plan_bot(room: Room, _now: Moment, race_id: str, bot: str, plan: list[tuple[int, str]]) -> Decision:
    race = room.open_race
    if race is None or race.id != race_id or race.runs[bot].plan is not None:
        return Decision()
    return Decision([e.Planned(player=bot, plan=plan)])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def note_sent(room: Room, _now: Moment, message: Message) -> Decision:
    """The origin's message has been delivered."""
    origin = room.record.origin.having_sent(message)
    if origin == room.record.origin:
        return Decision()
    return Decision([e.OriginChanged(origin=origin)])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def change_origin(room: Room, _now: Moment, old: AnyOrigin, new: AnyOrigin) -> Decision:
    return Decision([e.OriginChanged(origin=new)] if room.record.origin == old else [])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def settle(room: Room, _now: Moment, result: Result, sealed: bool) -> Decision:
    race = room.unsettled_race
    if race is None or race.id != result.race or not race.closed:
        return Decision()
    winner = sole_winner(result.standings) if len(result.standings) > 1 else None
    return Decision([e.Settled(result=result, winner=winner, sealed=sealed)])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def judge(room: Room, _now: Moment, result: Result, struck: bool = False) -> Decision:
    last = room.record.last_result
    is_news = last and last.race == result.race and (last != result or (struck and not room.is_struck))
    return Decision([e.Judged(result=result, struck=struck)] if is_news else [])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def unseal(room: Room, _now: Moment) -> Decision:
    return Decision([e.Unsealed()]) if room.record.sealed else Decision()


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def condemn(room: Room, _now: Moment) -> Decision:
    return Decision([e.Condemned()] if room.record.condemned_at is None else [])
