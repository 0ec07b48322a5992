"""The proxies in deploy/, in front of a real server."""

from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from tests.end_to_end.caddy import Caddy
from tests.support.programs import Nginx, Server, http_get
from tests.support.wire import Peer

MEGABYTE = b"x" * 1_000_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), None, "--trusted-proxies", "127.0.0.1") as running:
        yield running


@pytest.fixture
def caddy(tmp_path, server):
    with Caddy(tmp_path, [server]) as running:
        yield running


@pytest.fixture
def nginx(tmp_path, server):
    with Nginx(tmp_path, [server] * 3) as running:
        yield running


def post(proxy, body):
    """The answer's status. As in a browser, an answer counts even if it came before the whole body was sent."""
    with closing(HTTPConnection(proxy.address, timeout=10)) as connection:
        with suppress(ConnectionError):
            connection.request("POST", "/", body)
        return connection.getresponse().status


@pytest.mark.parametrize(("kind", "refusal"), [("caddy", 405), ("nginx", 413)])
def test_large_posts_are_refused_and_keep_nobody_else_out(request, kind, refusal):
    proxy = request.getfixturevalue(kind)
    turns = [(post(proxy, MEGABYTE), http_get(f"{proxy.url}/healthz")[0]) for _ in range(30)]
    assert set(turns) == {(refusal, 200)}


def test_a_request_that_fails_on_its_way_keeps_nobody_else_out(tmp_path):
    """The node hangs up on one request, which tells nothing of the next."""

    class Node(BaseHTTPRequestHandler):
        def do_POST(self):
            self.close_connection = True

        def do_GET(self):
            self.send_response(426 if self.path == "/ws" else 200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Node) as node:
        Thread(target=node.serve_forever, args=[0.02], daemon=True).start()
        with Caddy(tmp_path, [SimpleNamespace(address=f"127.0.0.1:{node.server_port}")]) as caddy:
            statuses = post(caddy, b""), http_get(caddy.url)[0]
        node.shutdown()
    assert statuses == (502, 200)


async def test_a_socket_opens_through_caddy(caddy):
    peer = await Peer.open(caddy.url)
    assert (await peer.hello(name="Ann")).token
    await peer.close()


def test_caddy_takes_a_room_to_another_node_when_its_own_dies(tmp_path, server):
    with Server(tmp_path) as doomed, Caddy(tmp_path, [doomed, server]) as caddy:
        doomed.kill()
        assert {http_get(f"{caddy.url}/healthz?room=ROOM{number}")[0] for number in range(20)} == {200}
