"""What a browser is told of its own cookie, which its scripts cannot read."""

from crescent_server.hosting.node import Node
from crescent_server.services import identity
from crescent_server.services.live_actor import LiveActor
from crescent_shared.protocol import replies, requests


async def visit(node: Node, actor: LiveActor, request: requests.Visit) -> replies.Visit:
    """The page keeps a token that is refused, since a new name will take its place in the cookie."""
    reply = await identity.visit(node, actor, request)
    return reply.model_copy(update={"token": actor.arrival.cookie})
