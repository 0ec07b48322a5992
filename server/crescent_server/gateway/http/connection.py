"""One HTTP connection, with the bounds that uvicorn lacks.

By itself, uvicorn waits for ever for a request, takes headers of any size, and queues all the pipelined requests of
a client that reads nothing. So it is given one whole request head at a time, and each step has a deadline.
Nor does it see a request with a body, since it would close without reading that.
"""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Protocol, cast

from crescent_server.gateway.http.api.answers import refusal_at
from crescent_server.gateway.http.heads import Heads, HeadTooLarge, announces_body, method_and_path
from crescent_server.gateway.http.reader import Refused, wrong_method
from crescent_server.gateway.http.responses import as_last_bytes, too_many_connections
from crescent_server.gateway.socket import CLOSE_SECONDS
from crescent_server.runtime.pacing import in_a_slice
from crescent_shared.codes import Code

STEP_SECONDS = 10  # to send a request, or to take its answer


class Owner(Protocol):
    def admit(self, connection: "HttpConnection") -> bool:
        """False if its address has too many."""

    def forget(self, connection: "HttpConnection") -> None: ...

    def uvicorn_for(self, connection: "HttpConnection") -> asyncio.Protocol:
        """Each request that it is given must end in `answered`, in a close, or in another protocol taking over."""


def peer_of(transport: asyncio.BaseTransport) -> str:
    peer = transport.get_extra_info("peername")  # None if the client has gone already
    return str(peer[0]) if peer else "0.0.0.0"


class HttpConnection(asyncio.Protocol):
    peer: str
    _transport: asyncio.Transport
    _deadline: asyncio.TimerHandle

    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._uvicorn = owner.uvicorn_for(self)
        self._heads = Heads()
        self._answering = self._refused = self._stopping = False

    def answered(self) -> None:
        self._answering = False
        if self._stopping:
            self._transport.close()
        elif not self._transport.is_closing():
            self._set_deadline(STEP_SECONDS)
            self._start_next_request()

    def part_sent(self) -> None:
        """Each part of a long answer is a step."""
        if not self._stopping:
            self._set_deadline(STEP_SECONDS)

    def break_off(self) -> None:
        """So that half an answer cannot pass for a whole one."""
        self._transport.abort()

    def stop(self) -> None:
        """Closes after the answer that is under way, if any."""
        self._stopping = True
        self._set_deadline(CLOSE_SECONDS)
        if not self._answering:
            self._transport.close()

    # What the transport calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport, self.peer = cast(asyncio.Transport, transport), peer_of(transport)
        self._deadline = asyncio.get_running_loop().call_later(STEP_SECONDS, self._transport.abort)
        self._uvicorn.connection_made(transport)
        if not self._owner.admit(self):
            self._transport.write(as_last_bytes(too_many_connections()))
            transport.close()

    def data_received(self, data: bytes) -> None:
        if self._refused:
            return
        self._heads.add(data)
        self._transport.pause_reading()  # or a client that has half closed would lose its answer
        if not self._answering:
            in_a_slice(self._take_turn)

    def pause_writing(self) -> None:
        self._uvicorn.pause_writing()

    def resume_writing(self) -> None:
        self._uvicorn.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        self._uvicorn.connection_lost(error)
        self._retire()

    def _take_turn(self) -> None:
        if not self._transport.is_closing():
            self._start_next_request()

    def _start_next_request(self) -> None:
        try:
            head = self._heads.take_next()
        except HeadTooLarge as error:
            self._refuse(error.path, Refused(error.status, Code.BAD_FRAME, "The request is too long."))
            return
        if head is None:
            self._transport.resume_reading()  # no sooner, or pipelined requests would pile up here
            return
        if announces_body(head):
            method, path = method_and_path(head)
            too_large = Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, Code.BAD_FRAME, "A request cannot have a body.")
            self._refuse(path, too_large if method in ("GET", "HEAD") else wrong_method())
            return
        self._answering = True
        self._set_deadline(STEP_SECONDS)
        self._uvicorn.data_received(head)
        successor = self._transport.get_protocol()
        if successor is not self and isinstance(successor, asyncio.Protocol):
            self._uvicorn.connection_lost(ConnectionAbortedError())  # it lets go of its parser, and closes nothing
            self._retire()
            self._transport.resume_reading()
            if early_frames := self._heads.take_rest():
                successor.data_received(early_frames)

    def _refuse(self, path: str, refused: Refused) -> None:
        """Only half closes: a close with input unread resets the connection, and the client loses the answer."""
        self._refused = True
        self._heads.take_rest()
        self._transport.resume_reading()
        self._set_deadline(CLOSE_SECONDS)
        self._transport.write(as_last_bytes(refusal_at(path, refused)))
        with suppress(OSError):  # the client may have gone already
            self._transport.write_eof()

    def _set_deadline(self, seconds: float) -> None:
        self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._transport.abort)

    def _retire(self) -> None:
        self._deadline.cancel()
        self._owner.forget(self)
        del self._uvicorn  # it refers back to this connection, and full garbage collections are rare
