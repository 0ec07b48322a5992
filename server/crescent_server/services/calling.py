"""What holds for every call of a service, whoever makes it."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from crescent_server.hosting.cache import unavailable
from crescent_server.hosting.encoding import Encoded
from crescent_server.hosting.node import Node
from crescent_server.services.actor import Actor
from crescent_server.store.interface import StoreUnavailable
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import Reply
from crescent_shared.protocol.requests import Request

log = logging.getLogger(__name__)
Answer = Reply | Encoded[Any]
Service = Callable[[Node, Any, Any], Awaitable[Answer]]


async def call(service: Service, node: Node, actor: Actor, request: Request[Any], *, needs_account: bool) -> Answer:
    """Raises nothing but a `Refusal`."""
    with refusing(request.wire_type()):
        if needs_account:
            await actor.check_account(node)
        return await service(node, actor, request)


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
