"""What players have reported, until the operator has dealt with it."""

from collections.abc import AsyncIterator

from pydantic import BaseModel

from crescent_server.players.ledger.chores import Chore
from crescent_server.race.results import Person
from crescent_server.randomness import digest
from crescent_server.store import keys
from crescent_server.store.documents import read_each
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store

ID_LENGTH = 10


class QuotedLine(BaseModel):
    number: int
    player: Person
    text: str


class Report(BaseModel):
    """It is evidence, so it keeps the names that people had then."""

    id: str = ""
    at: int  # on the calendar
    by: str
    about: Person
    reason: str
    room: str | None = None
    race: str | None = None  # in which they are said to have cheated
    line: int | None = None  # the number of the one reported
    chat: list[QuotedLine] = []  # that line, and those around it

    def with_id(self) -> "Report":
        """The same if the very same report is sent twice."""
        return self.model_copy(update={"id": digest(self.model_dump_json(exclude={"at", "chat"}))[:ID_LENGTH]})

    def indexes(self) -> set[str]:
        named = {self.by, self.about.id, *(line.player.id for line in self.chat)}
        return {keys.REPORTS, keys.reports_by(self.by), *map(keys.reports_naming, named)}

    def filing(self) -> Change:
        key, scores = keys.report(self.id), [(index, self.id, float(self.at)) for index in self.indexes()]
        return Change({key: None}, {key: self.model_dump_json()}, [*scores])

    def closing(self) -> Change:
        """If the player has deleted their account, the name that it held can then be freed."""
        scores = [*((index, self.id, None) for index in self.indexes()), Chore("erase", self.about.id).at_once()]
        return Change(put={keys.report(self.id): None}, scores=scores)


class Reports:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.open = Index(store, keys.REPORTS)

    def sent_by(self, player: str) -> Index:
        return Index(self._store, keys.reports_by(player))

    async def find(self, report_id: str) -> Report | None:
        return (await read_each(self._store, Report, [keys.report(report_id)]))[0]

    async def listed_in(self, index: Index) -> AsyncIterator[Report]:
        """They may be closed meanwhile."""
        for report_id in [report_id async for page in index.pages() for report_id in page]:
            if report := await self.find(report_id):
                yield report

    async def file(self, report: Report) -> bool:
        """False if it is there already."""
        return await self._store.write(report.filing())

    async def about(self, player: str) -> list[Report]:
        naming = self.listed_in(Index(self._store, keys.reports_naming(player)))
        return [report async for report in naming if report.about.id == player]

    async def close(self, report: Report) -> None:
        await self._store.write(report.closing())

    async def forget(self, player: str) -> None:
        """Their own reports go, and their lines in reports about others. Those about them wait for the operator."""
        index = Index(self._store, keys.reports_naming(player))
        async for report in self.listed_in(index):
            if player == report.by:
                await self.close(report)
            elif player != report.about.id:
                await self._drop_lines(report.id, player)
                await index.remove([report.id])

    async def _drop_lines(self, report_id: str, player: str) -> None:
        key = keys.report(report_id)
        while doc := (await self._store.get(key))[0]:
            report = Report.model_validate_json(doc)
            report.chat = [line for line in report.chat if line.player.id != player]
            if await self._store.write(Change({key: doc}, {key: report.model_dump_json()})):
                return
