"""A module's tests share one Chromium and one server, and so one event loop. Each tab has a profile of its own."""

import itertools

import pytest
import pytest_asyncio

from tests.client_web.scenes import Cup, Duel
from tests.support.browser import LAPTOP, Tab, chromium
from tests.support.lines import SEED
from tests.support.programs import Server
from tests.support.proxy import Proxy
from tests.support.wire import Peer, lobby, race

_numbers = itertools.count(1)
# Drawing each frame of an animation is a fifth of a test's cost. A test that is about them asks for MOVING.
_STILL = {"reduced_motion": "reduce"}


@pytest.fixture(scope="module")
def server(tmp_path_factory, request):
    flags = ["--names-per-address", 1000, *getattr(request.module, "SERVER_FLAGS", [])]
    with Server(tmp_path_factory.mktemp("server"), None, *flags) as started:
        yield started
    assert "Traceback" not in started.log.read_text(), started.log.read_text()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as launched:
        yield launched


@pytest.fixture
def own():
    """Makes a name this test's own, on a server that others have used."""
    number = next(_numbers)
    return lambda name: f"{name} {number}"


@pytest_asyncio.fixture(loop_scope="module")
async def new_tab(browser, server):
    tabs = []

    async def new(device=LAPTOP, beside=None, line=None, player=None, **options):
        """In a browser profile of its own, or in the same one as the tab `beside`. `player` is a peer to be."""
        url = line.url if line else server.url
        tabs.append(await Tab.new(browser, url, _STILL | device | options, beside, player and player.token))
        tabs[-1].may_lose_line = line is not None
        return tabs[-1]

    yield new
    problems = [problem for tab in tabs for problem in tab.problems]
    for context in {tab.page.context for tab in tabs}:
        await context.close()
    assert problems == []


@pytest_asyncio.fixture(loop_scope="module")
async def new_peer(server):
    peers = []

    async def new(name=None, **fields):
        peers.append(await Peer.open(server.url))
        return await peers[-1].hello(name=name, **fields)

    yield new
    for peer in peers:
        await peer.close()


@pytest_asyncio.fixture(loop_scope="module")
async def line(server):
    """A way to the server that a test can slow or cut."""
    async with Proxy(server.port) as proxy:
        yield proxy


@pytest.fixture
def hosting(new_tab, new_peer, own):
    """A tab in the lobby that it hosts, where a rival is ready."""

    async def open_lobby(settings=None, **options):
        player, rival = await new_peer(own("Мария")), await new_peer(own("Rival"))
        code = await lobby(player, rival, **settings or {})
        tab = await (await new_tab(player=player, **options)).open(f"/r/{code}")
        await tab.see(rival.name)
        return Duel(tab, player, rival, code)

    return open_lobby


@pytest.fixture
def racing(new_tab, new_peer, own):
    """A tab at the table of a race that it hosts, on the known deal unless `settings` say otherwise."""

    async def start(settings=None, moves=(), **options):
        player, rival = await new_peer(own("Мария")), await new_peer(own("Rival"))
        code = await race(player, rival, **{"seed": SEED} | (settings or {}))
        await player.play(moves)
        tab = await (await new_tab(player=player, **options)).open(f"/r/{code}")
        await tab.labels()
        return Duel(tab, player, rival, code)

    return start


@pytest_asyncio.fixture(loop_scope="module")
async def cup(new_peer, own):
    boss = await new_peer(own("Boss"))
    options = {"format": "knockout", "seeding": "roster", "auto_advance": 1, "settings": {"countdown": 0}}
    created = await boss.ok("tournament_create", name="Winter Cup", **options)
    return Cup(boss, created["tournament"], lambda name: new_peer(own(name)))
