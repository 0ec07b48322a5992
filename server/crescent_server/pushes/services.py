"""Subscribing to pushes, and choosing among them."""

from collections.abc import Callable

from crescent_server.hosting.node import Node
from crescent_server.outbound.hosts import allowed_host
from crescent_server.players.ledger.accounts import Account
from crescent_server.pushes import web_push
from crescent_server.pushes.subscription import Subscription
from crescent_server.randomness import digest
from crescent_server.runtime.pacing import in_background
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

ID_LENGTH = 16


async def pushes(node: Node, actor: Actor, request: requests.Pushes) -> replies.Pushes:
    def choose(own: Account) -> None:
        off = {*(own.pushes_off if request.off is None else request.off), request.turn_off}
        own.pushes_off = sorted(kind for kind in off if kind and kind != request.turn_on)

    return await _change(node, actor, choose)


async def subscribe(node: Node, actor: Actor, request: requests.PushSubscribe) -> replies.Pushes:
    if (host := allowed_host(request.endpoint, node.config.outbound_hosts)) is None:
        raise Refusal(Code.BAD_FRAME, "This server does not post to that browser's push service.")
    if not await in_background(web_push.are_keys, request.p256dh, request.auth):
        raise Refusal(Code.BAD_FRAME, "Those are not the keys of a push subscription.")
    device = Subscription(
        id=_id_of(request.endpoint),
        token=digest(actor.holder.token),
        host=host,
        language=actor.language,
        endpoint=request.endpoint,
        p256dh=request.p256dh,
        auth=request.auth,
    )
    return await _change(node, actor, lambda own: own.subscribe(device))


async def unsubscribe(node: Node, actor: Actor, request: requests.PushUnsubscribe) -> replies.Pushes:
    return await _change(node, actor, lambda own: own.unsubscribe(_id_of(request.endpoint)))


async def looking(_node: Node, actor: LiveActor, request: requests.Looking) -> replies.Looking:
    actor.look(request.looking)
    return replies.Looking()


def _id_of(endpoint: str) -> str:
    return digest(endpoint)[:ID_LENGTH]


async def _change(node: Node, actor: Actor, edit: Callable[[Account], None]) -> replies.Pushes:
    """A page subscribes again at each visit, so what changes nothing writes nothing."""
    await actor.quota.wait_turn()
    await actor.check_account(node)
    edit(account := actor.account.model_copy(deep=True))
    if account != actor.account:
        account = await node.ledger.players.update_own(actor.holder, edit)
        await node.bulletin.account_changed(account.id)
    key = await node.ledger.push_key.read()
    return replies.Pushes(key=key.for_browsers, off=[*account.pushes_off], devices=len(account.pushes))
