"""Looking at the last racer's board, once one's own run is over."""

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.events import Peeked
from crescent_server.race.limits import PEEKS_A_RUN
from crescent_server.race.record import Sender
from crescent_server.race.state import Room
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


def last_racer(room: Room) -> str | None:
    """Whose board may be seen. While two still race, a look at either would be worth passing on to the other."""
    race = room.open_race
    if race is None or room.phase != "running" or not room.record.origin.allows_peeking:
        return None
    playing = (run.id for run in race.runs.values() if run.state == "playing")
    people = (player for player in playing if not room.record.is_servers_bot(player))
    first = next(people, None)
    return first if next(people, None) is None else None


@command(reads=Lane.WHOLE, writes=Lane.OWN)
def peek(room: Room, _now: Moment, sender: Sender, target: str) -> Decision:
    race, player = room.open_race, sender.player
    has_finished = race is not None and player in race.runs and not room.has_open_run(player)
    if race is None or not has_finished or room.seat_held_by(sender) is None or last_racer(room) != target:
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
