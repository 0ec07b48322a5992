"""Who the player is, and in what language."""

import pytest

from tests.support.lines import known_win
from tests.support.wire import lobby

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_newcomer_looks_around_without_a_name(new_tab):
    tab = await (await new_tab()).open()
    await tab.see("No room is listed")
    await tab.press("Leaderboards")
    await tab.see("nobody is on this board")
    assert "hello" not in tab.sent


async def test_a_name_is_suggested_when_one_is_first_needed(new_tab):
    tab = await (await new_tab()).open()
    await tab.press("Host a race")
    suggested = await tab.page.get_by_label("Your name").input_value()
    await tab.press("Continue")
    await tab.page.locator(".seat.own", has_text=suggested).wait_for()


async def test_declining_to_give_a_name_does_nothing(new_tab):
    tab = await (await new_tab()).open()
    await tab.press("Host a race")
    await tab.see("What shall we call you?")
    await tab.press("Cancel")
    await tab.press("Rules")
    await tab.see("Four foundations begin")
    assert not {"hello", "create"} & set(tab.sent)


async def test_a_newcomer_whose_name_is_taken_is_offered_another(new_tab, new_peer, own):
    other, tab = await new_peer(own("Ann")), await (await new_tab()).open()
    await tab.press("Host a race")
    await tab.give_name(other.name)
    await tab.see("is taken")
    assert await tab.page.get_by_label("Your name").input_value() == other.name
    await tab.press("Take ")
    await tab.see("Invite friends")


async def test_an_invitation_says_who_waits_and_under_what_rules(new_tab, new_peer, own):
    ann = await new_peer(own("Ann"))
    tab = await (await new_tab()).open(f"/r/{await lobby(ann, rules={'reshuffles': 7})}")
    await tab.see(f"{ann.name} invites you to a race")
    await tab.see("7 reshuffles")


async def test_a_name_given_on_an_invitation_is_kept(new_tab, new_peer, own):
    tab = await (await new_tab()).open(f"/r/{await lobby(await new_peer(own('Ann')))}", name=own("Bob"))
    await tab.see("I am ready")
    await tab.page.reload()
    await tab.page.locator(".seat.own", has_text=own("Bob")).wait_for()


async def test_a_one_time_code_takes_the_identity_elsewhere(new_tab, new_peer, own):
    player = await new_peer(own("Мария"))
    tab = await (await new_tab(player=player)).open()
    await tab.press("Preferences")
    await tab.press("Use this identity")
    assert (await new_peer(code=await tab.page.locator(".code").inner_text())).id == player.id


async def test_a_one_time_code_is_typed_where_the_cursor_is(new_tab, new_peer, own):
    terminal, tab = await new_peer(own("Ann")), await (await new_tab()).open()
    await tab.press("Host a race")
    await tab.see("What shall we call you?")
    await tab.press("I have a one-time code")
    await tab.see("Use the code")
    await tab.page.keyboard.type((await terminal.ok("link"))["code"] + "\n")
    await tab.see(terminal.name)


@pytest.fixture
def offered_a_code(new_tab, new_peer, own):
    """Bob's browser is given Ann's code."""

    async def offer():
        ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
        tab = await (await new_tab(player=bob)).open("/link")
        await tab.page.locator("[name=code]").fill(code := (await ann.ok("link"))["code"])
        await tab.page.keyboard.press("Enter")
        await tab.see(f"Replace {bob.name} in this browser?")
        return tab, ann, bob, code

    return offer


async def test_a_code_replaces_nobody_and_is_not_spent_until_the_player_agrees(offered_a_code, new_peer):
    tab, ann, bob, code = await offered_a_code()
    await tab.press("Cancel")
    await tab.page.reload()
    await tab.see(bob.name)
    assert (await new_peer(code=code)).id == ann.id


async def test_a_replaced_identity_can_be_had_back(offered_a_code):
    tab, _ann, bob, _ = await offered_a_code()
    await tab.press("Replace")
    await tab.see("Host a race")
    await tab.press("Preferences")
    await tab.press("Be ")
    await tab.page.locator(".who", has_text=bob.name).wait_for()


async def test_the_language_is_chosen_in_the_preferences_and_shown_there(new_tab):
    tab = await (await new_tab()).open("/rules")
    await tab.press("Preferences")
    await tab.page.locator("[name=language]").select_option("ru")
    await tab.press("OK")
    await tab.see("Как играть")
    await tab.press("Параметры")
    assert await tab.page.locator("[name=language]").input_value() == "ru"


async def test_a_name_given_in_one_tab_holds_in_another_that_is_open(new_tab, own):
    first = await (await new_tab()).open()
    second = await (await new_tab(beside=first)).open()
    await second.see("No room is listed")
    await first.press("Host a race")
    await first.give_name(own("First"))
    await second.page.locator(".who", has_text=own("First")).wait_for()


async def test_a_code_used_in_another_tab_leaves_a_race_to_its_player(racing, new_tab, new_peer, own):
    duel, other = await racing(), await new_peer(own("Other"))
    second = await (await new_tab(beside=duel.tab)).open("/link")
    await second.see(duel.player.name)
    await second.page.keyboard.type((await other.ok("link"))["code"] + "\n")
    await second.press("Replace")
    await second.see(other.name)
    await duel.tab.play(known_win()[:1])
    await duel.tab.page.reload()
    await duel.tab.play(known_win()[1:2])
    await duel.stored(moves=2)


async def test_a_code_used_from_an_invitation_leads_back_to_it(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    tab = await (await new_tab()).open(f"/r/{await lobby(ann)}")
    await tab.press("I have a one-time code")
    await tab.see("Use the code")
    await tab.page.keyboard.type((await bob.ok("link"))["code"] + "\n")
    await tab.page.locator(".seat.own", has_text=bob.name).wait_for()


async def test_an_entrant_becomes_the_player_of_a_browser_that_has_none(cup, new_tab):
    (invitation,) = (await cup.act("roster", names=["Анна"]))["invitations"]
    tab = await (await new_tab()).open(f"{cup.path}#{invitation['code']}")
    await tab.press("Accept the invitation")
    await tab.see("You are in")
    await tab.open("/rules")
    await tab.page.locator(".who", has_text="Анна").wait_for()
