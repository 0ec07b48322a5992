"""Everything over HTTP is a read: other methods are refused, and so is any body."""

from http import HTTPStatus

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from crescent_server.gateway.http.api import answers


class OnlyReads:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = _refusal_of_method(scope["method"], scope["path"])
        if answer is None and scope["method"] == "OPTIONS":
            answer = answers.preflight()
        await (answer or self._app)(scope, receive, send)


def refusal_of_body(method: str, path: str) -> Response:
    too_large = answers.refused(path, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "A request cannot have a body.")
    return _refusal_of_method(method, path) or too_large


def _refusal_of_method(method: str, path: str) -> Response | None:
    allowed = answers.METHODS if answers.is_for_api(path) else "GET, HEAD"
    if method in allowed.split(", "):
        return None
    return answers.refused(path, HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD.", {"Allow": allowed})
