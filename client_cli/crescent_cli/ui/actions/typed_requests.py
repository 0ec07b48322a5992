"""Requests made from what a person typed, and those that the server first asks a question about."""

from typing import Any, TypeVar

from pydantic import ValidationError

from crescent_cli.connection import Connection, ServerError
from crescent_cli.connection.frames import encode
from crescent_cli.options import options
from crescent_cli.ui.actions.questions import Agree, Cancelled
from crescent_shared.codes import Code
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.explanations import explain
from crescent_shared.protocol.requests import CLIENT_MESSAGE, Request

Q = TypeVar("Q", bound=Request[Any])


def checked(model: type[Q], /, **fields: object) -> Q:
    """Reads the fields as the server would, and raises the Refusal that it would send."""
    try:
        request = CLIENT_MESSAGE.validate_json(encode({"type": model.wire_type(), **fields}))
    except ValidationError as error:
        raise explain(error) from None
    assert isinstance(request, model)
    return request


R = TypeVar("R", bound=replies.Reply)


async def send_if_agreed(connection: Connection, request: requests.Request[R], agree: Agree | None) -> R:
    """The server says what a request would destroy. With no `agree`, it is not asked."""
    asking: dict[str, object] | None = {"ask_first": True}
    while agree and asking:
        try:
            return await connection.send(request.model_copy(update=asking))
        except ServerError as error:
            if error.code != Code.CONFIRM:
                raise
            if not await agree(error.text.render(options.lang)):
                raise Cancelled from None
            asking = {"ask_first": True, "agreed": error.tag} if error.tag else None
    return await connection.send(request)
