"""The bot library, over lines that fail."""

import asyncio
import json
from random import Random

import pytest

from crescent_cli.connection import Connection, Refusal
from crescent_cli.connection.address import Invitation, Server
from crescent_cli.connection.client_state import ClientState
from crescent_shared.protocol.replies import SERVER_MESSAGE
from tests.support.lines import SEED, known_win, wander
from tests.support.programs import eventually
from tests.support.proxy import Proxy
from tests.support.wire import race


def port_of(site):
    return Server.parse(site.url).port


async def racing_alone(connection, **settings):
    await connection.request("create", settings={"seed": SEED, "countdown": 0, **settings})
    await connection.request("start")
    await connection.until(lambda: connection.playing)


@pytest.mark.parametrize("lost", ["swallow_replies", "swallow_requests"])
async def test_moves_played_into_a_dead_line_are_all_stored_once(site, lost):
    await site.start()
    async with Proxy(port_of(site)) as proxy, Connection(proxy.url, name="Ann") as ann:
        await racing_alone(ann)
        setattr(proxy, lost, True)
        for move in known_win()[:60]:
            ann.play(move)
        await ann.until(lambda: not ann.online)  # nothing closed the socket: the client had to notice
        for move in known_win()[60:]:
            ann.play(move)
        setattr(proxy, lost, False)
        result = await ann.until(lambda: ann.result)
        assert (result.standings[0].state, result.standings[0].moves) == ("won", len(known_win()))


async def test_undo_reaches_back_across_a_new_connection(sqlite_site):
    await sqlite_site.start()
    async with Connection(sqlite_site.url, name="Ann") as first:
        await racing_alone(first, rules={"undo": True})
        start = first.game.position
        first.play("*")
        await first.flush()
    async with Connection(sqlite_site.url, token=first.token) as second:
        await second.request("join", room=second.welcome.active[0])
        await second.until(lambda: second.playing)
        second.play("undo")
        await second.flush()
        assert (second.game.position, second.run.seq) == (start, 2)


async def test_a_window_that_was_offline_does_not_take_the_seat_back(sqlite_site):
    await sqlite_site.start()
    async with Proxy(port_of(sqlite_site)) as proxy, Connection(proxy.url, name="Ann") as old:
        await racing_alone(old)
        proxy.swallow_replies = proxy.swallow_requests = True
        old.play("*")
        new = await sqlite_site.player(token=old.token)
        await new.ok("join", room=old.room.room)
        await new.board()
        proxy.swallow_replies = proxy.swallow_requests = False
        assert await old.until(lambda: old.unseated) == "replaced"
        await new.play(known_win()[:2])
        with pytest.raises(Refusal):
            old.play("*")


async def test_on_a_slow_line_moves_go_ahead_without_waiting_for_each_other(sqlite_site):
    """The time that a line costs is measured in benchmarks/slow_line.py; this is what makes it one round trip."""
    await sqlite_site.start()
    async with Proxy(port_of(sqlite_site), delay=0.15) as proxy, Connection(proxy.url, name="Ann") as ann:
        await racing_alone(ann)
        proxy.swallow_replies = True
        for move in wander(ann.game, 200, Random(1)):
            ann.play(move)
        run = sqlite_site.nodes[0].room(ann.room.room).current.race.runs[ann.player.id]
        await eventually(lambda: len(run.moves) == 200)
        assert ann.run.seq == 0


async def test_the_time_left_does_not_depend_on_the_computers_clock(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await race(ann, time_limit=600)
    now, shown = [0], []
    for error in (300, -300):
        view, now[0] = ClientState(lambda error=error: now[0] + error), 0
        for frame in ann.frames:
            view.hear(SERVER_MESSAGE.validate_json(json.dumps(frame)))
        now[0] = 60
        shown.append(view.remaining_ms)
    assert shown == [ann.of_type("board")[0]["remaining_ms"] - 60_000] * 2


async def test_a_long_backlog_is_paced_below_the_servers_limit(sqlite_site):
    await sqlite_site.start(message_rate=50, message_burst=310)
    async with Connection(sqlite_site.url, name="Ann") as ann:
        await racing_alone(ann)
        was_online = []
        ann.listeners.append(lambda _: was_online.append(ann.online))
        for move in wander(ann.game, 400, Random(1)):
            ann.play(move)
        await asyncio.wait_for(ann.flush(), 60)
        assert ann.run.seq == 400 and all(was_online)


@pytest.mark.parametrize(
    ("text", "socket_url", "reach"),
    [
        ("localhost", "ws://localhost:8765/ws", "computer"),
        (" 192.168.1.5:9000 ", "ws://192.168.1.5:9000/ws", "network"),
        ("::1", "ws://[::1]:8765/ws", "computer"),
        ("HTTPS://Race.example.org/", "wss://race.example.org/ws", "anywhere"),
        ("race.example.org", "wss://race.example.org/ws", "anywhere"),
        ("race.example.org:8765", "wss://race.example.org:8765/ws", "anywhere"),
        ("http://race.example.org:8765", "ws://race.example.org:8765/ws", "anywhere"),
        ("2606:4700::1", "wss://[2606:4700::1]/ws", "anywhere"),
        ("den.lan", "ws://den.lan:8765/ws", "network"),
        ("ws://den.local:81/ws", "ws://den.local:81/ws", "network"),
        ("http://100.64.0.9", "ws://100.64.0.9/ws", "network"),
    ],
)
def test_servers_as_people_name_them(text, socket_url, reach):
    assert (Server.parse(text).socket_url, Server.parse(text).reach) == (socket_url, reach)


def test_invitations_as_people_paste_them():
    assert Invitation.parse("<https://example.org/r/fhk-lmq?from=chat>") == (
        Server("example.org", 443, True),
        "r",
        "FHKLMQ",
        None,
    )
    assert Invitation.parse("den:8765/t/FHKLMQ#ww33") == (Server("den"), "t", "FHKLMQ", "WW33")
    assert Invitation.parse("example.org/r/FHKLMQ").server == Server("example.org", 443, True)
    assert Invitation.parse("den:8765/o/FHKLMQ") == (Server("den"), "", "FHKLMQ", None)
    assert Invitation.parse(" fhk lmq") == (None, "", "FHKLMQ", None)
