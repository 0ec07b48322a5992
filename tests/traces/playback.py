"""Plays a trace between a scripted server and a client.

Each JSON file in this folder maps claims to their steps. A step is one of:

    {"sign_in": true}                     Tell the client to connect.
    {"request": TYPE, "with": FIELDS}     Tell it to send a request. Neither of these waits for the outcome.
    {"play": MOVE}                        Tell it to make a move.
    {"outcome": "ok" or CODE}             How the oldest of those requests ends.
    {"state": {...}}                      The client comes to show this: see clients.py.
    {"expect": {...}}                     Its next frame has these fields. "$same" is as the last time it was sent,
                                          "$higher" is above that, and null is also a field left out.
    {"send": NAME, "with": CHANGES}       The server sends that one of parts/frames.json.
    {"reply": NAME, "with": CHANGES}      Likewise, with the `ref` of the frame that was expected last.
    {"drop": true}                        The connection is lost.
    {"address": PATH}                     The socket of the frame that was expected last has this address.
    {"socket": N}                         The next steps are about the client's Nth socket.
    {"closed": true}                      The client closes that socket.
    {"include": NAME}                     The steps of that name in parts/steps.json.
"""

import asyncio
import json
from collections import deque
from pathlib import Path

from crescent_shared.protocol.requests import CLIENT_MESSAGE
from tests.traces.scripted_server import frame_of

FOLDER = Path(__file__).parent
TRACES = {
    claim: steps for path in sorted(FOLDER.glob("*.json")) for claim, steps in json.loads(path.read_bytes()).items()
}
# The page reloads instead.
LIBRARY_ONLY = json.loads((FOLDER / "later_server.json").read_bytes()).keys()
_INCLUDED = json.loads((FOLDER / "parts" / "steps.json").read_bytes())


def expanded(steps):
    for step in steps:
        yield from expanded(_INCLUDED[step["include"]]) if "include" in step else [step]


class Playback:
    def __init__(self, server, client):
        self._server, self._client = server, client
        self._asked = deque()
        self._last_sent = {}
        self._shown = None

    async def play(self, steps):
        try:
            for step in expanded(steps):
                try:
                    await asyncio.wait_for(self._take(step), 30)
                except TimeoutError:
                    raise AssertionError(f"stuck at {step}; the client last showed {self._shown}") from None
            assert not self._asked, "the trace does not say how a request ends"
            assert self._server.unread.empty(), self._server.unread.get_nowait()
        finally:
            for task in self._asked:
                task.cancel()

    async def _take(self, step):
        changes = step.get("with", {})
        match step:
            case {"sign_in": True}:
                self._asked.append(asyncio.create_task(self._client.sign_in()))
            case {"request": type}:
                self._asked.append(asyncio.create_task(self._client.request(type, changes)))
                await asyncio.sleep(0)  # or the next call would be made first
                await self._client.state()  # the page takes calls in order, so by now it has begun this one
            case {"play": move}:
                await self._client.play(move)
            case {"outcome": outcome}:
                assert await self._asked.popleft() == outcome
            case {"state": wanted}:
                await self._until_shown(wanted)
            case {"expect": wanted}:
                self._check(await self._server.receive(), wanted)
            case {"send": name}:
                await self._server.send(self._client.spelt_out(frame_of(name, changes)))
            case {"reply": name}:
                await self._server.reply(self._client.spelt_out(frame_of(name, changes)))
            case {"drop": True}:
                self._server.drop()
            case {"address": path}:
                assert self._server.address == path
            case {"socket": number}:
                self._server.turn_to(number)
            case {"closed": True}:
                await self._server.until_closed()
            case _:
                raise AssertionError(f"no such step: {step}")

    async def _until_shown(self, wanted):
        while True:
            self._shown = await self._client.state()
            if all(self._shown[key] == wanted[key] for key in wanted.keys() - self._client.cannot_show):
                return
            await asyncio.sleep(0.01)

    def _check(self, frame, wanted):
        CLIENT_MESSAGE.validate_json(json.dumps(frame))
        assert frame["type"] == wanted["type"], (frame, wanted)
        for key, value in wanted.items():
            if value == "$higher":
                assert frame[key] > self._last_sent[key], (frame, wanted)
            else:
                assert frame.get(key) == (self._last_sent[key] if value == "$same" else value), (frame, wanted)
        self._last_sent |= frame
