"""Requests made from what a person typed."""

from typing import Any, TypeVar

from pydantic import ValidationError

from crescent_cli.connection.frames import encode
from crescent_shared.protocol.explaining import explain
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
