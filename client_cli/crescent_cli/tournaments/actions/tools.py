"""The organiser's tools: one list, for the screens and for the plain client."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.rooms import text as rooms
from crescent_cli.tournaments.actions import organiser, rosters, webhook
from crescent_cli.tournaments.text.organiser import log_sentence, organiser_lines, room_lines, unused_link_lines
from crescent_cli.ui.actions.questions import Cancelled, Dialogue, number
from crescent_cli.ui.actions.replacing import agree_to_replace
from crescent_cli.ui.actions.typed_requests import checked, send_if_agreed
from crescent_cli.ui.text.times import read_start
from crescent_shared.codes import Code
from crescent_shared.durations import read_duration
from crescent_shared.language import Refusal
from crescent_shared.names.lookup import by_id
from crescent_shared.protocol import replies, requests
from crescent_shared.roster import MAX_BYTES, Choices

Fields = dict[str, Any]
Details = Callable[[], Awaitable[Fields]]
Run = Callable[[], Awaitable[object]]


class Tool(NamedTuple):
    label: str
    run: Run


def _fixed(**fields: object) -> Details:
    async def details() -> Fields:
        return fields

    return details


class Tools:
    def __init__(self, dialogue: Dialogue, connection: Connection, show_rooms: Run | None = None) -> None:
        """`show_rooms` is for a client that can keep them in view."""
        self._dialogue, self._connection = dialogue, connection
        self._show_rooms = show_rooms or self._list_rooms

    @property
    def _event(self) -> replies.Tournament:
        if self._connection.tournament is None:
            raise Refusal(Code.NO_SUCH_TOURNAMENT, "There is no tournament with that code.")
        return self._connection.tournament

    async def open(self) -> None:
        await self._menu(_("Organise"), self._all())

    def _all(self) -> list[Tool]:
        """Each keeps its place whatever the state, and they fit a screen of 24 rows."""
        paused = self._event.paused
        return [
            self._act(_("Resume") if paused else _("Pause"), requests.TournamentPause, _fixed(paused=not paused)),
            self._act(_("Announce"), requests.TournamentAnnounce),
            self._act(_("Extend the clock"), requests.TournamentExtend),
            self._act(_("Correct a result"), requests.TournamentCorrect, self._correction),
            self._act(_("Import a roster"), requests.TournamentRoster, self._roster),
            self._act(_("Add a player"), requests.TournamentRoster, self._newcomer),
            Tool(_("Personal links") + "…", self._links),
            self._act(_("Admit"), requests.TournamentAdmit),
            self._act(_("Withdraw a player"), requests.TournamentWithdraw, self._asking("player")),
            self._act(_("Disqualify"), requests.TournamentDisqualify),
            self._act(_("Run the round again"), requests.TournamentRerun),
            self._act(_("Open the next round"), requests.TournamentNext, _fixed(round=self._event.round + 1)),
            Tool(_("Who is where"), self._show_rooms),
            self.start_now(),
            self.close_round(),
            Tool(_("Undo an act") + "…", self._undo),
            Tool(_("Settings") + "…", self._settings),
            Tool(_("Organisers") + "…", self._organisers),
            Tool(_("Export"), self._export),
            Tool(_("Next edition"), self._next_edition),
            self._act(_("Cancel the tournament"), requests.TournamentCancel),
        ]

    def start_now(self) -> Tool:
        return self._act(_("Start now"), requests.TournamentStart)

    def close_round(self) -> Tool:
        """The round is named, since the next may open while the organiser reads the warning."""
        return self._act(_("Close the round"), requests.TournamentClose, _fixed(round=self._event.round or None))

    async def _menu(self, title: str, tools: list[Tool], intro: list[str] | None = None) -> None:
        run = await self._dialogue.choose(title, tools, intro or ())
        await run()

    async def _links(self) -> None:
        heading, *names = unused_link_lines(
            await self._connection.send(requests.TournamentLinks(tournament=self._event.tournament))
        )
        tools = [
            self._act(_("Issue an invitation again"), requests.TournamentInvite),
            self._act(_("Issue all unused links again"), requests.TournamentInviteUnused),
        ]
        await self._menu(_("Personal links"), tools, [heading, " · ".join(map(str.strip, names))])

    async def _settings(self) -> None:
        def setting(label: str, field: str) -> Tool:
            return self._act(label, requests.TournamentConfigure, self._asking(field))

        is_open, is_league = self._event.options.registration, self._event.options.window is not None
        tools = [
            setting(_("Set how long a round is open"), "window")
            if is_league
            else setting(_("Set the check-in time"), "check_in"),
            setting(_("Advance by hand or by itself"), "auto_advance"),
            setting(_("Set the number of rounds"), "rounds"),
            self._act(
                _("Close registration") if is_open else _("Open registration"),
                requests.TournamentConfigure,
                _fixed(registration=not is_open),
            ),
            self._act(_("Set the start time"), requests.TournamentConfigure, partial(ask_start_time, self._dialogue)),
            setting(_("Set how many editions count"), "season_best"),
            self._act(_("Repeat it, or end that"), requests.TournamentConfigure, partial(_ask_repeat, self._dialogue)),
            self._act(
                _("Make this round the last") if self._event.round else _("Skip this date"), requests.TournamentSkip
            ),
            Tool(_("Posts to a chat") + "…", self._posts),
        ]
        await self._menu(_("Settings"), tools)

    async def _posts(self) -> None:
        code, current = self._event.tournament, self._event.you.webhook

        async def send_test() -> None:
            self._dialogue.tell(await webhook.send_test(self._connection, code))

        async def copy() -> None:
            """A screen would drop the invisible characters that keep a name from pinging anybody."""
            await self._dialogue.show([_("This prints the text to paste:"), f"crescent tournament post {code}"])

        for_current = [
            Tool(_("Send a test"), send_test),
            self._act(_("Remove the webhook"), requests.TournamentConfigure, _fixed(webhook=None)),
        ]
        give = self._act(_("Give a webhook"), requests.TournamentConfigure, self._asking("webhook"))
        tools = [give, Tool(_("Copy for a chat"), copy), *(for_current if current else ())]
        await self._menu(_("Posts to a chat"), tools, webhook.status_lines(self._connection, self._event) or None)

    async def _organisers(self) -> None:
        async def one_of_them() -> Fields:
            people = [(person.name, by_id(person.id)) for person in self._event.organisers]
            return {"player": await self._dialogue.choose(_("Organisers"), people)}

        tools = [
            self._act(_("Name a co-organiser"), requests.TournamentOrganiser),
            self._act(_("Remove an organiser"), requests.TournamentOrganiserRemove, one_of_them),
        ]
        await self._menu(_("Organisers"), tools, organiser_lines(self._event)[1:])

    async def _undo(self) -> None:
        report = await self._connection.send(requests.TournamentReport(tournament=self._event.tournament))
        lines = [(log_sentence(line), line.number) for line in reversed(report.log) if line.may_undo]
        if not lines:
            return self._dialogue.tell(_("There is nothing to undo."))
        line = await self._dialogue.choose(_("Undo an act"), lines)
        await self._perform(_("Undo an act"), requests.TournamentUndo, _fixed(line=line))

    async def _list_rooms(self) -> None:
        rooms = await self._connection.send(requests.TournamentRooms(tournament=self._event.tournament))
        await self._dialogue.show(room_lines(rooms))

    async def _export(self) -> None:
        path = Path(await self._dialogue.text(_("File (.csv, .md or .json):"), "standings.csv")).expanduser()
        await agree_to_replace(path, self._dialogue.agree)
        await organiser.export(self._connection, self._event.tournament, path)
        self._dialogue.tell(_("Saved {path}.", path=path))

    async def _next_edition(self) -> None:
        last = self._event
        fields = {"name": await self._dialogue.text(_("Title:"), last.name), **await ask_start_time(self._dialogue)}
        await self._connection.send(checked(requests.TournamentCreate, after=last.tournament, **fields))
        self._dialogue.tell(_("Its members are invited, and need no new links."))

    def _act(self, label: str, request: type[requests.Request[Any]], details: Details | None = None) -> Tool:
        """`details` gives the fields that the model does not require, or that take more than a question."""
        return Tool(label, partial(self._perform, label, request, details))

    async def _perform(self, label: str, request: type[requests.Request[Any]], details: Details | None) -> None:
        fields: Fields = {"tournament": self._event.tournament}
        if "leg" in request.model_fields and self._event.leg:  # another may begin while the questions are read
            fields["leg"] = self._event.leg
        if details:
            fields |= await details()
        for name, field in request.model_fields.items():
            if field.is_required() and name not in fields:
                fields[name] = await self._ask(name)
        checked(request, **fields)  # a mistake is shown before a reason is typed in vain
        reason = await self._dialogue.text(_("{act}. Why? (anybody can read this)", act=label))
        reply = await send_if_agreed(self._connection, checked(request, **fields, reason=reason), self._dialogue.agree)
        if isinstance(reply, replies.Invitations):
            await self._hand_out(organiser.personal_links(self._connection, reply))
        else:
            self._dialogue.tell(_("Done: {act}.", act=label))

    async def _ask(self, field: str) -> object:
        text = self._dialogue.text
        match field:
            case "player":
                return await self._player()
            case "text":
                return await text(_("Text:"))
            case "seconds" | "check_in" | "window":
                return read_duration(await text(_("How long? Seconds, or such as 5m or 2d:")))
            case "round":
                return await number(self._dialogue, _("Round:"))
            case "rounds":
                return await number(self._dialogue, _("Rounds:"))
            case "auto_advance":
                typed = await text(_("Break between rounds, such as 90 or 5m; empty to advance by hand:"))
                return read_duration(typed) if typed else None
            case "webhook":
                return await text(_("Discord or Slack webhook URL") + ":")
            case "season_best":
                return await number(self._dialogue, _("Editions that count; 0 for all:")) or None
        raise LookupError(f"no question asks for {field}")

    def _asking(self, field: str) -> Details:
        async def details() -> Fields:
            return {field: await self._ask(field)}

        return details

    async def _correction(self) -> Fields:
        fields = {"player": await self._ask("player"), "round": await self._ask("round")}
        return fields | organiser.correction(await self._dialogue.text(_("win, loss, draw, absent or a place:")))

    async def _roster(self) -> Fields:
        with Path(await self._dialogue.text(_("File:"))).expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        return {"names": await rosters.review(self._dialogue, data, Choices())}

    async def _newcomer(self) -> Fields:
        return {"names": [await self._dialogue.text(_("Name:"))]}

    async def _player(self) -> str:
        event = self._event
        people = [*event.applicants, *sorted(event.standings, key=lambda row: row.name.casefold()), *event.invited]
        choices = [(_("Type a name…"), ""), *((person.name, by_id(person.id)) for person in people)]
        return await self._dialogue.choose(_("Player"), choices) or await self._dialogue.text(_("Name:"))

    async def _hand_out(self, links: organiser.Links) -> None:
        if len(links) == 1:
            ((name, link),) = links
            return await self._dialogue.show(
                [f"{name} · {_('Personal invitation; each works once')}", link], rooms.qr_lines(link)
            )
        await self._dialogue.show(organiser.link_lines(links))
        question = _("Save them to (.html to print, or .csv):")
        while links and (name := await self._dialogue.text(question, "invitations.html")):
            try:
                await agree_to_replace(path := Path(name).expanduser(), self._dialogue.agree)
                organiser.save_links(self._event.name, links, path)
            except Cancelled:  # the server gives them out only once, so another name is asked for
                continue
            except OSError as error:
                question = f"{error.strerror}. {_('File:')}"
            else:
                return self._dialogue.tell(_("Saved {path}.", path=name))


async def ask_start_time(dialogue: Dialogue, *, then_repeat: bool = False) -> Fields:
    typed = await dialogue.text(_("Start time, such as 19:00 or thu 19:00; empty to start by hand:"))
    if not typed:
        return {"starts_at": None}
    return {**read_start(typed), **(await _ask_repeat(dialogue) if then_repeat else {})}


async def _ask_repeat(dialogue: Dialogue) -> Fields:
    choices = [(_("Just once"), ""), (_("Every week"), "weekly"), (_("Every day"), "daily")]
    return {"repeat": await dialogue.choose(_("Repeats"), choices) or None}
