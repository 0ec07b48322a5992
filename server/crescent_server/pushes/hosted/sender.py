"""The courier's sender for pushes. A post may have waited, so its occasion and its player are read again."""

from contextlib import suppress

from crescent_server.hosting.facilities import Facilities
from crescent_server.outbound.posts import Answer, Letter, Post, Route
from crescent_server.pushes import web_push
from crescent_server.pushes.hosted.lookers import Lookers
from crescent_server.pushes.hosted.reader import OccasionReader
from crescent_server.pushes.occasions import News, Occasion
from crescent_server.pushes.subscription import Subscription
from crescent_server.randomness import digest
from crescent_server.runtime.config import Config
from crescent_server.runtime.pacing import in_background
from crescent_shared.language import Refusal, Text

PUSH = "push"
TAG_LENGTH = 32  # the most that a `Topic` may have
FRESH_MS = 1000  # so that one reading serves the many players of a large round


def route_to(player: str, device: Subscription) -> Route:
    return Route(PUSH, device.host, f"{player}:{device.id}")


def _push(news: News, language: str) -> web_push.Push:
    return web_push.Push(
        kind=news.kind,
        title=Text("Crescent Race").render(language),
        text=news.text.render(language),
        path=news.path,
        tag=digest(news.path)[:TAG_LENGTH],  # so that later news of one thing replaces the earlier
        language=language,
        deadline=news.deadline,
        until=news.deadline and Text("open until {when}", when="{when}").render(language),
    )


class PushSender:
    def __init__(self, facilities: Facilities, lookers: Lookers, reader: OccasionReader, config: Config) -> None:
        self._ledger, self._committer, self._lookers = facilities.ledger, facilities.committer, lookers
        self._operator = web_push.operators_address(config.contact, config.public_url)
        self._reader = reader
        self._last_read: tuple[tuple[str, int], News | None] | None = None

    async def _news(self, post: Post) -> News | None:
        key = post.content, self._committer.moment().calendar // FRESH_MS
        if self._last_read is None or self._last_read[0] != key:
            occasion = Occasion.model_validate_json(post.content)
            outcome = await self._reader.read(occasion)
            if isinstance(outcome, int):  # its time has moved
                await self._ledger.occasions.forget(occasion)
                await self._ledger.occasions.add(occasion)
            elif outcome is None and occasion.kind == "lobby":  # the next guest may call instead
                await self._ledger.occasions.forget(occasion)
            self._last_read = key, outcome if isinstance(outcome, News) else None
        return self._last_read[1]

    async def write(self, to: str, post: Post) -> Letter | None:
        (player, _, device_id), news = to.rpartition(":"), await self._news(post)
        if news is None or player not in news.players:
            return None
        (account,) = await self._ledger.players.accounts([player])
        devices = account.devices_for(news.kind, news.organisers) if account else []
        device = next((device for device in devices if device.id == device_id), None)
        if device is None or await self._lookers.has(player):
            return None
        key, seconds = await self._ledger.push_key.read(), (post.expires_at - self._committer.moment().calendar) // 1000
        return await in_background(web_push.letter, _push(news, device.language), device, key, self._operator, seconds)

    async def hear(self, to: str, post: Post, answer: Answer) -> None:
        player, _, device_id = to.rpartition(":")
        if answer.is_gone:
            with suppress(Refusal):  # the player has gone too
                await self._ledger.players.update(player, lambda account: account.unsubscribe(device_id))
