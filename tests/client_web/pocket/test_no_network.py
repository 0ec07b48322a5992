"""The page starts and plays with the server gone, and nothing is lost when it is back."""

import json
import re

import pytest

from tests.client_web.pocket.offline import stored
from tests.client_web.scenes import Duel
from tests.support.lines import SEED, known_win
from tests.support.programs import Server
from tests.support.wire import race

pytestmark = pytest.mark.asyncio(loop_scope="module")
CARD_MOVES = 6  # the known win begins with so many that are no reshuffle
KEPT = "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({url}) => new URL(url).pathname)"


async def test_every_page_that_needs_no_server_starts_once_it_has_been_stopped(installed, tmp_path):
    with Server(tmp_path) as server:
        tab = await installed(line=server)
    for path in ("/learn", "/puzzle", "/practice"):
        assert len(await (await tab.open(path)).labels()) == 24
    await (await tab.open("/rules")).see("How to play Crescent")


async def test_it_starts_in_the_players_language(installed, line):
    tab = await installed(locale="ru")
    line.go_down()
    await (await tab.open()).see("Нет связи. Тренировка, задачи и урок работают.")


async def test_a_visitor_is_offered_no_account(installed, line):
    tab = await installed()
    line.go_down()
    await (await tab.open()).see("No connection")
    assert await tab.page.locator("header a[href='/link']").count() == 1


async def test_a_warm_start_takes_a_move_while_the_server_answers_nothing(practising, line):
    tab, _ = await practising()
    before, line.swallow_requests = await tab.labels(), True
    await tab.page.reload()
    assert await tab.labels() == before
    await tab.play(known_win()[2:3])
    assert await tab.labels() != before


@pytest.mark.parametrize("label", ["Race now", "Host a race", "Daily deal", "Create a tournament", "Leaderboards"])
async def test_what_needs_the_server_says_so(installed, line, label):
    tab = await installed()
    line.go_down()
    await (await tab.open()).see("No connection")
    await tab.press(label)
    await tab.see("This needs the server")


async def test_a_reload_in_mid_race_shows_the_board_and_keeps_the_moves(installed, new_peer, own, line):
    player, rival = await new_peer(own("Ann")), await new_peer(own("Bob"))
    tab = await installed(player)
    duel = Duel(tab, player, rival, await race(player, rival, seed=SEED))
    await (await tab.open(duel.path)).play(known_win()[:2])
    await duel.stored(moves=2)
    line.go_down()
    await tab.play(known_win()[2:4])
    before = await tab.labels()
    await (await tab.open()).press("Back to your open race")
    assert await tab.labels() == before
    await tab.page.reload()
    await tab.play(known_win()[4:CARD_MOVES])
    line.is_down = False
    await duel.stored(moves=CARD_MOVES)


async def test_a_tournaments_race_is_shown_too(installed, cup, line):
    ann, bob = await cup.enter("Ann", "Bob")
    tab = await installed(ann, cup.path)
    await cup.act("next")
    await cup.check_in(bob, 1)
    before = await tab.labels()
    line.go_down()
    await tab.page.reload()
    assert await tab.labels() == before


async def test_a_race_that_has_ended_is_not_shown_again(installed, new_peer, own, line):
    player, rival = await new_peer(own("Ann")), await new_peer(own("Bob"))
    tab = await installed(player)
    duel = Duel(tab, player, rival, await race(player, rival, seed=SEED))
    await (await tab.open(duel.path)).labels()
    await duel.finish()
    line.go_down()
    await (await tab.open(duel.path)).see("This needs the server")


async def test_only_the_builds_own_files_are_cached(installed, new_peer, own, cup):
    tab = await installed(cup.boss)
    before = await tab.page.evaluate(KEPT)
    for path in (cup.path, "/account", f"/u/{cup.boss.id}", f"/api/v1/players/{cup.boss.id}"):
        await tab.open(path)
    assert await tab.page.evaluate(KEPT) == before
    assert all(re.fullmatch(r"/|/(locale/)?[\w-]+\.\w+", path) for path in before)
    assert "Winter Cup" not in await tab.page.evaluate("caches.match('/').then((page) => page.text())")


async def test_signing_out_clears_what_was_kept_for_the_player(practising, new_peer, own):
    tab, player = await practising()
    await (await tab.open(f"/r/{await race(player, await new_peer(own('Bob')))}")).labels()
    await tab.open("/account")
    await tab.press("Sign out of this browser")
    await tab.press("Sign out")
    await tab.see("Sign in")
    await tab.page.wait_for_function("() => !localStorage['crescent:token to void']")
    left = json.dumps(await stored(tab))
    assert [secret for secret in (player.id, player.name, player.token) if secret in left] == []


async def test_signing_out_warns_of_a_game_that_the_server_lacks(practising, line):
    tab, _ = await practising()
    line.go_down()
    await tab.play(known_win()[2:3])
    await tab.open("/rules")
    line.is_down = False
    await tab.press("Account")
    await tab.press("Sign out of this browser")
    await tab.see("has not reached the server. Signing out deletes it.")
