"""A club night in the browser."""

import pytest

from tests.support.browser import PHONE
from tests.support.events import Event, check_in, create, finish

pytestmark = pytest.mark.asyncio(loop_scope="module")
GO = "(path) => { history.pushState(null, '', path); dispatchEvent(new Event('popstate')); }"  # with no reload
WEEKLY = {"drop_in": True, "repeat": "weekly", "starts_at": "2090-01-05T19:00Z", "check_in": 0, "auto_advance": 0}


@pytest.fixture
def night(new_peer, own):
    """Its organiser plays, and is in the first round."""

    async def begin(**options):
        boss = await new_peer(own("Boss"))
        event = Event(boss, await create(boss, boss, **WEEKLY | options))
        event.lasting = (await event.ok("watch"))["lasting"]
        await boss.send("tournament_next", tournament=event.code)
        await check_in(boss)
        return event

    return begin


async def test_it_is_the_first_choice_and_a_name_is_enough(new_tab, new_peer, own):
    boss = await (await new_tab(player=await new_peer(own("Boss")), timezone_id="Asia/Tokyo")).open()
    await boss.press("Create a tournament")
    await boss.fill(name="Thursdays")
    await boss.page.locator("[name=repeat]").select_option("weekly")
    await boss.press("Create")
    await boss.see("club night · every week")
    event = await (await new_peer(own("Fan"))).ok("tournament_watch", tournament=boss.page.url.rpartition("/")[2])
    assert (event["rounds"], event["options"]["drop"], event["settings"]["time_limit"]) == (8, 3, 300)
    assert event["options"]["starts_at"].endswith("T10:00:00+00:00")
    await boss.see(f"/t/{event['lasting']}")


async def test_the_organiser_skips_a_week(new_tab, new_peer, own):
    boss = await new_peer(own("Boss"))
    tab = await (await new_tab(player=boss, timezone_id="UTC")).open(f"/t/{await create(boss, **WEEKLY)}")
    await tab.press("Skip this date")
    await tab.see("Nothing is played on this date. The next is 2")
    await tab.press("Skip this date")
    await tab.see("Jan 12")


async def test_a_stranger_with_the_link_is_at_the_table_after_one_press_and_a_name(night, new_tab, own):
    event = await night()
    tab = await (await new_tab(PHONE)).open(f"/t/{event.lasting}")
    await tab.press("Join in now")
    await tab.give_name(own("Ann"))
    assert len(await tab.labels()) == 24


async def test_one_chat_lasts_from_the_page_to_the_table_and_to_the_end(night, new_tab, new_peer, own):
    event = await night(rounds=1)
    await event.boss.ok("chat", text="Welcome")
    tab = await (await new_tab(player=await new_peer(own("Ann")))).open(f"/t/{event.code}")
    await tab.see("Welcome")
    await tab.press("Join in now")
    await tab.press("Chat")
    await tab.page.get_by_label("Message").fill("Sorry I am late")
    await tab.press("Send")
    await event.boss.next("chat", text="Sorry I am late")
    await tab.stop_run()
    await finish(event.boss, 1)
    await tab.see("To the next edition")
    assert await tab.page.locator(".chat li").count() == 2


async def test_the_lasting_link_leads_to_the_next_night_with_past_winners(night, new_tab):
    event = await night(rounds=1)
    await finish(event.boss, 1)
    later = (await event.until(where=lambda event: event["next_edition"]))["next_edition"]
    tab = await (await new_tab()).open(f"/t/{event.lasting}")
    await tab.see("Past winners")
    await tab.page.wait_for_url(f"**/t/{later}")


async def test_a_mute_can_be_lifted_after_a_reload(new_tab, new_peer, own):
    boss, bob = await new_peer(own("Boss")), await new_peer(own("Bob"))
    code = await create(boss, **WEEKLY)
    await bob.ok("chat", tournament=code, text="Buy now")
    tab = await (await new_tab(player=boss)).open(f"/t/{code}")
    await tab.page.locator(".chat li button").click()
    await tab.press("Mute for everyone")
    await tab.see("is muted.")
    await tab.page.reload()
    await tab.press("Who is muted")
    await tab.press("Unmute")
    await tab.see("is no longer muted.")
    await bob.ok("chat", tournament=code, text="Sorry")


async def test_the_focus_stays_in_the_page_when_the_button_that_had_it_goes(new_tab, new_peer, own):
    code = await create(await new_peer(own("Boss")), **WEEKLY)
    tab = await (await new_tab(player=await new_peer(own("Ann")))).open(f"/t/{code}")
    await tab.page.get_by_role("button", name="Enter the tournament").press("Enter")
    await tab.page.locator("main:focus").wait_for()


async def test_a_question_that_another_organisers_act_has_outdated_is_asked_anew(new_tab, new_peer, own):
    boss = await new_peer(own("Boss"))
    event = Event(boss, await create(boss, **WEEKLY))
    tab = await (await new_tab(player=boss, timezone_id="UTC")).open(f"/t/{event.code}")
    await tab.press("Skip this date")
    await tab.see("The next is 2090-01-12")
    await event.ok("skip")
    await tab.press("Skip this date")
    await tab.see("The next is 2090-01-19")
    assert (await event.ok("watch"))["options"]["starts_at"].startswith("2090-01-12")


async def test_the_next_person_at_a_browser_finds_no_unsent_line(new_tab, new_peer, own):
    ann = await new_peer(own("Ann"))
    path = f"/t/{await create(await new_peer(own('Boss')), **WEEKLY)}"
    tab = await (await new_tab(player=ann)).open(path)
    await tab.page.locator(".chat input").fill("private")
    await tab.page.evaluate(GO, "/account")
    await tab.press("Sign out of this browser")
    await tab.press("Sign out")
    await tab.page.locator(".bar a", has_text="Sign in").wait_for()
    await tab.page.evaluate(GO, path)
    await tab.press("Enter the tournament")
    await tab.give_name(own("Ben"))
    await tab.see("Withdraw")
    assert await tab.page.locator(".chat input").input_value() == ""
