"""An open WebSocket, with a listener that only records: control frames, rates, pings and closing."""

import asyncio

import pytest
from websockets.frames import Close, Opcode

from crescent_server.gateway import server
from crescent_server.gateway.socket import connection
from tests.support.programs import eventually
from tests.support.raw import Raw, dropped, frame

UNLIMITED = {"message_burst": 10**9, "byte_rate": 10**9}
GOODBYE = frame(Opcode.CLOSE, Close(1000, "").serialize())
LARGE = b"x" * 2**24  # more than the system's buffers hold


class Recorder:
    def __init__(self, socket):
        self.socket, self.heard = socket, []

    def on_text(self, text):
        self.heard.append(text)
        if text == b"dismiss me":
            self.socket.dismiss(1012, "As you wish.")

    def on_binary(self):
        self.heard.append("binary")

    def on_closed(self):
        self.heard.append("closed")

    async def until_closed(self):
        await eventually(lambda: "closed" in self.heard)
        return self.heard


@pytest.fixture
def connect(sqlite_site, monkeypatch):
    """Gives a client, and the listener at the server's end."""
    recorders = []

    def record(_node, socket, *_):
        recorders.append(Recorder(socket))
        return recorders[-1]

    async def connect(**settings):
        await sqlite_site.start(**settings)
        return await Raw.websocket(sqlite_site), recorders[-1]

    monkeypatch.setattr(server, "Session", record)
    monkeypatch.setattr(connection, "CLOSE_SECONDS", 0.5)
    return connect


@pytest.fixture
def quick_pings(monkeypatch):
    monkeypatch.setattr(connection, "PING_SECONDS", (0.05, 0.05))


def text(data):
    return frame(Opcode.TEXT, data)


@pytest.mark.parametrize("size", [1, 125, 126, 2**16 - 1, 2**16])
async def test_pushed_frames_arrive_whole(connect, size):
    client, listener = await connect()
    listener.socket.push(b"x" * size, b"next")
    assert [(await client.next_frame()).data for _ in range(2)] == [b"x" * size, b"next"]


async def test_a_ping_is_answered(connect):
    client, _ = await connect()
    client.send(frame(Opcode.PING, b"there?"))
    pong = await client.next_frame()
    assert (pong.opcode, pong.data) == (Opcode.PONG, b"there?")


async def test_fragments_are_joined_across_a_ping_and_the_middle_of_a_letter(connect):
    client, listener = await connect()
    moon = "☾".encode()
    client.send(frame(Opcode.TEXT, moon[:1], fin=False), frame(Opcode.PING), frame(Opcode.CONT, moon[1:]), GOODBYE)
    assert await listener.until_closed() == [moon, "closed"]


async def test_a_fragmented_binary_message_is_told_once(connect):
    client, listener = await connect()
    client.send(frame(Opcode.BINARY, b"\xff", fin=False), frame(Opcode.CONT, b"\xff"), GOODBYE)
    assert await listener.until_closed() == ["binary", "closed"]


async def test_a_whole_frame_amid_fragments_breaks_the_protocol(connect):
    client, listener = await connect()
    client.send(frame(Opcode.TEXT, b"begun", fin=False), frame(Opcode.PING))
    await client.next_frame()
    client.send(text(b"intruder"))
    assert (await client.close_frame()).code == 1002
    assert await listener.until_closed() == ["closed"]


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (b"\x81\x02{}", 1002),
        (frame(Opcode.TEXT, b"\xff", fin=False) + frame(Opcode.CONT, b"\xff"), 1007),
        (text(b"x" * 257), 1009),
        (frame(Opcode.TEXT, b"x" * 200, fin=False) + frame(Opcode.CONT, b"x" * 200), 1009),
    ],
    ids=["unmasked", "not UTF-8", "oversized", "oversized in fragments"],
)
async def test_a_broken_message_closes_with_its_code(connect, sent, code):
    client, _ = await connect(max_frame_bytes=256)
    client.send(sent)
    assert (await client.close_frame()).code == code


@pytest.mark.parametrize(
    "flood",
    [
        text(b"{}") * 20,
        frame(Opcode.PING) * 20,
        frame(Opcode.PONG) * 20,
        frame(Opcode.TEXT, fin=False) + frame(Opcode.CONT, fin=False) * 20,
    ],
    ids=["messages", "pings", "pongs", "fragments"],
)
async def test_every_kind_of_frame_counts_toward_the_frame_rate(connect, flood):
    client, _ = await connect(message_rate=1, message_burst=10)
    before = dropped("message_rate")
    client.send(flood)
    assert await client.close_frame() == Close(1008, "Too many messages. Slow down and connect again.")
    assert dropped("message_rate") == before + 1


