"""A host on the internet that is given with no scheme. The client takes 127.1 for one, though it is this computer."""

import asyncio
import json
import ssl
import subprocess
from contextlib import asynccontextmanager, contextmanager

import pytest

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Server
from tests.support.programs import free_port, need
from tests.support.proxy import Proxy


@pytest.fixture
async def port(sqlite_site, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    return Server.parse((await sqlite_site.start(solver_queue=0)).url).port


@pytest.fixture
def trusted(tmp_path, monkeypatch):
    """The server's side of a certificate that the client trusts."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=127.1"
    subprocess.run([need("openssl"), *request.split(), "-keyout", key, "-out", certificate], check=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


@asynccontextmanager
async def front(port, target, tls=None):
    async with await asyncio.start_server(Proxy(target)._join, "127.0.0.1", port, ssl=tls):
        yield


@contextmanager
def impatient():
    """A server without TLS says nothing to a TLS greeting, so the client waits out its time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("crescent_cli.connection.client.CONNECT_SECONDS", 1)
        yield


async def test_a_server_without_tls_gets_no_hello_and_the_way_to_it_is_told(port, crescent):
    with impatient():
        done = await crescent("stats", "--server", f"127.1:{port}", "--name", "Ann", status=1)
    assert f"write http://127.1:{port} instead" in done.err
    await crescent("stats", "--server", f"http://127.1:{port}", "--name", "Ann", on="other")  # so the name was free


async def test_the_library_tells_the_way_too(port):
    with impatient(), pytest.raises(ConnectionError, match=f"http://127.1:{port}"):
        await Connection(f"127.1:{port}", name="Ann").__aenter__()


async def test_a_player_saved_under_plain_http_is_found_over_tls(port, trusted, crescent):
    host = f"127.1:{(outer := free_port())}"
    async with front(outer, port):
        await crescent("link", "--server", f"http://{host}", typed="Ann")
        before = json.loads((await crescent("account", "--json")).out)
    async with front(outer, port, trusted):
        await crescent("rooms", "--server", host)
        assert json.loads((await crescent("account", "--json")).out) == before


async def test_a_certificate_that_is_not_trusted_is_named_as_the_cause(port, trusted, crescent, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    async with front(outer := free_port(), port, trusted):
        done = await crescent("rooms", "--server", f"127.1:{outer}", status=1)
    assert "is not trusted" in done.err and "http://" not in done.err
