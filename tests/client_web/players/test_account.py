"""A name is not lost: the cookie, the recovery key, and the account's page."""

import asyncio
import json

import pytest

from tests.support.admin import admin
from tests.support.browser import PHONE
from tests.support.events import create
from tests.support.lines import known_win
from tests.support.programs import Server
from tests.support.wire import Peer, finished_race, lobby

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def signed_in(new_tab, new_peer, own):
    """A tab on the account's page, and its player."""

    async def sign_in(**options):
        player = await new_peer(own("Ann"))
        tab = await new_tab(player=player, **options)
        async with tab.page.expect_response("**/cookie"):
            await tab.open("/account")
        await tab.see("Blocked players")
        return tab, player

    return sign_in


async def is_known_as(tab, name):
    await tab.page.locator(".who", has_text=name).wait_for()


async def is_a_visitor(tab):
    await tab.page.locator(".bar a", has_text="Sign in").wait_for()


async def clear_storage(tab):
    await tab.page.evaluate("localStorage.clear()")


async def shown_key(tab):
    return await tab.page.locator(".recovery-key .link").inner_text()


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


async def test_signing_others_out_voids_a_copy_of_the_token_and_spares_a_race_in_another_tab(racing, new_tab, server):
    duel = await racing()
    tab = await (await new_tab(beside=duel.tab)).open("/account")
    await tab.press("Sign other devices out")
    await tab.press("Sign them out")
    await tab.see("Other devices are signed out")
    thief = await Peer.open(server.url)
    assert await thief.refusal("hello", protocol=1, token=duel.player.token) == "bad_token"
    await thief.close()
    await duel.tab.play(known_win()[:1])
    await duel.stored(moves=1)
    await clear_storage(tab)
    await tab.page.reload()
    await is_known_as(tab, duel.player.name)


async def test_a_lost_reply_while_signing_others_out_does_not_cost_the_name(signed_in, line):
    tab, player = await signed_in(line=line)

    def lose_the_first_welcome(data):
        if b'"welcome"' not in data:
            return data
        line.rewrite = lambda data: data
        line.cut()
        return b""

    line.rewrite = lose_the_first_welcome
    await tab.press("Sign other devices out")
    await tab.press("Sign them out")
    await tab.see("Other devices are signed out")
    assert tab.sockets > 1
    await tab.page.reload()
    await is_known_as(tab, player.name)


async def test_a_player_who_is_signed_out_from_elsewhere_is_told_how_to_return(signed_in, new_peer):
    tab, player = await signed_in()
    elsewhere = await new_peer(code=(await player.ok("link"))["code"])
    await tab.press("Crescent Race")
    await elsewhere.ok("sign_out_others")
    await tab.see(f"{player.name} has been signed out of this browser. A recovery key")


async def test_a_player_who_is_signed_out_in_a_practice_is_told_and_dealt_no_other(signed_in, new_peer):
    tab, player = await signed_in()
    elsewhere = await new_peer(code=(await player.ok("link"))["code"])
    await tab.open("/practice")
    await tab.see("0/96")
    await elsewhere.ok("sign_out_others")
    await tab.see(f"{player.name} has been signed out of this browser.")
    await tab.see_no("0/96")


async def test_a_banned_player_is_told_and_is_back_once_it_is_lifted(signed_in, server):
    tab, player = await signed_in()
    await tab.press("Crescent Race")
    await admin(server, "ban", player.name)
    await tab.see("If the ban is lifted")
    await admin(server, "unban", player.name)
    await tab.page.reload()
    await is_known_as(tab, player.name)


async def test_a_player_who_waits_for_a_round_is_told_of_a_ban(new_tab, new_peer, own, server):
    ann = await new_peer(own("Ann"))
    tab = await (await new_tab(player=ann)).open(f"/t/{await create(await new_peer(own('Boss')), ann)}")
    await tab.see("You are in.")
    await admin(server, "ban", ann.name)
    await tab.see("operator has banned")


async def test_signing_out_warns_of_a_missing_key_and_holds_in_every_tab(signed_in, new_tab):
    tab, player = await signed_in()
    second = await (await new_tab(beside=tab)).open("/rules")
    await is_known_as(second, player.name)
    await tab.press("Sign out of this browser")
    await tab.see("You have no recovery key")
    await tab.press("Sign out")
    await asyncio.gather(is_a_visitor(tab), is_a_visitor(second))
    assert await tab.page.context.cookies() == []


async def is_void(server, token):
    thief = await Peer.open(server.url)
    reply = await thief.ask("hello", protocol=1, token=token)
    await thief.close()
    return reply.get("code") == "bad_token"


async def test_signing_out_voids_the_token_and_ends_a_race_in_another_tab(racing, new_tab, server):
    duel = await racing()
    tab = await (await new_tab(beside=duel.tab)).open("/account")
    await tab.press("Sign out of this browser")
    await tab.press("Sign out")
    await asyncio.gather(is_a_visitor(tab), is_a_visitor(duel.tab))
    assert await is_void(server, duel.player.token)
    assert duel.player.token not in await tab.page.evaluate("JSON.stringify(localStorage)")
    assert (tab.pages_loaded, duel.tab.pages_loaded) == (1, 1)


async def test_signing_out_while_the_server_is_away_is_finished_at_the_next_visit(signed_in, line, server):
    tab, player = await signed_in(line=line)
    line.go_down()
    await tab.see("Connection lost")
    await tab.press("Sign out of this browser")
    await tab.press("Sign out")
    await tab.see("You are signed out here")
    await tab.see_no(player.name)
    await tab.page.goto("about:blank")
    line.is_down = False
    await is_a_visitor(await tab.open())
    assert await is_void(server, player.token)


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


async def test_signing_out_leaves_no_token_of_an_earlier_sign_in_here(signed_in, new_peer, own):
    tab, mother = await signed_in()
    son = await new_peer(own("Son"))
    await tab.open(f"/r/{await lobby(son)}")
    await tab.see("I am ready")
    for player in (son, mother):
        await tab.open("/link")
        await tab.page.locator("[name=code]").fill((await player.ok("link"))["code"])
        await tab.page.keyboard.press("Enter")
        await tab.see("Replace")
        await tab.press("Replace")
        await is_known_as(tab, player.name)
    await tab.open("/account")
    await tab.press("Sign out of this browser")
    await tab.press("Sign out")
    await is_a_visitor(tab)
    assert mother.token not in await tab.page.evaluate("JSON.stringify(localStorage)")


async def test_a_browser_that_was_signed_out_from_elsewhere_can_delete_what_it_keeps(signed_in, new_peer):
    tab, player = await signed_in()
    await (await new_peer(code=(await player.ok("link"))["code"])).ok("sign_out_others")
    await tab.press("Delete what this browser keeps")
    await tab.see("Your sign-in goes")
    await tab.press("OK")
    await tab.see_no("has been signed out")
    kept = await tab.page.evaluate("JSON.stringify(localStorage)")
    assert player.id not in kept and player.token not in kept and not await tab.page.context.cookies()


async def test_a_dialog_does_not_pass_to_whoever_signs_in_in_another_tab(signed_in, new_tab, new_peer, own):
    tab, _ = await signed_in()
    await tab.press("Sign other devices out")
    ben, other = await new_peer(own("Ben")), await (await new_tab(beside=tab)).open("/link")
    await other.page.locator("[name=code]").fill((await ben.ok("link"))["code"])
    await other.page.keyboard.press("Enter")
    await other.see("Replace")
    await other.press("Replace")
    await is_known_as(tab, ben.name)
    assert await tab.page.locator("dialog").count() == 0
