"""Words typed in a room: on a line in the plain client, and after a slash in the screen's chat."""

import re
from typing import Any, get_args

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.players.actions import blocks
from crescent_cli.rooms.actions.entrance import require_name
from crescent_cli.ui.actions.typed_requests import checked
from crescent_shared.codes import Code, LocalCode
from crescent_shared.game.modes import MODES, ModeName, mode_called
from crescent_shared.game.rules import PRESETS, Rules
from crescent_shared.language import Refusal
from crescent_shared.names.lookup import by_id, find_person
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.vocabulary import BotLevel

ROOM_WORDS = (
    "ready",
    "unready",
    "start",
    "stop",
    "end",
    "rematch",
    "say",
    "kick",
    "mute",
    "unmute",
    "block",
    "unblock",
    "report",
    "bot",
    "set",
)
_SWITCHES = dict.fromkeys(("on", "yes", "true", "да"), True) | dict.fromkeys(("off", "no", "false", "нет"), False)


def room_commands() -> list[tuple[str, str]]:
    return [
        ("ready, unready", _("Say whether you are ready")),
        ("start, start now", _("Host: start; with now, without those who are not ready")),
        ("stop", _("End your run and keep the score")),
        ("end", _("Host: close a race in which nobody has moved for three minutes")),
        ("rematch", _("Back to the lobby, with a fresh deal")),
        ("say TEXT", _("Chat")),
        ("mute NAME, unmute NAME", _("Hide somebody's chat; the host hides it from everyone")),
        ("block NAME, unblock NAME", _("Block a player: no chat from them, and no match or ghost in Race now.")),
        ("report NAME REASON", _("Report a player's name, or their chat, to the server's operator.")),
        ("kick NAME", _("Host: remove a player")),
        ("bot LEVEL", _("Host: add a bot: {levels}", levels=", ".join(get_args(BotLevel)))),
        ("set KEY VALUE", _("Host: set mode easy, set rules casual, set time_limit 600, set listed on")),
    ]


def people_here(connection: Connection) -> list[replies.Person]:
    room = connection.room
    return [*room.players, *room.latecomers, *(line.player for line in connection.chat)] if room else []


def _player_called(connection: Connection, name: str) -> str:
    if person := find_person(people_here(connection), name):
        return person.id
    raise Refusal(Code.NO_SUCH_PLAYER, "Nobody here is called {name}.", name=repr(name))


def mode_settings(mode: ModeName) -> dict[str, Any]:
    return {"rules": MODES[mode].rules.to_json(), "time_limit": MODES[mode].time_limit}


def changed_setting(rules: Rules, text: str) -> dict[str, Any]:
    """From `mode easy`, `time-limit 600`, `rules casual` or `wrap off`. The request checks keys and values."""
    key, _space, value = re.sub(r"[\s=]+", " ", text.strip(), count=1).partition(" ")
    key = key.lower().replace("-", "_")
    if key == "seed":
        return {"seed": value or None}
    if key == "mode" and (mode := mode_called(value.lower())):
        return mode_settings(mode)
    if key == "rules" and value.lower() in PRESETS:
        return {"rules": PRESETS[value.lower()].to_json()}
    typed = int(value) if re.fullmatch("[0-9]{1,9}", value) else _SWITCHES.get(value.lower(), value)
    is_rule = key in rules.to_json()
    return {"rules": rules.to_json() | {key: typed}} if is_rule else {key: typed}


async def room_command(connection: Connection, word: str, rest: str) -> str:
    """Returns what to tell the player, where the room itself will show nothing."""
    require_name(connection)
    match word:
        case "block":
            person = find_person(people_here(connection), rest)
            return await blocks.block(connection, by_id(person.id) if person else rest)
        case "unblock":
            return await blocks.unblock(connection, rest)
        case "report":
            return await _report(connection, rest)
    await connection.send(_request_for(connection, word, rest))
    return ""


async def _report(connection: Connection, text: str) -> str:
    """A name may hold spaces, so it is the most words that name somebody here. The rest is the reason."""
    words = text.split()
    for count in range(len(words), 0, -1):
        if person := find_person(people_here(connection), " ".join(words[:count])):
            room = next((line.room for line in connection.chat if line.player.id == person.id), None)
            return await blocks.report(connection, by_id(person.id), " ".join(words[count:]), room)
    raise Refusal(Code.NO_SUCH_PLAYER, "Nobody here is called {name}.", name=repr(text))


def _request_for(connection: Connection, word: str, rest: str) -> requests.Request[Any]:
    match word:
        case "ready" | "unready":
            return requests.Ready(ready=word == "ready")
        case "start":
            return requests.Start(force=rest.lower() in ("now", "force", "--force"))
        case "stop":
            return requests.Stop()
        case "end":
            return requests.End()
        case "rematch":
            return requests.Rematch()
        case "say":
            return checked(requests.Chat, text=rest)
        case "kick":
            return requests.Kick(player=_player_called(connection, rest))
        case "mute" | "unmute":
            return requests.Mute(player=_player_called(connection, rest), muted=word == "mute")
        case "bot":
            return checked(requests.AddBot, level=rest.lower()) if rest else requests.AddBot()
        case "set" if connection.room:
            return checked(requests.Configure, settings=changed_setting(connection.room.settings.rules, rest))
        case _:
            raise Refusal(LocalCode.BAD_COMMAND, "The commands are: {words}", words=", ".join(ROOM_WORDS))
