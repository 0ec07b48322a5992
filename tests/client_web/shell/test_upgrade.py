"""A page from an older build, on a socket to today's server. It reloads, but only when that loses nothing."""

import asyncio
import shutil
import sys
from contextlib import closing, suppress

import pytest
import pytest_asyncio

from crescent_server.gateway.http.files import BUILT
from tests.support.lines import SEED, known_win
from tests.support.programs import Server
from tests.support.wire import lobby, race

pytestmark = pytest.mark.asyncio(loop_scope="module")
WITH_OTHER_BUILD = """
import pathlib, sys
from crescent_server.__main__ import main
from crescent_server.gateway.http import files
files.BUILT = pathlib.Path(sys.argv.pop(1))
main()
"""
IS_OLD = "getComputedStyle(document.body).getPropertyValue('--old') !== ''"
GO = "(path) => { history.pushState(null, '', path); dispatchEvent(new Event('popstate')) }"
HAS_CHECKED = "(times) => performance.getEntriesByName(`${location.origin}/`).length >= times"
IS_LEAVING = "fetch('/healthz').then(() => fetch('/healthz')).then(() => window.isLeaving)"
CHECKS = 3  # how many times the page fetches itself before it reloads


@pytest.fixture(scope="module")
def old_node(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    with (shutil.copytree(BUILT, folder / "web") / "app.css").open("a") as style:
        style.write("body{--old:yes}")
    with Server(folder, launcher=(sys.executable, "-c", WITH_OTHER_BUILD, folder / "web")) as started:
        yield started


class Rollout:
    """A proxy in the midst of a rolling upgrade, and a tab behind it. Sockets always go to the new node."""

    def __init__(self, old_node, new_node, old_loads):
        self.url = self.tab = None
        self.checks_go_to_old = False
        self._old_node, self._new_node, self._old_loads = old_node, new_node, old_loads
        self._is_checking, self._may_answer = asyncio.Event(), asyncio.Event()

    async def relay(self, reader, writer):
        with closing(writer), suppress(ConnectionError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            node = self._old_node if await self._is_for_old(head) else self._new_node
            from_node, to_node = await asyncio.open_connection("127.0.0.1", node.port)
            to_node.write(head.replace(b"Connection: keep-alive", b"Connection: close"))
            await asyncio.gather(pipe(reader, to_node), pipe(from_node, writer))

    async def _is_for_old(self, head):
        if b"Sec-Fetch-Dest: document" in head:
            self._old_loads -= 1
        elif head.startswith(b"GET / "):
            self._is_checking.set()
            await self._may_answer.wait()
            return self.checks_go_to_old
        return self._old_loads >= 0 and not head.startswith(b"GET /ws")

    async def open(self, tab):
        """Up to where the page has decided to reload, and is checking that it would get the new build."""
        self.tab = await tab.open("/rules")
        await asyncio.wait_for(self._is_checking.wait(), 30)
        assert await tab.page.evaluate(IS_OLD)

    async def go(self, path):
        await self.tab.page.evaluate(GO, path)

    async def declines(self, checks=CHECKS):
        """The page gets its answers, and two round trips later it has not begun to leave."""
        page = self.tab.page
        await page.evaluate("addEventListener('beforeunload', () => { window.isLeaving = true })")
        self._may_answer.set()
        await page.wait_for_function(HAS_CHECKED, arg=checks)
        assert not await page.evaluate(IS_LEAVING) and self.tab.pages_loaded == 1

    async def reloads(self):
        self._may_answer.set()
        while self.tab.pages_loaded < 2:
            await self.tab.page.wait_for_event("domcontentloaded")
        await self.tab.page.locator("main").first.wait_for()


async def pipe(reader, writer):
    with closing(writer), suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)


@pytest_asyncio.fixture(loop_scope="module")
async def outdated(new_tab, old_node, server):
    listeners = []

    async def open_old_page(player=None, old_loads=1):
        rollout = Rollout(old_node, server, old_loads)
        listeners.append(await asyncio.start_server(rollout.relay, "127.0.0.1", 0))
        rollout.url = f"http://127.0.0.1:{listeners[-1].sockets[0].getsockname()[1]}"
        await rollout.open(await new_tab(player=player, line=rollout))
        return rollout

    yield open_old_page
    for listener in listeners:
        listener.close()


async def test_an_idle_page_reloads_into_the_servers_build(outdated):
    rollout = await outdated()
    await rollout.reloads()
    await rollout.tab.see("How to play Crescent")
    assert not await rollout.tab.page.evaluate(IS_OLD)


async def test_a_race_is_played_to_its_result_first(outdated, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    rollout = await outdated(ann)
    await rollout.go(f"/r/{await race(ann, bob, seed=SEED)}")
    await rollout.tab.labels()
    await rollout.go("/rules")
    await rollout.declines()
    await rollout.tab.press("Back to your open race")
    await rollout.tab.play(known_win()[:1])
    await rollout.tab.stop_run()
    await bob.ok("stop")
    await rollout.reloads()
    await rollout.tab.see("of 2")
    assert [row["moves"] for row in (await bob.next("result"))["standings"] if row["id"] == ann.id] == [1]


async def test_a_half_typed_chat_line_is_sent_first(outdated, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    rollout = await outdated(ann)
    await rollout.go(f"/w/{await lobby(bob)}")
    await rollout.tab.page.get_by_label("Message").fill("Good lu")
    await rollout.go("/rules")
    await rollout.declines()
    await rollout.tab.page.go_back()
    await rollout.tab.press("Send")
    await bob.next("chat", text="Good lu")
    await rollout.reloads()


async def test_a_half_typed_form_is_not_lost(outdated):
    rollout = await outdated()
    await rollout.go("/link")
    field = rollout.tab.page.locator("main input:read-write").last
    await field.fill("FHK")
    await rollout.declines()
    await field.clear()
    await rollout.reloads()


async def test_a_recovery_key_stays_until_its_dialog_is_closed(outdated, new_peer, own):
    rollout = await outdated(await new_peer(own("Ann")))
    await rollout.go("/account")
    await rollout.tab.press("Get a recovery key")
    await rollout.tab.see("It is shown only now")
    await rollout.declines()
    await rollout.tab.press("Close")
    await rollout.reloads()


async def test_personal_links_stay_on_the_screen(outdated, cup):
    rollout = await outdated(cup.boss)
    await rollout.go(f"{cup.path}?view=links")
    await rollout.tab.see("There are no unused links")
    await rollout.declines()
    await rollout.tab.press("Back to the tournament")
    await rollout.reloads()


async def test_the_lesson_is_not_interrupted(outdated):
    rollout = await outdated()
    await rollout.tab.press("Learn on a guided deal")
    await rollout.tab.labels()
    await rollout.declines()
    await rollout.tab.press("Close")
    await rollout.reloads()


async def test_a_window_that_has_lost_its_seat_does_not_take_it_back(outdated, new_peer, own):
    ann = await new_peer(own("Ann"))
    rollout, code = await outdated(ann), await lobby(ann)
    await rollout.go(f"/r/{code}")
    await ann.next("unseated")
    await ann.ok("join", room=code)
    await rollout.tab.see("playing somewhere else")
    await rollout.declines()


async def test_the_page_waits_while_pages_come_from_an_old_node(outdated):
    rollout = await outdated()
    rollout.checks_go_to_old = True
    await rollout.declines(checks=1)


async def test_a_page_that_gets_the_old_build_again_does_not_reload_again(outdated):
    rollout = await outdated(old_loads=99)
    await rollout.reloads()
    await (await outdated()).reloads()  # a tab that starts later, so the first has had as long
    assert await rollout.tab.page.evaluate(IS_OLD) and rollout.tab.pages_loaded == 2
