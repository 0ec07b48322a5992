"""A phone that has been to the server once, so that its service worker has the page."""

import pytest

from tests.support.browser import PHONE, POCKET
from tests.support.lines import SEED, known_win

IS_KEPT = "() => navigator.serviceWorker.controller !== null"


@pytest.fixture
def installed(new_tab, line):
    async def visit(player=None, path="/", **options):
        tab = await (await new_tab(PHONE, player=player, **{"line": line} | POCKET | options)).open(path)
        await tab.page.wait_for_function(IS_KEPT)
        return tab

    return visit


@pytest.fixture
def practising(installed, new_peer, own):
    """A tab at the known deal, two moves in, and its player on another device."""

    async def begin():
        player = await new_peer(own("Ann"))
        await player.ok("practice", settings={"seed": SEED})
        tab = await installed(player, "/practice")
        await tab.play(known_win()[:2])
        await tab.page.wait_for_function("() => Object.values(localStorage).some((text) => /stored.:2/.test(text))")
        return tab, player

    return begin
