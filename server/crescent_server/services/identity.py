"""Who a connection is."""

from crescent_server.hosting.node import Node
from crescent_server.ledger.players import SignedIn
from crescent_server.ledger.secrets import digest
from crescent_server.services import directory
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import PROTOCOL, replies, requests

LINK_MS = 600_000


def _require_protocol(protocol: int) -> None:
    if protocol != PROTOCOL:
        raise Refusal(Code.BAD_PROTOCOL, "This server speaks protocol {protocol}.", protocol=PROTOCOL)


async def visit(node: Node, actor: LiveActor, request: requests.Visit) -> replies.Visit:
    _require_protocol(request.protocol)
    actor.has_come = True
    return replies.Visit(
        public_url=node.config.public_url, network_url=actor.network_url, solver=node.config.solver_queue > 0
    )


async def hello(node: Node, actor: LiveActor, request: requests.Hello) -> replies.Welcome:
    _require_protocol(request.protocol)
    await actor.quota.wait_turn()
    account, token = signed_in = await _identify(node, actor, request)
    rooms = await directory.rooms_of(node, account.id)
    if actor.signed_in is None:
        actor.connection = actor.connection._replace(window=digest(request.window)[:12], attempt=request.attempt)
    if actor.id != account.id:
        actor.leave_everything()
    actor.signed_in, actor.has_come, actor.peer.player = signed_in, True, account.id
    return replies.Welcome(
        player=replies.Person(id=account.id, name=account.name),
        token=token,
        active=[room.record.code for room in rooms if room.is_waiting_on(account.id)],
        public_url=node.config.public_url,
        network_url=actor.network_url,
        solver=node.config.solver_queue > 0,
    )


async def _identify(node: Node, actor: Actor, request: requests.Hello) -> SignedIn:
    players, now = node.ledger.players, node.committer.now()
    if request.token is not None:
        return await players.sign_in(request.token)
    if request.code is not None:
        actor.require_guesses_left()
        return await players.redeem(request.code, request.nonce, now)
    if request.name is None:
        raise Refusal(Code.BAD_FRAME, "A hello needs a name, a token or a code.")
    actor.take_names(1)
    return await players.register(request.name, request.nonce, request.bot, now)


async def link(node: Node, actor: Actor, _: requests.Link) -> replies.Link:
    code = await node.ledger.players.issue_code(actor.account.id, node.committer.now() + LINK_MS, sign_out=False)
    return replies.Link(code=code, remaining_ms=LINK_MS)
