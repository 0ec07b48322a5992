"""Who a connection is."""

import logging

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.players import WAS_DELETED, SignedIn
from crescent_server.randomness import digest
from crescent_server.rooms.services import directory, watching
from crescent_server.runtime import metrics
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import Arrival, LiveActor
from crescent_server.tournaments.services.link_terms import require_in_force
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.protocol import PROTOCOL, replies, requests

log = logging.getLogger(__name__)

LINK_MS = 600_000


def _require_protocol(protocol: int) -> None:
    if protocol != PROTOCOL:
        raise Refusal(Code.BAD_PROTOCOL, "This server speaks protocol {protocol}.", protocol=PROTOCOL)


def _about_server(node: Node, actor: LiveActor) -> replies.AboutServer:
    config = node.config
    return replies.AboutServer(
        public_url=config.public_url,
        network_url=actor.arrival.network_url,
        solver=node.dealer.has_solver,
        private=config.private,
        contact=config.contact,
        clustered=config.redis is not None,
        pushes=bool(config.outbound_hosts),
        build=actor.arrival.build,
    )


async def visit(node: Node, actor: LiveActor, request: requests.Visit) -> replies.Visit:
    """A page cannot read its cookie, and must keep that token before a new name takes its place."""
    _require_protocol(request.protocol)
    actor.come_in()
    cookie = actor.arrival.cookie
    return replies.Visit(**dict(_about_server(node, actor)), remembered=cookie is not None, token=cookie)


async def hello(node: Node, actor: LiveActor, request: requests.Hello) -> replies.Welcome:
    _require_protocol(request.protocol)
    await actor.quota.wait_turn()
    account, token = signed_in = await _identify(node, actor, request)
    await node.ledger.addresses.note(account.id, actor.arrival.address, node.committer.now())
    rooms = await directory.rooms_of(node, account.id)
    await watching.own_up(node, actor, account.id)
    if actor.signed_in is None:
        actor.connection = actor.connection._replace(window=digest(request.window)[:12], attempt=request.attempt)
    if actor.id != account.id:
        actor.leave_everything()
    actor.become(signed_in)
    actor.look(request.looking)
    actor.knows(account.name, account.blocked)
    actor.come_in()
    return replies.Welcome(
        **dict(_about_server(node, actor)),
        player=replies.Person(id=account.id, name=account.name),
        token=token,
        active=[room.record.code for room in rooms if room.is_waiting_on(account.id)],
        has_key=account.key is not None,
    )


async def _identify(node: Node, actor: LiveActor, request: requests.Hello) -> SignedIn:
    players = node.ledger.players
    if request.token is not None:
        if request.player and await players.is_deleted(request.player):
            raise Refusal.saying(Code.DELETED, WAS_DELETED)
        return await with_token(node, request.token)
    if request.code is not None:
        actor.require_guesses_left()
        await require_in_force(node, await players.with_code(request.code))
        return await players.redeem(request.code, request.nonce, node.committer.moment())
    if request.key is not None:
        await actor.quota.wait_turn()  # a right key is no guess, but each use is stored and logged
        actor.require_guesses_left()
        signed_in = await players.recover(request.key, request.nonce, node.committer.moment())
        log.info("Recovery key used: %s from %s", signed_in.account.id, actor.arrival.address)
        return signed_in
    if request.name is not None:
        return await _sign_up(node, actor, request, request.name)
    if actor.arrival.cookie is not None:
        return await with_token(node, actor.arrival.cookie)
    raise Refusal(Code.BAD_FRAME, "A hello needs a name, a token, a code or a key.")


async def with_token(node: Node, token: str) -> SignedIn:
    signed_in = await node.ledger.players.sign_in(token)
    await node.ledger.players.note_use(signed_in, node.committer.moment().calendar)
    return signed_in


async def _why_invitation_is_needed(node: Node, arrival: Arrival) -> Text | None:
    if node.config.private:
        return Text("This server is private. A new name needs the operator's invitation.")
    if arrival.is_own_address and await node.ledger.addresses.is_held(arrival.address, node.committer.moment()):
        return Text(
            "A player on your network was banned, so for a day a new name needs an invitation. Ask the operator for "
            "one, and open its link."
        )
    return None


async def _sign_up(node: Node, actor: LiveActor, request: requests.Hello, name: str) -> SignedIn:
    invitation, now = None, node.committer.moment()
    if why := await _why_invitation_is_needed(node, actor.arrival):
        if not (invitation := request.invitation):
            raise Refusal.saying(Code.NO_INVITATION, why)
        actor.require_guesses_left()
    actor.take_names(1)
    account, _ = signed_in = await node.ledger.players.register(name, request.nonce, request.bot, now, invitation)
    if account.joined_at == now.calendar:  # and not a hello that was sent again
        metrics.SIGN_UPS.inc()
        log.info("Sign-up: %s %r from %s", account.id, account.name, actor.arrival.address)
    return signed_in


async def is_token(node: Node, token: str) -> bool:
    return await node.ledger.players.with_token(token) is not None


async def link(node: Node, actor: Actor, _: requests.Link) -> replies.Link:
    await actor.quota.wait_turn()
    code = await node.ledger.players.issue_own_code(actor.holder, node.committer.now() + LINK_MS)
    return replies.Link(code=code, remaining_ms=LINK_MS)
