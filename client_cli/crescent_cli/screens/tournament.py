"""A tournament on the screen: live standings, the bracket, and the organiser's tools."""

from functools import partial
from pathlib import Path
from typing import Any

from crescent_cli.actions import organising
from crescent_cli.actions.entering import invitation_to, with_winnable
from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.screens.canvas import Canvas
from crescent_cli.screens.choosing import choose_rules
from crescent_cli.screens.footer import Action
from crescent_cli.screens.page import Page
from crescent_cli.screens.room import RoomScreen, invitation_sheet
from crescent_cli.screens.room_drawing import connection_words
from crescent_cli.screens.sheet import Sheet
from crescent_cli.text import races, tournaments
from crescent_shared.codes import LocalCode
from crescent_shared.figures import clock
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.naming import by_id
from crescent_shared.protocol import replies
from crescent_shared.roster import MAX_BYTES, read_roster

_SCROLL = {"up": (0, -1), "down": (0, 1), "pageup": (0, -15), "pagedown": (0, 15), "left": (-17, 0), "right": (17, 0)}


def screen_for(connection: Connection, *, serving: bool = False) -> Page:
    return TournamentScreen(connection) if connection.tournament else RoomScreen(connection, serving=serving)


async def create_tournament(page: Page, connection: Connection) -> bool:
    formats = [(tournaments.format_word(format), format) for format in ("series", "swiss", "knockout", "round_robin")]
    if not (name := await page.ask(_("Title:"))) or not (format := await page.choose(_("Format"), formats)):
        return False
    if rules := await choose_rules(page, Rules()):
        await connection.request(
            "tournament_create",
            name=name,
            format=format,
            settings=with_winnable(connection, {"rules": rules.to_json()}),
        )
    return rules is not None


class _Cancelled(Refusal):
    def __init__(self) -> None:
        super().__init__(LocalCode.CANCELLED, "Nothing was changed.")


