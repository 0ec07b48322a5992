"""The projector: a page for a hall, with no name and nobody at the keyboard."""

import asyncio

import pytest

from tests.support.events import check_in, create, finish
from tests.support.lines import line_to

pytestmark = pytest.mark.asyncio(loop_scope="module")
SERVER_FLAGS = ["--public-url", "https://race.example.org"]  # a link to this computer has no QR code

SCREENS = [(1280, 720), (1024, 768), (1920, 1080)]
# The boxes that hold more than they show. A long name is cut on purpose.
OVERFLOWING = """() => [...document.querySelectorAll("html, main, main :is(section, .page, li, li div)")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .filter((box) => !box.matches(".bracket li"))
    .map((box) => box.outerHTML.slice(0, 80))"""


@pytest.fixture
def hall(new_peer, new_tab, own):
    """A tournament of so many people from a roster, and a visitor's tab whose clock the test can move."""

    async def open_hall(count, **options):
        boss = await new_peer(own("Boss"))
        code = await create(boss, seeding="roster", **options)
        names = [f"Player {number}" for number in range(1, count)] + ["W" * 64]
        await boss.ok("tournament_roster", tournament=code, names=names)
        wall = await new_tab(viewport={"width": 1280, "height": 720})
        await wall.page.clock.install()
        await (await wall.open(f"/p/{code}")).see("Player 1")
        return boss, code, wall, names

    return open_hall


async def turn_pages(wall, panel):
    """The names on every page, until the first comes round again."""
    mark, seen = panel.locator(".page-mark"), []
    count = int((await mark.inner_text()).split("/")[1])
    for _ in range(count):
        await wall.page.clock.run_for(200)  # the page's timer is set after it is drawn
        shown = await mark.inner_text()
        seen += await panel.locator("bdi").all_inner_texts()
        await wall.page.clock.fast_forward(8000)
        await mark.filter(has_not_text=shown).wait_for()
    return seen


async def test_a_visitor_is_shown_the_invitation_and_who_has_entered(cup, new_tab):
    wall = await (await new_tab()).open(f"/p/{cup.code}")
    await wall.page.get_by_alt_text("QR code").evaluate("img => img.decode()")
    (anna,) = await cup.enter("Анна")
    await wall.see(anna.name)
    await wall.see(cup.path)


async def test_the_pages_turn_through_every_player(hall):
    boss, code, wall, names = await hall(40, format="swiss")
    await boss.ok("tournament_next", tournament=code)
    await wall.see("Matches")
    assert sorted(await turn_pages(wall, wall.page.locator(".panel", has_text="Matches"))) == sorted(names)


async def test_a_large_bracket_is_shown_in_sections(hall):
    boss, code, wall, names = await hall(40, format="knockout")
    await boss.ok("tournament_next", tournament=code)
    assert set(names) <= set(await turn_pages(wall, wall.page.locator(".tree")))


@pytest.mark.parametrize("format", ["swiss", "knockout"])
async def test_a_full_hall_and_the_longest_announcement_fit_each_screen(hall, format):
    boss, code, wall, _ = await hall(200, format=format)
    text = ("Tea is served in the Winter Garden. " * 14)[:496] + "Bye."
    await boss.ok("tournament_next", tournament=code)
    await boss.ok("tournament_announce", tournament=code, text=text)
    await wall.see(text)
    await wall.see("Not checked in")
    for width, height in SCREENS:
        await wall.page.set_viewport_size({"width": width, "height": height})
        await wall.page.wait_for_function(f"() => !({OVERFLOWING})().length")


async def test_the_hall_sees_who_is_awaited_and_then_the_cards_home(new_peer, new_tab, own):
    boss, anna, bob = [await new_peer(own(name)) for name in ("Boss", "Анна", "Bob")]
    code = await create(boss, anna, bob)
    await boss.ok("tournament_next", tournament=code)
    wall = await (await new_tab()).open(f"/p/{code}")
    await wall.page.locator(".panel", has_text="Not checked in").get_by_text(bob.name).wait_for()
    await check_in(anna, bob)
    await anna.play(line_to(anna.game, 2))
    await wall.page.locator("li", has_text=anna.name).locator(".home", has_text="2").wait_for()


