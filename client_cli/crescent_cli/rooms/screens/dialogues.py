"""What a room's screen asks before it acts: a setting, a bot, a player, or a line of chat."""

from collections.abc import Awaitable

from crescent_cli.connection import Connection
from crescent_cli.local.preferences import LADDER, remember_bot, usual_bot
from crescent_cli.modes.screens.choices import choose_setting
from crescent_cli.options import _
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.typed_words import people_here, room_command
from crescent_cli.ui.actions.typed_requests import checked
from crescent_cli.ui.screens.page import Page
from crescent_shared.names.lookup import by_id
from crescent_shared.protocol import requests


async def configure(page: Page, connection: Connection) -> None:
    if connection.room and (change := await choose_setting(page, connection.room.settings)):
        await connection.send(checked(requests.Configure, settings=change))


async def add_bot(page: Page, connection: Connection) -> None:
    levels = [(rooms.level_word(level), level) for level in LADDER]
    if level := await page.choose(_("Add a bot"), levels, LADDER.index(usual_bot())):
        remember_bot(level)
        await connection.send(requests.AddBot(level=level))


async def choose_player(page: Page, connection: Connection) -> None:
    room = connection.room
    assert room is not None
    others = {person.id: person for person in people_here(connection) if person.id != connection.player_id}
    if person := await page.choose(_("Players"), [(person.name, person) for person in others.values()]):
        words = [(_("Mute"), "mute"), (_("Unmute"), "unmute")]
        if room.host == connection.player_id:
            words.append((_("Remove from the room"), "kick"))
        words += [(_("Block a player"), "block"), (_("Report a player"), "report")]
        word = await page.choose(person.name, words)
        reason = await page.ask(_("What is wrong?")) if word == "report" else ""
        if word and reason is not None:
            await _command(page, connection, word, f"{by_id(person.id)} {reason}".strip())


async def _command(page: Page, connection: Connection, word: str, rest: str) -> None:
    if told := await room_command(connection, word, rest):
        page.tell(told, "good")


def chat(page: Page, connection: Connection) -> Awaitable[None]:
    # Opened now, so that the very next key is part of it.
    answer = page.ask(_("Say (or /mute, /block, /report NAME):"))

    async def send() -> None:
        text = await answer
        if text and text.startswith("/"):
            word, _space, rest = text[1:].partition(" ")
            await _command(page, connection, word.lower(), rest.strip())
        elif text:
            await room_command(connection, "say", text)

    return send()
