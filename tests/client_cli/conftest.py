import pytest

from crescent_cli.connection import Connection
from crescent_cli.ui.actions.notices import Notices, notices
from tests.client_cli.command_line import CommandLine
from tests.client_cli.later_server import LaterServer


@pytest.fixture
async def later():
    async with LaterServer() as server:
        yield server


@pytest.fixture
async def ann(later):
    """Connected to the scripted server."""
    async with Connection(later.url, name="Ann") as connection:
        yield connection


@pytest.fixture(autouse=True)
def _no_notices_from_another_test():
    vars(notices).update(vars(Notices()))


@pytest.fixture
def crescent(home):
    return CommandLine(home)
