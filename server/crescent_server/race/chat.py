"""Commands about what is said in a room."""

from crescent_server.commands import Decision, Lane, command
from crescent_server.race import events as e
from crescent_server.race.limits import require_space_for_aside
from crescent_server.race.seating import no_such_rival
from crescent_server.race.state import Room
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


def is_silenced(room: Room, player: str) -> bool:
    return player in room.record.muted or player in room.record.kicked


@command(reads=Lane.OWN, writes=Lane.OWN)
def say(room: Room, _now: Moment, player: str, text: str) -> Decision:
    if is_silenced(room, player):
        raise Refusal(Code.MUTED, "You have been muted in this chat.")
    if not text.strip():
        raise Refusal(Code.BAD_FRAME, "The message is empty.")
    require_space_for_aside(room)
    # Some node must come back to a chat that lasts for weeks, to take its old lines out of the log.
    return Decision([e.Said(player=player, text=text.strip())], skip_recheck=not room.record.origin.is_only_chat)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def unsay(room: Room, _now: Moment, player: str) -> Decision:
    return Decision([e.Unsaid(player=player)] if any(line.player == player for line in room.record.chat) else [])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def mute(room: Room, _now: Moment, player: str, target: str, muted: bool) -> Decision:
    """The host mutes for the whole room. For anyone else nothing is stored, and the value is false."""
    return _muting(room, player, target, muted) if room.record.host == player else Decision(value=False)


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def mute_for_everyone(room: Room, _now: Moment, organiser: str, target: str, muted: bool) -> Decision:
    return _muting(room, organiser, target, muted)


def _muting(room: Room, player: str, target: str, muted: bool) -> Decision:
    record = room.record
    is_here = target in (*record.seats, *record.muted, *(line.player for line in record.chat))
    if not is_here or (muted and target == player):
        raise no_such_rival()
    require_space_for_aside(room)
    is_muted = target in record.muted
    return Decision([] if muted == is_muted else [e.Muted(player=target, muted=muted)], value=True)
