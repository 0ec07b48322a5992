"""A player's challenges on the home screen: sent, received and answered, and a new one to somebody."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from functools import partial

from crescent_cli.connection import Connection
from crescent_cli.modes.actions import challenge_back, challenge_player
from crescent_cli.modes.screens.choices import choose_mode
from crescent_cli.modes.screens.solo import SoloScreen
from crescent_cli.modes.text import challenges
from crescent_cli.options import _
from crescent_cli.results.actions import replays_of
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.study.screens.replay import ReplayScreen
from crescent_cli.ui.screens.page import Page
from crescent_shared.protocol import replies, requests

Online = Callable[[], AbstractAsyncContextManager[Connection]]
Choice = tuple[str, Callable[[], Awaitable[None]]]


class Challenges:
    def __init__(self, page: Page, online: Online) -> None:
        self._page, self._online = page, online

    async def choose(self) -> None:
        async with self._online() as connection:
            own = await connection.send(requests.Overview())
            groups = [
                (own.challenged, challenges.received_words, self._attempt),
                (own.answered, challenges.answered_words, self.answered),
                (own.challenges, challenges.sent_words, self.attempts),
            ]
            choices: list[Choice] = [(_("Challenge a player by name…"), partial(self._by_name, connection))]
            for states, words, show in groups:
                choices += [(words(state), partial(show, connection, state.challenge)) for state in states]
            if own.challenged:
                choices.append((_("Decline a challenge…"), partial(self._decline, connection, own.challenged)))
            await self._run_one(_("Challenges"), choices)

    async def _decline(self, connection: Connection, waiting: list[replies.ChallengeState]) -> None:
        choices = [(challenges.received_words(state), state.challenge) for state in waiting]
        if code := await self._page.choose(_("Decline a challenge…"), choices):
            await connection.send(requests.ChallengeDecline(challenge=code))

    async def _run_one(self, title: str, choices: list[Choice], intro: list[str] | None = None) -> None:
        if run := await self._page.choose(title, choices, intro=intro or ()):
            await run()

    async def attempts(self, connection: Connection, code: str) -> None:
        state = await connection.send(requests.ChallengeInfo(challenge=code))
        header, *rows = challenges.attempt_lines(state)
        if race := await self._page.choose(
            "    " + header, list(zip(rows, [row.race for row in state.attempts], strict=True))
        ):
            await self.replay(connection, race)

    async def answered(self, connection: Connection, code: str, race: str | None = None) -> None:
        state = await connection.send(requests.ChallengeInfo(challenge=code))
        choices: list[Choice] = []
        if challenges.may_challenge_back(state):
            choices.append((_("Challenge back"), partial(self._send_back, connection, code)))
        if race := race or (state.own.race if state.own else None):
            choices.append((_("Compare the two runs"), partial(self.replay, connection, race)))
        choices.append((_("Try it again, as practice"), partial(self._attempt, connection, code)))
        await self._run_one(challenges.received_words(state), choices, challenges.attempt_lines(state)[:10])

    async def replay(self, connection: Connection, race: str) -> None:
        await self._page.app.push_screen_wait(ReplayScreen(await replays_of(connection, race), SoloScreen))

    async def _attempt(self, connection: Connection, code: str) -> None:
        await connection.send(requests.Accept(challenge=code))
        await self._page.app.push_screen_wait(RoomScreen(connection))

    async def _send_back(self, connection: Connection, code: str) -> None:
        await challenge_back(connection, code)
        await self._page.app.push_screen_wait(RoomScreen(connection))

    async def _by_name(self, connection: Connection) -> None:
        if name := await self._page.ask(_("Whom? Their name:")):
            await self.send_to(connection, name)

    async def send_to(self, connection: Connection, player: str) -> None:
        if mode := await choose_mode(self._page, {}):
            await challenge_player(connection, player, mode)
            await self._page.app.push_screen_wait(RoomScreen(connection))
