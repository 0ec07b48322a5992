"""Behind nginx, a room's players meet on one of three nodes, and do not depend on it."""

import asyncio
from contextlib import AsyncExitStack, ExitStack

import psutil
import pytest

from crescent_cli.connection import Connection
from crescent_shared.protocol import replies
from tests.support.browser import LAPTOP, Tab, chromium
from tests.support.lines import SEED, known_win
from tests.support.programs import Nginx, PlainClient, Redis, Server, eventually
from tests.support.wire import Peer


class Cluster:
    def __init__(self, nodes, proxy):
        self.nodes, self.url = nodes, proxy.url

    def sockets(self):
        """How many each node has."""
        return [
            sum(
                one.status == psutil.CONN_ESTABLISHED and one.laddr.port == node.port
                for one in psutil.Process(node.process.pid).net_connections()
            )
            for node in self.nodes
        ]

    async def node_with_all(self, count):
        await eventually(lambda: sorted(self.sockets()) == [0, 0, count])
        return max(zip(self.sockets(), self.nodes, strict=True), key=lambda pair: pair[0])[1]


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    folder = tmp_path_factory.mktemp("three")
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder, durable=False))
        nodes = [stack.enter_context(Server(folder, redis, "--allow-data-loss")) for _ in range(3)]
        yield Cluster(nodes, stack.enter_context(Nginx(folder, nodes)))


@pytest.fixture
async def player(three, request):
    async with AsyncExitStack() as stack:

        async def connect(name, **options):
            name = f"{name} {abs(hash(request.node.name)) % 10**6}"
            return await stack.enter_async_context(Connection(three.url, name=name, **options))

        yield connect


async def lobby_of(host, *guests):
    code = (await host.request("create", settings={"seed": SEED, "countdown": 0})).room
    for guest in guests:
        await guest.request("join", room=code)
        await guest.request("ready", ready=True)
    return code


async def test_sockets_that_name_no_room_are_spread(three, player):
    for name in "ABC":
        await player(name)
    await eventually(lambda: three.sockets() == [1, 1, 1])


async def test_players_gather_and_nobody_notices(three, player):
    players, mishaps = [await player(name) for name in "ABC"], []
    lines = {one: [] for one in players}
    for one in players:

        def listen(message, one=one):
            if isinstance(message, replies.Chat):
                lines[one].append(message.text)
            if not one.online or one.unseated or not all(row.connected for row in getattr(one.room, "players", ())):
                mishaps.append(message)

        one.listeners.append(listen)
    code = await lobby_of(players[0])

    async def arrive(one):
        await one.request("join", room=code)
        await one.request("ready", ready=True)
        await one.request("chat", text=f"{one.player.name} is here")
        await one.request("chat", text=f"{one.player.name} is ready")

    await asyncio.gather(*map(arrive, players))
    await three.node_with_all(3)
    await players[0].request("chat", text="Go")
    await eventually(lambda: all("Go" in heard for heard in lines.values()))
    assert [(len(heard), len(set(heard))) for heard in lines.values()] == [(7, 7)] * 3
    assert not mishaps and all(row.ready for row in players[0].room.players)


async def test_the_terminal_and_the_page_come_to_the_rooms_node(three, player, tmp_path):
    host, linked, browsing = [await player(name) for name in "ABC"]
    code = await lobby_of(host)
    for one in (linked, browsing):
        await one.__aexit__()
    async with chromium() as browser:
        with PlainClient(tmp_path, "join", f"{three.url}/r/{code}", "--name", "Terminal"):
            by_link = await (await Tab.new(browser, three.url, LAPTOP, token=linked.token)).open(f"/r/{code}")
            from_home = await (await Tab.new(browser, three.url, LAPTOP, token=browsing.token)).open()
            await eventually(lambda: "hello" in from_home.sent)
            await from_home.page.evaluate(
                f"history.pushState(null, '', '/r/{code}'); dispatchEvent(new Event('popstate'))"
            )
            await host.until(lambda: host.room.player_count == 4)
            await eventually(lambda: from_home.sockets == 2)
            await three.node_with_all(4)
            assert (by_link.sockets, by_link.problems, from_home.problems) == (1, [], [])


async def test_a_client_that_names_no_room_races_with_them(three, player):
    host, script = await player("A"), await (await Peer.open(three.url)).hello(name="Script")
    await script.ok("join", room=await lobby_of(host))
    await script.ok("ready", ready=True)
    await host.request("start")
    await script.board()
    await script.play(known_win()[:3])
    await host.until(lambda: any(row.moves == 3 for row in host.room.players))
    await script.close()


@pytest.mark.parametrize("fault", ["freeze", "kill"])  # a killed node stays dead, so that is the last test
async def test_losing_the_rooms_node_loses_nothing(three, player, fault):
    host, guest = players = [await player(name) for name in "AB"]
    code = await lobby_of(host, guest)
    await eventually(lambda: all(one._transport.hint for one in players))
    node = await three.node_with_all(2)
    await host.request("start")
    for one in players:
        await one.until(lambda one=one: one.playing)
    try:
        for number, move in enumerate(known_win()[:10]):
            if number == 5:
                getattr(node, fault)()
            for one in players:
                one.play(move)
            await asyncio.sleep(0)
        await asyncio.wait_for(asyncio.gather(*(one.request("stop") for one in players)), 60)
    finally:
        node.thaw()
    result = await host.until(lambda: host.result)
    assert (result.room, [row.moves for row in result.standings]) == (code, [10, 10])
    if fault == "freeze":
        await eventually(lambda: node.health() == 200)  # it wakes to find that its store did not answer in time
