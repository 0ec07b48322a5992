"""A screen says why its player has been shut out."""

import pytest

from crescent_cli.connection import Connection
from crescent_cli.modes.screens.queue import WaitingScreen
from crescent_cli.rooms.screens.room import RoomScreen
from tests.client_cli.driver import showing
from tests.support.admin import admin

pytestmark = pytest.mark.usefixtures("home")


async def test_in_the_queue(sqlite_site):
    await sqlite_site.start()
    async with Connection(sqlite_site.url, name="Ann") as ann:
        await ann.request("quick", mode="easy", wait=None)
        async with showing(lambda: WaitingScreen(ann)) as screen:
            await screen.see("Waiting for a person")
            await admin(sqlite_site, "ban", "Ann")
            await screen.see("operator has banned")
            assert "Waiting for a person" not in screen.text


async def test_in_a_lobby(sqlite_site):
    phone = await sqlite_site.player("Ann")
    async with Connection(sqlite_site.url, code=(await phone.ok("link"))["code"]) as ann:
        await ann.request("create")
        async with showing(lambda: RoomScreen(ann)) as screen:
            await phone.ok("sign_out_others")
            await screen.see("You have been signed out. To sign in again")
            assert "play here" not in screen.text
