"""What a page shows of its player."""


async def is_known_as(tab, name):
    await tab.page.locator(".who", has_text=name).wait_for()


async def is_a_visitor(tab):
    await tab.page.locator(".bar a", has_text="Sign in").wait_for()


async def clear_storage(tab):
    await tab.page.evaluate("localStorage.clear()")


async def shown_key(tab):
    return await tab.page.locator(".recovery-key .link").inner_text()
