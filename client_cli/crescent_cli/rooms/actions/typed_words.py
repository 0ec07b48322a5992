"""Words typed in a room: on a line in the plain client, and after a slash in the screen's chat."""

import re
from typing import Any

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.players.actions import blocks
from crescent_cli.rooms.actions.entrance import require_name
from crescent_cli.ui.actions.questions import Agree, Cancelled
from crescent_cli.ui.actions.typed_requests import checked
from crescent_shared.codes import Code, LocalCode
from crescent_shared.durations import read_duration
from crescent_shared.game.modes import MODES, mode_called
from crescent_shared.game.rules import PRESETS, Rules
from crescent_shared.language import Refusal
from crescent_shared.names.lookup import by_id, find_person
from crescent_shared.protocol import replies, requests

ROOM_WORDS = ("say", "kick", "mute", "unmute", "block", "unblock", "report", "cheating")
_SWITCHES = dict.fromkeys(("on", "yes", "true", "да"), True) | dict.fromkeys(("off", "no", "false", "нет"), False)


def room_commands() -> list[tuple[str, str]]:
    return [
        ("say TEXT", _("Chat")),
        ("mute NAME, unmute NAME", _("Hide somebody's chat; the host hides it from everyone")),
        ("block NAME, unblock NAME", _("Block a player: no chat from them, and no match or ghost in Race now.")),
        ("report NAME REASON", _("Report a player's name, or their chat, to the server's operator.")),
        ("cheating NAME REASON", _("Report cheating")),
        ("kick NAME", _("Host: remove a player")),
    ]


def people_here(connection: Connection) -> list[replies.Person]:
    room, result = connection.room, connection.shown_result
    return [
        *(room.players if room else ()),
        *(result.standings if result else ()),
        *(room.latecomers if room else ()),
        *(line.player for line in connection.chat),
    ]


def _find(connection: Connection, name: str) -> replies.Person | None:
    """Somebody who is blocked has no lines in the chat, and may still be in the tournament."""
    entrants = connection.tournament.standings if connection.tournament else []
    return find_person(people_here(connection), name) or find_person(entrants, name)


def _person_called(connection: Connection, name: str) -> replies.Person:
    if person := _find(connection, name):
        return person
    raise Refusal(Code.NO_SUCH_PLAYER, "Nobody here is called {name}.", name=repr(name))


def changed_setting(rules: Rules, text: str) -> dict[str, Any]:
    """From `mode easy`, `time-limit 600`, `rules casual` or `wrap off`. The request checks keys and values."""
    key, _space, value = re.sub(r"[\s=]+", " ", text.strip(), count=1).partition(" ")
    key = key.lower().replace("-", "_")
    if key == "seed":
        return {"seed": value or None}
    if key in ("time_limit", "grace", "countdown"):
        return {key: read_duration(value)}
    if key == "mode" and (mode := mode_called(value.lower())):
        return MODES[mode].settings()
    if key == "rules" and value.lower() in PRESETS:
        return {"rules": PRESETS[value.lower()].to_json()}
    typed = int(value) if re.fullmatch("[0-9]{1,9}", value) else _SWITCHES.get(value.lower(), value)
    is_rule = key in rules.to_json()
    return {"rules": rules.to_json() | {key: typed}} if is_rule else {key: typed}


async def room_command(connection: Connection, word: str, rest: str, agree: Agree) -> str:
    """Returns what to tell the player, where the room itself will show nothing."""
    require_name(connection)
    match word:
        case "block":
            person = _find(connection, rest)
            return await blocks.block(connection, by_id(person.id) if person else rest)
        case "unblock":
            return await blocks.unblock(connection, rest)
        case "report":
            return await _report(connection, rest, None)
        case "cheating":
            if (result := connection.shown_result) is None:
                raise Refusal(Code.WRONG_PHASE, "Cheating can be reported once the result is in.")
            return await _report(connection, rest, result.race)
        case "say":
            if connection.tournament and connection.chat_room is None:
                raise Refusal(Code.WRONG_PHASE, "This tournament has a chat only in the room of each game.")
            await connection.send(checked(requests.Chat, text=rest, tournament=connection.club_night))
        case "kick":
            await _remove(connection, _person_called(connection, rest), agree)
        case "mute" | "unmute":
            return await _mute(connection, rest, muted=word == "mute")
        case _:
            raise Refusal(LocalCode.BAD_COMMAND, "The commands are: {words}", words=", ".join(ROOM_WORDS))
    return ""


async def _mute(connection: Connection, name: str, *, muted: bool) -> str:
    if connection.organises and (code := connection.club_night):
        silenced = (await connection.send(requests.TournamentMuted(tournament=code))).players
        person = find_person(silenced, name) or _person_called(connection, name)
        await connection.send(requests.TournamentMute(tournament=code, player=person.id, muted=muted))
    else:
        person = _person_called(connection, name)
        await connection.send(requests.Mute(player=person.id, muted=muted))
    return _("{name} is muted.", name=person.name) if muted else _("{name} is no longer muted.", name=person.name)


async def _remove(connection: Connection, person: replies.Person, agree: Agree) -> None:
    """For anybody who is not removable, the server says why."""
    is_removable = connection.room is not None and person.id in connection.room.you.removable
    if is_removable and not await agree(_("This removes {name} from the room.", name=person.name)):
        raise Cancelled
    await connection.send(requests.Kick(player=person.id))


async def _report(connection: Connection, text: str, race: str | None) -> str:
    """A name may hold spaces, so it is the most words that name somebody here. The rest is the reason."""
    words = text.split()
    for count in range(len(words), 0, -1):
        if person := _find(connection, " ".join(words[:count])):
            room = connection.chat_room  # the server quotes what they said there, even if a block hides it here
            return await blocks.report(
                connection, by_id(person.id), " ".join(words[count:]), None if race else room, race
            )
    raise Refusal(Code.NO_SUCH_PLAYER, "Nobody here is called {name}.", name=repr(text))
