"""Takes up the posts that are due. Each host has a share of its own, so one that hangs holds up no other."""

import asyncio
import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import aclosing, suppress
from typing import Protocol

from crescent_server.engine.committer import TICK_SECONDS, Committer
from crescent_server.engine.containment import contained
from crescent_server.outbound.hosted.client import Client
from crescent_server.outbound.hosts import allowed_host
from crescent_server.outbound.ledger import Posts
from crescent_server.outbound.posts import NOT_ALLOWED, STALE, Answer, Letter, Post, Route
from crescent_server.runtime import metrics
from crescent_server.runtime.pacing import until_woken
from crescent_server.runtime.quiet_log import QuietLog
from crescent_server.store.interface import StoreUnavailable
from crescent_shared.language import Refusal

AT_ONCE_A_HOST = 8
REST_SECONDS = 0.05  # between turns, which leaves the store to moves however many posts wait
FAREWELL_SECONDS = 2


class Sender(Protocol):
    async def write(self, to: str, post: Post) -> Letter | None:
        """Just before each try. None drops the post."""

    async def hear(self, to: str, post: Post, answer: Answer) -> None:
        """After each try, and with STALE when there is to be no other."""


class Courier:
    def __init__(
        self,
        posts: Posts,
        committer: Committer,
        hosts: Sequence[str],
        senders: Mapping[str, Sender],
        has_work: asyncio.Event,
    ) -> None:
        """`senders` are by purpose."""
        self.has_work = has_work  # set it after adding a post, or that waits for up to a second
        self._posts, self._committer, self._hosts, self._senders = posts, committer, hosts, senders
        self._client, self._log = Client(), QuietLog(logging.getLogger(__name__), 10)
        self._under_way: dict[Route, asyncio.Task[None]] = {}

    async def run(self) -> None:
        try:
            while True:
                await until_woken(self.has_work, TICK_SECONDS)
                with contained("look for posts"):
                    await self._take_turn()
                await asyncio.sleep(REST_SECONDS)
        finally:
            await self._finish()

    async def _finish(self) -> None:
        """A post that is cut short may have arrived, and is made again all the same."""
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._under_way.values()), FAREWELL_SECONDS)
        await self._client.close()

    def _now(self) -> int:
        return self._committer.moment().calendar

    async def _take_turn(self) -> None:
        busy = Counter(route.host for route in self._under_way)
        async with aclosing(self._posts.due(self._now())) as due:
            async for route in due:
                if route not in self._under_way and busy[route.host] < AT_ONCE_A_HOST:
                    busy[route.host] += 1
                    self._under_way[route] = asyncio.create_task(self._attend(route))

    async def _attend(self, route: Route) -> None:
        with contained("make a post"), suppress(Refusal):  # a log refuses in an outage
            if post := await self._posts.claim(route, self._now()):
                answer = await self._make(route, post)
                await self._conclude(route, post, answer)
                if answer:
                    await self._senders[route.purpose].hear(route.to, post, answer)
            self.has_work.set()
        del self._under_way[route]

    async def _make(self, route: Route, post: Post) -> Answer | None:
        if post.expires_at <= self._now():
            return STALE
        if (letter := await self._senders[route.purpose].write(route.to, post)) is None:
            return None
        if allowed_host(letter.url, self._hosts) is None:
            self._log.warn(f"A {route.purpose} was dropped, since {route.host} is not in --outbound-hosts.")
            return NOT_ALLOWED
        answer = await self._client.post(letter)
        metrics.POSTS.labels(route.purpose, answer.status or "none").inc()
        if not (answer.is_taken or answer.is_gone):
            self._log.warn(f"A {route.purpose} to {route.host} failed: {answer.status or 'no answer'}.")
        return answer

    async def _conclude(self, route: Route, post: Post, answer: Answer | None) -> None:
        """It waits out an outage, or the post would be made twice."""
        while True:
            with suppress(StoreUnavailable):
                return await self._posts.conclude(route, post, answer, self._now())
            await asyncio.sleep(TICK_SECONDS)
