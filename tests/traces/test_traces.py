"""Both clients mend a connection in the same way. playback.py says how to read and write a trace."""

from contextlib import aclosing

import pytest
import pytest_asyncio

from tests.support.browser import chromium
from tests.traces.clients import PageClient, PythonClient
from tests.traces.playback import LIBRARY_ONLY, TRACES, Playback
from tests.traces.scripted_server import scripted_server

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def page():
    async with chromium() as browser:
        yield await browser.new_page()


@pytest.mark.parametrize("claim", TRACES)
async def test_the_library(claim):
    async with scripted_server() as server, aclosing(PythonClient(server.url)) as client:
        await Playback(server, client).play(TRACES[claim])


@pytest.mark.parametrize("claim", [claim for claim in TRACES if claim not in LIBRARY_ONLY])
async def test_the_page(claim, page):
    async with scripted_server() as server, aclosing(await PageClient.open(page, server.url)) as client:
        await Playback(server, client).play(TRACES[claim])
        assert await client.uncaught_errors() == []
