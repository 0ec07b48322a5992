"""Playing in real Chromium."""

import asyncio
from random import Random

import pytest

from crescent_shared.game.collect import collect
from crescent_shared.game.places import PLACES, goes_home
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from tests.support.browser import DOUBLE_TAP_SECONDS, MOVING, PHONE, PHONE_SIDEWAYS
from tests.support.lines import SEED, known_win
from tests.support.programs import PlainClient, Server
from tests.support.terminal import keystrokes
from tests.support.wire import lobby
from tests.traces.scripted_server import run_in_blank_page

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def server(tmp_path):
    """One for each test, since they use the same names and one of them restarts it."""
    with Server(tmp_path) as started:
        yield started


async def seated(tab, host, **settings):
    """The tab races `host` on the known deal."""
    code = await lobby(host, seed=SEED, **settings)
    await tab.open(f"/r/{code}", "Webster")
    await tab.press("I am ready")
    await tab.see("I am not ready")
    await host.ok("start")
    await tab.see("0/96")
    return code


async def moves_stored(watcher, count):
    await watcher.next(
        where=lambda frame: any(row["name"] == "Webster" and row["moves"] == count for row in frame.get("players", []))
    )


async def test_a_whole_race_by_pointer_against_a_terminal_client(new_tab, server, tmp_path):
    games = list(Record(SEED, moves=known_win()).games())
    line = known_win()[: next(index for index, game in enumerate(games) if collect(game))]
    with PlainClient(
        tmp_path / "home", "host", "--server", server.url, "--name", "Ann", "--seed", SEED, "--countdown", 0
    ) as ann:
        tab = await (await new_tab()).open((await ann.see(r"/r/\w+"))[0], "Webster")
        await tab.press("I am ready")
        await ann.see(r"Webster +0 +ready")
        ann.type("start", *known_win()[:30])
        await tab.page.locator(".racers li", has_text=f"{games[30].home}Ann").wait_for()
        await tab.play(line[:60], drag=True)
        before = await tab.labels()
        await tab.page.reload()
        assert await tab.labels() == before
        await tab.play(line[60:])
        await tab.press("Auto-collect")
        await ann.see("Webster has won")
        ann.type("stop")
        await tab.see("Place 1 of 2 · All 96 cards home")
        await tab.press("Rematch")
        await tab.see("Waiting for the host to start")


@pytest.mark.parametrize("device", [PHONE, PHONE_SIDEWAYS], ids=["upright", "sideways"])
async def test_a_phone_by_touch(new_tab, new_peer, device):
    tab, ann = await new_tab(device | MOVING), await new_peer("Ann")
    await seated(tab, ann)
    assert goes_home(known_win()[0])
    await tab.double_tap(known_win()[0][0])
    await tab.play(known_win()[1:40])
    await moves_stored(ann, 40)
    await tab.tap(known_win()[40].split(">")[0])
    for place in PLACES:
        box, size = await tab.page.locator(f'[data-place="{place}"]').bounding_box(), device["viewport"]
        assert box["width"] >= 40 and box["height"] >= 44 and box["x"] >= 0
        assert box["x"] + box["width"] <= size["width"] and box["y"] + box["height"] <= size["height"]


async def test_refusals_slips_and_a_card_that_fits_both_foundations(new_tab, new_peer):
    tab, ann = await new_tab(**MOVING), await new_peer("Ann")
    await seated(tab, ann)
    await tab.play(["d>a"])
    await tab.see("7♣ goes on 6♣ or 8♣.")
    box = await tab.page.locator('[data-place="b"]').bounding_box()
    edge = box["x"] + box["width"] - 2, box["y"] + box["height"] - 40
    await tab.drag(edge, (edge[0] + 6, edge[1] + 4))  # it ends over the next pile
    assert await tab.page.locator("[data-place][aria-pressed=true]").get_attribute("data-place") == "b"
    assert await tab.page.locator(".place.target").evaluate_all("all => all.map(spot => spot.dataset.place)") == [
        "j",
        "+C",
    ]
    await tab.page.keyboard.press("Escape")
    games = list(Record(SEED, moves=known_win()).games())
    count, source = next(
        (index, pile)
        for index, game in enumerate(games)
        for pile in PLACES[:16]
        if sum(goes_home(move) and move[0] == pile for move in game.legal_moves()) == 2
    )
    await tab.page.keyboard.type(keystrokes(known_win()[:count]).upper())
    await moves_stored(ann, count)
    await tab.double_tap(source)
    await tab.see("fits both foundations")
    await tab.page.keyboard.press("-")
    await moves_stored(ann, count + 1)


