import pytest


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
