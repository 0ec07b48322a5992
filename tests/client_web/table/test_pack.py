"""How the cards look: their figures and typeface, which come late, their size, and the celebration."""

import asyncio
import re

import pytest

from tests.support.browser import DOUBLE_TAP_SECONDS, LAPTOP, MOVING, PHONE, PHONE_SIDEWAYS
from tests.support.lines import SEED, known_win
from tests.support.programs import http_get
from tests.support.puzzles import known_puzzle
from tests.support.wire import race

pytestmark = pytest.mark.asyncio(loop_scope="module")
on_each_device = pytest.mark.parametrize(
    "device", [PHONE, PHONE_SIDEWAYS, LAPTOP], ids=["upright", "sideways", "laptop"]
)
LATE_FILES = re.compile(r"\.(webp|woff2)$")
BOXES = "all => all.map((each) => each.getBoundingClientRect().toJSON())"
NOTE_FIRST_TABLE = """new MutationObserver(() => {
    if (document.querySelector("[data-place]")) window.tableAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
ASKED_AFTER_TABLE = """() => performance.getEntriesByType("resource")
    .map(({ name, startTime }) => [name, startTime >= tableAt])"""
FONT_HAS_COME = "() => document.fonts.status === 'loaded' && [...document.fonts].some((one) => one.status === 'loaded')"
HAS_TYPEFACE = "() => getComputedStyle(document.body).fontFamily.startsWith('Onest')"
# With pointer events, whatever is painted at a point is also found there.
CONTROLS_UNDER_CARDS = """(at) => {
    for (const animation of document.getAnimations()) animation.currentTime = at;
    document.querySelector(".celebration").style.pointerEvents = "auto";
    return [...document.querySelectorAll("button, a")].filter((control) => {
        const { left, top, width, height } = control.getBoundingClientRect();
        const points = [0.1, 0.5, 0.9].flatMap((x) => [0.1, 0.9].map((y) => [left + x * width, top + y * height]));
        return points.some((point) => document.elementsFromPoint(...point).some((hit) => hit.closest(".celebration")));
    }).map((control) => control.textContent);
}"""


@pytest.fixture
def before_a_race(new_tab, new_peer, own):
    """A tab that has opened nothing yet, and the path of its race."""

    async def prepare(**options):
        player, rival = await new_peer(own("Мария")), await new_peer(own("Rival"))
        code = await race(player, rival, seed=SEED, rules={"undo": True})
        return await new_tab(player=player, **options), f"/r/{code}"

    return prepare


async def hold_late_files(tab):
    """Until the event is set."""
    released = asyncio.Event()

    async def hold(route):
        await released.wait()
        await route.continue_()

    await tab.page.route(LATE_FILES, hold)
    return released


async def boxes(tab, selector):
    return await tab.page.locator(selector).evaluate_all(BOXES)


async def test_figures_and_typeface_are_asked_for_only_once_the_table_is_there(before_a_race):
    tab, path = await before_a_race()
    await tab.page.add_init_script(NOTE_FIRST_TABLE)
    await tab.open(path)
    await tab.page.wait_for_function(HAS_TYPEFACE)
    await tab.page.wait_for_load_state("networkidle")
    asked = await tab.page.evaluate(ASKED_AFTER_TABLE)
    late = {(kind[1], is_after) for name, is_after in asked if (kind := LATE_FILES.search(name))}
    assert late == {("webp", True), ("woff2", True)}


@on_each_device
async def test_a_move_is_played_without_them_and_nothing_moves_when_they_come(before_a_race, device):
    tab, path = await before_a_race(device=device, locale="ru")
    released = await hold_late_files(tab)
    await tab.page.goto(tab.url + path, wait_until="domcontentloaded")
    await tab.labels()
    await tab.play(known_win()[:1])
    await tab.see("1/96")
    before = await boxes(tab, "button, .card")
    released.set()
    await tab.page.wait_for_function(HAS_TYPEFACE)
    assert await boxes(tab, "button, .card") == before


async def test_away_from_a_table_a_late_typeface_waits_for_the_next_screen(new_tab):
    tab = await new_tab(PHONE)
    released = await hold_late_files(tab)
    await tab.page.goto(f"{tab.url}/link", wait_until="domcontentloaded")
    await tab.see("Use the code")
    await asyncio.sleep(DOUBLE_TAP_SECONDS)  # long enough to aim at a button
    before = await boxes(tab, "button, a")
    released.set()
    await tab.page.wait_for_function(FONT_HAS_COME)
    assert await boxes(tab, "button, a") == before
    await tab.press("Rules")
    await tab.page.wait_for_function(HAS_TYPEFACE)


@on_each_device
async def test_a_foundations_label_is_clear_of_its_card(racing, device):
    tab = (await racing(device=device)).tab
    cards, labels = await boxes(tab, ".place:has(.needs) .top"), await boxes(tab, ".needs")
    assert [label["top"] >= card["bottom"] - 0.5 for card, label in zip(cards, labels, strict=True)] == [True] * 8


@pytest.mark.parametrize("path", ["/learn", "/puzzle/{puzzle}"])
async def test_a_taller_phone_has_larger_cards(new_tab, path):
    heights = []
    for height in (640, 740):
        tab = await new_tab(PHONE | {"viewport": {"width": 360, "height": height}})
        await (await tab.open(path.format(puzzle=known_puzzle(8).code))).labels()
        heights.append((await boxes(tab, ".place .top"))[0]["height"])
    assert heights[1] > heights[0] + 4


@on_each_device
async def test_the_celebration_keeps_off_the_buttons(racing, device):
    tab = (await racing(moves=known_win()[:-1], device=device | MOVING)).tab
    await tab.press("Auto-collect")
    await tab.page.locator(".celebration .card").first.wait_for()
    for at in range(0, 3000, 150):
        assert await tab.page.evaluate(CONTROLS_UNDER_CARDS, at) == [], at


async def test_the_rules_lead_to_the_credits_and_those_to_the_licences(new_tab, server):
    tab = await (await new_tab()).open("/rules")
    async with tab.page.expect_popup() as opening:
        await tab.press("Adrian Kennard")
    credits = await (await opening.value).inner_text("body")
    cards, typeface, preact = (http_get(server.url + path)[2] for path in re.findall(r"/licence-\S+", credits))
    assert b"CC0 1.0" in cards and b"SIL Open Font License" in typeface and b"The MIT License" in preact
