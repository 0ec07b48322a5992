"""Looking at another's board: the last racer's once one's own run is over, or any where boards are open."""

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.events import Looked, Peeked
from crescent_server.race.limits import LOOKERS_A_RACE, PEEKS_A_RUN
from crescent_server.race.record import Sender
from crescent_server.race.state import Race, Room, Run
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


def last_racer(room: Room) -> str | None:
    """Whose board may be seen. While two still race, a look at either would be worth passing on to the other."""
    race = room.open_race
    if race is None or room.phase != "running" or not room.record.origin.allows_peeking:
        return None
    if race.settings.open_boards:  # nobody is singled out
        return None
    playing = (run.id for run in race.runs.values() if run.state == "playing")
    people = (player for player in playing if not room.record.is_servers_bot(player))
    first = next(people, None)
    return first if next(people, None) is None else None


@command(reads=Lane.WHOLE, writes=Lane.OWN)
def peek(room: Room, _now: Moment, sender: Sender, target: str | None) -> Decision:
    race, player = room.open_race, sender.player
    is_last = target is not None and last_racer(room) == target
    if race is None or not room.has_finished(player) or room.seat_held_by(sender) is None or not is_last:
        raise Refusal(Code.SEALED, "You can watch a board only after your own run, when one rival is still playing.")
    if race.peeks.get(player) == target:
        return Decision()
    if race.runs[player].peeks >= PEEKS_A_RUN:
        raise Refusal(Code.LIMIT, "You have begun watching too often in this race.")
    return Decision([Peeked(player=player, target=target)], skip_recheck=True)


@command(reads=Lane.OWN, writes=Lane.OWN)
def look_away(room: Room, _now: Moment, sender: Sender) -> Decision:
    if room.race is None or sender.player not in room.race.peeks or room.seat_held_by(sender) is None:
        return Decision()
    return Decision([Peeked(player=sender.player, target=None)], skip_recheck=True)


def may_yet_race(room: Room, player: str) -> bool:
    """A run that a tournament has stopped counts, since it may be let go on."""
    if room.race is None:
        return player in room.record.seats
    run = room.race.runs.get(player)
    return run is not None and not room.race.closed and (run.barred or room.has_open_run(player))


def open_race_for(room: Room, player: str) -> Race | None:
    """The race, if they may see its boards just now. A visitor has no id."""
    race = room.open_race
    is_on_show = race is not None and race.settings.open_boards and room.phase == "running" and room.paused_at is None
    return race if is_on_show and not may_yet_race(room, player) else None


def not_on_show() -> Refusal:
    return Refusal(Code.SEALED, "Open boards show while the clock runs, to those who have no run left to play.")


def front_runner(race: Race, shown: Run | None) -> Run:
    """The best of those who still play, since a finished board shows nothing. Drawing level is not enough."""
    best = min(race.runs.values(), key=lambda run: (run.state != "playing", -run.best, run.best_ms or 0, not run.moves))
    holds_on = shown is not None and shown.state == "playing" and shown.best == best.best and shown.moves
    return shown if shown and holds_on else best


def _first_look(race: Race, player: str) -> Decision:
    return Decision([] if player in race.lookers else [Looked(player=player)], skip_recheck=True)


@command(reads=Lane.OWN, writes=Lane.OWN)
def look(room: Room, _now: Moment, player: str) -> Decision:
    """At open boards. Whose they look at is not stored, so a crowd costs the log one entry each."""
    if (race := open_race_for(room, player)) is None:
        raise not_on_show()
    if player not in race.lookers and len(race.lookers) >= LOOKERS_A_RACE:
        raise Refusal(Code.LIMIT, "Too many people have watched this race.")
    return _first_look(race, player)


@command(reads=Lane.OWN, writes=Lane.OWN)
def own_up(room: Room, _now: Moment, player: str, race_id: str) -> Decision:
    """Their connection had looked before it had this name."""
    race = room.open_race
    is_due = race is not None and race.id == race_id and len(race.lookers) < LOOKERS_A_RACE
    return _first_look(race, player) if race and is_due else Decision()
