"""The home screen: `crescent` with no arguments."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from functools import partial

from textual.worker import Worker

from crescent_cli.connection import Connection
from crescent_cli.connection.address import DEFAULT_PORT, Invitation, Server
from crescent_cli.home import text as home
from crescent_cli.home.actions import followed_overviews
from crescent_cli.home.screens.challenges import Challenges
from crescent_cli.home.screens.lists import Lists
from crescent_cli.local import files
from crescent_cli.local.preferences import is_newcomer
from crescent_cli.local.solo import Solo
from crescent_cli.modes.actions import race_now
from crescent_cli.modes.screens.choices import choose_mode, choose_settings, choose_way
from crescent_cli.modes.screens.solo import SoloScreen, deal_solo, start_easy_game
from crescent_cli.options import _, options
from crescent_cli.players.actions.servers import choose_server
from crescent_cli.players.actions.sign_in import reading, signed_in
from crescent_cli.players.screens import AccountMenu
from crescent_cli.puzzles.actions.sitting import Sitting, today
from crescent_cli.puzzles.screens import solve_on_screen
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.about_room import day_lines
from crescent_cli.rooms.actions.entrance import create_room, enter
from crescent_cli.rooms.actions.own_server import host_or_resume, own_server
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.study.screens.lesson import LessonScreen
from crescent_cli.tournaments.screens.tournament import create_tournament, screen_for
from crescent_cli.ui.actions.notices import notices
from crescent_cli.ui.actions.typed_requests import send_if_agreed
from crescent_cli.ui.screens.canvas import Canvas, wrapped
from crescent_cli.ui.screens.dialogue import PageDialogue
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import Sheet
from crescent_shared.codes import Code
from crescent_shared.game.modes import ModeName, mode_called
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

MENU_WIDTH = 38
RETRY_SECONDS = 10
WAITING_KEYS = "wxz"
NEWS = ("league", "challenge", "answer")  # these can wait, so they ring only as they come
ITEM_KEYS = "123456789"


class HomeScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self._busy, self._row = False, 0
        self._is_new = is_newcomer()
        self._server = choose_server()
        self._overview: replies.Overview | None = None
        self._called: set[tuple[str, str]] = set()
        self._lists, self._challenges = Lists(self, self._online), Challenges(self, self._online)
        self._following: Worker[None] | None = None

    def on_mount(self) -> None:
        self._following = self.run_worker(self._follow())

    async def _follow(self) -> None:
        """A connection comes back by itself, so only one that could not be opened is tried again."""
        while True:
            try:
                async with aclosing(followed_overviews(may_visit=True)) as overviews:
                    async for overview in overviews:
                        self._show(overview)
            except Refusal as refusal:
                self._show(None)
                if refusal.code in (Code.NO_INVITATION, Code.BANNED, Code.DELETED):
                    notices.post("shut out", refusal.text.render(options.lang))
            await asyncio.sleep(RETRY_SECONDS)

    def _show(self, overview: replies.Overview | None) -> None:
        is_later, self._overview = self._overview is not None, overview
        if overview:
            fresh = (call for call in overview.calls if (call.code, call.text) not in self._called)
            for call in fresh:
                if call.urgent or (call.kind in NEWS and is_later and self.is_active):
                    self.call_player(call.text)
                    break
            self._called = {(call.code, call.text) for call in overview.calls if call.urgent or call.kind in NEWS}
        self.redraw()

    def standing_notice(self) -> tuple[str, str]:
        for key, item in self._items():
            if item.call and item.call.urgent:
                return _("{call}. Press {key}.", call=item.words, key=key), "good"
        return "", ""

    def _menu(self) -> list[Action]:
        items: list[tuple[str, str, Callable[[], Awaitable[None]]]] = [
            ("r", _("Race now"), self._quick),
            ("s", _("Play solo"), self._solo),
            ("m", _("Puzzles"), lambda: solve_on_screen(self, Sitting())),
            ("i", _("Daily puzzle"), lambda: solve_on_screen(self, Sitting.daily(today()))),
            ("h", _("Host a race"), self._host),
            ("n", _("Host for the local network"), self._serve),
            ("j", _("Join by invitation"), self._join),
            ("o", _("Open rooms"), self._rooms),
            ("d", _("Daily deal"), self._daily),
            ("y", _("Past daily deals"), self._lists.past_days),
            ("g", _("Challenges"), self._challenges.choose),
            ("t", _("Create a tournament"), self._tournament),
            ("l", _("Leaderboards"), self._lists.leaderboards),
            ("p", _("Your past races"), self._lists.history),
            ("u", _("Your profile"), self._lists.profile),
            ("a", _("Your account"), AccountMenu(PageDialogue(self)).open),
            ("c", _("Change the server"), self._change_server),
        ]
        items.insert(0 if self._is_new else -1, ("e", _("Learn the game in two minutes"), self._learn))
        return [Action(key, label, partial(self._one_at_a_time, run)) for key, label, run in items]

    def _items(self) -> list[tuple[str, home.Item]]:
        """Those who wait come and go, so they have keys of their own, and move no other."""
        if self._overview is None:
            return []
        waiting = zip(WAITING_KEYS, home.awaited(self._overview), strict=False)
        return [*waiting, *zip(ITEM_KEYS, home.items(self._overview), strict=False)]

    def _own(self) -> list[Action]:
        return [
            Action(key, item.words, partial(self._one_at_a_time, partial(self._open, item)))
            for key, item in self._items()
        ]

    async def _one_at_a_time(self, run: Callable[[], Awaitable[None]]) -> None:
        """It may change the server or the player, so the overview is followed afresh."""
        if self._busy:
            return
        self._busy = True
        if self._following:
            self._following.cancel()
        try:
            await run()
        finally:
            self._busy, self._server, self._is_new = False, choose_server(), is_newcomer()
            if self.is_attached:
                self._following = self.run_worker(self._follow())

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, 4, "felt")
        canvas.centre(1, _("C R E S C E N T   R A C E"), "letter")
        canvas.centre(2, _("One deal. Everyone plays it. Most cards home wins."), "felt")
        menu, left, end = self._menu(), max(0, canvas.width // 2 - 45) + 1, canvas.height - 2
        top = 5 if 5 + len(menu) <= end else 4
        for row, action in enumerate(menu):
            x = canvas.put(left, top + row, f" {action.key} ", "key", click=action.run)
            canvas.put(x + 1, top + row, f" {action.label} ", "chosen" if row == self._row else "", click=action.run)
        canvas.centre(3, home.crowd_words(self._overview) if self._overview else "", "felt")
        x, y, last = left + MENU_WIDTH, top, min(top + len(menu), end) - 1
        canvas.put(x, last, _("Server: {server}", server=self._server.url), "dim")
        for action in self._own():
            lines = wrapped(action.label, canvas.width - x - 5)[:3]
            if y + len(lines) <= last:
                canvas.put(x, y, f" {action.key} ", "key")
                canvas.spot(x, y, canvas.width - x, len(lines), action.run)
                y = canvas.lines(x + 4, y, lines)

    def actions(self) -> list[Action]:
        menu = self._menu()
        chosen = Action("enter", _("choose"), menu[self._row % len(menu)].run)
        unlisted = (action._replace(label="") for action in (*menu, *self._own()))
        return [chosen, Action("q", _("quit"), self.leave), *unlisted]

    def other_key(self, key: str) -> None:
        step = {"down": 1, "up": -1}.get(key, 0)
        self._row = (self._row + step) % len(self._menu())

    @asynccontextmanager
    async def _online(
        self, invitation: Invitation | None = None, *, as_entrant: bool = True
    ) -> AsyncIterator[Connection]:
        self.tell(_("Connecting…"))
        async with signed_in(self.ask, invitation, to_play=True, as_entrant=as_entrant, claims=None) as connection:
            self.tell("")
            notices.post("shut out", "")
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

    async def _open(self, item: home.Item) -> None:
        if item.leads_to == "daily":
            return await self._daily()
        if item.leads_to == "profile":
            return await self._lists.profile()
        if item.leads_to == "quick":
            return await self._race_now(mode_called(item.code))
        if item.leads_to in ("attempts", "answered"):
            show = self._challenges.attempts if item.leads_to == "attempts" else self._challenges.answered
            async with self._online() as connection:
                return await show(connection, item.code)
        invitation = Invitation(None, {"room": "r", "challenge": "c"}.get(item.leads_to, "t"), item.code)
        async with self._online(invitation, as_entrant=item.leads_to == "tournament") as connection:
            await enter(connection, invitation, watch=item.leads_to == "watching", agree=PageDialogue(self).agree)
            if item.call and item.call.kind == "result" and (event := connection.tournament) and event.room:
                await connection.send(requests.Join(room=event.room))
                await self.app.push_screen_wait(RoomScreen(connection))
            await self._show_room(connection)

    async def _quick(self) -> None:
        if mode := await choose_mode(self, self._overview.waiting_for if self._overview else {}):
            await self._race_now(mode)

    async def _race_now(self, mode: ModeName | None) -> None:
        async with self._online() as connection:
            await race_now(connection, mode)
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
                if invitation.kind == "invite":
                    options.server = connection.server.url
                    return self.tell(_("You are now {name}.", name=connection.player.name), "good")
                await enter(connection, invitation, agree=PageDialogue(self).agree)
                await self._show_room(connection)

    async def _rooms(self) -> None:
        async with reading(self.ask) as connection:
            listed = await connection.send(requests.Rooms())
            header, *lines = rooms.rooms_lines(listed)
            if not (room := await self.choose("    " + header, list(zip(lines, listed.rooms, strict=True)))):
                return
            if room.phase == "running" or room.player_count >= room.settings.max_players:
                await send_if_agreed(connection, requests.Watch(room=room.room), PageDialogue(self).agree)
                return await self._show_room(connection)
        async with self._online() as connection:
            await send_if_agreed(connection, requests.Join(room=room.room), PageDialogue(self).agree)
            await self._show_room(connection)

    async def _daily(self) -> None:
        async with self._online() as connection:
            if (await connection.send(requests.DailyInfo())).own:
                self.sheet = Sheet(_("Daily deal"), (await day_lines(connection, None))[0])
                return
            await connection.send(requests.Daily())
            await self._show_room(connection)

    async def _tournament(self) -> None:
        async with self._online() as connection:
            if await create_tournament(self, connection):
                await self._show_room(connection)

    async def _change_server(self) -> None:
        if text := await self.ask(_("A host, host:port or URL. It is remembered.")):
            Server.parse(text)  # it is kept as typed, which shows whether TLS was asked for
            options.server = text
            files.remember("server", options.server)
