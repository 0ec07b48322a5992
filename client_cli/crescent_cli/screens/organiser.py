"""The organiser's menu on the tournament's screen."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, NamedTuple

from crescent_cli.actions import organising
from crescent_cli.actions.checking import checked
from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.screens.page import Page
from crescent_cli.screens.sheet import Sheet
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal
from crescent_shared.naming import by_id
from crescent_shared.protocol import replies, requests
from crescent_shared.roster import MAX_BYTES, read_roster

Fields = dict[str, Any]
Details = Callable[[], Awaitable[Fields]]


class Tool(NamedTuple):
    label: str
    request: type[requests.Request[Any]]
    details: Details | None = None  # for fields that the model does not require, or that take more than a question


class _Cancelled(Refusal):
    def __init__(self) -> None:
        super().__init__(LocalCode.CANCELLED, "Nothing was changed.")


def _fixed(**fields: object) -> Details:
    async def details() -> Fields:
        return fields

    return details


class OrganiserMenu:
    def __init__(self, page: Page, connection: Connection) -> None:
        self._page, self._connection = page, connection

    @property
    def _event(self) -> replies.Tournament:
        if self._connection.tournament is None:
            raise Refusal(Code.NO_SUCH_TOURNAMENT, "There is no tournament with that code.")
        return self._connection.tournament

    def tools(self) -> list[Tool]:
        """Every act but the next round, which has a key of its own."""
        paused, is_open = self._event.paused, self._event.options.registration
        return [
            Tool(_("Resume") if paused else _("Pause"), requests.TournamentPause, _fixed(paused=not paused)),
            Tool(_("Announce"), requests.TournamentAnnounce),
            Tool(_("Extend the clock"), requests.TournamentExtend),
            Tool(_("Correct a result"), requests.TournamentCorrect, self._correction),
            Tool(_("Import a roster"), requests.TournamentRoster, self._roster),
            Tool(_("Add a player"), requests.TournamentRoster, self._newcomer),
            Tool(_("Issue an invitation again"), requests.TournamentInvite),
            Tool(_("Admit"), requests.TournamentAdmit),
            Tool(_("Withdraw a player"), requests.TournamentWithdraw, self._asking("player")),
            Tool(_("Disqualify"), requests.TournamentDisqualify),
            Tool(_("Run the round again"), requests.TournamentRerun),
            Tool(_("Set the check-in time"), requests.TournamentConfigure, self._asking("check_in")),
            Tool(_("Advance by hand or by itself"), requests.TournamentConfigure, self._asking("auto_advance")),
            Tool(_("Set the number of rounds"), requests.TournamentConfigure, self._asking("rounds")),
            Tool(
                _("Close registration") if is_open else _("Open registration"),
                requests.TournamentConfigure,
                _fixed(registration=not is_open),
            ),
            Tool(_("Name a co-organiser"), requests.TournamentOrganiser),
            Tool(_("Export"), requests.TournamentExport),
            Tool(_("Cancel the tournament"), requests.TournamentCancel),
        ]

    async def open(self) -> None:
        tool = await self._page.choose(_("Organise"), [(tool.label, tool) for tool in self.tools()])
        if tool and tool.request is requests.TournamentExport:
            await self._export()
        elif tool:
            await self._perform(tool)

    async def _perform(self, tool: Tool) -> None:
        fields: Fields = {"tournament": self._event.tournament}
        if tool.details:
            fields |= await tool.details()
        for name, field in tool.request.model_fields.items():
            if field.is_required() and name not in fields:
                fields[name] = await self._ask_for(name)
        checked(tool.request, **fields)  # a mistake is shown before a reason is typed in vain
        reason = await self._text(_("{act}. Why? (for the log)", act=tool.label))
        reply = await self._connection.send(checked(tool.request, **fields, reason=reason))
        if isinstance(reply, replies.Invitations):
            await self._hand_out(organising.personal_links(self._connection, reply))

    async def _ask_for(self, field: str) -> object:
        match field:
            case "player":
                return await self._player()
            case "text":
                return await self._text(_("Text:"))
            case "seconds" | "check_in":
                return await self._number(_("Seconds:"))
            case "round":
                return await self._number(_("Round:"))
            case "rounds":
                return await self._number(_("Rounds:"))
            case "auto_advance":
                seconds = await self._text(_("Seconds between rounds; empty to advance by hand:"))
                return int(seconds[:9]) if seconds.isdecimal() else None
        raise LookupError(f"no question asks for {field}")

    def _asking(self, field: str) -> Details:
        async def details() -> Fields:
            return {field: await self._ask_for(field)}

        return details

    async def _correction(self) -> Fields:
        fields = {"player": await self._ask_for("player"), "round": await self._ask_for("round")}
        return fields | organising.correction(await self._text(_("win, loss, draw, absent or a place:")))

    async def _roster(self) -> Fields:
        with Path(await self._text(_("File:"))).expanduser().open("rb") as file:
            return {"names": read_roster(file.read(MAX_BYTES + 1))}

    async def _newcomer(self) -> Fields:
        return {"names": [await self._text(_("Name:"))]}

    async def _text(self, question: str, typed: str = "") -> str:
        if (answer := await self._page.ask(question, typed)) is None:
            raise _Cancelled
        return answer

    async def _number(self, question: str) -> int:
        while not (answer := await self._text(question)).isdecimal():
            continue
        return int(answer[:9])

    async def _player(self) -> str:
        event = self._event
        people = [*event.applicants, *sorted(event.standings, key=lambda row: row.name.casefold()), *event.invited]
        choices = [(_("Type a name…"), ""), *((person.name, by_id(person.id)) for person in people)]
        if (chosen := await self._page.choose(_("Player"), choices)) is None:
            raise _Cancelled
        return chosen or await self._text(_("Name:"))

    async def _export(self) -> None:
        path = Path(await self._text(_("File (.csv or .json):"), "standings.csv")).expanduser()
        await organising.export(self._connection, self._event.tournament, path)
        self._page.tell(_("Saved {path}.", path=path), "good")

    async def _hand_out(self, links: organising.Links) -> None:
        self._page.sheet = Sheet("", organising.link_lines(links))
        if len(links) > 1 and (name := await self._page.ask(_("Save the invitations to:"), "invitations.csv")):
            organising.save_links(links, Path(name).expanduser())
