"""A name is not lost: the cookie, the recovery key, and the account's page."""

import json

import pytest

from tests.client_web.players.accounts import clear_storage, is_a_visitor, is_known_as, shown_key
from tests.support.browser import PHONE
from tests.support.programs import Server
from tests.support.wire import finished_race

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_cookie_brings_a_player_back_when_storage_is_cleared(signed_in):
    tab, player = await signed_in()
    await clear_storage(tab)
    await tab.open()
    await tab.press("Host a race")
    await tab.page.locator(".seat.own", has_text=player.name).wait_for()


async def test_the_key_brings_a_player_back_when_the_server_has_moved(new_tab, tmp_path):
    before, after = Server(tmp_path), Server(tmp_path)
    with before:
        tab = await (await new_tab(PHONE, line=before)).open("/practice", name="Ann")
        await tab.labels()
        await tab.open("/account")
        await tab.press("Get a recovery key")
        key = await shown_key(tab)
        await tab.page.goto("about:blank")
    with after:
        moved = await (await new_tab(PHONE, beside=tab, line=after)).open()
        await moved.press("Host a race")
        await moved.give_name("Ann")
        await moved.press("It is mine")
        await moved.fill(password=key.lower())
        await moved.press("Sign in")
        await moved.page.locator(".seat.own", has_text="Ann").wait_for()


async def test_a_key_is_offered_with_a_result_until_it_is_put_off(racing):
    duel = await racing()
    await duel.finish()
    await duel.tab.press("Not now")
    await duel.tab.page.reload()
    await duel.tab.see("Rematch")
    assert await duel.tab.text("Keep your name").count() == 0


async def test_a_key_that_leaves_the_screen_unsaved_is_offered_again(new_tab, new_peer, own):
    player = await new_peer(own("Ann"))
    await finished_race((player, 1))
    tab = await (await new_tab(player=player)).open("/history")
    await tab.press("Get a recovery key")
    await shown_key(tab)
    await tab.page.reload()
    await tab.press("Replace the key")
    await tab.see("The old key stops working")
    await tab.press("Replace")
    await shown_key(tab)
    await tab.press("Close")
    await tab.see_no("Keep your name")


async def test_a_tournaments_page_offers_a_key_to_its_organiser_and_to_those_who_have_played(cup, new_tab):
    winner, loser = await cup.enter("Анна", "Bob")
    await cup.act("next")
    await cup.play_match(winner, loser, 1)
    for player in (cup.boss, loser):
        tab = await (await new_tab(player=player)).open(cup.path)
        await tab.see("Keep your name")


async def test_a_key_is_handed_to_the_password_manager(signed_in, new_peer):
    tab, player = await signed_in()
    await tab.page.evaluate("() => { navigator.credentials.store = async (given) => { window.stored = given; }; }")
    await tab.press("Get a recovery key")
    await tab.page.locator("[autocomplete=new-password]").fill("the manager's own idea")
    key = await tab.page.locator("[autocomplete=new-password]").input_value()
    await tab.press("Save")
    await tab.see("You have a key")
    assert await tab.page.evaluate("[stored.id, stored.password]") == [player.name, key]
    assert (await new_peer(key=key)).id == player.id


@pytest.mark.parametrize(
    ("request_type", "secret", "field"), [("recovery", "key", "code"), ("link", "code", "password")]
)
async def test_a_key_and_a_code_work_in_each_others_field(new_tab, new_peer, own, request_type, secret, field):
    player, tab = await new_peer(own("Ann")), await (await new_tab()).open("/link")
    await tab.page.locator(f"[name={field}]").fill((await player.ok(request_type))[secret])
    await tab.page.keyboard.press("Enter")
    await is_known_as(tab, player.name)


async def test_a_new_name_shows_in_every_tab(signed_in, new_tab, own):
    tab, player = await signed_in()
    second = await (await new_tab(beside=tab)).open("/rules")
    await is_known_as(second, player.name)
    await tab.give_name(own("Anna"))
    for each in (tab, second):
        await is_known_as(each, own("Anna"))


