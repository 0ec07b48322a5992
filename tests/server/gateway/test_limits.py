"""Bad frames, and every limit."""

import asyncio
import json
import socket
from contextlib import suppress
from ipaddress import ip_network

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from crescent_server.gateway.limits import true_address
from tests.support.lines import SEED, known_win
from tests.support.programs import eventually
from tests.support.wire import lobby, race

BAD_FRAMES = [
    "not json",
    "",
    "[]",
    "null",
    "{}",
    '{"type": "dance"}',
    '{"type": 7}',
    b"\x00\x01",
    '{"type": "ready", "ready": 1}',
    '{"type": "move", "seq": "1", "move": "*"}',
    '{"type": "move", "seq": 1.0, "move": "*"}',
    '{"type": "move", "seq": ' + "9" * 400 + ', "move": "*"}',
    '{"type": "join", "room": "\\ud800"}',
    '{"type": "ping", "x": ' + "[" * 20_000 + "]" * 20_000 + "}",
    '{"type": "rooms", "ref": "' + "x" * 999 + '"}',
]


async def test_bad_frames_get_an_error_and_the_race_goes_on(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob, seed=SEED)
    for frame, move in zip(BAD_FRAMES, known_win(), strict=False):
        await bob.socket.send(frame)
        assert (await bob.next("error"))["code"] == "bad_frame", frame[:50]
        await bob.play([move])
    assert await bob.refusal("ready", ready="yes") == "bad_frame"
    assert not ann.of_type("error")


async def test_fragmented_frames_keep_their_order_and_unknown_fields_are_ignored(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await race(ann, seed=SEED)
    for seq, move in enumerate(known_win()[:20], 1):
        text = json.dumps({"type": "move", "seq": seq, "move": move, "colour": "green"})
        await ann.socket.send([text[:9], text[9:]] if seq % 3 == 0 else text)
    await ann.next("ack", seq=20)
    assert not ann.of_type("refused")


@pytest.mark.parametrize(
    "settings",
    [
        {"colour": 1},
        {"rules": {"jokers": True}},
        {"rules": {"reshuffles": "3"}},
        {"rules": {"reshuffles": 21}},
        {"time_limit": 0},
        {"time_limit": 86_401},
        {"grace": -1},
        {"seed": ""},
        {"seed": 5},
        {"rules": {"undo": True, "face_down": True}},
        {"listed": 1},
    ],
)
async def test_bad_settings(sqlite_site, settings):
    assert await (await sqlite_site.player("Ann")).refusal("create", settings=settings) == "bad_settings"


async def test_oversized_and_flooding_connections_are_closed_with_a_reason(sqlite_site):
    ann, big, flood = await sqlite_site.players("Ann", "Big", "Flood")
    await race(ann, big, flood, seed=SEED)
    with suppress(ConnectionClosed):
        await big.send("chat", text="x" * 200_000)
    with suppress(ConnectionClosed):
        for _ in range(3000):
            await flood.send("move", seq=9, move="*")
    await big.reading
    await flood.reading
    assert (big.socket.close_code, flood.socket.close_code) == (1009, 1008)
    assert big.socket.close_reason and "Too many" in flood.socket.close_reason
    assert (await ann.play(known_win()))[-1]["state"] == "won"


async def test_a_client_that_never_reads_is_dropped_and_can_resume(sqlite_site):
    await sqlite_site.start(max_buffer_bytes=10_000, message_burst=10**6)
    ann, deaf = await sqlite_site.players("Ann", "Deaf")
    code = await race(ann, deaf, seed=SEED)
    deaf.socket.transport.pause_reading()
    # Left to itself, the system would first take in megabytes.
    deaf.socket.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
    (session,) = (one for one in sqlite_site.nodes[0].peers if one.player == deaf.id)
    session._socket._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)
    # Not by its own requests: a system whose buffer is full may stop sending those too.
    while session in sqlite_site.nodes[0].peers:
        session.send(b'{"type":"pong","ref":"%s"}' % (b"x" * 1000))
        await asyncio.sleep(0)
    await ann.next("room", lambda room: not room["players"][-1]["connected"])
    await ann.play(known_win()[:3])
    back = await sqlite_site.player(token=deaf.token)
    await back.ok("join", room=code)
    await back.board()


