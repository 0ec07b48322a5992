"""Turns each occasion that is due into posts, for those whom it still concerns."""

from contextlib import suppress

from crescent_server.engine.committer import TICK_SECONDS
from crescent_server.engine.containment import contained
from crescent_server.hosting.facilities import Facilities
from crescent_server.outbound.posts import Post, Route
from crescent_server.players.ledger.players import NAMES_A_READ
from crescent_server.pushes.hosted.lookers import Lookers
from crescent_server.pushes.hosted.reader import LATER_MS, OccasionReader, Outcome
from crescent_server.pushes.hosted.sender import TAG_LENGTH, route_to
from crescent_server.pushes.ledger.occasions import DUE_AT_ONCE, Due
from crescent_server.pushes.occasions import News, Occasion
from crescent_server.randomness import digest
from crescent_server.runtime.pacing import Pace, until_woken
from crescent_shared.language import Refusal


class Caller:
    def __init__(self, facilities: Facilities, lookers: Lookers, reader: OccasionReader) -> None:
        self._ledger, self._committer, self._lookers = facilities.ledger, facilities.committer, lookers
        self._reader, self._post_is_due = reader, facilities.post_is_due
        self._is_due = facilities.ledger.occasions.was_added_here

    async def run(self) -> None:
        while True:
            await until_woken(self._is_due, TICK_SECONDS)
            with contained("look for occasions"):
                for due in (found := await self._ledger.occasions.due(self._now())):
                    await self._attend(due)
                if len(found) == DUE_AT_ONCE:
                    self._is_due.set()

    def _now(self) -> int:
        return self._committer.moment().calendar

    async def _attend(self, due: Due) -> None:
        """One that fails is put off, so that it holds up no other."""
        occasion = due.occasion
        outcome: Outcome = self._now() + LATER_MS
        with contained("read an occasion"), suppress(Refusal):
            outcome = await self._reader.read(occasion) if occasion else None
        if isinstance(outcome, int):
            return await self._ledger.occasions.put_off(due, outcome)
        posts = await self._posts(occasion, outcome) if occasion and outcome else []
        await self._ledger.occasions.turn_into(due, posts, self._now())
        if posts:
            self._post_is_due.set()

    async def _posts(self, occasion: Occasion, news: News) -> list[tuple[Route, Post]]:
        post_id = digest(occasion.name)[:TAG_LENGTH]
        post = Post(id=post_id, content=occasion.model_dump_json(), expires_at=news.expires_at)
        posts, pace = [], Pace()
        for start in range(0, len(news.players), NAMES_A_READ):
            for account in filter(
                None, await self._ledger.players.accounts(news.players[start : start + NAMES_A_READ])
            ):
                devices = account.devices_for(news.kind, news.organisers)
                if devices and not await self._lookers.has(account.id):
                    posts += [(route_to(account.id, device), post) for device in devices]
                await pace.give_way()
        return posts
