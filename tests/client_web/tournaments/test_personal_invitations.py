"""A roster player's own link."""

import pytest

from tests.support.browser import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def personal_link(cup):
    (invitation,) = (await cup.act("roster", names=["Анна"]))["invitations"]
    return f"{cup.path}#{invitation['code']}"


async def test_loading_a_personal_invitation_does_not_spend_it(cup, new_tab):
    link = await personal_link(cup)
    scanner = await (await new_tab()).open(link)
    await scanner.see("Accept the invitation")
    anna = await (await new_tab()).open(link)
    await anna.press("Accept the invitation")
    await anna.see("You are in")


async def test_a_personal_invitation_works_in_a_tab_that_is_already_on_the_tournament(cup, new_tab):
    link, tab = await personal_link(cup), await (await new_tab()).open(cup.path)
    await tab.see("Standings")
    await tab.open(link)
    await tab.press("Accept the invitation")
    await tab.see("You are in")
    assert tab.pages_loaded == 1 and "#" not in tab.page.url


async def test_a_personal_invitation_opens_again_where_it_was_accepted(cup, new_tab):
    link = await personal_link(cup)
    tab = await (await new_tab()).open(link)
    await tab.press("Accept the invitation")
    await tab.see("You are in")
    await (await (await new_tab(beside=tab)).open(link)).see("You are in")


async def test_a_roster_player_stays_signed_in_on_every_page(cup, new_tab):
    tab = await (await new_tab()).open(await personal_link(cup))
    await tab.press("Accept the invitation")
    await tab.see("You are in")
    await tab.open("/history")
    await tab.see("Back to Winter Cup")
    await tab.see("Анна")


async def test_a_personal_invitation_is_taken_with_the_identity_that_the_browser_has(cup, new_tab, new_peer, own):
    regular = await new_peer(own("Regular"))
    await regular.ok("tournament_join", tournament=cup.code)
    tab = await (await new_tab(player=regular)).open(await personal_link(cup))
    await tab.page.get_by_role("button", name="and play here as").click()
    await tab.see("You are in")
    assert [(row["id"], row["name"]) for row in (await cup.act("watch"))["standings"]] == [(regular.id, "Анна")]


async def test_a_personal_invitation_under_ones_own_name_is_simply_accepted(cup, new_tab, new_peer, own):
    regular = await new_peer(own("Regular"))
    (invitation,) = (await cup.act("roster", names=[regular.name.upper()]))["invitations"]
    tab = await (await new_tab(player=regular)).open(f"{cup.path}#{invitation['code']}")
    await tab.see(f"I am another {regular.name}")
    await tab.press("Accept the invitation")
    await tab.see("You are in")
    assert [row["id"] for row in (await cup.act("watch"))["standings"]] == [regular.id]


async def test_a_guest_on_a_phone_has_room_to_type_a_name(cup, new_tab):
    tab = await (await new_tab(PHONE)).open(await personal_link(cup))
    await tab.press("Accept the invitation")
    await tab.see("You are in")
    await (await tab.open("/account")).see("Use this name everywhere")
    assert (await tab.page.get_by_label("Your name").bounding_box())["width"] > PHONE["viewport"]["width"] / 2


async def test_somebody_else_at_the_same_browser_takes_the_invitation_as_themselves(cup, new_tab, new_peer, own):
    regular = await new_peer(own("Regular"))
    tab = await (await new_tab(player=regular)).open(await personal_link(cup))
    await tab.page.get_by_role("button", name=", and not").click()
    await tab.see("You are in")
    assert [row["id"] == regular.id for row in (await cup.act("watch"))["standings"]] == [False]


async def test_accepting_a_link_in_a_later_edition_enters_the_player(cup, new_tab):
    secret = (await personal_link(cup)).partition("#")[2]
    later = await cup.boss.ok("tournament_create", after=cup.code)
    tab = await (await new_tab()).open(f"/t/{later['tournament']}#{secret}")
    await tab.press("Accept the invitation")
    await tab.see("You are in")