async def test_time_to_say_hello(sqlite_site):
    await sqlite_site.start(hello_timeout=1)
    ann, silent = await sqlite_site.player("Ann"), await sqlite_site.connect()
    await silent.reading
    assert (silent.socket.close_code, (await ann.ok("ping"))["type"]) == (1008, "pong")


async def hello_to_a_slow_store(site, **fields):
    await site.start(hello_timeout=1)
    peer = await site.connect()
    site.redis.call("CLIENT PAUSE 1300")
    return peer, await peer.ask("hello", protocol=1, **fields)


async def test_a_slow_store_does_not_make_a_hello_late(redis_site):
    peer, reply = await hello_to_a_slow_store(redis_site, name="Ann")
    assert (reply["type"], (await peer.ok("ping"))["type"]) == ("welcome", "pong")


async def test_a_hello_that_fails_after_the_time_is_the_last(redis_site):
    peer, reply = await hello_to_a_slow_store(redis_site, token="unknown")
    await peer.reading
    assert (reply["code"], peer.socket.close_code) == ("bad_token", 1008)


async def test_connections_and_names_for_each_true_address(sqlite_site):
    await sqlite_site.start(connections_per_address=2, names_per_address=1, trusted_proxies="127.0.0.1")
    home, away = ({"additional_headers": {"X-Forwarded-For": f"9.9.9.9, 203.0.113.{n}"}} for n in (1, 2))
    first, second = await sqlite_site.connect(**home), await sqlite_site.connect(**home)
    with pytest.raises(InvalidStatus, match="429"):
        await sqlite_site.connect(**home)
    await first.hello(name="Ann")
    assert await second.refusal("hello", protocol=1, name="Bob") == "limit"
    await second.hello(token=first.token)
    await (await sqlite_site.connect(**away)).hello(name="Bob")
    await second.close()
    await eventually(lambda: len(sqlite_site.nodes[0].peers) == 2)
    await sqlite_site.connect(**home)


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("203.0.113.5", ["1.2.3.4"], "203.0.113.5"),
        ("10.0.0.1", ["1.2.3.4, 203.0.113.5", "10.0.0.2"], "203.0.113.5"),
        ("10.0.0.1", ["junk"], "10.0.0.1"),
        ("::ffff:10.0.0.1", ["2001:db8::7"], "2001:db8::/64"),
        ("10.0.0.1", [], "10.0.0.1"),
    ],
)
def test_only_a_trusted_proxy_is_believed(peer, forwarded, address):
    assert true_address(peer, forwarded, [ip_network("10.0.0.0/8")]) == address


async def test_three_hundred_arrive_at_once_from_one_address(site):
    host = await site.player("Host")
    code = await lobby(host, max_players=400)

    async def arrive(number):
        await (await site.player(f"P{number}")).ok("join", room=code)

    await asyncio.gather(*map(arrive, range(300)))
    assert (await host.ok("ready", ready=True))["player_count"] == 301


async def test_rooms_guesses_chat_and_solver_work(sqlite_site):
    await sqlite_site.start(rooms_per_player=2, guesses_per_address=3, chat_rate=2, solver_queue=0)
    ann, eve = await sqlite_site.players("Ann", "Eve")
    kept, _ = await lobby(ann), await lobby(ann)
    assert await ann.refusal("create") == "limit"
    await ann.ok("leave")
    await ann.ok("create")
    assert [(await ann.ask("chat", text="hi")).get("code") for _ in range(3)] == [None, None, "limit"]
    assert await ann.refusal("add_bot") == "limit"
    assert [await eve.refusal("join", room="NOPE") for _ in range(4)] == ["no_such_room"] * 3 + ["limit"]
    assert await eve.refusal("watch", room=kept) == await eve.refusal("tournament_join", tournament="X") == "limit"
    await ann.ok("join", room=kept)
