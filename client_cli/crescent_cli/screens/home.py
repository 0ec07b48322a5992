"""The home screen: `crescent` with no arguments."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import get_args

from crescent_cli.actions.entering import create_room, enter, return_to
from crescent_cli.actions.own_server import host_or_resume, own_server
from crescent_cli.actions.past_races import replays_of
from crescent_cli.actions.signing_in import choose_server, signed_in
from crescent_cli.connection import Connection
from crescent_cli.connection.address import DEFAULT_PORT, Invitation, Server
from crescent_cli.local import files
from crescent_cli.local.preferences import is_newcomer
from crescent_cli.local.solo import Solo
from crescent_cli.options import _, options
from crescent_cli.screens.canvas import Canvas
from crescent_cli.screens.choosing import choose_settings, choose_way
from crescent_cli.screens.footer import Action
from crescent_cli.screens.lesson import LessonScreen
from crescent_cli.screens.page import Page
from crescent_cli.screens.replay import ReplayScreen
from crescent_cli.screens.sheet import Sheet
from crescent_cli.screens.solo import SoloScreen, deal_solo, start_easy_game
from crescent_cli.screens.tournament import create_tournament, screen_for
from crescent_cli.text import races
from crescent_shared.language import Refusal
from crescent_shared.protocol import requests
from crescent_shared.protocol.vocabulary import BoardName


class HomeScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self._has_open_race = self._busy = False
        self._row = 0
        self._is_new = is_newcomer()
        self._server = choose_server()

    def on_screen_resume(self) -> None:
        if not self._busy:
            self.do(self._look_for_open_race)

    async def _look_for_open_race(self) -> None:
        async def nobody(_question: str) -> None:
            return None

        if files.setting(f"name {self._server.key}"):
            with suppress(Refusal):
                async with signed_in(nobody) as connection:
                    self._has_open_race = bool(connection.welcome and connection.welcome.active)

    def _menu(self) -> list[Action]:
        items: list[tuple[str, str, Callable[[], Awaitable[None]]]] = [
            ("s", _("Play solo"), self._solo),
            ("h", _("Host a race"), self._host),
            ("n", _("Host on this computer, for the local network"), self._serve),
            ("j", _("Join by invitation"), self._join),
            ("o", _("Open rooms"), self._rooms),
            ("d", _("Daily deal"), self._daily),
            ("t", _("Create a tournament"), self._tournament),
            ("l", _("Leaderboards"), self._leaderboards),
            ("p", _("Your past races"), self._history),
            ("c", _("Change the server"), self._change_server),
        ]
        items.insert(0 if self._is_new else -1, ("e", _("Learn the game in two minutes"), self._learn))
        if self._has_open_race:
            items.insert(0, ("b", _("Back to your open race"), self._back))
        return [Action(key, label, partial(self._one_at_a_time, run)) for key, label, run in items]

    async def _one_at_a_time(self, run: Callable[[], Awaitable[None]]) -> None:
        if self._busy:
            return
        self._busy = True
        try:
            await run()
        finally:
            self._busy, self._server, self._is_new = False, choose_server(), is_newcomer()
        await self._look_for_open_race()

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, 4, "felt")
        canvas.centre(1, _("C R E S C E N T   R A C E"), "letter")
        canvas.centre(2, _("One deal. Everyone plays it. Most cards home wins."), "felt")
        left = canvas.width // 2 - 24
        for index, action in enumerate(self._menu()):
            end = canvas.put(left, 6 + index, f" {action.key} ", "key", click=action.run)
            canvas.put(
                end + 1, 6 + index, f" {action.label} ", "chosen" if index == self._row else "", click=action.run
            )
        canvas.put(left, 7 + len(self._menu()), _("Server: {server}", server=self._server.url), "dim")

    def actions(self) -> list[Action]:
        menu = self._menu()
        chosen = Action("enter", _("choose"), menu[self._row % len(menu)].run)
        return [chosen, Action("q", _("quit"), self.leave), *(action._replace(label="") for action in menu)]

    def other_key(self, key: str) -> None:
        step = {"down": 1, "up": -1}.get(key, 0)
        self._row = (self._row + step) % len(self._menu())

    @asynccontextmanager
    async def _online(self, invitation: Invitation | None = None) -> AsyncIterator[Connection]:
        self.tell(_("Connecting…"))
        async with signed_in(self.ask, invitation, to_play=True, as_entrant=True) as connection:
            self.tell("")
            yield connection

    async def _show_room(self, connection: Connection, *, serving: bool = False) -> None:
        await self.app.push_screen_wait(screen_for(connection, serving=serving))

    async def _solo(self) -> None:
        solo = Solo.saved()
        if solo is None or solo.game.state != "playing":
            way = await choose_way(self, solo.game.rules if solo else None)
            if way is None:
                return
            solo = await deal_solo(self, way)
        await self.app.push_screen_wait(SoloScreen(solo))

    async def _learn(self) -> None:
        await self.app.push_screen_wait(LessonScreen(start_easy_game))

    async def _back(self) -> None:
        async with self._online() as connection:
            await return_to(connection)
            await self._show_room(connection)

    async def _host(self) -> None:
        if settings := await choose_settings(self):
            async with self._online() as connection:
                await create_room(connection, settings)
                await self._show_room(connection)

    async def _serve(self) -> None:
        if not (settings := await choose_settings(self)):
            return
        self.tell(_("Starting a server…"))
        async with (
            own_server(DEFAULT_PORT) as address,
            self._online(Invitation(Server.parse(address), "r", "")) as connection,
        ):
            await host_or_resume(connection, settings)
            await self._show_room(connection, serving=True)

    async def _join(self) -> None:
        if text := await self.ask(_("Invitation or code:")):
            invitation = Invitation.parse(text)
            async with self._online(invitation) as connection:
                await enter(connection, invitation)
                await self._show_room(connection)

    async def _rooms(self) -> None:
        async with self._online() as connection:
            rooms = await connection.send(requests.Rooms())
            header, *lines = races.rooms_lines(rooms)
            if room := await self.choose("    " + header, list(zip(lines, rooms.rooms, strict=True))):
                has_seat = room.phase != "running" and room.player_count < room.settings.max_players
                await connection.send(requests.Join(room=room.room) if has_seat else requests.Watch(room=room.room))
                await self._show_room(connection)

    async def _daily(self) -> None:
        async with self._online() as connection:
            await connection.send(requests.Daily())
            await self._show_room(connection)

    async def _tournament(self) -> None:
        async with self._online() as connection:
            if await create_tournament(self, connection):
                await self._show_room(connection)

    async def _leaderboards(self) -> None:
        async with self._online() as connection:
            lines: list[str] = []
            for board in get_args(BoardName):
                lines += [
                    *races.leaderboard_lines(await connection.send(requests.Leaderboard(board=board, limit=10))),
                    "",
                ]
            lines += races.stats_lines(await connection.send(requests.Stats()))
        self.sheet = Sheet(_("Leaderboards"), lines)

    async def _history(self) -> None:
        async with self._online() as connection:
            history = await connection.send(requests.History(limit=100))
            header, *lines = races.history_lines(history)
            if race := await self.choose("    " + header, list(zip(lines, history.races, strict=True))):
                await self.app.push_screen_wait(ReplayScreen(await replays_of(connection, race.race), SoloScreen))

    async def _change_server(self) -> None:
        if text := await self.ask(_("A host, host:port or URL. It is remembered.")):
            options.server = Server.parse(text).url
            files.remember("server", options.server)
