"""Plain HTTP and the handshake: what is answered, and what bounds a client. Each test runs on both parsers."""

import asyncio
import gzip
import json
import logging
import tracemalloc

import pytest
from uvicorn.protocols.http import auto
from uvicorn.protocols.http.h11_impl import H11Protocol
from websockets.frames import Opcode

from crescent_server.gateway.http import connection, server
from crescent_shared.game import lesson
from crescent_shared.game.modes import MODES
from crescent_shared.language import CATALOGUES, LANGUAGES
from tests.project.phrases import browser_phrases
from tests.support.programs import eventually
from tests.support.raw import UPGRADE, Raw, dropped, frame, request

QR_CODE = "/qr.svg?link=http%3A%2F%2Flocalhost%2Fr%2FABCDEF"
PING = frame(Opcode.TEXT, b'{"type": "ping"}')


@pytest.fixture(autouse=True, params=["httptools", "h11"])
def parser(request, monkeypatch):
    if request.param == "h11":
        monkeypatch.setattr(auto, "AutoHTTPProtocol", H11Protocol)


@pytest.fixture
async def client(sqlite_site):
    return await Raw.open(sqlite_site)


@pytest.fixture
def short_deadline(monkeypatch):
    monkeypatch.setattr(connection, "STEP_SECONDS", 0.3)


async def test_one_connection_serves_many_requests(client):
    statuses = {
        "/healthz": 200,
        "/": 200,
        "/r/%D0%96?from=chat": 200,
        QR_CODE: 200,
        "/qr.svg": 404,
        "/nothing": 404,
        "/a%0Ab": 404,
        "/healthz/": 404,
    }
    assert {target: (await client.ask(target)).status for target in statuses} == statuses


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_catalogue_is_served_with_the_pages_sentences_alone(client, language):
    whole = json.loads((CATALOGUES / f"{language}.json").read_bytes())
    served = dict(zip(*json.loads((await client.ask(f"/locale/{language}.json")).body), strict=True))
    generated = [
        *(step.text.template for step in lesson.STEPS),
        *(text.template for mode in MODES.values() for text in (mode.title, mode.promise)),
    ]
    assert {key: whole[key] for key in [*browser_phrases(), *generated] if key in whole}.items() <= served.items()
    assert 0 < len(served) < len(whole)


@pytest.mark.parametrize(
    ("target", "headers"), [("/", {}), ("/nothing", {}), ("/ws", UPGRADE | {"Origin": "https://other.example"})]
)
async def test_answers_carry_the_safety_headers_and_name_no_server(client, target, headers):
    answer = await client.ask(target, headers)
    assert answer.headers["content-security-policy"].startswith("default-src 'none'")
    assert answer.headers["x-content-type-options"] == "nosniff"
    assert "server" not in answer.headers


async def test_head_gives_the_headers_of_get_and_no_body(client):
    head, get = await client.ask("/", method="HEAD"), await client.ask("/")
    assert (head.status, head.headers) == (200, get.headers)


async def test_a_file_is_zipped_for_a_client_that_asks(client):
    plain, zipped = await client.ask("/"), await client.ask("/", {"Accept-Encoding": "br, gzip"})
    assert (zipped.headers["content-encoding"], gzip.decompress(zipped.body)) == ("gzip", plain.body)


async def test_an_unchanged_file_is_not_sent_again(client):
    tag = (await client.ask("/")).headers["etag"]
    assert (await client.ask("/", {"If-None-Match": tag})).status == 304
    assert (await client.ask("/healthz")).body == b"ok\n"


async def test_http_1_0_is_answered_and_closed(client):
    assert (await client.ask("/healthz", version="1.0")).status == 200
    assert await client.rest() == b""


async def test_an_offer_of_http_2_is_ignored(client):
    assert (await client.ask("/healthz", {"Connection": "Upgrade", "Upgrade": "h2c"})).status == 200
    assert (await client.ask("/healthz")).status == 200


@pytest.mark.parametrize("proxies", ["", "127.0.0.1"])
async def test_only_a_trusted_proxy_says_whose_qr_codes_they_are(sqlite_site, proxies):
    await sqlite_site.start(trusted_proxies=proxies)
    client = await Raw.open(sqlite_site)
    statuses = {(await client.ask(QR_CODE, {"X-Forwarded-For": f"203.0.113.{n}"})).status for n in range(200)}
    assert statuses == ({200} if proxies else {200, 429})


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (request("/ws?room=ABCDEF", UPGRADE), 101),
        (request("/ws"), 426),
        (request("/ws", version="1.0"), 505),
        (request("/ws", UPGRADE | {"Sec-WebSocket-Version": "8"}), 400),
        (request("/ws", UPGRADE | {"Content-Length": "5"}), 413),
        (request("/ws", UPGRADE, method="POST"), 405),
        (request("/elsewhere", UPGRADE), 404),
    ],
    ids=["room hint", "no upgrade", "old proxy", "old version", "body", "post", "other path"],
)
async def test_handshakes(client, sent, status):
    client.send(sent)
    assert (await client.answer()).status == status


async def test_a_socket_opened_after_a_page_outlives_the_deadlines_of_http(sqlite_site, monkeypatch):
    monkeypatch.setattr(server, "IDLE_SECONDS", 1)
    monkeypatch.setattr(connection, "STEP_SECONDS", 1)
    client = await Raw.open(sqlite_site)
    client.send(request("/"), request("/ws", UPGRADE))
    assert [(await client.answer()).status for _ in range(2)] == [200, 101]
    await (await Raw.open(sqlite_site)).rest()  # a later connection has run out of time
    client.send(PING)
    assert json.loads((await client.next_frame()).data)["type"] == "pong"


