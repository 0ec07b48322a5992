"""A room before its race."""

import pytest

from tests.support.lines import SEED
from tests.support.wire import lobby

pytestmark = pytest.mark.asyncio(loop_scope="module")
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def hosting(new_tab, new_peer, own):
    """A tab in the lobby that it hosts."""

    async def open_lobby(device, settings=None, **options):
        host = await new_peer(own("Мария"))
        code = await lobby(host, **settings or {})
        return await (await new_tab(device, player=host, **options)).open(f"/r/{code}")

    return open_lobby


async def test_a_host_gets_an_invitation_and_can_choose_the_deal(new_tab, device, own):
    tab = await (await new_tab(device)).open(name=own("Мария"))
    await tab.press("Host a race")
    await tab.see("This computer only")
    await tab.page.locator(".invitation img").evaluate("img => img.decode()")
    await tab.press("Settings")
    await tab.fill(seed=SEED, time_limit=90)
    await tab.check("settings")
    await tab.press("OK")
    await tab.see("Time limit 1:30")
    await tab.see("Practice: not ranked")
    await tab.see("proven winnable")


@pytest.mark.parametrize(
    ("locale", "settings", "ok", "words"),
    [
        ("en", "Settings", "OK", "Face-down cards cannot be combined with undoing moves"),
        ("ru", "Настройки", "ОК", "С закрытыми картами нельзя отменять ходы"),
    ],
    ids=["en", "ru"],
)
async def test_a_refused_setting_is_explained_in_view(hosting, device, locale, settings, ok, words):
    tab = await hosting(device, locale=locale)
    await tab.press(settings)
    await tab.page.locator("[name=preset]").select_option("blind")
    await tab.page.locator("[name=undo]").check()
    await tab.press(ok)
    await tab.see(words)
    box = await tab.page.get_by_text(words).bounding_box()
    assert box["y"] + box["height"] <= device["viewport"]["height"]
    await tab.check(f"settings-refused-{locale}")


async def test_names_and_chat_stay_text(hosting, new_peer, device, own):
    tab, rival = await hosting(device), await new_peer(own(HOSTILE))
    await tab.see("Invite friends")
    await rival.ok("join", room=tab.page.url.rpartition("/")[2])
    await rival.ok("chat", text="<b>hi</b>")
    await tab.see(HOSTILE)
    await tab.see("<b>hi</b>")
    await tab.page.get_by_label("Message").fill("привет")
    await tab.press("Send")
    await rival.next("chat", text="привет")
    assert await tab.page.locator("img").count() == 1  # the QR code
    await tab.check("lobby")


async def test_a_host_adds_a_bot_and_starts_after_a_countdown(hosting, device):
    tab = await hosting(device, {"seed": SEED, "countdown": 60})
    await tab.press("Add a bot")
    await tab.press("OK")
    await tab.see("Medium 1")
    await tab.press("Start")
    await tab.see("The race starts in")
    await tab.check("countdown")


async def test_a_room_that_its_host_lists_is_on_the_first_page(hosting, new_tab, device, own):
    host = await hosting(device)
    await host.press("Settings")
    await host.page.locator("[name=listed]").check()
    await host.press("OK")
    fan = await (await new_tab(device, locale="ru-RU", color_scheme="dark")).open(name=own("Fan"))
    await fan.see("Открытые комнаты")
    await fan.see(own("Мария"))
    await fan.see("3 перетасовки")
    await fan.check("home-ru")
