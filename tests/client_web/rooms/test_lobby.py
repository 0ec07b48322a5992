"""A room before its race."""

import asyncio

import pytest

from tests.client_web.scenes import is_in_view, offers
from tests.support.browser import PHONE
from tests.support.lines import SEED
from tests.support.wire import finish, lobby

pytestmark = pytest.mark.asyncio(loop_scope="module")
HOSTILE = "<img src=x onerror=alert(1)>"


async def test_a_host_gets_an_invitation_and_can_choose_the_deal(new_tab, own):
    tab = await (await new_tab()).open()
    await tab.press("Host a race")
    await tab.give_name(own("Мария"))
    await tab.see("This computer only")
    await tab.press("Settings")
    await tab.press("More")
    await tab.fill(seed=SEED, time_limit=90)
    await tab.press("OK")
    await tab.see("Time limit 1:30")
    await tab.see("Not ranked: the deal was chosen")
    await tab.see("The solver has won this deal")


@pytest.mark.parametrize(
    ("locale", "settings", "ok", "words"),
    [
        ("en", "Settings", "OK", "Face-down cards cannot be combined with undoing moves"),
        ("ru", "Настройки", "ОК", "С закрытыми картами нельзя отменять ходы"),
    ],
    ids=["en", "ru"],
)
async def test_a_refused_setting_is_explained_in_view(hosting, locale, settings, ok, words):
    tab = (await hosting(device=PHONE, locale=locale)).tab
    await tab.press(settings)
    await tab.page.locator("dialog summary").click()
    await tab.page.locator("[name=preset]").select_option("blind")
    await tab.page.locator("[name=undo]").check()
    await tab.press(ok)
    await tab.see(words)
    box = await tab.text(words).bounding_box()
    assert box["y"] + box["height"] <= PHONE["viewport"]["height"]


async def test_names_and_chat_stay_text(hosting, new_peer, own):
    tab, _, _, code = await hosting()
    guest = await new_peer(own(HOSTILE))
    await guest.ok("join", room=code)
    await guest.ok("chat", text="<b>hi</b>")
    await tab.see(HOSTILE)
    await tab.see("<b>hi</b>")
    assert await tab.page.locator("img").count() == 0


async def test_a_host_adds_a_bot_and_starts_after_a_countdown(hosting):
    tab = (await hosting({"seed": SEED, "countdown": 60})).tab
    await tab.press("Add a bot")
    await tab.press("OK")
    await tab.see("Beginner 1")
    await tab.press("Start")
    await tab.see("The race is about to start")
    await tab.see("Not ranked: a bot takes part")


async def test_the_question_about_those_not_ready_goes_once_they_are(hosting, new_peer, own):
    tab, _, _, code = await hosting()
    guest = await new_peer(own("Guest"))
    await guest.ok("join", room=code)
    await tab.see(guest.name)
    await tab.press("Start")
    await tab.see("Start without them?")
    await guest.ok("ready", ready=True)
    await tab.page.get_by_text("Start without them?").wait_for(state="detached")


async def test_a_room_that_its_host_lists_appears_on_the_first_page(hosting, new_tab):
    fan = await (await new_tab()).open()
    await fan.see("No room is listed")
    host, player, _, _ = await hosting()
    await host.press("Settings")
    await host.press("More")
    await host.page.locator("[name=listed]").check()
    await host.press("OK")
    await fan.see(player.name)


async def test_the_link_for_watching_takes_no_seat(hosting, new_tab):
    host, player, rival, code = await hosting(permissions=["clipboard-read", "clipboard-write"])
    await host.press("Copy a link for watching")
    await host.see("Copied.")
    link = await host.page.evaluate("navigator.clipboard.readText()")
    fan = await (await new_tab()).open(link.removeprefix(host.url))
    await fan.see(player.name)
    assert (await rival.ok("join", room=code))["player_count"] == 2


@pytest.fixture
def new_host(new_tab, new_peer, own):
    """A tab that has inherited a room in which somebody else chose the seed."""

    async def inherit():
        first, second = await new_peer(own("Ann")), await new_peer(own("Bob"))
        code = await lobby(first, second, seed="secret")
        await first.ok("leave")
        return await (await new_tab(player=second)).open(f"/r/{code}")

    return inherit


async def test_a_new_host_sees_that_a_chosen_seed_is_in_force_but_not_the_seed(new_host):
    tab = await new_host()
    await tab.see("A chosen seed is in force")
    assert "secret" not in await tab.page.content()


async def test_a_new_host_can_drop_a_chosen_seed(new_host):
    tab = await new_host()
    await tab.press("Settings")
    await tab.page.locator("[name=keep_seed]").uncheck()
    await tab.press("OK")
    await tab.see_no("A chosen seed is in force")


async def test_a_guests_block_outlasts_a_reconnect_and_a_reload(new_tab, new_peer, own, line):
    pest, friend, guest = [await new_peer(own(name)) for name in ("Pest", "Friend", "Guest")]
    tab = await (await new_tab(player=guest, line=line)).open(f"/r/{await lobby(pest, friend, guest)}")
    await tab.press(f"More about {pest.name}")
    await tab.press("Block")
    await tab.see("is blocked")
    for number, interrupt in enumerate([lambda: asyncio.sleep(0, line.cut()), tab.page.reload]):
        await interrupt()
        await pest.ok("chat", text="noise")
        await friend.ok("chat", text=f"hello {number}")
        await tab.see(f"hello {number}")
        assert await tab.text("noise").count() == 0


