"""A tournament on the screen: live standings and the bracket."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from crescent_cli.actions.checking import checked
from crescent_cli.actions.entering import invitation_to, with_winnable
from crescent_cli.connection import Connection
from crescent_cli.options import _, options
from crescent_cli.screens.canvas import Canvas
from crescent_cli.screens.choosing import choose_settings
from crescent_cli.screens.footer import Action
from crescent_cli.screens.organiser import OrganiserMenu
from crescent_cli.screens.page import Page
from crescent_cli.screens.room import RoomScreen, invitation_sheet
from crescent_cli.screens.room_drawing import connection_words
from crescent_cli.screens.sheet import Sheet
from crescent_cli.screens.waiting import WaitingScreen
from crescent_cli.text import races, tournaments
from crescent_shared.figures import clock
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.vocabulary import FormatName

_SCROLL = {"up": (0, -1), "down": (0, 1), "pageup": (0, -15), "pagedown": (0, 15), "left": (-17, 0), "right": (17, 0)}


def screen_for(connection: Connection, *, serving: bool = False) -> Page:
    if connection.queued or (connection.room and connection.room.kind == "quick" and connection.seated):
        return WaitingScreen(connection)
    return TournamentScreen(connection) if connection.tournament else RoomScreen(connection, serving=serving)


async def create_tournament(page: Page, connection: Connection) -> bool:
    formats = [(tournaments.format_word(format), format) for format in get_args(FormatName)]
    if not (name := await page.ask(_("Title:"))) or not (format := await page.choose(_("Format"), formats)):
        return False
    if settings := await choose_settings(page):
        settings = with_winnable(connection, settings)
        await connection.send(checked(requests.TournamentCreate, name=name, format=format, settings=settings))
    return settings is not None


class TournamentScreen(Page):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        assert connection.tournament is not None
        self._last_seen = connection.tournament  # a restore may take it away; each act then says so
        self._view = self._column = self._row = 0
        self._entered_room: str | None = None
        self._lines: list[str] = []
        self._lines_event: replies.Tournament | None = None
        self._lines_view = 0

    @property
    def _event(self) -> replies.Tournament:
        self._last_seen = self._connection.tournament or self._last_seen
        return self._last_seen

    def on_mount(self) -> None:
        self.listen(self._connection.listeners, self._heard)
        self.set_interval(0.5, self.redraw)
        self._heard(None)

    def _heard(self, _message: replies.Reply | None) -> None:
        room = self._connection.room
        if room and room.room != self._entered_room and room.room == self._event.room:
            self._entered_room = room.room
            self._open_room()
        self.redraw()

    def _open_room(self) -> None:
        if not any(isinstance(screen, RoomScreen) for screen in self.app.screen_stack):
            self.app.push_screen(RoomScreen(self._connection))

    def _shown_lines(self) -> list[str]:
        """Kept between frames: a table of 500 is slow to lay out."""
        if self._lines_event is not self._event or self._lines_view != self._view:
            self._lines, self._lines_event, self._lines_view = self._lay_out(self._event), self._event, self._view
        return self._lines

    def _lay_out(self, event: replies.Tournament) -> list[str]:
        views = [tournaments.standings_lines(event), tournaments.bracket_lines(event), tournaments.match_lines(event)]
        views = [lines for lines in views if lines]
        lines = views[self._view % len(views)]
        if event.phase != "open":
            return lines
        return [*races.invitation_lines(invitation_to(self._connection, "t", event.tournament))[:2], "", *lines]

    def draw(self, canvas: Canvas) -> None:
        left = self._connection.tournament_remaining_ms
        canvas.put(1, 0, tournaments.headline(self._event) + ("" if left is None else f" · {clock(left)}"), "title")
        state, role = connection_words(self._connection)
        canvas.put(canvas.width - len(state) - 1, 1, state, role)
        canvas.lines(1, 2, (line[self._column :] for line in self._shown_lines()[self._row :]), end=canvas.height - 2)

    def standing_notice(self) -> tuple[str, str]:
        if self._connection.failure:
            return self._connection.failure.text.render(options.lang), "bad"
        if notices := tournaments.notices(self._event, self._connection.player.id):
            return " ".join(notices), ""
        return tournaments.longest_line(self._event) if self._event.phase == "open" else "", ""

    def other_key(self, key: str) -> None:
        across, down = _SCROLL.get(key, (0, 0))
        self._column = max(0, self._column + across)
        self._row = max(0, min(self._row + down, len(self._shown_lines()) - 1))

    def actions(self) -> list[Action]:
        event, player = self._event, self._connection.player.id
        organises = any(person.id == player for person in event.organisers)
        own = next((row for row in event.standings if row.id == player), None)
        code, send = event.tournament, self._connection.send
        may_join = own.status == "resting" if own else event.phase != "finished"
        join = partial(send, requests.TournamentJoin(tournament=code))
        withdraw = partial(send, requests.TournamentWithdraw(tournament=code))
        offers = [
            (event.room, Action("enter", _("my game"), self._open_room)),
            (organises and event.step in ("registration", "break"), Action("n", _("next round"), self._next)),
            (organises, Action("o", _("organise"), OrganiserMenu(self, self._connection).open)),
            (event.round, Action("tab", _("view"), self._next_view)),
            (True, Action("q", _("quit"), self.leave)),
            (may_join, Action("j", _("join"), join)),
            (event.round, Action("t", _("tie-breaks"), partial(self._report, tournaments.arithmetic_lines))),
            (True, Action("i", _("invite"), self._invite)),
            (True, Action("l", _("log"), partial(self._report, tournaments.log_lines))),
            (own, Action("x", _("withdraw"), partial(self.confirm, _("Leave the tournament?"), withdraw))),
        ]
        return [action for offered, action in offers if offered]

    def _next(self) -> None:
        request = requests.TournamentNext(tournament=self._event.tournament, round=self._event.round + 1)
        self.confirm(_("Open round {number}?", number=request.round), partial(self._connection.send, request))

    def _next_view(self) -> None:
        self._view, self._column, self._row = self._view + 1, 0, 0

    def _invite(self) -> None:
        self.sheet = invitation_sheet(invitation_to(self._connection, "t", self._event.tournament))

    async def _report(self, lines_of: Callable[[replies.Report], list[str]]) -> None:
        report = await self._connection.send(requests.TournamentReport(tournament=self._event.tournament))
        self.sheet = Sheet("", lines_of(report))
