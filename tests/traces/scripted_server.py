"""A server on loopback that says only what it is told to, and that serves the page's modules unbuilt."""

import asyncio
import json
import mimetypes
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response

from crescent_server.gateway.http.files import load_build
from tests.support.programs import ROOT

FRAMES = json.loads((Path(__file__).with_name("parts") / "frames.json").read_text("utf-8"))
_WEB = ROOT / "client_web"
_FILES = {f"/{path.relative_to(_WEB).as_posix()}": path for path in _WEB.rglob("*.*")}
_BLANK = b"<!doctype html><link rel=icon href=/icon.svg>"


def frame_of(name, changes):
    """One of parts/frames.json, with changes that reach into its objects."""
    return _merged(FRAMES[name], changes)


def _merged(base, changes):
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _merged(base.get(key), value) for key, value in changes.items()}


class ScriptedServer:
    def __init__(self):
        self.url = None
        self.unread = asyncio.Queue()
        self._socket = self._ref = None
        self._sockets = []

    async def listen(self, socket):
        self._sockets.append(socket)
        with suppress(ConnectionClosed):
            async for text in socket:
                frame = json.loads(text)
                # A client pings when it likes, so no script can expect it.
                if frame["type"] == "ping" and "ref" not in frame:
                    await socket.send('{"type": "pong"}')
                else:
                    self.unread.put_nowait((socket, frame))

    async def receive(self):
        """The client's next frame. What is sent from now on goes to the socket that it came by."""
        self._socket, frame = await self.unread.get()
        self._ref = frame.get("ref")
        return frame

    @property
    def address(self):
        return self._socket.request.path

    def turn_to(self, number):
        self._socket = self._sockets[number - 1]

    async def until_closed(self):
        await self._socket.wait_closed()

    async def send(self, frame):
        await self._socket.send(json.dumps(frame))

    async def reply(self, frame):
        await self.send(frame | {"ref": self._ref})

    def drop(self):
        self._socket.transport.abort()


def _serve_file(_, request):
    path = request.path.partition("?")[0]
    if path == "/ws":
        return None
    file = _FILES.get(path)
    kind, body = (mimetypes.guess_type(file)[0], file.read_bytes()) if file else ("text/html", _BLANK)
    if path.startswith("/locale/"):
        kind, body, *_ = load_build().file_for(path)
    headers = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
    return Response(HTTPStatus.OK, "OK", Headers(headers, Connection="close"), body)


@asynccontextmanager
async def scripted_server():
    scripted = ScriptedServer()
    async with serve(scripted.listen, "127.0.0.1", 0, process_request=_serve_file, close_timeout=0.1) as server:
        scripted.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield scripted


async def run_in_blank_page(browser, script, argument, **options):
    """The script may import those of the page's modules that draw nothing."""
    async with scripted_server() as server, await browser.new_context(**options) as context:
        page = await context.new_page()
        await page.goto(f"{server.url}/blank")
        return await page.evaluate(script, argument)
