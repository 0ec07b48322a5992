import pytest

from tests.support.browser import LAPTOP, Tab, chromium
from tests.support.programs import Server
from tests.support.wire import Peer


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as started:
        yield started


@pytest.fixture
async def new_tab(server):
    async with chromium() as browser:
        tabs = []

        async def new(device=LAPTOP, beside=None, url=server.url, **options):
            """In a browser profile of its own, or in the same one as the tab `beside`."""
            context = beside.page.context if beside else await browser.new_context(**device | options)
            tabs.append(Tab(await context.new_page(), url, device.get("has_touch", False)))
            return tabs[-1]

        yield new
        assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture
async def new_peer(server):
    peers = []

    async def new(name=None, **fields):
        peers.append(await Peer.open(server.url))
        return await peers[-1].hello(name=name, **fields)

    yield new
    for peer in peers:
        await peer.close()
