"""What the home screen looks up: leaderboards, profiles, past races and days, and attempts at a challenge."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from datetime import date, timedelta
from typing import get_args

from crescent_cli.connection import Connection
from crescent_cli.local.solo import Solo
from crescent_cli.modes.screens.choices import begin_if_agreed
from crescent_cli.modes.screens.solo import SoloScreen
from crescent_cli.modes.text import challenges
from crescent_cli.options import _
from crescent_cli.players.actions.sign_in import reading
from crescent_cli.results import text as results
from crescent_cli.results.actions import replays_of
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.about_room import day_lines
from crescent_cli.rooms.actions.entrance import link_line
from crescent_cli.study.screens.replay import ReplayScreen
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import Sheet
from crescent_shared.game.record import Record
from crescent_shared.names.lookup import by_id
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.vocabulary import BoardName

DAYS_OFFERED = 25


class Lists:
    def __init__(self, page: Page, online: Callable[[], AbstractAsyncContextManager[Connection]]) -> None:
        self._page, self._online = page, online

    async def _replay_one(self, connection: Connection, lines: list[str], race_ids: list[str | None]) -> None:
        header, *rows = lines
        if race := await self._page.choose("    " + header, list(zip(rows, race_ids, strict=True))):
            await self._page.app.push_screen_wait(ReplayScreen(await replays_of(connection, race), SoloScreen))

    async def history(self) -> None:
        async with self._online() as connection:
            past = (await connection.send(requests.History(limit=100))).races
            await self._replay_one(connection, results.race_lines(past), [row.race for row in past])

    async def attempts(self, code: str) -> None:
        async with self._online() as connection:
            state = await connection.send(requests.ChallengeInfo(challenge=code))
            await self._replay_one(connection, challenges.attempt_lines(state), [row.race for row in state.attempts])

    def _show_profile(self, connection: Connection, profile: replies.Profile) -> None:
        self._page.sheet = Sheet(link_line(connection, "u", profile.stats.player.id), results.profile_lines(profile))

    async def profile(self) -> None:
        async with self._online() as connection:
            self._show_profile(connection, await connection.send(requests.Profile()))

    async def leaderboards(self) -> None:
        """Each row leads to its player's profile."""
        boards = [(rooms.board_title(name), name) for name in get_args(BoardName)]
        if not (name := await self._page.choose(_("Leaderboards"), boards)):
            return
        async with reading(self._page.ask) as connection:
            board = await connection.send(requests.Leaderboard(board=name, limit=100))
            header, *lines = rooms.leaderboard_lines(board)
            rows = list(zip(lines, [*board.rows, board.you], strict=False))
            if row := await self._page.choose("    " + header, rows):
                self._show_profile(connection, await connection.send(requests.Profile(player=by_id(row.id))))

    async def past_days(self) -> None:
        async with reading(self._page.ask) as connection:
            today = date.fromisoformat((await connection.send(requests.DailyInfo())).today)
            days = [(today - timedelta(days=back)).isoformat() for back in range(1, DAYS_OFFERED + 1)]
            if not (day := await self._page.choose(_("Past daily deals"), [(day, day) for day in days])):
                return
            lines, seed = await day_lines(connection, day)
        await self._page.read(Sheet(day, lines))
        if seed and await self._page.choose(day, [(_("Practise this deal"), seed), (_("Close"), None)]):
            begin_if_agreed(self._page, lambda: self._page.app.push_screen_wait(SoloScreen(Solo.begin(Record(seed)))))
