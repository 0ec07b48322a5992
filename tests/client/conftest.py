import pytest

from crescent_cli.connection import Connection
from tests.client.later_server import LaterServer


@pytest.fixture
async def later():
    async with LaterServer() as server:
        yield server


@pytest.fixture
async def ann(later):
    """Connected to the scripted server."""
    async with Connection(later.url, name="Ann") as connection:
        yield connection
