"""Webhooks' URLs, and handing their news to `outbound` once."""

from pydantic import BaseModel, Field

from crescent_server.outbound.ledger import Posts
from crescent_server.outbound.posts import Post, Route
from crescent_server.store import keys
from crescent_server.store.documents import SharedDoc, read_each, readable
from crescent_server.store.interface import Change, Store
from crescent_server.times import DAY_MS
from crescent_server.tournaments.model.webhook import Webhook
from crescent_server.webhooks.news import News

WEBHOOK = "webhook"
IDS_KEPT = 50
ENDED_KEPT = 1000


class Secret(BaseModel):
    url: str = Field(repr=False)
    added: list[str] = []  # the latest posts, since a chore may be done twice


class Ended(BaseModel):
    """So that a restore brings none of them back."""

    ids: list[str] = []

    def add(self, *ids: str) -> None:
        self.ids = list(dict.fromkeys([*self.ids, *ids]))[-ENDED_KEPT:]


class Item(BaseModel):
    """A waiting post. It is worded as it leaves, so it keeps no name."""

    edition: str
    news: News


class Webhooks:
    def __init__(self, store: Store, posts: Posts) -> None:
        self._store, self._posts = store, posts

    async def keep(self, webhook_id: str, url: str) -> None:
        await self._store.write(Change(put={keys.webhook(webhook_id): Secret(url=url).model_dump_json()}))

    async def forget(self, webhook_id: str) -> None:
        await SharedDoc(self._store, keys.ENDED_WEBHOOKS, Ended).change(lambda ended: ended.add(webhook_id))
        await self.discard(webhook_id)

    async def discard(self, webhook_id: str) -> None:
        """One that no tournament has had."""
        await self._store.write(Change(put={keys.webhook(webhook_id): None}))

    async def url(self, webhook_id: str) -> str | None:
        (secret,) = await read_each(self._store, Secret, [keys.webhook(webhook_id)])
        return secret.url if secret else None

    async def add(self, webhook: Webhook, lasting_code: str, item: Item, now: int) -> bool:
        """False if its URL has gone. All editions have one route, so their posts stay in order."""
        key, route = keys.webhook(webhook.id), Route(WEBHOOK, webhook.host, f"{lasting_code}:{webhook.id}")
        post = Post(id=f"{item.edition} {item.news.key}", content=item.model_dump_json(), expires_at=now + DAY_MS)
        while True:
            (doc,) = await self._store.get(key)
            if (secret := readable(Secret, key, doc)) is None or post.id in secret.added:
                return secret is not None
            secret.added = [*secret.added[1 - IDS_KEPT :], post.id]
            change = Change(expect={key: doc}, put={key: secret.model_dump_json()})
            await self._posts.add_to(change, [(route, post)], now)
            if await self._store.write(change):
                return True