class TournamentScreen(Page):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        self._view, self._corner = 0, (0, 0)
        self._entered_room: str | None = None
        self._lines: tuple[object, int, list[str]] = (None, 0, [])

    @property
    def _event(self) -> replies.Tournament:
        assert self._connection.tournament is not None
        return self._connection.tournament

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
        event = self._event
        if self._lines[0] is not event or self._lines[1] != self._view:
            views = [
                lines
                for show in (tournaments.standings_lines, tournaments.bracket_lines, tournaments.match_lines)
                if (lines := show(event))
            ]
            lines = views[self._view % len(views)]
            if event.phase == "open":
                lines = [
                    *races.invitation_lines(invitation_to(self._connection, "t", event.tournament))[:2],
                    "",
                    *lines,
                ]
            self._lines = event, self._view, lines
        return self._lines[2]

    def draw(self, canvas: Canvas) -> None:
        left = self._connection.tournament_remaining_ms
        canvas.put(1, 0, tournaments.headline(self._event) + ("" if left is None else f" · {clock(left)}"), "title")
        state, role = connection_words(self._connection)
        canvas.put(canvas.width - len(state) - 1, 1, state, role)
        column, row = self._corner
        canvas.lines(1, 2, (line[column:] for line in self._shown_lines()[row:]), end=canvas.height - 2)

    def standing_notice(self) -> tuple[str, str]:
        notices = tournaments.notices(self._event, self._connection.player.id)
        return " ".join(notices or [tournaments.longest_line(self._event)] * (self._event.phase == "open")), ""

    def other_key(self, key: str) -> None:
        across, down = _SCROLL.get(key, (0, 0))
        self._corner = (
            max(0, self._corner[0] + across),
            max(0, min(self._corner[1] + down, len(self._shown_lines()) - 1)),
        )

    def actions(self) -> list[Action]:
        event, player = self._event, self._connection.player.id
        organises = any(person.id == player for person in event.organisers)
        own = next((row for row in event.standings if row.id == player), None)
        offers = [
            (event.room, Action("enter", _("my game"), self._open_room)),
            (organises and event.step in ("registration", "break"), Action("n", _("next round"), self._next)),
            (organises, Action("o", _("organise"), self._organise)),
            (event.round, Action("tab", _("view"), self._next_view)),
            (True, Action("q", _("quit"), self.leave)),
            (
                own.status == "resting" if own else event.phase != "finished",
                Action("j", _("join"), partial(self._send, "join")),
            ),
            (event.round, Action("t", _("tie-breaks"), partial(self._report, False))),
            (True, Action("i", _("invite"), self._invite)),
            (True, Action("l", _("log"), partial(self._report, True))),
            (
                own,
                Action(
                    "x",
                    _("withdraw"),
                    partial(self.confirm, _("Leave the tournament?"), partial(self._send, "withdraw")),
                ),
            ),
        ]
        return [action for offered, action in offers if offered]

    async def _send(self, act: str, **fields: Any) -> Any:
        return await self._connection.request(f"tournament_{act}", tournament=self._event.tournament, **fields)

    def _next(self) -> None:
        number = self._event.round + 1
        self.confirm(_("Open round {number}?", number=number), partial(self._send, "next", round=number))

    def _next_view(self) -> None:
        self._view, self._corner = self._view + 1, (0, 0)

    def _invite(self) -> None:
        self.sheet = invitation_sheet(invitation_to(self._connection, "t", self._event.tournament))

    async def _report(self, log: bool) -> None:
        report = await self._send("report")
        self.sheet = Sheet("", tournaments.log_lines(report) if log else tournaments.arithmetic_lines(report))

    async def _text(self, question: str, typed: str = "") -> str:
        if (answer := await self.ask(question, typed)) is None:
            raise _Cancelled
        return answer

    async def _number(self, question: str) -> int:
        while not (answer := await self._text(question)).isdecimal():
            continue
        return int(answer[:9])

    async def _player(self) -> str:
        people = [
            *self._event.applicants,
            *sorted(self._event.standings, key=lambda row: row.name.casefold()),
            *self._event.invited,
        ]
        chosen = await self.choose(
            _("Player"), [(_("Type a name…"), ""), *((person.name, by_id(person.id)) for person in people)]
        )
        if chosen is None:
            raise _Cancelled
        return chosen or await self._text(_("Name:"))

    async def _organise(self) -> None:
        tools = {
            "pause": _("Resume") if self._event.paused else _("Pause"),
            "announce": _("Announce"),
            "extend": _("Extend the clock"),
            "correct": _("Correct a result"),
            "import": _("Import a roster"),
            "add": _("Add a player"),
            "invite": _("Issue an invitation again"),
            "admit": _("Admit"),
            "withdraw": _("Withdraw a player"),
            "disqualify": _("Disqualify"),
            "rerun": _("Run the round again"),
            "check_in": _("Set the check-in time"),
            "auto_advance": _("Advance by hand or by itself"),
            "rounds": _("Set the number of rounds"),
            "registration": _("Close registration") if self._event.options.registration else _("Open registration"),
            "organiser": _("Name a co-organiser"),
            "export": _("Export"),
            "cancel": _("Cancel the tournament"),
        }
        tool = await self.choose(_("Organise"), [(label, key) for key, label in tools.items()])
        if tool == "export":
            path = Path(await self._text(_("File (.csv or .json):"), "standings.csv")).expanduser()
            await organising.export(self._connection, self._event.tournament, path)
            self.tell(_("Saved {path}.", path=path), "good")
        elif tool:
            act, fields = await self._details(tool)
            reply = await self._send(
                act, **fields, reason=await self._text(_("{act}. Why? (for the log)", act=tools[tool]))
            )
            if isinstance(reply, replies.Invitations):
                await self._hand_out(organising.personal_links(self._connection, reply))

    async def _details(self, tool: str) -> tuple[str, dict[str, Any]]:
        match tool:
            case "pause":
                return tool, {"paused": not self._event.paused}
            case "announce":
                return tool, {"text": await self._text(_("Text:"))}
            case "extend":
                return tool, {"seconds": await self._number(_("Seconds:"))}
            case "correct":
                fields = {"player": await self._player(), "round": await self._number(_("Round:"))}
                return tool, fields | organising.correction(await self._text(_("win, loss, draw, absent or a place:")))
            case "import":
                with Path(await self._text(_("File:"))).expanduser().open("rb") as file:
                    return "roster", {"names": read_roster(file.read(MAX_BYTES + 1))}
            case "add":
                return "roster", {"names": [await self._text(_("Name:"))]}
            case "check_in" | "rounds":
                return "configure", {tool: await self._number(_("Seconds:") if tool == "check_in" else _("Rounds:"))}
            case "auto_advance":
                rest = await self._text(_("Seconds between rounds; empty to advance by hand:"))
                return "configure", {tool: int(rest[:9]) if rest.isdecimal() else None}
            case "registration":
                return "configure", {tool: not self._event.options.registration}
            case "rerun" | "cancel":
                return tool, {}
        return tool, {"player": await self._player()}

    async def _hand_out(self, links: organising.Links) -> None:
        self.sheet = Sheet("", organising.link_lines(links))
        if len(links) > 1 and (name := await self.ask(_("Save the invitations to:"), "invitations.csv")):
            organising.save_links(links, Path(name).expanduser())
