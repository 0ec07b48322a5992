"""A module's tests share one Chromium and one server, and so one event loop. Each tab has a profile of its own."""

import itertools

import pytest
import pytest_asyncio

from tests.support.browser import LAPTOP, PHONE, Tab, chromium
from tests.support.programs import Server
from tests.support.wire import Peer

_numbers = itertools.count(1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as started:
        yield started


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as launched:
        yield launched


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def device(request):
    return request.param


@pytest.fixture
def own():
    """Makes a name this test's own, on a server that others have used."""
    number = next(_numbers)
    return lambda name: f"{name} {number}"


@pytest_asyncio.fixture(loop_scope="module")
async def new_tab(browser, server):
    tabs = []

    async def new(device=LAPTOP, beside=None, url=server.url, player=None, **options):
        """In a browser profile of its own, or in the same one as the tab `beside`. `player` is a peer to be."""
        tabs.append(await Tab.new(browser, url, device | options, beside, player and player.token))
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