async def test_by_keyboard_alone_in_a_blind_race(new_tab, new_peer):
    tab, ann = await new_tab(color_scheme="dark", reduced_motion="reduce"), await new_peer("Ann")
    await seated(tab, ann, rules={"face_down": True})
    assert (await tab.labels())[0].startswith("Pile a: 6 of diamonds. Under it: face-down card")
    for place in known_win()[0].split(">"):
        await tab.page.locator(f'[data-place="{place}"]').press("Enter")
    await tab.page.keyboard.type(keystrokes(known_win()[1:30]))
    await moves_stored(ann, 30)
    await tab.page.evaluate(
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'К', code: 'KeyR', bubbles: true}))"
    )
    for _ in range(9):
        await tab.page.keyboard.down("Enter")
    await tab.page.keyboard.up("Enter")
    await moves_stored(ann, 31)
    await tab.page.keyboard.type("xy")
    assert (await ann.next("room", lambda room: room["players"][-1]["state"] == "stopped"))["players"][-1][
        "moves"
    ] == 31


async def test_a_double_click_sends_home_a_card_that_is_already_picked(racing):
    duel, source = await racing(), known_win()[0][0]
    await duel.tab.tap(source)
    await asyncio.sleep(DOUBLE_TAP_SECONDS)
    await duel.tab.double_tap(source)
    await duel.stored(home=1)


async def test_a_move_that_the_server_refuses_rolls_back_with_the_reason(new_tab, new_peer, server):
    server.command += ["--moves-per-run", "1"]
    await server.restart()
    tab = await new_tab()
    await seated(tab, await new_peer("Ann"))
    await tab.play(known_win()[:1])
    before = await tab.labels()
    await tab.play(known_win()[1:2])
    await tab.see("A run has at most 1 move. Stop")
    assert await tab.labels() == before


JUDGE = """async (cases) => {
    const rules = await import("/game/rules.js"), { collect } = await import("/game/collect.js");
    return cases.map(({ start, options, target, steps }) => {
        let game = rules.gameFrom(start, options, target);
        return steps.map(({ move, tried }) => {
            let refusal = null;
            try { rules.play(game, tried); } catch (error) { refusal = [error.code, error.message]; }
            const answer = [rules.legalMoves(game).sort(), refusal, collect(game)];
            game = rules.play(game, move);
            return [...answer, rules.canMove(game), game.piles.map((pile) => pile.join(" ")), game.foundations];
        });
    });
}"""


async def test_the_pages_rules_agree_with_the_referee(browser):
    random, cases, expected = Random(7), [], []
    for number, target in [(0, 92), *enumerate([96] * 35 + [1, 3, 5, 8, 12])]:
        rules = Rules(random.randrange(4), *(random.random() < 0.6 for _ in range(4))) if number else Rules()
        game = Game.from_seed(str(number or SEED), rules, target)
        cases.append({"start": game.position.to_json(), "options": rules.to_json(), "target": target, "steps": []})
        expected.append([])
        while game.state == "playing" and len(expected[-1]) < 170:
            move = random.choice(game.legal_moves()) if number else known_win()[len(expected[-1])]
            tried, refusal = (
                random.choice([f"{random.choice(PLACES)}>{random.choice(PLACES)}"] * 18 + ["*", "undo"]),
                None,
            )
            try:
                game.play(tried)
            except Refusal as caught:
                refusal = [caught.code, str(caught)]
            answer, game = [game.legal_moves(), refusal, collect(game)], game.play(move)
            cases[-1]["steps"].append({"move": move, "tried": tried})
            expected[-1].append(
                [
                    *answer,
                    game.state == "playing",
                    game.position.to_json()["piles"],
                    game.position.to_json()["foundations"],
                ]
            )
    assert await run_in_blank_page(browser, JUDGE, cases) == expected
