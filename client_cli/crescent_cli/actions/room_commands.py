"""Words typed in a room: on a line in the plain client, and after a slash in the screen's chat."""

import re
from dataclasses import fields
from typing import Any

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_shared.codes import Code, LocalCode
from crescent_shared.game.rules import PRESETS, Rules
from crescent_shared.language import Refusal
from crescent_shared.naming import find_person

ROOM_WORDS = ("ready", "unready", "start", "stop", "end", "rematch", "say", "kick", "mute", "unmute", "bot", "set")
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
        ("kick NAME", _("Host: remove a player")),
        ("bot easy|medium|hard", _("Host: add a bot")),
        ("set KEY VALUE", _("Host: set rules casual, set time_limit 600, set listed on")),
    ]


def _player_called(connection: Connection, name: str) -> str:
    room = connection.room
    people = [*room.players, *room.latecomers, *(line.player for line in connection.chat)] if room else []
    if person := find_person(people, name):
        return person.id
    raise Refusal(Code.NO_SUCH_PLAYER, "Nobody here is called {name}.", name=repr(name))


def changed_setting(rules: Rules, text: str) -> dict[str, Any]:
    """From `time-limit 600`, `rules casual` or `wrap off`. The server checks keys and values."""
    key, value = [*re.split(r"[\s=]+", text.strip(), maxsplit=1), ""][:2]
    key = key.lower().replace("-", "_")
    if key == "seed":
        return {"seed": value or None}
    if key == "rules" and value.lower() in PRESETS:
        return {"rules": PRESETS[value.lower()].to_json()}
    typed = int(value) if re.fullmatch("[0-9]{1,9}", value) else _SWITCHES.get(value.lower(), value)
    return {"rules": rules.to_json() | {key: typed}} if key in (field.name for field in fields(Rules)) else {key: typed}


async def room_command(connection: Connection, word: str, rest: str) -> None:
    match word:
        case "ready" | "unready":
            await connection.request("ready", ready=word == "ready")
        case "start":
            await connection.request("start", force=rest.lower() in ("now", "force", "--force"))
        case "stop" | "end" | "rematch":
            await connection.request(word)
        case "say":
            await connection.request("chat", text=rest)
        case "kick":
            await connection.request("kick", player=_player_called(connection, rest))
        case "mute" | "unmute":
            await connection.request("mute", player=_player_called(connection, rest), muted=word == "mute")
        case "bot":
            await connection.request("add_bot", level=rest.lower() or "medium")
        case "set" if connection.room:
            await connection.request("configure", settings=changed_setting(connection.room.settings.rules, rest))
        case _:
            raise Refusal(LocalCode.BAD_COMMAND, "The commands are: {words}", words=", ".join(ROOM_WORDS))
