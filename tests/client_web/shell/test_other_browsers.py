"""A whole race in Firefox. With WEBKIT set, in WebKit too: that needs Debian's webkit2gtk-driver and xvfb."""

import os
import re

import pytest

from tests.client_web.shell.other_browsers import firefox, webkit
from tests.support.lines import SEED, known_win
from tests.support.programs import ROOT
from tests.support.terminal import keystrokes
from tests.support.wire import lobby

# Each came after Safari 16.0 or Chrome 110.
TOO_NEW = r"light-dark\(|color-mix\(|@starting-style|^\s*& |"
TOO_NEW += r"\.(toSorted|toReversed|union|groupBy|withResolvers|fromAsync|any|canParse)\(|\(\?<[=!]|static \{"


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("launch", [firefox, webkit] if os.environ.get("WEBKIT") else [firefox])
async def test_a_newcomer_wins_a_race_across_a_lost_line(launch, new_peer, own, line, tmp_path):
    rival = await new_peer(own("Ann"))
    code = await lobby(rival, seed=SEED)
    async with launch(tmp_path) as page:
        await page.open(f"{line.url}/r/{code}")
        await page.click("button", "Take a seat")
        await page.click("button", "I am ready")
        await page.see("I am not ready")
        await rival.ok("start")
        for move in known_win()[:10]:
            for place in move.split(">"):
                await page.click(f'[data-place="{place}"]')
        line.go_down()
        await page.see("Connection lost")
        await page.type(keystrokes(known_win()[10:]))
        line.is_down = False
        await page.see("You won")
        await rival.ok("stop")
        await page.see("Place 1 of 2 · All 96 cards home")


def test_the_page_uses_nothing_that_its_oldest_browsers_are_known_to_lack():
    sources = [path for path in (ROOT / "client_web").rglob("*") if path.suffix in (".js", ".css")]
    assert len(sources) > 50
    assert [path.name for path in sources if re.search(TOO_NEW, path.read_text("utf-8"), re.MULTILINE)] == []
