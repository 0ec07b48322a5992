"""The organiser on the screen: their tools, and the rooms of the round as they change."""

from functools import partial

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.tournaments.actions.tools import Tools
from crescent_cli.tournaments.text import tournaments
from crescent_cli.tournaments.text.organiser import room_lines
from crescent_cli.ui.screens.canvas import Canvas
from crescent_cli.ui.screens.dialogue import PageDialogue
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import SCROLL_KEYS
from crescent_shared.protocol import requests

POLL_SECONDS = 2


async def show_rooms(page: Page, connection: Connection) -> None:
    if not isinstance(page, RoundScreen):
        page.app.push_screen(RoundScreen(connection))


def tools_on(page: Page, connection: Connection) -> Tools:
    return Tools(PageDialogue(page), connection, partial(show_rooms, page, connection))


def is_busy_organising(page: Page, connection: Connection) -> bool:
    """An organiser's own race waits for their answer, which it would otherwise cut short or take for moves."""
    front = page.app.screen
    return connection.organises and isinstance(front, Page) and front.is_asking


class RoundScreen(Page):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        self._lines: list[str] = []
        self._row, self._is_asking = 0, False

    def on_mount(self) -> None:
        self.do(self._look)
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if self.is_active and not self._is_asking:
            self.do(self._look)

    async def _look(self) -> None:
        if event := self._connection.tournament:
            self._is_asking = True
            try:
                rooms = await self._connection.send(requests.TournamentRooms(tournament=event.tournament))
            finally:
                self._is_asking = False
            self._lines = room_lines(rooms)

    def draw(self, canvas: Canvas) -> None:
        if event := self._connection.tournament:
            canvas.put(1, 0, tournaments.headline(event), "title")
        canvas.lines(1, 2, self._lines[self._row :], end=canvas.height - 2)

    def other_key(self, key: str) -> None:
        self._row = max(0, min(self._row + SCROLL_KEYS.get(key, 0), len(self._lines) - 1))

    def actions(self) -> list[Action]:
        back, event = Action("q", _("back"), self.leave), self._connection.tournament
        if event is None or not self._connection.organises:
            return [back]
        tools = tools_on(self, self._connection)
        offers = [
            (event.step == "check_in", Action("s", _("start now"), tools.start_now().run)),
            (event.step in ("check_in", "racing"), Action("c", _("close the round"), tools.close_round().run)),
            (True, Action("o", _("organise"), tools.open)),
            (True, Action("!", "", tools.open)),
        ]
        return [*(action for offered, action in offers if offered), back]
