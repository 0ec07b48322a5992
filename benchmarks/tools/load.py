"""The load generator. It shares the machine with the server, so it does as little as it can for each frame."""

import asyncio
import gc
import heapq
from collections import deque
from functools import cache
from random import Random
from time import perf_counter
from typing import NamedTuple

from picows import WSListener, WSMsgType, ws_connect

from benchmarks.tools.measure import cpu_seconds, percentile
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from tests.support.lines import SEED, known_win, wander

START = Game.from_seed(SEED, Rules())
WARM_UP_SECONDS = DRAIN_SECONDS = 5
# Most of a real win, and then legal moves that lead nowhere.
LINE = [*known_win()[:110], *wander(START.play_all(known_win()[:110]), 2500, Random(1))]


class Client(WSListener):
    """A subclass speaks one server's protocol: `move_frame`, `is_ack` and `hear`."""

    kind, line = WSMsgType.TEXT, LINE

    def __init__(self):
        self.seq = self.received = 0
        self.due, self.latencies = deque(), []

    @classmethod
    async def open(cls, url):
        transport, client = await ws_connect(cls, url, websocket_handshake_timeout=60, max_frame_size=2**26, proxy=None)
        client.transport = transport
        return client

    def send(self, frame):
        self.transport.send(self.kind, frame)

    def move(self, due):
        self.seq += 1
        self.due.append(due)
        self.send(self.move_frame(self.seq, self.line[self.seq - 1]))

    def on_ws_frame(self, transport, frame):
        if frame.msg_type in (WSMsgType.TEXT, WSMsgType.BINARY):
            data = frame.get_payload_as_bytes()
            self.received += len(data)
            if self.is_ack(data):
                self.latencies.append(perf_counter() - self.due.popleft())
            else:
                self.hear(data)

    def hear(self, data):
        pass


@cache
def _line_of(seat):
    return wander(START, len(LINE), Random(seat)) if seat else LINE


def part_ways(racers):
    """In each room of 8, since our server would referee a move that they all play only once."""
    for index, racer in enumerate(racers):
        racer.line = _line_of(index % 8)
    return racers


def hang_up(clients):
    for client in clients:
        client.transport.disconnect(graceful=False)


async def gather_limited(coroutines, at_once=100):
    turns = asyncio.Semaphore(at_once)

    async def in_turn(coroutine):
        async with turns:
            return await coroutine

    return await asyncio.gather(*map(in_turn, coroutines))


async def play(racers, every, seconds, evenly=False):
    """Each racer moves about every so many seconds, or in strict turn, whether or not the server keeps up."""
    random, began = Random(1), perf_counter()
    starts = [every * index / len(racers) if evenly else random.uniform(0, every) for index in range(len(racers))]
    queue = sorted((began + start, index) for index, start in enumerate(starts))
    while queue[0][0] < began + seconds:
        await asyncio.sleep(max(0.001, queue[0][0] - perf_counter()))
        now = perf_counter()
        while queue[0][0] <= now:
            due, index = queue[0]
            racers[index].move(due)
            heapq.heapreplace(queue, (due + every * (1 if evenly else random.uniform(0.5, 1.5)), index))


async def drain(racers):
    give_up_at = perf_counter() + DRAIN_SECONDS
    while any(racer.due for racer in racers) and perf_counter() < give_up_at:
        await asyncio.sleep(0.01)


class Figures(NamedTuple):
    """Latency counts from the moment a move was due, so a late generator counts against the server."""

    p50_ms: float
    p99_ms: float
    worst_ms: float
    server_us: float  # CPU for each acknowledged move
    redis_us: float
    unanswered: int
    bytes_a_second: float  # to each client


async def measure(servers, racers, every, seconds, watchers=()):
    clients, groups = [*racers, *watchers], (servers, {getattr(server, "redis", None) for server in servers} - {None})
    gc.disable()
    await play(racers, every, WARM_UP_SECONDS)
    await drain(racers)
    for client in clients:
        client.latencies, client.received = [], 0
    before = [cpu_seconds(group) for group in groups]
    await play(racers, every, seconds)
    await drain(racers)
    used = [cpu_seconds(group) - earlier for group, earlier in zip(groups, before, strict=True)]
    gc.enable()
    latencies = [1000 * latency for racer in racers for latency in racer.latencies]
    return Figures(
        percentile(latencies, 0.5),
        percentile(latencies, 0.99),
        max(latencies),
        *(1e6 * cpu / len(latencies) for cpu in used),
        sum(len(racer.due) for racer in racers),
        sum(client.received for client in clients) / len(clients) / seconds,
    )