async def test_messages_that_arrive_one_by_one_count_too(connect):
    client, listener = await connect(message_rate=1, message_burst=3)
    closed = asyncio.create_task(client.close_frame())
    while not closed.done() and len(listener.heard) < 100:
        client.send(text(b"{}"))
        await asyncio.sleep(0.01)
    assert closed.result().code == 1008


@pytest.mark.parametrize(
    "flood",
    [
        text(b"x" * 1025) * 10,
        frame(Opcode.BINARY, b"x" * 1025) * 10,
        frame(Opcode.PING, b"x" * 125) * 100,
        (frame(Opcode.TEXT, b"x" * 1000, fin=False) + frame(Opcode.CONT, b"x" * 1000)) * 10,
    ],
    ids=["text", "binary", "pings", "fragments"],
)
async def test_every_kind_of_frame_counts_toward_the_byte_rate(connect, flood):
    client, _ = await connect(byte_rate=1, max_frame_bytes=2048)
    before = dropped("byte_rate")
    client.send(flood)
    assert await client.close_frame() == Close(1008, "Too much data. Slow down and connect again.")
    assert dropped("byte_rate") == before + 1


async def test_small_messages_are_free_of_the_byte_rate(connect):
    client, listener = await connect(byte_rate=1, max_frame_bytes=2048)
    client.send(text(b"x" * 1024) * 100, GOODBYE)
    assert len(await listener.until_closed()) == 101


async def test_a_flood_of_pings_earns_few_pongs(connect):
    client, _ = await connect(message_rate=1)
    client.send(frame(Opcode.PING) * 200_000)
    pongs = 0
    while (await client.next_frame()).opcode is Opcode.PONG:
        pongs += 1
    assert pongs < 2000


async def test_unread_pongs_count_toward_the_buffer(connect):
    client, _ = await connect(max_buffer_bytes=10_000, **UNLIMITED)
    before = dropped("max_buffer_bytes")
    await client.send_until_dropped(frame(Opcode.PING, b"x" * 125) * 1000)
    assert dropped("max_buffer_bytes") == before + 1


async def test_a_client_that_answers_pings_is_pinged_again(quick_pings, connect):
    client, _ = await connect()
    for _ in range(3):
        ping = await client.next_frame()
        assert ping.opcode is Opcode.PING
        client.send(frame(Opcode.PONG, ping.data))


async def test_a_ping_without_its_own_pong_closes(quick_pings, connect, monkeypatch):
    monkeypatch.setattr(connection, "PONG_SECONDS", 0.2)
    client, _ = await connect()
    await client.next_frame()
    client.send(frame(Opcode.PONG, b"a guess"))
    closing = await client.next_frame()
    assert Close.parse(closing.data) == Close(1011, "keepalive ping timeout")


async def test_the_ping_timeout_drops_a_client_that_does_not_read(quick_pings, connect, monkeypatch):
    monkeypatch.setattr(connection, "PONG_SECONDS", 0.2)
    _, listener = await connect(max_buffer_bytes=10**9)
    listener.socket.push(LARGE)
    assert await listener.until_closed() == ["closed"]


async def test_nothing_is_delivered_after_a_dismissal(connect):
    client, listener = await connect()
    client.send(text(b"dismiss me"), text(b"in the same read"))
    assert await client.close_frame() == Close(1012, "As you wish.")
    client.send(text(b"in a later read"))
    assert await listener.until_closed() == [b"dismiss me", "closed"]


async def test_nothing_is_sent_after_a_dismissal(connect):
    client, listener = await connect()
    listener.socket.dismiss(1001, "First.")
    listener.socket.dismiss(1008, "Second.")
    listener.socket.push(b"late")
    assert await client.close_frame() == Close(1001, "First.")
    assert await client.rest() == b""


async def test_a_dismissal_does_not_wait_for_a_client_that_does_not_read(connect):
    _, listener = await connect(max_buffer_bytes=10**9)
    listener.socket.push(LARGE)
    listener.socket.dismiss(1001, "Goodbye.")
    assert await listener.until_closed() == ["closed"]


async def test_a_client_that_half_closes_and_does_not_read_is_dropped(connect):
    client, listener = await connect(max_buffer_bytes=10**9)
    listener.socket.push(LARGE)
    client.writer.write_eof()
    assert await listener.until_closed() == ["closed"]


async def test_a_clients_close_is_echoed(connect):
    client, _ = await connect()
    client.send(GOODBYE)
    assert (await client.close_frame()).code == 1000


async def test_a_closed_socket_takes_pushes_and_dismissals_quietly(connect):
    client, listener = await connect()
    client.abort()
    await listener.until_closed()
    listener.socket.push(b"late")
    listener.socket.dismiss(1001, "Late.")
    assert listener.heard == ["closed"]
