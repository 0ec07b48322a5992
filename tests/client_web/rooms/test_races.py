"""In a race: what the player is told of the others."""

import pytest

from tests.support.browser import MOVING, PHONE, PHONE_SIDEWAYS
from tests.support.lines import SEED, known_win, line_to
from tests.support.wire import lobby, race

pytestmark = pytest.mark.asyncio(loop_scope="module")
PHONES = pytest.mark.parametrize("device", [PHONE, PHONE_SIDEWAYS], ids=["upright", "sideways"])
# Notes what the page asks of the device.
LISTEN = """
window.asked = [];
navigator.vibrate = () => asked.push("vibrate");
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { asked.push("sound"); start.call(this, at); };
navigator.wakeLock.request = async () => { asked.push("stay awake"); return { release: () => asked.push("sleep") }; };
"""


async def test_a_spectator_sees_the_racers(racing, new_tab):
    _, player, _, code = await racing()
    fan = await (await new_tab()).open(f"/w/{code}")
    await fan.see("Time left")
    await fan.see(player.name)


async def test_help_is_at_hand(racing):
    tab = (await racing()).tab
    await tab.press("Menu")
    await tab.press("How to play")
    await tab.see("Four foundations begin")


async def listen(tab):
    await tab.page.evaluate(f"() => {{ {LISTEN} }}")
    await tab.page.keyboard.press("Shift")  # a browser is silent until the first key


async def test_the_track_shows_the_gap_and_the_rivals_reshuffles(racing):
    tab, _, rival, _ = await racing(device=PHONE)
    await rival.play([*known_win()[:20], "*"])
    await tab.see(f"{rival.game.home} behind")
    await tab.see(f"{rival.game.position.reshuffles} reshuffles")
    await tab.see("Place 2 of 2")


async def test_a_change_of_lead_is_seen_and_heard(racing):
    tab, _, rival, _ = await racing()
    await listen(tab)
    await rival.play(known_win()[:20])
    await tab.see(f"{rival.name} takes the lead.")
    assert "vibrate" in await tab.page.evaluate("asked")
    await tab.play(known_win()[:30])
    await tab.see("You take the lead.")
    await tab.see("Place 1 of 2")


async def test_the_last_seconds_are_seen_and_heard(racing):
    tab = (await racing({"time_limit": 11})).tab
    await listen(tab)
    await tab.page.locator(".last-seconds").wait_for()
    await tab.page.wait_for_function("() => asked.includes('sound')")


async def test_a_large_room_shows_the_leader_the_neighbours_and_the_true_place(new_tab, new_peer, own):
    player, *others = [await new_peer(own(f"Racer {number}")) for number in range(33)]
    code = await race(player, *others, seed=SEED, max_players=40)
    tab = await (await new_tab(PHONE, player=player)).open(f"/r/{code}")
    await tab.play(line_to(player.game, 2))
    leader, ahead, behind, *crowd = others[:19]
    for racer, home in [(leader, 5), (ahead, 3), (behind, 1), *((racer, 4) for racer in crowd)]:
        await racer.play(line_to(racer.game, home))
    await tab.see("Place 19 of 33")
    await tab.see(behind.name)
    assert await tab.page.locator(".racers bdi").all_inner_texts() == [behind.name, "You", ahead.name, leader.name]
    await tab.stop_run()
    await tab.page.locator(".rivals .own").wait_for()


@pytest.mark.parametrize(("is_first", "place"), [(True, "Place 1 of 2"), (False, "Place 2 of 2")])
async def test_of_two_who_are_level_the_first_has_the_better_place(racing, is_first, place):
    tab, player, rival, _ = await racing()
    line = line_to(rival.game, 1)
    for one in (tab, rival) if is_first else (rival, tab):
        await one.play(line)
        racer = player.id if one is tab else rival.id
        await rival.next("progress", where=lambda frame, racer=racer: has_a_card(frame, racer))
    await tab.see("level")
    await tab.see(place)


def has_a_card(progress, racer):
    return any(row["id"] == racer and row["best"] for row in progress["players"])


