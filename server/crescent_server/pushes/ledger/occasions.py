"""Occasions, until each has become posts. That is one conditional write, so it happens once."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from crescent_server.outbound.ledger import Posts
from crescent_server.outbound.posts import Post, Route
from crescent_server.players.ledger.accounts import Account
from crescent_server.pushes.occasions import Occasion
from crescent_server.race.results import player_behind_ghost
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.store import keys
from crescent_server.store.documents import readable
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store
from crescent_server.times import DAY_MS, from_iso

DUE_AT_ONCE = 50
TOLD = "told"  # stands in the place of one that may come again...
REMEMBERED_MS = 8 * DAY_MS  # ...for longer than a league's usual round


class Due(NamedTuple):
    name: str
    doc: str | None

    @property
    def occasion(self) -> Occasion | None:
        """None if there is nothing left but to forget it."""
        return None if self.doc == TOLD else readable(Occasion, keys.occasion(self.name), self.doc)


def _note(change: Change, occasion: Occasion) -> None:
    change.put[keys.occasion(occasion.name)] = occasion.model_dump_json()
    change.scores.append((keys.OCCASIONS, occasion.name, 0))


def note_occasions(change: Change, race: PastRace, accounts: Iterable[Account]) -> None:
    """Part of the write that counts the race. The accounts are its players'."""
    at, standings = from_iso(race.finished), race.result.standings
    live = [row for row in standings if not player_behind_ghost(row.id)]
    if len(live) > 1 and not race.void and any(account.pushes for account in accounts):
        _note(change, Occasion(kind="result", code=race.result.race, at=at))
    for own in race.players if race.sent_back or race.challenge else ():
        if race.sent_back and own.home:
            code, to = race.sent_back
            _note(change, Occasion(kind="challenge", code=code, at=at, to=to, by=own.id))
        if race.challenge and not race.retry:
            for to in filter(None, (player_behind_ghost(row.id) for row in standings)):
                _note(
                    change,
                    Occasion(kind="answer", code=race.challenge, detail=race.result.race, at=at, to=to, by=own.id),
                )


class Occasions:
    def __init__(self, store: Store) -> None:
        self._store, self._index = store, Index(store, keys.OCCASIONS)
        self.was_added_here = asyncio.Event()

    async def add(self, occasion: Occasion) -> None:
        """Unless it is known already."""
        _note(change := Change(expect={keys.occasion(occasion.name): None}), occasion)
        if await self._store.write(change):
            self.was_added_here.set()

    async def forget(self, occasion: Occasion) -> None:
        """That it was told, so that it may come again."""
        key = keys.occasion(occasion.name)
        await self._store.write(Change({key: TOLD}, {key: None}, [(keys.OCCASIONS, occasion.name, None)]))

    async def due(self, now: int) -> list[Due]:
        names = [name for name, at in await self._index.part(DUE_AT_ONCE) if at <= now]
        docs = await self._store.get(*map(keys.occasion, names)) if names else []
        return [Due(name, doc) for name, doc in zip(names, docs, strict=True)]

    async def put_off(self, due: Due, until: int) -> None:
        await self._store.write(Change({keys.occasion(due.name): due.doc}, scores=[(keys.OCCASIONS, due.name, until)]))

    async def turn_into(self, due: Due, posts: Sequence[tuple[Route, Post]], now: int) -> None:
        """Nothing is written if another node was first, or a route has changed. In that case it is still due."""
        key = keys.occasion(due.name)
        is_remembered = due.occasion and due.occasion.must_not_come_again(was_posted=bool(posts))
        change = Change({key: due.doc}, {key: TOLD if is_remembered else None})
        change.scores.append((keys.OCCASIONS, due.name, now + REMEMBERED_MS if is_remembered else None))
        await Posts(self._store).add_to(change, posts, now)
        await self._store.write(change)
