"""Reviews of finished runs. They are kept, so that any node can go on with one, and none is worked out twice."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from crescent_server.results.ledger.scoring import PastRace
from crescent_server.store import keys
from crescent_server.store.documents import read_each
from crescent_server.store.interface import Change, Store
from crescent_shared.game.course import Parting
from crescent_shared.solver.report import Report


class KeptReview(BaseModel):
    report: Report
    parting: Parting | None
    findings: dict[str, Any] | None  # the solver's notes, until it is done


class Reviews:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, race: PastRace, player: str) -> KeptReview | None:
        return (await read_each(self._store, KeptReview, [keys.review(race.result.race, player)]))[0]

    async def cards_lost(self, races: Sequence[str], player: str) -> list[int | None]:
        """In each: how many cards its moves put out of the solver's reach. None until a review is done."""
        kept = await read_each(self._store, KeptReview, [keys.review(race, player) for race in races])
        return [
            one.report.reachable[0] - one.report.reachable[-1] if one and not one.findings else None for one in kept
        ]

    async def keep(self, race: PastRace, player: str, review: KeptReview) -> None:
        await self._store.write(Change(put={keys.review(race.result.race, player): review.model_dump_json()}))