async def test_the_title_of_a_hidden_tab_calls_its_player_to_the_start(new_tab, new_peer, own):
    host, guest = await new_peer(own("Ann")), await new_peer(own("Bob"))
    tab = await (await new_tab(player=guest)).open(f"/r/{await lobby(host, guest, countdown=60)}")
    await tab.see("Waiting for the host")
    await tab.hide()
    await host.ok("start")
    await tab.page.wait_for_function("() => document.title.startsWith('● The race is starting')")


async def test_somebody_who_found_the_room_full_joins_when_a_seat_is_free(new_tab, new_peer, own):
    host, guest = await new_peer(own("Ann")), await new_peer(own("Bob"))
    tab = await (await new_tab(player=await new_peer(own("Cat")))).open(f"/r/{await lobby(host, guest, max_players=2)}")
    await tab.see("The room is full")
    await guest.ok("leave")
    await tab.press("Join")
    await tab.see("I am ready")


async def test_chat_that_is_being_typed_at_the_start_makes_no_move(new_tab, new_peer, own):
    host, guest = await new_peer(own("Ann")), await new_peer(own("Bob"))
    tab = await (await new_tab(player=guest)).open(f"/r/{await lobby(host, guest, countdown=1)}")
    await tab.page.get_by_label("Message").focus()
    await tab.page.keyboard.type("may the best pla")
    await host.ok("start")
    await tab.see("0/96")
    await tab.page.keyboard.type("yer win\n")
    await host.next("chat", text="may the best player win")


async def test_a_lobby_shows_the_servers_offers(hosting):
    tab = (await hosting({"max_players": 2})).tab
    assert await offers(tab) == ["start", "configure", "invite", "leave"]


async def test_a_sprint_promises_no_time_after_the_first_win(hosting, new_tab):
    host, _, _, code = await hosting({"time_limit": 300})
    for tab in (host, await (await new_tab()).open(f"/r/{code}")):
        await tab.see("Time limit 5:00.")


async def test_a_guest_who_is_left_out_gets_no_countdown(new_tab, new_peer, own):
    host = await new_peer(own("Ann"))
    tab = await (await new_tab(player=await new_peer(own("Bob")))).open(f"/r/{await lobby(host, countdown=60)}")
    await tab.see("Say when you are ready")
    await host.ok("start", force=True)
    await tab.see("This race began without you")
    assert await tab.page.get_by_role("timer").count() == 0


async def test_a_player_is_removed_only_after_a_question(hosting):
    tab, _, rival, _ = await hosting()
    await tab.press(f"More about {rival.name}")
    await tab.press("Remove from the room")
    await tab.see(f"Remove {rival.name} from the room?")
    assert "kick" not in tab.sent
    await tab.press("Remove")
    await rival.next("unseated", reason="kicked")


async def test_a_watcher_cannot_be_removed(hosting, new_peer, own):
    tab, _, _, code = await hosting()
    fan = await new_peer(own("Fan"))
    await fan.ok("watch", room=code)
    await fan.ok("chat", text="hello")
    await tab.press(fan.name)
    await tab.see("Mute for everyone")
    assert await tab.control("Remove").count() == 0


async def test_a_phone_shows_that_a_start_waits_for_its_deal(hosting):
    """It comes last, since it leaves the solver busy."""
    hardly_winnable = {"reshuffles": 0, "wrap": False, "take_back": False}
    tab = (await hosting({"winnable": True, "rules": hardly_winnable}, device=PHONE)).tab
    await tab.press("Start")
    await tab.see("The race starts as soon as a winnable deal is found")
    assert await is_in_view(tab.page.locator("[data-headline]"))


async def test_a_full_room_promises_a_visitor_no_seat(hosting, new_tab):
    tab = await (await new_tab()).open(f"/r/{(await hosting({'max_players': 2})).code}")
    await tab.see("The room is full")
    await tab.see_no("Take a seat")


async def test_a_watcher_finds_the_last_result_from_the_next_lobby(racing, new_tab):
    _, player, rival, code = await racing()
    await player.ok("join", room=code)
    await finish((player, 0), (rival, 1))
    await rival.ok("rematch")
    watcher = await (await new_tab()).open(f"/w/{code}")
    await watcher.press("Last result")
    await watcher.see(f"{rival.name} wins")


async def test_the_host_is_told_who_is_ready_but_away(hosting):
    tab, _, rival, _ = await hosting()
    await rival.close()
    await tab.see(f"Ready, but away just now: {rival.name}")


async def test_the_settings_send_only_what_was_changed_in_them(hosting):
    tab, _, rival, _ = await hosting()
    await tab.press("Settings")
    await tab.press("More")
    await tab.page.locator("[name=max_players]").fill("4")
    frames = []
    await tab.page.expose_function("sending", frames.append)
    await tab.page.evaluate("""() => {
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (frame) { sending(JSON.parse(frame)); send.call(this, frame); };
    }""")
    await tab.press("OK")
    await rival.next("room", lambda room: room["settings"]["max_players"] == 4)
    assert [frame["settings"] for frame in frames if frame["type"] == "configure"] == [{"max_players": 4}]


async def test_the_question_before_a_start_names_whoever_comes_meanwhile(hosting, new_peer, own):
    tab, _, rival, code = await hosting()
    await rival.ok("ready", ready=False)
    await tab.press("Start")
    await tab.see("Start without them?")
    await (await new_peer(own("Late"))).ok("join", room=code)
    await tab.page.locator("dialog", has_text=own("Late")).wait_for()
