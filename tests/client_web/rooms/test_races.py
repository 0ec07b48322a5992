"""In a race: what the player is told of the others."""

import pytest

from tests.support.browser import MOVING, PHONE, PHONE_SIDEWAYS
from tests.support.lines import SEED, known_win
from tests.support.wire import lobby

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


async def test_the_player_is_told_their_place_and_of_a_new_leader(racing):
    tab, _, rival, _ = await racing()
    await rival.play(known_win()[:20])
    await tab.see(f"{rival.name} takes the lead.")
    await tab.see("Place 2 of 2")
    await tab.play(known_win()[:30])
    await tab.see("You take the lead.")
    await tab.see("Place 1 of 2")


async def test_a_rivals_win_is_announced_with_the_shorter_clock(racing):
    tab, _, rival, _ = await racing({"grace": 100})
    await rival.play(known_win())
    await tab.see(f"{rival.name} has won, and the clock is shortened.")
    assert (await tab.page.locator(".clock").inner_text()).startswith("1:")


async def test_a_rivals_win_moves_no_card(racing):
    tab, _, rival, _ = await racing(device=PHONE | MOVING)
    before = await tab.spot("a")
    await rival.play(known_win())
    await tab.see("has won")
    assert await tab.spot("a") == before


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
    for word in ("won", "away", "bot"):
        await tab.page.locator(".rivals .tag", has_text=word).wait_for()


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