@pytest.mark.parametrize(("grace", "is_shortened"), [(100, True), (1800, False)])
async def test_a_rivals_win_says_whether_it_shortened_the_clock(racing, grace, is_shortened):
    tab, _, rival, _ = await racing({"grace": grace})
    await rival.play(known_win())
    await tab.page.locator(".notice", has_text=f"{rival.name} has won.").wait_for()
    assert ("shortened" in await tab.page.inner_text("body")) == is_shortened


async def test_a_decided_race_moves_no_card_and_is_finished_with_one_press(racing):
    tab, _, rival, _ = await racing(moves=known_win()[:12], device=PHONE | MOVING)
    before = await tab.spot("a")
    await rival.ok("stop")
    await tab.page.locator("[data-outcome=won] .alert", has_text="You have won. Finish now, or play on.").wait_for()
    assert await tab.spot("a") == before
    await tab.press("Finish")
    await tab.page.locator("[data-stage=result]").wait_for()


async def test_racers_are_told_that_a_latecomer_waits(racing, new_peer, own):
    tab, _, _, code = await racing()
    late = await new_peer(own("Late"))
    await late.ok("join", room=code)
    await tab.see(f"Waiting for the next race: {late.name}")


@PHONES
async def test_a_phone_shows_who_has_won_who_is_away_and_who_is_a_bot(new_tab, new_peer, own, device):
    player, winner, absent = [await new_peer(own(name)) for name in ("Ann", "Bob", "Cat")]
    code = await lobby(player, winner, absent, seed=SEED)
    await player.ok("add_bot", level="easy")
    await player.ok("start")
    await winner.board()
    await winner.play(known_win())
    await absent.close()
    tab = await (await new_tab(device, player=player)).open(f"/r/{code}")
    await tab.page.locator(".racers .leads b", has_text="96").wait_for()
    for word in ("away", "bot"):
        await tab.page.locator(".racers .tag", has_text=word).wait_for()


@PHONES
async def test_chat_covers_no_place(racing, device):
    tab = (await racing(device=device)).tab
    await tab.press("Chat")
    await tab.page.get_by_label("Message").wait_for()
    await tab.page.wait_for_function(
        """() => [...document.querySelectorAll("[data-place]")].every((place) => {
            const { left, right, top, bottom } = place.getBoundingClientRect();
            return [top + 2, bottom - 2].every((y) => place.contains(document.elementFromPoint((left + right) / 2, y)));
        })"""
    )


async def test_the_screen_stays_awake_until_the_result(racing):
    duel = await racing()
    await duel.tab.page.add_init_script(LISTEN)
    await duel.tab.page.reload()
    await duel.tab.page.wait_for_function("() => asked.includes('stay awake') && !asked.includes('sleep')")
    await duel.finish()
    await duel.tab.page.wait_for_function("() => asked.includes('sleep')")


async def test_sounds_and_vibration_can_be_turned_off(racing):
    tab = (await racing(device=PHONE)).tab
    await tab.page.evaluate(f"() => {{ {LISTEN} }}")
    await tab.play(known_win()[:8])
    assert {"sound", "vibrate"} <= set(await tab.page.evaluate("asked"))
    await tab.press("Menu")
    await tab.press("Preferences")
    for name in ("sound", "vibration"):
        await tab.page.locator(f"[name={name}]").uncheck()
    await tab.press("OK")
    await tab.press("Close")
    await tab.page.evaluate("asked.length = 0")
    await tab.play(known_win()[8:16])
    assert await tab.page.evaluate("asked") == []


async def test_a_watcher_follows_the_winner_into_the_next_round(cup, new_tab):
    players = {player.id: player for player in await cup.enter("Ann", "Bob", "Cat", "Dan")}
    await cup.act("configure", format="swiss", rounds=2)
    matches = (await cup.act("next"))["matches"]
    tab = await (await new_tab()).open(f"/w/{matches[1]['room']}")
    await tab.see("Back to the tournament")
    for player in players.values():
        await cup.check_in(player, 1)
    winner = players[matches[1]["players"][1]]
    for player in players.values():
        await player.board()
        await player.play(line_to(player.game, 2 if player is winner else 1))
        await player.ok("stop")
    event = await cup.boss.next("tournament", round=2)
    (room,) = (match["room"] for match in event["matches"] if match["round"] == 2 and winner.id in match["players"])
    await tab.page.wait_for_url(f"**/w/{room}")
    await tab.see(winner.name)