async def test_a_frame_sent_with_the_handshake_is_not_lost(client):
    client.send(request("/ws", UPGRADE), PING)
    await client.answer()
    assert json.loads((await client.next_frame()).data)["type"] == "pong"


async def test_a_request_may_come_byte_by_byte(client):
    for byte in b"\r\n" + request("/healthz"):
        client.send(bytes([byte]))
        await asyncio.sleep(0.001)
    assert (await client.answer()).status == 200


async def test_a_malformed_request_is_refused_and_not_logged(client, caplog):
    caplog.set_level(logging.DEBUG)
    client.send(b"\x16\x03\x01 nonsense\r\n\r\n")
    assert (await client.answer()).status == 400
    assert not [record for record in caplog.records if record.name.startswith("uvicorn")]


async def test_a_connection_that_sends_nothing_is_closed(short_deadline, client):
    assert await client.rest() == b""


async def test_dripping_a_request_does_not_put_off_its_deadline(short_deadline, client):
    client.send(b"GET / HTTP/1.1\r\nX: ")
    closed = asyncio.create_task(client.rest())
    while not closed.done():
        client.send(b"x")
        await asyncio.sleep(0.05)
    assert closed.result() == b""


async def test_an_idle_connection_is_closed(sqlite_site, monkeypatch):
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.1)
    monkeypatch.setattr(connection, "STEP_SECONDS", 3600)
    client = await Raw.open(sqlite_site)
    await client.ask("/healthz")
    assert await client.rest() == b""


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (request("/" + "x" * 9000), 414),
        (b"GET /" + b"x" * 1_000_000, 414),
        (request("/", {"Cookie": "x" * 9000}), 431),
        (request("/", {f"X-{n}": "x" for n in range(200)}), 431),
        (request("/", {f"X-{n}": "x" * 8000 for n in range(5)}), 431),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 1_000_000, 431),
    ],
    ids=["long line", "endless line", "long header", "many headers", "large headers", "endless header"],
)
async def test_an_oversized_request_is_refused(client, sent, status):
    client.send(sent)
    assert (await client.answer()).status == status
    assert await client.rest() == b""


@pytest.mark.parametrize("method", ["POST", "PUT", "OPTIONS"])
async def test_other_methods_are_refused(client, method):
    answer = await client.ask("/", method=method)
    assert (answer.status, answer.headers["allow"]) == (405, "GET, HEAD")


@pytest.mark.parametrize("header", [{"Content-Length": str(10**9)}, {"Transfer-Encoding": "chunked"}], ids=str)
async def test_a_body_is_refused_and_never_taken_for_a_request(client, header):
    client.send(request("/", header), request("/healthz"))
    assert (await client.answer()).status == 413
    assert await client.rest() == b""


@pytest.mark.parametrize(("method", "headers", "status"), [("POST", {}, 405), ("GET", {}, 413), ("GET", UPGRADE, 413)])
async def test_a_client_that_sends_its_whole_body_first_still_gets_the_refusal(client, method, headers, status):
    body = b"x" * 8_000_000  # more than the system buffers
    client.send(request("/ws", headers | {"content-length": len(body)}, method), body)
    await client.writer.drain()
    assert (await client.answer()).status == status


async def test_an_empty_body_is_no_body(client):
    assert (await client.ask("/healthz", {"Content-Length": "0"})).status == 200


async def test_pipelined_requests_are_answered_in_order(client):
    client.send(*[request("/healthz"), request("/nothing")] * 1000)
    assert [(await client.answer()).status for _ in range(2000)] == [200, 404] * 1000


async def test_a_client_that_pipelines_without_reading_is_dropped_at_little_cost(short_deadline, client):
    tracemalloc.start()
    try:
        await client.send_until_dropped(request("/") * 1000)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes < 4 * 2**20


async def test_connections_past_an_addresss_limit_are_refused(sqlite_site):
    await sqlite_site.start(http_connections_per_address=2)
    before = dropped("http_connections_per_address")
    _first, second, third = [await Raw.open(sqlite_site) for _ in range(3)]
    assert ((await third.answer()).status, (await second.ask("/healthz")).status) == (429, 200)
    assert dropped("http_connections_per_address") == before + 1


async def test_a_closed_or_upgraded_connection_frees_its_place(sqlite_site):
    await sqlite_site.start(http_connections_per_address=1)
    closed = await Raw.open(sqlite_site)
    await closed.ask("/healthz", {"Connection": "close"})
    await closed.rest()
    await Raw.websocket(sqlite_site)
    await Raw.websocket(sqlite_site)
    await eventually(lambda: len(sqlite_site.nodes[0].peers) == 2)


async def test_a_trusted_proxy_may_hold_more_connections(sqlite_site):
    await sqlite_site.start(http_connections_per_address=1, trusted_proxies="127.0.0.1")
    clients = [await Raw.open(sqlite_site) for _ in range(3)]
    assert [(await client.ask("/healthz")).status for client in clients] == [200] * 3


@pytest.mark.parametrize("target", ["/healthz", "/api/v1/leaderboards/wins"])
async def test_a_client_that_half_closes_after_its_request_is_answered(client, target):
    client.send(request(target))
    client.writer.write_eof()
    assert (await client.answer()).status == 200
