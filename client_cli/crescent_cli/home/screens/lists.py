"""What the home screen looks up: leaderboards, profiles, and past races and days."""

from datetime import date, timedelta
from typing import get_args

from crescent_cli.connection import Connection
from crescent_cli.home.screens.challenges import Challenges, Online
from crescent_cli.home.screens.profile import ProfileScreen
from crescent_cli.local.solo import Solo
from crescent_cli.modes.screens.choices import begin_if_agreed
from crescent_cli.modes.screens.solo import SoloScreen
from crescent_cli.options import _
from crescent_cli.players.actions.sign_in import reading
from crescent_cli.results import text as results
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.about_room import day_lines
from crescent_cli.rooms.actions.entrance import link_line
from crescent_cli.table.text import mode_title
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import Sheet
from crescent_shared.codes import Code
from crescent_shared.game.modes import MODES, mode_called
from crescent_shared.game.record import Record
from crescent_shared.language import Refusal
from crescent_shared.names.lookup import by_id
from crescent_shared.protocol import requests
from crescent_shared.protocol.vocabulary import BoardName

DAYS_OFFERED = 25


class Lists:
    def __init__(self, page: Page, online: Online) -> None:
        self._page, self._online = page, online
        self._challenges = Challenges(page, online)

    async def history(self) -> None:
        async with self._online() as connection:
            past = (await connection.send(requests.History(limit=100))).races
            header, *rows = results.race_lines(past, self._page.size.width - 6)
            chosen = await self._page.choose("    " + header, list(zip(rows, past, strict=True)))
            if chosen and chosen.challenge:
                try:
                    return await self._challenges.answered(connection, chosen.challenge, chosen.race)
                except Refusal as refusal:
                    if refusal.code not in (Code.NO_SUCH_CHALLENGE, Code.BLOCKED):  # the run outlasts its challenge
                        raise
            if chosen and chosen.race:
                await self._challenges.replay(connection, chosen.race)

    async def _read_profile(self, connection: Connection, request: requests.Profile) -> bool:
        """True if the reader then wants to challenge its player."""
        profile = await connection.send(request)
        player = profile.stats.player.id
        lines, is_own = results.profile_lines(profile, self._page.size.width - 2), player == connection.player_id
        screen = ProfileScreen(link_line(connection, "u", player), lines, is_own=is_own)
        await self._page.app.push_screen_wait(screen)
        return screen.wants_challenge

    async def profile(self) -> None:
        async with self._online() as connection:
            await self._read_profile(connection, requests.Profile())

    async def leaderboards(self) -> None:
        """Each row leads to its player's profile."""
        boards = [(rooms.board_title(name), name) for name in get_args(BoardName)]
        if not (name := await self._page.choose(_("Leaderboards"), boards)):
            return
        async with reading(self._page.ask) as connection:
            mode = mode_called((await connection.send(requests.Overview())).last_mode) or "standard"
            if name == "best":
                ways = [(mode_title(way), way) for way in MODES]
                mode = await self._page.choose(_("Way to play"), ways, list(MODES).index(mode)) or mode
            board = await connection.send(
                requests.Leaderboard(board=name, limit=100, rules=MODES[mode].rules, mode=mode)
            )
            header, *lines = rooms.leaderboard_lines(board)
            rows = list(zip(lines, [*board.rows, board.you], strict=False))
            row = await self._page.choose("    " + header, rows)
            if not (row and await self._read_profile(connection, requests.Profile(player=by_id(row.id)))):
                return
        async with self._online() as connection:
            await self._challenges.send_to(connection, by_id(row.id))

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
