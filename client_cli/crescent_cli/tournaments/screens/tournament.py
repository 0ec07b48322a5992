"""A tournament on the screen: live standings and the bracket."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation
from crescent_cli.modes.screens.choices import choose_settings
from crescent_cli.modes.screens.queue import WaitingScreen
from crescent_cli.options import _
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.entrance import calendar_address, enter, invitation_to, link_line, with_winnable
from crescent_cli.rooms.actions.peek import match_to_watch, watch_match
from crescent_cli.rooms.screens import dialogues
from crescent_cli.rooms.screens.front import invitation_sheet
from crescent_cli.rooms.screens.panels import connection_words
from crescent_cli.rooms.screens.rivals import chat_lines
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.tournaments.actions.tools import ask_start_time
from crescent_cli.tournaments.screens.organiser import is_busy_organising, show_rooms, tools_on
from crescent_cli.tournaments.text import tournaments
from crescent_cli.tournaments.text.organiser import log_lines
from crescent_cli.tournaments.text.past_rounds import round_lines
from crescent_cli.ui.actions.typed_requests import checked, send_if_agreed
from crescent_cli.ui.screens.canvas import Canvas, paragraphs
from crescent_cli.ui.screens.dialogue import PageDialogue
from crescent_cli.ui.screens.footer import Action, key_lines
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import Sheet
from crescent_cli.ui.text.layout import shortened
from crescent_cli.ui.text.times import own_zone, span
from crescent_shared.durations import read_duration
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.vocabulary import FormatName

CLUB_NIGHT = "club"
CHAT_ROWS = 4
_SCROLL = {"up": (0, -1), "down": (0, 1), "pageup": (0, -15), "pagedown": (0, 15), "left": (-17, 0), "right": (17, 0)}


def screen_for(connection: Connection, *, serving: bool = False) -> Page:
    if connection.queued or (connection.room and connection.room.kind == "quick" and connection.seated):
        return WaitingScreen(connection)
    if connection.tournament and not connection.watches_rounds:
        return TournamentScreen(connection)
    return RoomScreen(connection, serving=serving)


async def create_tournament(page: Page, connection: Connection) -> bool:
    formats = [(_("Club night"), CLUB_NIGHT), *((tournaments.format_word(one), one) for one in get_args(FormatName))]
    if not (name := await page.ask(_("Title:"))) or not (format := await page.choose(_("Format"), formats)):
        return False
    if format == CLUB_NIGHT:
        plan = own_zone() | await ask_start_time(PageDialogue(page), then_repeat=True)
        await connection.send(
            checked(requests.TournamentCreate, name=name, drop_in=True, settings=with_winnable(connection, {}), **plan)
        )
        return True
    if not (settings := await choose_settings(page)):
        return False
    fields = await _schedule(PageDialogue(page), may_be_league=format != "knockout")
    settings = with_winnable(connection, settings)
    await connection.send(checked(requests.TournamentCreate, name=name, format=format, settings=settings, **fields))
    return True


async def _schedule(dialogue: PageDialogue, *, may_be_league: bool) -> dict[str, Any]:
    ways = [(_("Live: everyone plays at once"), False), (_("League: play when you like, before a deadline"), True)]
    fields: dict[str, Any] = {}
    if may_be_league and await dialogue.choose(_("When is it played?"), ways):
        window = read_duration(await dialogue.text(_("How long is each round open?"), "1w"))
        fields = {"window": window, "auto_advance": 0}
    return fields | own_zone() | await ask_start_time(dialogue)


class TournamentScreen(Page):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        assert connection.tournament is not None
        self._last_seen = connection.tournament  # a restore may take it away; each act then says so
        self._announcement, self._news = self._last_seen.announcement_number, self._last_seen.you.news
        self._view = self._column = self._row = 0
        self._entered_room: str | None = None
        self._offered_room: str | None = None
        self._dialogue = PageDialogue(self)
        self._lines: list[str] = []
        self._lines_event: replies.Tournament | None = None
        self._lines_view = 0

    @property
    def _event(self) -> replies.Tournament:
        self._last_seen = self._connection.tournament or self._last_seen
        return self._last_seen

    def on_mount(self) -> None:
        self.listen(self._connection.listeners, self._heard)
        self.set_interval(0.5, partial(self._heard, None))
        self._heard(None)

    def _heard(self, _message: replies.Reply | None) -> None:
        self.note_situation(tournaments.situation(self._event))
        self._tell_news(self._event)
        room, due = self._connection.room, self._connection.room_to_play
        is_busy = is_busy_organising(self, self._connection)
        if due is None:
            self._entered_room = None  # so that a player who is readmitted is taken back in
        elif room and room.room == due != self._entered_room and not (self._connection.unseated or is_busy):
            self._entered_room = due
            self._open_room()
        if due and due != self._offered_room and (is_busy or not self._connection.follows_rounds):
            self._offered_room = due
            self.call_player(_("Your round is open"))
        self.redraw()

    def _tell_news(self, event: replies.Tournament) -> None:
        """Both stay on the screen, where the same words said again would go unnoticed."""
        is_announced = event.announcement and event.announcement_number != self._announcement
        if self.is_active and (is_announced or event.you.news not in ([], self._news)):
            self.app.bell()
            if is_announced:
                self.tell(_("There is a new announcement, above."), "alarm")
        self._announcement, self._news = event.announcement_number, event.you.news

    def _open_room(self) -> None:
        if not any(isinstance(screen, RoomScreen) for screen in self.app.screen_stack):
            self.app.push_screen(RoomScreen(self._connection))

    def _shown_lines(self) -> list[str]:
        """Kept between frames: a table of 500 is slow to lay out."""
        if self._lines_event is not self._event or self._lines_view != self._view:
            self._lines, self._lines_event, self._lines_view = self._lay_out(self._event), self._event, self._view
        return self._lines

    def _lay_out(self, event: replies.Tournament) -> list[str]:
        views = [
            tournaments.standings_lines(event),
            tournaments.bracket_lines(event),
            tournaments.score_lines(event),
            tournaments.match_lines(event),
        ]
        views = [lines for lines in views if lines]
        lines = views[self._view % len(views)]
        if event.phase == "finished":
            return [*lines, "", link_line(self._connection, "t", event.tournament)]
        if event.phase != "open":
            return lines
        return [
            *rooms.invitation_lines(invitation_to(self._connection, "t", event.lasting or event.tournament))[:3],
            "",
            *lines,
        ]

    def draw(self, canvas: Canvas) -> None:
        chat = chat_lines(self._connection, canvas.width - 2, CHAT_ROWS) if self._connection.club_night else []
        event, left, end = self._event, self._connection.tournament_common_ms, canvas.height - 2 - len(chat)
        canvas.lines(1, end, chat)
        titled = event.model_copy(update={"name": shortened(event.name, canvas.width // 3)})
        canvas.put(1, 0, tournaments.headline(titled) + ("" if left is None else f" · {span(left)}"), "title")
        canvas.lines(1, 1, [*tournaments.champion_lines(event), *tournaments.schedule_lines(event)], "good", end=2)
        state, role = connection_words(self._connection)
        canvas.put(canvas.width - len(state) - 2, 1, f" {state}", role)
        y = canvas.lines(1, 2, paragraphs(tournaments.announcement_lines(event), canvas.width - 2), "title", end=end)
        canvas.lines(1, y, (line[self._column :] for line in self._shown_lines()[self._row :]), end=end)

    def standing_notice(self) -> tuple[str, str]:
        connection, event = self._connection, self._event
        if connection.failure:
            return rooms.failure_words(connection.failure), "bad"
        if connection.unseated == "banned":
            return rooms.unseated_words(connection.unseated), "bad"
        if event.you.to_play:
            return " ".join([_("Press Enter to play."), *event.you.notices]), "good"
        if event.next_edition:
            return " ".join([*event.you.notices, _("There is a next edition: press e.")]), ""
        if event.you.notices:
            return " ".join(event.you.notices), ""
        return tournaments.longest_line(event) if event.phase == "open" else "", ""

    def other_key(self, key: str) -> None:
        across, down = _SCROLL.get(key, (0, 0))
        self._column = max(0, self._column + across)
        self._row = max(0, min(self._row + down, len(self._shown_lines()) - 1))

    def actions(self) -> list[Action]:
        connection, event = self._connection, self._event
        organises, tools = connection.organises, tools_on(self, connection)
        has_room = event.room and connection.room and connection.room.room == event.room
        has_calendar = (event.options.window or event.options.starts_at) and not connection.about.private
        notices = tournaments.notices(event)
        offers = [
            (has_room, Action("enter", _("my game"), self._open_room)),
            (not has_room and connection.room_to_play, Action("enter", _("play"), self._join)),
            (organises and event.step in ("registration", "break"), Action("n", _("next round"), self._next)),
            (organises, Action("o", _("organise"), tools.open)),
            (organises, Action("!", "", tools.open)),
            (event.you.may_join, Action("j", _("join"), self._join)),
            (connection.club_night, Action("t", _("chat"), partial(dialogues.chat, self, connection))),
            (event.round, Action("tab", _("view"), self._next_view)),
            (match_to_watch(connection), Action("w", _("boards"), self._watch_boards)),
            (event.rounds_over, Action("p", _("past rounds"), self._past_round)),
            (True, Action("q", _("quit"), self.leave)),
            (True, Action("?", _("keys"), self._list_keys)),
            (event.next_edition, Action("e", _("next edition"), self._watch_next_edition)),
            (event.editions or event.next_edition, Action("s", _("season"), self._season)),
            (event.round, Action("r", _("rooms"), partial(show_rooms, self, connection))),
            (has_calendar and event.phase != "finished", Action("c", _("calendar"), self._calendar)),
            (
                event.round,
                Action(
                    "b" if connection.club_night else "t",
                    _("tie-breaks"),
                    partial(self._report, tournaments.arithmetic_lines),
                ),
            ),
            (True, Action("i", _("invite"), self._invite)),
            (True, Action("l", _("log"), partial(self._report, log_lines))),
            (event.you.may_withdraw, Action("x", _("withdraw"), self._withdraw)),
            (notices, Action("m", _("messages"), partial(self._dialogue.show, notices))),
        ]
        return [action for offered, action in offers if offered]

    def _list_keys(self) -> None:
        """The footer has no room for them all."""
        self.sheet = Sheet(_("Keys"), key_lines(self.actions()))

    async def _watch_boards(self) -> None:
        await watch_match(self._connection)
        self.app.push_screen(RoomScreen(self._connection))

    async def _join(self) -> None:
        self._connection.watches_rounds = False
        await enter(self._connection, Invitation(None, "t", self._event.tournament), agree=self._dialogue.agree)

    def _withdraw(self) -> None:
        request = requests.TournamentWithdraw(tournament=self._event.tournament)
        self.confirm(_("Leave the tournament?"), partial(self._connection.send, request))

    def _next(self) -> None:
        request = requests.TournamentNext(tournament=self._event.tournament, round=self._event.round + 1)
        send = partial(send_if_agreed, self._connection, request, self._dialogue.agree)
        self.confirm(_("Open round {number}?", number=request.round), send)

    async def _watch_next_edition(self) -> None:
        await self._connection.send(checked(requests.TournamentWatch, tournament=self._event.next_edition))

    async def _season(self) -> None:
        season = await self._connection.send(requests.TournamentSeason(tournament=self._event.tournament))
        link = link_line(self._connection, "s", self._event.tournament)
        self.sheet = Sheet(_("The season's table"), [*tournaments.season_lines(season), "", link])

    async def _past_round(self) -> None:
        latest = self._event.rounds_over
        choices = [(_("Results of round {number}", number=number), number) for number in range(latest, 0, -1)]
        if number := await self.choose(_("Past rounds"), choices) if latest > 1 else latest:
            request = requests.TournamentRound(tournament=self._event.tournament, round=number)
            title, *lines = round_lines(await self._connection.send(request))
            self.sheet = Sheet(title, lines)

    async def _calendar(self) -> None:
        address = calendar_address(self._connection, self._event.lasting or self._event.tournament)
        await self._dialogue.show([_("Subscribe to this address in your calendar:"), address])

    def _next_view(self) -> None:
        self._view, self._column, self._row = self._view + 1, 0, 0

    def _invite(self) -> None:
        self.sheet = invitation_sheet(
            invitation_to(self._connection, "t", self._event.lasting or self._event.tournament)
        )

    async def _report(self, lines_of: Callable[[replies.Report], list[str]]) -> None:
        report = await self._connection.send(requests.TournamentReport(tournament=self._event.tournament))
        await self._dialogue.show(lines_of(report))
