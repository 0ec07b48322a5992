"""What players have reported, until the operator has dealt with it."""

from collections.abc import AsyncIterator

from pydantic import BaseModel

from crescent_server.ledger import keys
from crescent_server.ledger.index import Index
from crescent_server.ledger.secrets import digest
from crescent_server.race.record import ChatLine
from crescent_server.race.results import Person
from crescent_server.store.interface import Change, Store

ID_LENGTH = 10


class Report(BaseModel):
    at: int  # on the calendar
    by: str
    about: Person  # with the name that they had then
    reason: str
    room: str | None = None
    line: int | None = None  # the number of the one reported
    chat: list[ChatLine] = []  # that line, and those around it

    @property
    def id(self) -> str:
        """The same if it is sent twice, unless they have taken another name."""
        return digest(f"{self.by} {self.about.id} {self.room} {self.line} {self.about.name}")[:ID_LENGTH]

    def indexes(self) -> set[str]:
        named = {self.by, self.about.id, *(line.player.id for line in self.chat)}
        return {keys.REPORTS, keys.reports_by(self.by), *map(keys.reports_naming, named)}


class Reports:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.open = Index(store, keys.REPORTS)

    def sent_by(self, player: str) -> Index:
        return Index(self._store, keys.reports_by(player))

    async def find(self, report_id: str) -> Report | None:
        (doc,) = await self._store.get(keys.report(report_id))
        return Report.model_validate_json(doc) if doc else None

    async def listed_in(self, index: Index) -> AsyncIterator[Report]:
        """They may be closed meanwhile."""
        for report_id in [report_id async for page in index.pages() for report_id in page]:
            if report := await self.find(report_id):
                yield report

    async def file(self, report: Report) -> bool:
        """False if it is there already."""
        key, scores = keys.report(report.id), [(index, report.id, float(report.at)) for index in report.indexes()]
        return await self._store.write(Change({key: None}, {key: report.model_dump_json()}, [*scores]))

    async def close(self, report: Report) -> None:
        await self._store.write(
            Change(put={keys.report(report.id): None}, scores=[(index, report.id, None) for index in report.indexes()])
        )

    async def forget(self, player: str) -> None:
        """Reports by or about them go, and others lose their lines."""
        index = Index(self._store, keys.reports_naming(player))
        async for report in self.listed_in(index):
            if player in (report.by, report.about.id):
                await self.close(report)
                continue
            report.chat = [line for line in report.chat if line.player.id != player]
            await self._store.write(Change(put={keys.report(report.id): report.model_dump_json()}))
            await index.remove([report.id])
