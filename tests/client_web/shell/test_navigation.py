"""One application: its addresses, Back and reload, and the way back to a race."""

import pytest

from tests.support.lines import known_win
from tests.support.wire import lobby

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_links_and_back_load_no_page_and_open_no_socket(new_tab):
    tab = await (await new_tab()).open()
    for link, words in [
        ("Leaderboards", "nobody is on"),
        ("History", "not finished a race"),
        ("Rules", "Four foundations begin"),
    ]:
        await tab.press(link)
        await tab.see(words)
    for words in ("not finished a race", "nobody is on", "Host a race"):
        await tab.page.go_back()
        await tab.see(words)
    assert (tab.pages_loaded, tab.sockets) == (1, 1)


async def test_a_reload_keeps_the_leaderboard_and_its_rules(new_tab):
    tab = await (await new_tab()).open("/leaderboards")
    await tab.press("Fastest")
    await tab.page.locator("[name=preset]").select_option("casual")
    await tab.page.reload()
    assert await tab.page.locator("[name=preset]").input_value() == "casual"


@pytest.mark.parametrize("path", ["/", "/leaderboards", "/history", "/rules", "/link", "/nothing/here"])
async def test_every_page_leads_back_to_an_open_race(racing, path):
    tab, player, _, _ = await racing(moves=known_win()[:12])
    await tab.open(path)
    await tab.press("Back to your open race")
    await tab.see(f"{player.game.home}/96")
    tab.excuse("404")


async def test_drawing_sends_nothing(racing):
    duel = await racing(moves=known_win()[:3])
    await duel.finish()
    asked = [kind for kind in duel.tab.sent if kind not in ("ping", "overview")]
    for number in range(3):
        await duel.rival.ok("chat", text=f"line {number}")
        await duel.tab.see(f"line {number}")
    assert [kind for kind in duel.tab.sent if kind not in ("ping", "overview")] == asked


@pytest.mark.parametrize(
    "form",
    [
        "{address}/r/{code}",
        "Come and race: http://{address}/r/{code}. See you!",
        "(http://{address}/r/{code})",
        "{spaced}",
        "the code is {code}.",
    ],
)
async def test_join_takes_an_invitation_as_people_paste_it(new_tab, new_peer, server, own, form):
    ann = await new_peer(own("Ann"))
    code, tab = await lobby(ann), await (await new_tab()).open()
    typed = form.format(address=server.address, code=code, spaced=f" {code[:3]} {code[3:]} ".lower())
    await tab.page.get_by_label("Invitation or code").fill(typed)
    await tab.press("Go")
    await tab.see(f"{ann.name} invites you")
    assert tab.pages_loaded == 1


async def test_join_takes_a_tournaments_bare_code(new_tab, cup):
    tab = await (await new_tab()).open()
    await tab.page.get_by_label("Invitation or code").fill(cup.code)
    await tab.press("Go")
    await tab.see("Winter Cup")


async def test_a_wrong_address_gets_a_page_with_a_way_home(new_tab):
    tab = await new_tab()
    assert (await tab.page.goto(f"{tab.url}/no/such/page")).status == 404
    await tab.see("There is no such page.")
    await tab.press("First page")
    await tab.see("Host a race")
    tab.excuse("404")


@pytest.mark.parametrize("page", "rwtpcv")
async def test_a_code_that_leads_nowhere_is_explained(new_tab, page):
    tab = await (await new_tab()).open(f"/{page}/FFFFFF")
    await tab.see("its code is wrong" if page == "c" else "There is no")


async def test_a_page_that_is_left_while_it_loads_does_not_come_back(new_tab, new_peer, own, line):
    code = await lobby(await new_peer(own("Ann")))
    tab = await (await new_tab(player=await new_peer(own("Bob")), line=line)).open(f"/w/{code}")
    await tab.see("This race")
    line.delay = 0.3
    await tab.press("Join")
    await tab.press("Rules")
    await tab.see("Back to your lobby")  # so the answer to the join has come
    await tab.see("Four foundations begin")


async def test_the_tab_is_named_after_its_page(new_tab, new_peer, own):
    ann = await new_peer(name := own("Ann"))
    tab = await (await new_tab()).open(f"/u/{ann.id}")
    for link, title in [
        (None, f"{name} · Crescent Race"),
        ("Leaderboards", "Leaderboards · Crescent Race"),
        ("Crescent Race", "Crescent Race"),
    ]:
        if link:
            await tab.press(link)
        await tab.page.wait_for_function("title => document.title === title", arg=title)
