"""Requests about who a connection is."""

from crescent_server.gateway.lookups import wait_turn
from crescent_server.gateway.session import Session
from crescent_server.hosting.directory import rooms_of
from crescent_server.ledger.players import SignedIn
from crescent_server.ledger.secrets import digest
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import PROTOCOL, replies, requests

LINK_MS = 600_000


async def hello(session: Session, request: requests.Hello) -> replies.Welcome:
    session.language = request.language
    if request.protocol != PROTOCOL:
        raise Refusal(Code.BAD_PROTOCOL, "This server speaks protocol {protocol}.", protocol=PROTOCOL)
    node = session.node
    await wait_turn(session)
    account, token = await _identify(session, request)
    rooms = await rooms_of(node, account.id)
    if session.signed_in and session.signed_in.id != account.id:
        session.look_away()
        session.unfollow()
    if session.signed_in is None:
        session.connection += f".{digest(request.window)[:12]}.{request.attempt}"
    session.signed_in, session.token = account, token
    return replies.Welcome(
        player=replies.Person(id=account.id, name=account.name),
        token=token,
        active=[room.table.code for room in rooms if room.has_open_run(account.id)],
        public_url=node.config.public_url,
        network_url=session.network_url,
        solver=node.config.solver_queue > 0,
    )


async def _identify(session: Session, request: requests.Hello) -> SignedIn:
    players, now = session.node.players, session.node.committer.now()
    if request.token is not None:
        return await players.sign_in(request.token)
    if request.code is not None:
        session.require_guesses_left()
        return await players.redeem(request.code, request.nonce, now)
    if request.name is None:
        raise Refusal(Code.BAD_FRAME, "A hello needs a name, a token or a code.")
    session.take_names(1)
    return await players.register(request.name, request.nonce, request.bot, now)


async def link(session: Session, _: requests.Link) -> replies.Link:
    expires_at = session.node.committer.now() + LINK_MS
    code = await session.node.players.issue_code(session.account.id, expires_at, sign_out=False)
    return replies.Link(code=code, remaining_ms=LINK_MS)
