"""Among strangers: blocks, reports, the operator's notice, a private server, and results that leave the page."""

import json
import re

import pytest
import pytest_asyncio

from tests.support.admin import admin
from tests.support.browser import PHONE
from tests.support.programs import Server, http_get
from tests.support.wire import Peer, finished_race

pytestmark = pytest.mark.asyncio(loop_scope="module")
CARD_BOXES = "spots => spots.map((spot) => spot.getBoundingClientRect().toJSON())"


async def test_a_block_hides_lines_already_shown_and_is_undone_in_the_account(hosting):
    tab, player, rival, _ = await hosting()
    await rival.ok("chat", text="noise")
    await tab.page.locator(".lines button").click()
    await tab.press("Block")
    await tab.see_no("noise")
    await tab.press("Account")
    await tab.press("Unblock")
    await tab.see("You can block a player from")
    assert (await player.ok("account"))["blocked"] == []


async def test_a_blocked_players_profile_offers_no_challenge(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    tab = await (await new_tab(player=ann)).open(f"/u/{bob.id}")
    challenge = tab.page.get_by_role("button", name="Challenge", exact=True)
    await challenge.wait_for()
    await tab.press("Block")
    await challenge.wait_for(state="detached")


async def test_those_whom_the_browser_had_muted_become_blocked(new_tab, new_peer, own):
    player, pest = await new_peer(own("Ann")), await new_peer(own("Pest"))
    tab = await new_tab(player=player)
    await tab.page.add_init_script(f"localStorage['crescent:ignored'] = '{json.dumps(['gone', pest.id])}'")
    await tab.open("/account")
    await tab.see(pest.name)


async def test_a_reported_line_reaches_the_operator(hosting, server):
    tab, _, rival, _ = await hosting()
    await rival.ok("chat", text="something vile")
    await tab.page.locator(".lines button").click()
    await tab.press("Report this line")
    await tab.fill(reason="abuse")
    await tab.press("Report")
    await tab.see("The report has gone")
    listed = await admin(server, "reports", "--json")
    assert "something vile" in listed and "abuse" in listed


async def test_a_notice_moves_no_card_and_stays_dismissed(racing, server):
    tab = (await racing(device=PHONE)).tab
    spots = tab.page.locator("[data-place]")
    before = await spots.evaluate_all(CARD_BOXES)
    await admin(server, "notice", "<b>Restart</b> at nine. " * 6)
    await tab.see("<b>Restart</b> at nine")
    banner = await tab.page.locator(".banner").bounding_box()
    assert await spots.evaluate_all(CARD_BOXES) == before
    assert banner["y"] + banner["height"] <= min(box["top"] for box in before)
    await tab.open("/rules")
    await tab.press("OK")
    await tab.open("/account")
    await tab.see("Blocked players")
    assert await tab.page.locator(".operator").count() == 0
    await admin(server, "notice", "")


async def test_a_link_that_works_only_here_has_no_qr_code(cup, new_tab):
    wall = await (await new_tab()).open(f"/p/{cup.code}")
    await wall.see("To let others in")
    assert await wall.page.locator("img, .qr").count() == 0


async def test_a_races_link_shows_its_result_to_a_visitor(racing, new_tab):
    duel = await racing()
    await duel.finish()
    link = await duel.tab.control("Copy the link").get_attribute("data-link")
    tab = await (await new_tab()).open(link.removeprefix(duel.tab.url))
    await tab.page.locator("td", has_text=duel.rival.name).wait_for()
    await tab.press("Replay")
    await tab.labels()
    assert "hello" not in tab.sent


async def copied(tab, label):
    await tab.press(label)
    text = await tab.page.locator("dialog textarea").input_value()
    await tab.press("Close")
    return text


@pytest.mark.parametrize("page", ["t", "s"])
async def test_a_visitor_takes_standings_as_markdown_or_a_frame(cup, new_tab, page):
    first, second = await cup.enter("Анна", "Bob")
    await cup.act("next")
    await cup.play_match(first, second, 1)
    await cup.boss.next("tournament", phase="finished")
    tab = await (await new_tab()).open(f"/{page}/{cup.code}")
    assert f"| {first.name} |" in await copied(tab, "Copy as Markdown")
    status, _, body = http_get(re.search('src="(.*?)"', await copied(tab, "Embed"))[1])
    assert status == 200 and first.name in body.decode()


async def test_a_leaderboard_is_copied_as_markdown(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await finished_race((ann, 2), (bob, 1))
    tab = await (await new_tab()).open("/leaderboards")
    assert f"| {ann.name} (provisional) |" in await copied(tab, "Copy as Markdown")


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("private"), None, "--private", "--contact", "ops@example.org") as started:
        yield started


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def invitation(private):
    return re.search(r"/invite#([\w-]+)", await admin(private, "invite", "--uses", "9"))[1]


async def test_a_private_servers_overlay_lets_a_streaming_program_in(private, invitation, new_tab, own):
    tab = await (await new_tab(line=private)).open("/o/ABCDEF")
    await tab.page.locator("[name=invitation]").fill(invitation)
    await tab.page.locator("[name=name]").fill(own("Stream"))
    await tab.press("Continue")
    await tab.page.locator(".overlay", has_text="no room with that code").wait_for()


async def test_a_private_server_leads_an_invited_visitor_where_they_were_going(private, invitation, new_tab, own):
    tab = await (await new_tab(line=private)).open("/leaderboards?board=wins")
    await tab.see("ops@example.org")
    await tab.page.locator("[name=invitation]").fill(f"{private.url}/invite#{invitation}")
    await tab.give_name(own("Ann"))
    await tab.see("Wins: nobody is on this board")


async def test_an_invitations_link_asks_only_for_a_name(private, invitation, new_tab, own):
    tab = await (await new_tab(line=private)).open(f"/invite#{invitation}", name=own("Ann"))
    await tab.see("No room is listed")


async def test_a_personal_link_opens_a_private_server(private, invitation, new_tab, own):
    boss = await (await Peer.open(private.url)).hello(name=own("Boss"), invitation=invitation)
    code = (await boss.ok("tournament_create", name="Winter Cup"))["tournament"]
    await admin(private, "trust", boss.id)
    (link,) = (await boss.ok("tournament_roster", tournament=code, names=["Анна"]))["invitations"]
    await boss.close()
    tab = await (await new_tab(line=private)).open(f"/t/{code}#{link['code']}")
    await tab.see("This link is for")
    await tab.press("Accept the invitation")
    await tab.see("You are in")


async def test_a_private_server_offers_markdown_but_no_address_that_needs_a_token(private, invitation, new_tab, own):
    ann, bob = [
        await (await Peer.open(private.url)).hello(name=own(name), invitation=invitation, revision=2)
        for name in ("Ann", "Bob")
    ]
    await finished_race((ann, 2), (bob, 1))
    code = (await ann.ok("tournament_create", name="League", window=3600))["tournament"]
    for peer in (ann, bob):
        await peer.close()
    tab = await (await new_tab(line=private, player=bob)).open("/leaderboards")
    assert f"| {ann.name} (provisional) |" in await copied(tab, "Copy as Markdown")
    assert await tab.control("Embed").count() == 0
    await tab.open(f"/t/{code}")
    await tab.see("Standings")
    assert await tab.control("Calendar").count() == 0
