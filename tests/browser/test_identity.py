"""Who the player is, and in what language."""

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_newcomer_whose_name_is_taken_chooses_another(new_tab, new_peer, device, own):
    other, tab = await new_peer(own("Ann")), await (await new_tab(device)).open()
    await tab.see("Your name")
    await tab.check("name")
    await tab.open(name=other.name)
    await tab.see("is taken")
    await tab.open(name=own("Мария"))
    await tab.see("No rooms are open")
    await tab.check("home")


async def test_a_one_time_code_takes_the_identity_elsewhere(new_tab, new_peer, device, own):
    tab = await (await new_tab(device)).open(name=own("Мария"))
    await tab.press(own("Мария"))
    await tab.check("preferences")
    await tab.press("Use this identity")
    terminal = await new_peer(code=await tab.page.locator(".code").inner_text())
    assert terminal.name == own("Мария")


async def test_a_one_time_code_replaces_this_browsers_identity(new_tab, new_peer, own):
    terminal = await new_peer(own("Ann"))
    tab = await (await new_tab(player=await new_peer(own("Bob")))).open("/link")
    await tab.page.locator("[name=code]").fill((await terminal.ok("link"))["code"])
    await tab.page.keyboard.press("Enter")
    await tab.see(terminal.name)
    assert terminal.token not in tab.page.url


async def test_the_language_is_chosen_in_the_preferences_and_shown_there(new_tab):
    tab = await (await new_tab()).open("/rules")
    await tab.press("Preferences")
    await tab.page.locator("[name=language]").select_option("ru")
    await tab.press("OK")
    await tab.see("Как играть")
    await tab.press("Параметры")
    assert await tab.page.locator("[name=language]").input_value() == "ru"
