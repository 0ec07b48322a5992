from functools import partial

import pytest

from crescent_cli.connection import Connection
from crescent_cli.ui.actions.notices import Notices, notices
from tests.client_cli.command_line import CommandLine
from tests.client_cli.fronts import in_plain, on_screen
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


@pytest.fixture(params=["screen", "plain"])
def shown(request, home, capsys):
    """Shows a connection's room, in each of the two ways."""
    return on_screen if request.param == "screen" else partial(in_plain, capsys=capsys)