async def test_a_cookie_for_the_whole_host_signs_in_and_is_moved_to_the_socket(new_tab, new_peer, own, server):
    player, tab = await new_peer(own("Ann")), await new_tab()
    old = {"name": f"crescent-{server.port}", "value": player.token, "domain": "127.0.0.1", "path": "/"}
    await tab.page.context.add_cookies([old | {"httpOnly": True}])
    async with tab.page.expect_response("**/cookie"):
        await tab.open()
    await is_known_as(tab, player.name)
    assert [(one["path"], one["value"]) for one in await tab.page.context.cookies()] == [("/ws", player.token)]


async def test_a_name_that_another_device_changes_is_shown_and_saved(signed_in, new_peer, own):
    tab, player = await signed_in()
    await (await new_peer(code=(await player.ok("link"))["code"])).ok("rename", name=own("Anna"))
    await is_known_as(tab, own("Anna"))
    assert own("Anna") in await tab.page.evaluate("localStorage['crescent:player']")


@pytest.fixture(scope="module")
def wrong_data(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("wrong")) as started:
        yield started


def lead_to(line, server):
    line.target_port = server.port
    line.cut()


async def take_name_again(tab, name):
    await tab.see("signed out of this browser")
    await tab.press("Host a race")
    async with tab.page.expect_response("**/cookie"):
        await tab.give_name(name)
    await tab.see("Invite friends")


async def is_player(tab, player):
    await tab.page.locator(f'.who a[href="/u/{player.id}"]').wait_for()


async def test_an_open_tab_is_its_old_self_once_the_right_data_is_back(signed_in, line, server, wrong_data):
    tab, player = await signed_in(line=line)
    await tab.press("Crescent Race")
    lead_to(line, wrong_data)
    await take_name_again(tab, player.name)
    await tab.press("Account")
    lead_to(line, server)
    await is_player(tab, player)


async def test_a_tab_that_took_no_name_meanwhile_is_signed_in_again(signed_in, line, server, wrong_data):
    tab, player = await signed_in(line=line)
    lead_to(line, wrong_data)
    await is_a_visitor(tab)
    lead_to(line, server)
    await is_player(tab, player)


async def test_a_token_that_only_the_cookie_held_outlasts_the_wrong_data(signed_in, line, server, wrong_data):
    tab, player = await signed_in(line=line)
    await tab.open("/healthz")
    await clear_storage(tab)
    lead_to(line, wrong_data)
    await take_name_again(await tab.open(), player.name)
    await tab.page.goto("about:blank")
    lead_to(line, server)
    await is_player(await tab.open("/account"), player)


async def test_a_player_downloads_their_data(signed_in):
    tab, player = await signed_in()
    race = await finished_race((player, 2))
    async with tab.page.expect_download() as download:
        await tab.press("Download my data")
    assert race in json.dumps(json.loads((await (await download.value).path()).read_text()))


async def test_deleting_leaves_nothing_that_signs_in(signed_in, new_peer):
    tab, player = await signed_in()
    await tab.press("Delete my account")
    await tab.fill(agreed="Delete")
    await tab.press("Delete")
    await tab.see("Your account has been deleted")
    assert await tab.page.context.cookies() == []
    assert player.token not in await tab.page.evaluate("JSON.stringify(localStorage)")
    assert (await new_peer(player.name)).id != player.id


@pytest.mark.parametrize("is_open", [True, False])
async def test_another_device_is_told_of_a_deletion_and_forgets_the_token(signed_in, new_peer, is_open):
    tab, player = await signed_in()
    elsewhere = await new_peer(code=(await player.ok("link"))["code"])
    await (tab.press("Crescent Race") if is_open else tab.page.goto("about:blank"))
    await elsewhere.ok("erase", player=player.id)
    if not is_open:
        await tab.open()
    await tab.see(f"The account {player.name} has been deleted")
    await is_a_visitor(tab)
    assert await tab.text("recovery key").count() == 0
    assert await tab.page.context.cookies() == []
    assert player.token not in await tab.page.evaluate("JSON.stringify(localStorage)")


async def test_a_key_that_another_device_has_made_is_not_replaced_without_a_question(signed_in, new_peer):
    tab, player = await signed_in()
    key = (await player.ok("recovery"))["key"]
    await tab.press("Get a recovery key")
    await tab.see("The old key stops working")
    assert (await new_peer(key=key)).id == player.id
