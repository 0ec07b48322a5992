"""Cuts a stream into request heads: a request line and its headers. Parsing them is uvicorn's job."""

import re
from http import HTTPStatus

MAX_HEAD_BYTES = 32_768
MAX_LINE_BYTES = 8192
MAX_HEADERS = 128
_END = re.compile(rb"\n\r?\n")  # h11 accepts a bare line feed, so that must end a head too
_EMPTY_LINES = re.compile(rb"[\r\n]*")
_BODY = re.compile(rb"\n(?:transfer-encoding:|content-length:(?![ \t]*0[ \t]*\r?\n))", re.IGNORECASE)


def announces_body(head: bytes) -> bool:
    return _BODY.search(head) is not None


def method_and_path(head: bytes) -> tuple[str, str]:
    method, _, rest = head.partition(b"\n")[0].decode("latin-1").partition(" ")
    return method, rest.partition(" ")[0].partition("?")[0]


class HeadTooLarge(Exception):
    def __init__(self, status: HTTPStatus, request_line: bytes) -> None:
        self.status = status
        _, self.path = method_and_path(request_line)


class Heads:
    def __init__(self) -> None:
        self._buffer = bytearray()
        self._searched = 0  # so that a head that comes byte by byte is not searched again and again

    def add(self, data: bytes) -> None:
        self._buffer += data

    def take_next(self) -> bytes | None:
        """None until a whole head has come. Raises HeadTooLarge."""
        buffer = self._buffer
        if empty_lines := _EMPTY_LINES.match(buffer):
            del buffer[: empty_lines.end()]
        end = _END.search(buffer, self._searched, MAX_HEAD_BYTES)
        if end is None and len(buffer) < MAX_HEAD_BYTES:
            self._searched = max(0, len(buffer) - 2)
            return None
        head = bytes(buffer[: end.end() if end else MAX_HEAD_BYTES])
        del buffer[: len(head)]
        self._searched = 0
        request_line, *headers = head.rstrip(b"\r\n").split(b"\n")
        if len(request_line) >= MAX_LINE_BYTES:
            raise HeadTooLarge(HTTPStatus.REQUEST_URI_TOO_LONG, request_line)
        if end is None or len(headers) > MAX_HEADERS or any(len(line) >= MAX_LINE_BYTES for line in headers):
            raise HeadTooLarge(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, request_line)
        return head

    def take_rest(self) -> bytes:
        rest, self._buffer, self._searched = bytes(self._buffer), bytearray(), 0
        return rest
