"""Requests that may destroy something, about which the server words the question."""

from typing import TypeVar

from crescent_cli.actions.asking import Agree, Cancelled
from crescent_cli.connection import Connection, ServerError
from crescent_cli.options import options
from crescent_shared.codes import Code
from crescent_shared.protocol import replies, requests

R = TypeVar("R", bound=replies.Reply)


async def send_if_agreed(connection: Connection, request: requests.Request[R], agree: Agree | None) -> R:
    """The server says what a request would destroy. With no `agree`, it is not asked."""
    if agree:
        try:
            return await connection.send(request.model_copy(update={"ask_first": True}))
        except ServerError as error:
            if error.code != Code.CONFIRM:
                raise
            if not await agree(error.text.render(options.lang)):
                raise Cancelled from None
    return await connection.send(request)
