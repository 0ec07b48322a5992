"""Starting, listening and stopping."""

import asyncio
import socket
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from websockets.frames import Close

from crescent_server.gateway import server
from crescent_server.gateway.http import connection
from crescent_server.gateway.http import server as http_server
from crescent_server.runtime.config import Config
from tests.support.programs import Nginx, Server, free_port, http_get
from tests.support.raw import Raw, request
from tests.support.wire import Peer, race


def has_ipv6():
    try:
        with closing(socket.create_server(("::1", 0), family=socket.AF_INET6)):
            return True
    except OSError:
        return False


needs_ipv6 = pytest.mark.skipif(not has_ipv6(), reason="this computer has no IPv6")


async def test_a_store_that_takes_no_writes_stops_the_start(monkeypatch):
    monkeypatch.setattr(server, "START_SECONDS", 0.05)
    never = asyncio.Event()
    node = SimpleNamespace(config=Config(port=0), run=never.wait, committer=SimpleNamespace(started=never))
    with pytest.raises(server.CannotStart, match="The store does not take writes"):
        async with server.serving(node):
            pass


@needs_ipv6
async def test_it_listens_on_ipv6(sqlite_site):
    await sqlite_site.start(host="::1")
    assert sqlite_site.url.startswith("http://[::1]:")
    await sqlite_site.player("Ann")


async def test_it_listens_on_every_address_of_a_name(sqlite_site):
    port = free_port()
    await sqlite_site.start(host="localhost", port=port)
    found = socket.getaddrinfo("localhost", port, type=socket.SOCK_STREAM)
    for host in {address[0] for family, *_, address in found if family == socket.AF_INET or has_ipv6()}:
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        assert (await asyncio.to_thread(http_get, f"{url}/healthz"))[0] == 200


async def test_stopping_tells_each_socket_why(sqlite_site):
    await sqlite_site.start()
    stop = sqlite_site.stack.pop_all()
    client = await Raw.websocket(sqlite_site)
    await stop.aclose()
    assert await client.close_frame() == Close(1001, "The server is restarting.")


async def test_stopping_closes_idle_and_stuck_http_connections(sqlite_site, monkeypatch):
    monkeypatch.setattr(connection, "STEP_SECONDS", 3600)
    monkeypatch.setattr(http_server, "IDLE_SECONDS", 3600)
    await sqlite_site.start()
    stop = sqlite_site.stack.pop_all()
    idle, unread = await Raw.open(sqlite_site), await Raw.open(sqlite_site)
    await idle.ask("/healthz")
    unread.send(request("/") * 50_000)
    await unread.answer()
    await stop.aclose()
    assert await idle.rest() == b""
    await unread.send_until_dropped(request("/"))


async def test_a_server_without_httptools_and_uvloop_serves_pages_and_races(tmp_path):
    hide = "import sys; sys.modules.update(httptools=None, uvloop=None); import crescent_server.__main__ as m; m.main()"
    with Server(tmp_path, launcher=(sys.executable, "-c", hide)) as bare:
        assert http_get(bare.url)[0] == 200
        ann = await (await Peer.open(bare.url)).hello(name="Ann")
        await race(ann)
        await ann.play(["*"])
        await ann.close()
        assert bare.terminate() == 0
    assert "Traceback" not in bare.log.read_text()


async def test_pages_and_sockets_pass_through_nginx(tmp_path):
    with Server(tmp_path, None, "--trusted-proxies", "127.0.0.1") as node, Nginx(tmp_path, [node] * 3) as nginx:
        assert http_get(f"{nginx.url}/r/ABCDEF")[0] == 200
        ann = await (await Peer.open(nginx.url, origin=nginx.url)).hello(name="Ann")
        await race(ann)
        await ann.play(["*"])
        await asyncio.to_thread(node.terminate)
        await ann.reading
    assert ann.socket.close_code == 1001
