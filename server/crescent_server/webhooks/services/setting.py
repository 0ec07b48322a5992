"""Taking a webhook's URL from an organiser."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from crescent_server.hosting.node import Node
from crescent_server.outbound.hosts import allowed_host
from crescent_server.randomness import new_id
from crescent_server.services.actor import Actor
from crescent_server.tournaments.model.webhook import Webhook
from crescent_server.webhooks.chats import chat_of
from crescent_server.webhooks.hosted import may_post
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


@asynccontextmanager
async def replacing(node: Node, actor: Actor, old: Webhook | None, url: str | None) -> AsyncIterator[Webhook | None]:
    """The block stores the new webhook in its tournament. Afterwards only the URL that is in use is kept."""
    new = None if url is None else await _kept(node, actor, old, url.strip())
    is_same = bool(new and old and new.id == old.id)
    try:
        yield new
    except Refusal as refusal:
        if new and not is_same and refusal.code != Code.UNAVAILABLE:  # then it may have been stored all the same
            await node.ledger.webhooks.discard(new.id)
        raise
    if old and not is_same:
        await node.ledger.webhooks.forget(old.id)


async def _kept(node: Node, actor: Actor, old: Webhook | None, url: str) -> Webhook:
    if not may_post(actor.account, node.config):
        raise Refusal(
            Code.NOT_HOST, "On this private server, only a member whom the operator trusts can give a webhook."
        )
    if (host := allowed_host(url, node.config.outbound_hosts)) is None:
        raise Refusal(
            Code.BAD_SETTINGS, "This server does not post to that address. Copy the webhook's URL from the chat."
        )
    if old and old.state != "stopped" and await node.ledger.webhooks.url(old.id) == url:
        webhook_id = old.id  # so that a repeated request loses no post, and makes none twice
    else:
        await node.ledger.webhooks.keep(webhook_id := new_id(), url)
    return Webhook(
        id=webhook_id, chat=chat_of(url), host=host, by=actor.account.id, language=actor.language, site=actor.site
    )
