"""What 200 racers notice while one connection sends the costliest forms of each request, as fast as it may.

COSTLY=SQLite,chat picks stores and types.
"""

import asyncio
import json
import os
from collections import Counter
from itertools import count, cycle
from time import perf_counter

from benchmarks.tools.bystanders import bystanders
from benchmarks.tools.costly_forms import ALWAYS_REFUSED, FORMS, PUSH_HOST, UNKNOWN_KEYS
from benchmarks.tools.costly_scenes import Scenes
from benchmarks.tools.load import hang_up
from benchmarks.tools.measure import STORES, header, our_server, percentile, row
from benchmarks.tools.racers import Racer
from crescent_server.gateway.frames import SHORT_FRAME
from crescent_server.gateway.limits import Bucket
from crescent_server.runtime.config import Config
from tests.support.programs import eventually

SECONDS, MOVE_EVERY, PATIENCE, SCENE_PATIENCE = 2, 0.5, 120, 300
LIMITS = Config()
MARGIN = 0.95  # of each limit, so that the connection is not closed
NEVER_OUT_OF_GUESSES = ("--guesses-per-address", 10**6)  # a refusal for that would be cheaper


def encoded(frame):
    return json.dumps(frame, ensure_ascii=False, separators=(",", ":")).encode()


PADDING = b',"padding":' + encoded(UNKNOWN_KEYS) + b"}"


class Sender(Racer):
    """Its requests carry their type as `ref`, so that it can count answers without reading them."""

    def __init__(self):
        super().__init__()
        self.unanswered, self.answers, self.closed = 0, Counter(), False

    def is_ack(self, data):
        return False

    def hear(self, data):
        _, found, ref = data[-80:].rpartition(b'"ref":"!')
        if found or (data.startswith((b'{"type":"error"', b'{"type":"pong"')) and not data.endswith(b'"?"}')):
            self.unanswered -= 1
            self.answers[
                ref[:-2].decode() if found else None, data.startswith((b'{"type":"error"', b'{"type":"refused"'))
            ] += 1
        else:
            super().hear(data)

    def on_ws_disconnected(self, transport):
        self.closed = True

    async def flood(self, frames, messages, size, ahead):
        """Each frame is padded to the largest size whenever the limit on bytes allows."""
        self.answers, ends_at = Counter(), perf_counter() + SECONDS
        for frame in frames:
            data = encoded({"ref": f"!{frame['type']}"} | frame)
            if len(data) + len(PADDING) <= min(LIMITS.max_frame_bytes, size.level()):
                data = data[:-1] + PADDING
            cost = len(data) if len(data) > SHORT_FRAME else 0
            while self.unanswered >= ahead or messages.level() < 1 or size.level() < cost:
                await asyncio.sleep(0.001)
                assert not self.closed
                assert perf_counter() < ends_at + PATIENCE, f"no answer to {frame['type']}"
            if perf_counter() > ends_at and self.answers:
                break
            messages.take(), size.take(cost)
            self.unanswered += 1
            self.send(data)
        await eventually(lambda: not self.unanswered, PATIENCE)

    def count(self, kind, *, refused):
        return self.answers[kind, refused] + self.answers[None, refused]


async def try_forms(scenes, others, kind, forms):
    """The others' waits during the valid form, and during the invalid ones."""
    scenes.sender = builder = await Sender.sign_in(scenes.server)
    scene = await asyncio.wait_for(forms.scene(scenes), SCENE_PATIENCE)
    # A new connection has all of its allowances.
    sender = await Sender.sign_in(scenes.server, token=builder.welcome["token"])
    if "room" in scene:
        await sender.ask("join", room=scene["room"])
    hang_up([builder])
    messages = Bucket(MARGIN * LIMITS.message_rate, MARGIN * LIMITS.message_burst)
    size = Bucket(MARGIN * LIMITS.byte_rate, MARGIN * (LIMITS.byte_rate + 2 * LIMITS.max_frame_bytes))
    # The server takes one connection's requests in turn, so only these gain by being sent far ahead.
    ahead = LIMITS.message_burst if kind in ("move", "ping") else 2
    await asyncio.sleep(0.5)
    await others.waits()
    await sender.flood((frame for turn in count() for frame in forms.valid(scene, turn)), messages, size, ahead)
    valid, accepted = await others.waits(), sender.count(kind, refused=False)
    assert accepted or kind in ALWAYS_REFUSED, (kind, sender.answers)
    await sender.flood(({"type": kind} | scene | bad for bad in cycle(forms.invalid)), messages, size, ahead)
    invalid, refused = await others.waits(), sender.count(kind, refused=True)
    assert refused and not sender.count(kind, refused=False), (kind, sender.answers)
    hang_up([sender])
    return accepted, percentile(valid, 0.99), max(valid), refused, percentile(invalid, 0.99), max(invalid)


async def run(folder):
    """COSTLY in the environment may name some stores and types, separated by commas."""
    only = set(os.environ.get("COSTLY", "").split(","))
    header("Store", "Request", "Accepted", "Others' p99 ms", "Worst", "Refused", "Others' p99 ms", "Worst", "Target")
    for store in [store for store in STORES if store in only] or STORES:
        with our_server(folder, store, *NEVER_OUT_OF_GUESSES, "--outbound-hosts", PUSH_HOST) as server:
            async with bystanders(server, MOVE_EVERY) as others:
                scenes = Scenes(server)
                for kind in [kind for kind in FORMS if kind in only] or FORMS:
                    figures = await try_forms(scenes, others, kind, FORMS[kind])
                    target = 100 if kind.startswith("tournament") or FORMS[kind].scene is Scenes.as_entrant else 50
                    verdict = "met" if max(figures[1], figures[4]) <= target else "MISSED"
                    row(store, f"`{kind}`", *figures, f"{target}: {verdict}")
