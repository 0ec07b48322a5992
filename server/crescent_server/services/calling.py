"""What holds for every call of a service, whoever makes it."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from crescent_server.engine.cache import unavailable
from crescent_server.engine.encoding import Encoded
from crescent_server.hosting.node import Node
from crescent_server.services.actor import Actor
from crescent_server.store.interface import StoreUnavailable
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import Reply
from crescent_shared.protocol.requests import Hello, PersonalLink, Request, Visit

log = logging.getLogger(__name__)
Answer = Reply | Encoded[Any]
Service = Callable[[Node, Any, Any], Awaitable[Answer]]


async def call(service: Service, node: Node, actor: Actor, request: Request[Any]) -> Answer:
    """Raises nothing but a `Refusal`."""
    with refusing(request.wire_type()):
        if not isinstance(request, (Hello, Visit, PersonalLink)):  # a link's code is its own way in
            await admit(node, actor, for_visitors=request.for_visitors)
        return await service(node, actor, request)


async def admit(node: Node, actor: Actor, *, for_visitors: bool) -> None:
    """Whatever reads without `call` must pass here, or a private server would not be."""
    if actor.signed_in is None and node.config.private:
        raise Refusal(Code.HELLO_FIRST, "This server is private. Sign in first.")
    if actor.signed_in or not for_visitors:
        await actor.check_account(node)


@contextmanager
def refusing(wire_type: str) -> Iterator[None]:
    """Turns any other failure into the refusal `unavailable`."""
    try:
        yield
    except Refusal:
        raise
    except StoreUnavailable as error:
        raise unavailable() from error
    except Exception as error:
        log.exception("A %s request failed", wire_type)
        raise unavailable() from error
