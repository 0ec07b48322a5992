"""The courier's sender for webhooks."""

from collections.abc import Iterable

from crescent_server.hosting.ledger import Ledger
from crescent_server.outbound.posts import Answer, Letter, Post
from crescent_server.players.ledger.accounts import Account
from crescent_server.runtime.config import Config
from crescent_server.tournaments.hosted.editions import Tournaments, latest_edition
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_server.tournaments.model.state import Tournament
from crescent_server.webhooks import chats, commands
from crescent_server.webhooks.ledger import Item
from crescent_server.webhooks.news import News, is_still_true
from crescent_server.webhooks.wording import Readers, worded


def may_post(account: Account | None, config: Config) -> bool:
    """A post takes names and results out of a private server, which is for the operator to allow."""
    return account is not None and not account.banned and (account.trusted or not config.private)


async def next_start(tournaments: Tournaments, tournament: Tournament) -> str | None:
    following = await tournaments(tournament.next_edition).load_if_sound() if tournament.next_edition else None
    return following.options.starts_at if following and following.step == "registration" else None


async def stop_posting(
    ledger: Ledger, editions: Iterable[HostedTournament], webhook_id: str, status: int | None = None
) -> None:
    """Tells their organisers, and deletes the URL."""
    for edition in dict.fromkeys(editions):
        await edition.run_if_exists(commands.note_stopped(webhook_id, status))
    await ledger.webhooks.forget(webhook_id)


async def note_if_ended(ledger: Ledger, hosted: HostedTournament) -> None:
    """A restore can bring back a tournament's webhook, but never a URL that was deleted."""
    webhook = None if hosted.current.next_edition else hosted.current.webhook
    if webhook and webhook.state != "stopped" and await ledger.webhooks.url(webhook.id) is None:
        await hosted.run(commands.note_stopped(webhook.id))


def _if_still_true(tournament: Tournament, news: News, readers: Readers, starts: str | None) -> str | None:
    return worded(tournament, news, readers, starts) if is_still_true(tournament, news) else None


class WebhookSender:
    def __init__(self, ledger: Ledger, tournaments: Tournaments, config: Config) -> None:
        self._ledger, self._tournaments, self._config = ledger, tournaments, config

    async def write(self, to: str, post: Post) -> Letter | None:
        item, (lasting_code, _, webhook_id) = Item.model_validate_json(post.content), to.partition(":")
        hosted, url = self._tournaments(item.edition), await self._ledger.webhooks.url(webhook_id)
        with hosted.held():
            tournament, latest = await hosted.load_if_sound(), await self._latest(lasting_code)
            webhook = latest.state.webhook if latest.state else None
            if not (url and tournament and webhook and webhook.id == webhook_id):
                return None
            (account,) = await self._ledger.players.accounts([webhook.by])
            if not may_post(account, self._config):
                await stop_posting(self._ledger, [hosted, latest], webhook_id)
                return None
            readers = Readers(webhook.chat, webhook.language, self._config.public_url or webhook.site)
            starts = await next_start(self._tournaments, tournament)
            text = await hosted.view(_if_still_true, item.news, readers, starts)
        return chats.letter(url, webhook.chat, text) if text else None

    async def hear(self, to: str, post: Post, answer: Answer) -> None:
        """The post's own edition notes it too, and so knows whether it owes the next chat a result."""
        (lasting_code, _, webhook_id), item = to.partition(":"), Item.model_validate_json(post.content)
        editions = dict.fromkeys([self._tournaments(item.edition), await self._latest(lasting_code)])
        if answer.is_gone:
            return await stop_posting(self._ledger, editions, webhook_id, answer.status)
        for edition in editions:
            await edition.run_if_exists(commands.note_answer(webhook_id, answer))

    async def _latest(self, lasting_code: str) -> HostedTournament:
        """Its webhook is that of every edition, and that is where organisers look."""
        return await latest_edition(self._ledger, self._tournaments, lasting_code)
