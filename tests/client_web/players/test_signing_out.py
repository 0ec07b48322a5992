"""Signing out, and being signed out or banned from elsewhere."""

import asyncio

import pytest

from tests.client_web.players.accounts import clear_storage, is_a_visitor, is_known_as
from tests.support.admin import admin
from tests.support.events import create
from tests.support.lines import known_win
from tests.support.wire import Peer, lobby

pytestmark = pytest.mark.asyncio(loop_scope="module")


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