async def test_the_winner_of_a_match_is_marked_and_the_champion_crowned(new_peer, new_tab, own):
    boss, anna, bob = [await new_peer(own(name)) for name in ("Boss", "Анна", "Bob")]
    code = await create(boss, anna, bob, format="swiss", rounds=1)
    wall = await (await new_tab()).open(f"/p/{code}")
    await boss.ok("tournament_next", tournament=code)
    await check_in(anna, bob)
    await finish(anna, 1)
    await finish(bob, 2)
    for part in (".crown bdi", ".winner"):
        assert await wall.page.locator(part).inner_text() == bob.name


async def test_a_shared_first_place_crowns_both(new_peer, new_tab, own):
    boss, anna, bob = [await new_peer(own(name)) for name in ("Boss", "Анна", "Bob")]
    code = await create(boss, anna, bob, rounds=1)
    await boss.ok("tournament_next", tournament=code)
    await check_in(anna, bob)
    for player in (anna, bob):
        await player.play(["*"])
        await player.ok("stop")
    wall = await (await new_tab()).open(f"/p/{code}")
    for player in (anna, bob):
        await wall.page.locator(".crown").get_by_text(player.name).wait_for()


async def test_a_match_that_is_extended_shows_its_own_time_and_leaves_the_clock_alone(new_peer, new_tab, own):
    boss, *players = [await new_peer(own(name)) for name in ("Boss", "Ann", "Bob", "Cat", "Dan")]
    code = await create(boss, *players, format="swiss", settings={"time_limit": 600})
    await boss.ok("tournament_next", tournament=code)
    await check_in(*players)
    await boss.ok("tournament_extend", tournament=code, seconds=1800, room=players[0].room, reason="A flat battery")
    tab = await new_tab()
    for page in "pt":
        await (await tab.open(f"/{page}/{code}")).see("A flat battery")
        assert await tab.page.locator(".extra-time").all_inner_texts() == ["+30:00"]
        assert int((await tab.page.locator(".event .clock").inner_text()).partition(":")[0]) <= 10


@pytest.mark.parametrize("format", ["swiss", "knockout"])
async def test_a_bot_is_labelled_wherever_it_is_named(new_peer, new_tab, own, format):
    boss, bot = await new_peer(own("Boss")), await new_peer(own("Robot"), bot=True)
    code = await create(boss, boss, bot, format=format)
    await boss.ok("tournament_next", tournament=code)
    tab = await new_tab()
    for page, last in (("p", "Not checked in"), ("t", "This round")):
        await (await tab.open(f"/{page}/{code}")).see(last)
        names, labels = (tab.page.get_by_text(words, exact=True) for words in (bot.name, "bot"))
        await labels.nth(1).wait_for(state="attached")
        assert await names.count() == await labels.count()


async def test_an_embed_keeps_its_figures_through_an_outage_and_then_catches_up(cup, new_tab, line):
    (anna,) = await cup.enter("Анна")
    tab = await new_tab(line=line)
    await tab.page.clock.install()
    await (await tab.open(f"/embed{cup.path}")).see(anna.name)
    line.go_down()
    (bob,) = await cup.enter("Bob")
    async with tab.page.expect_event("requestfailed"):
        await tab.page.clock.fast_forward("01:00")
    await tab.see(anna.name)
    line.is_down = False
    async with asyncio.timeout(30):
        while not await tab.text(bob.name).count():  # it sets its next timer some time after the failure
            await tab.page.clock.fast_forward("00:05")
    assert tab.pages_loaded == 1


async def test_an_embed_comes_back_with_its_tournament(cup, new_tab):
    (anna,) = await cup.enter("Анна")
    tab = await new_tab()
    await tab.page.clock.install()
    await (await tab.open(f"/embed{cup.path}")).see(anna.name)

    async def as_if_gone(route):
        await route.continue_(url=route.request.url.replace(cup.path, "/t/GONE"))

    await tab.page.route("**/embed/**", as_if_gone, times=1)
    for words in ("There is no tournament", anna.name):
        await tab.page.clock.fast_forward("01:00")
        await tab.see(words)
    tab.excuse("404")
