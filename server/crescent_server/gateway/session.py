"""One connection's requests, answered in the order sent, except that none waits for a hint or a review."""

import asyncio
from collections import deque
from functools import partial
from typing import Any

from websockets.frames import CloseCode

from crescent_server.gateway.frames import BadFrame, binary_frame, parse
from crescent_server.gateway.limit_log import note_dropped, note_limit
from crescent_server.gateway.limits import Allowance
from crescent_server.gateway.outbox import Outbox
from crescent_server.gateway.quota import ConnectionQuota
from crescent_server.gateway.routes import SERVICES
from crescent_server.gateway.socket import Socket
from crescent_server.gateway.socket.rates import TOO_MANY_FRAMES
from crescent_server.hosting.node import Node
from crescent_server.race.moves import Verdict
from crescent_server.rooms.services import in_room
from crescent_server.services.actor import hello_first
from crescent_server.services.calling import call
from crescent_server.services.live_actor import Arrival, LiveActor
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, known_language
from crescent_shared.protocol import REVISION, replies
from crescent_shared.protocol.requests import Hello, Hint, Move, Ping, Request, Review, Visit

MOST_QUEUED = 2000


class Session:
    def __init__(self, node: Node, socket: Socket, allowance: Allowance, arrival: Arrival) -> None:
        self._node, self._socket = node, socket
        self._outbox = Outbox(socket)
        self._quota = ConnectionQuota(node.config, allowance)
        self._actor = LiveActor(node, self._outbox, self._quota, arrival)
        self._inbox: deque[Request[Any] | BadFrame] = deque()
        self._answering: asyncio.Task[None] | None = None
        self._for_solver: deque[Hint | Review] = deque()  # in a line of their own
        self._asking_solver: asyncio.Task[None] | None = None
        self._storing_moves = self._closed = False
        self._hello_timer = asyncio.get_running_loop().call_later(node.config.hello_timeout, self._check_hello)
        node.peers.add(self._outbox)

    def on_text(self, frame: bytes) -> None:
        request = parse(frame)
        is_idle = not (self._inbox or self._answering or self._storing_moves)
        if is_idle and type(request) is Move and self._actor.signed_in:  # as nearly every frame is
            self._play([request])
        else:
            self._queue(request)

    def on_binary(self) -> None:
        self._queue(binary_frame())

    def on_closed(self) -> None:
        """What it had already sent is still acted on, except for questions to the solver."""
        self._hello_timer.cancel()
        self._node.peers.discard(self._outbox)
        self._closed = True
        self._take_next()

    def _check_hello(self) -> None:
        if self._answering:  # it may be a hello that came in time, and waits for a slow store
            self._answering.add_done_callback(lambda _: self._require_hello())
        else:
            self._require_hello()

    def _require_hello(self) -> None:
        if not (self._actor.has_come or self._closed):
            self._dismiss("hello_timeout", "Say hello sooner.")

    def _dismiss(self, limit: str, reason: str) -> None:
        note_dropped(self._socket.address, limit)
        self._inbox.clear()
        self._socket.dismiss(CloseCode.POLICY_VIOLATION, reason)

    def _queue(self, request: Request[Any] | BadFrame) -> None:
        if len(self._inbox) + len(self._for_solver) >= MOST_QUEUED:
            self._dismiss(*TOO_MANY_FRAMES)
        elif type(request) is Ping:  # it shows that the line is alive, so it waits for nothing
            self._outbox.reply(replies.Pong(), request.ref)
        else:
            self._inbox.append(request)
            self._take_next()

    def _take_next(self) -> None:
        if self._answering or self._storing_moves:
            return
        while self._inbox and isinstance(request := self._inbox[0], (Hint, Review)) and self._actor.signed_in:
            self._inbox.popleft()
            self._for_solver.append(request)
            self._asking_solver = self._asking_solver or asyncio.create_task(self._ask_solver())
        if not self._inbox:
            if self._closed:
                self._actor.close()
        elif type(self._inbox[0]) is Move and self._actor.signed_in:
            self._play_moves()
        else:
            self._answering = asyncio.create_task(self._answer_in_turn(self._inbox.popleft()))

    async def _answer_in_turn(self, request: Request[Any] | BadFrame) -> None:
        await self._answer(request)
        self._answering = None
        self._take_next()

    async def _ask_solver(self) -> None:
        while self._for_solver and not self._closed:
            await self._answer(self._for_solver.popleft())
        self._asking_solver = None

    async def _answer(self, request: Request[Any] | BadFrame) -> None:
        try:
            await self._reply_to(request)
        except Refusal as refusal:
            if refusal.code == Code.LIMIT:
                note_limit(self._socket.address, refusal.text.template)
            self._quota.charge_refusal(refusal)
            self._outbox.refuse(refusal, request.ref)

    async def _reply_to(self, request: Request[Any] | BadFrame) -> None:
        if isinstance(request, BadFrame):
            raise request.refusal
        if isinstance(request, (Hello, Visit)):
            self._outbox.language = self._actor.language = known_language(request.language)
            self._outbox.applies_changes = request.revision >= REVISION
        elif isinstance(request, Move) or not self._actor.has_come:
            raise hello_first()
        answer = await call(SERVICES[type(request)], self._node, self._actor, request)
        self._quota.charge_reply(self._outbox.reply(answer, request.ref))

    def _play_moves(self) -> None:
        """Moves that queued up behind a commit share the next one."""
        batch = []
        while self._inbox and type(request := self._inbox[0]) is Move:
            batch.append(request)
            self._inbox.popleft()
        self._play(batch)

    def _play(self, batch: list[Move]) -> None:
        self._storing_moves = True
        in_room.play(self._node, self._actor, batch, partial(self._answer_moves, batch))

    def _race_in_view(self) -> str | None:
        return in_room.race_in_view(self._actor)

    def _answer_moves(self, batch: list[Move], verdicts: list[Verdict]) -> None:
        try:
            self._outbox.answer_moves(batch, verdicts, self._race_in_view)
        except Exception:
            self._socket.dismiss(CloseCode.INTERNAL_ERROR, "Connect again.")  # or it would wait for ever
            raise
        finally:
            self._storing_moves = False
            if self._inbox or self._closed:
                self._take_next()
