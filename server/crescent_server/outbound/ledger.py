"""The posts that are still to be made."""

from collections.abc import AsyncGenerator, Callable, Sequence
from typing import TypeVar

from crescent_server.outbound.posts import Answer, Post, Route, Waiting
from crescent_server.store import keys
from crescent_server.store.documents import readable
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store

T = TypeVar("T")
CLAIM_MS = 30_000  # far longer than a post can take, so only a node that has died loses its claim


def _read(route: Route, doc: str | None) -> Waiting:
    return readable(Waiting, keys.posts(route.name), doc) or Waiting()


def _write(change: Change, route: Route, doc: str | None, waiting: Waiting, now: int) -> None:
    key = keys.posts(route.name)
    change.expect[key], change.put[key] = doc, waiting.model_dump_json() if waiting.posts else None
    change.scores.append((keys.ROUTES, route.name, max(now, waiting.not_before) if waiting.posts else None))


class Posts:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def add_to(self, change: Change, posts: Sequence[tuple[Route, Post]], now: int) -> None:
        """One for each route. The change then fails if any of those routes changes first."""
        docs = await self._store.get(*(keys.posts(route.name) for route, _ in posts)) if posts else []
        for (route, post), doc in zip(posts, docs, strict=True):
            waiting = _read(route, doc)
            waiting.add(post)
            _write(change, route, doc, waiting, now)

    async def due(self, now: int) -> AsyncGenerator[Route, None]:
        """The longest due first."""
        async for page in Index(self._store, keys.ROUTES).pages():
            for name, at in page.items():
                if at > now:
                    return
                yield Route(*name.split(" "))

    async def claim(self, route: Route, now: int) -> Post | None:
        """The first post, unless another node has it. `conclude` must follow."""

        def take(waiting: Waiting) -> Post | None:
            if now < waiting.not_before:
                return None
            waiting.not_before = now + CLAIM_MS
            return next(iter(waiting.posts), None)

        return await self._change(route, take, now)

    async def conclude(self, route: Route, post: Post, answer: Answer | None, now: int) -> None:
        await self._change(route, lambda waiting: waiting.conclude(post, answer, now), now)

    async def _change(self, route: Route, edit: Callable[[Waiting], T], now: int) -> T:
        while True:
            (doc,) = await self._store.get(keys.posts(route.name))
            outcome = edit(waiting := _read(route, doc))
            _write(change := Change(), route, doc, waiting, now)
            if await self._store.write(change):
                return outcome
