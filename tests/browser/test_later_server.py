"""The real pages, against a server that says things which they have never heard of."""

import asyncio
import re

import pytest
import pytest_asyncio

from tests.support.browser import LAPTOP, Tab
from tests.traces.scripted_server import FRAMES, frame_of, scripted_server

pytestmark = pytest.mark.asyncio(loop_scope="module")
LATER_SETTINGS = {"time_limit": 200_000, "music": True, "rules": {"reshuffles": 99, "wild_jokers": 2}}
(ANN,) = FRAMES["room"]["players"]
(STANDING,) = FRAMES["result"]["standings"]
(PLACING,) = FRAMES["tournament"]["standings"]
# What the page asks for by itself.
ROUTINE = {
    "seats": {"seats": []},
    "account": {"player": FRAMES["welcome"]["player"], "has_key": True, "devices": 1, "blocked": []},
}


@pytest_asyncio.fixture(loop_scope="module")
async def later():
    async with scripted_server() as server:
        yield server


@pytest_asyncio.fixture(loop_scope="module")
async def tab(browser, later):
    """Whatever a test makes it show, it has no hole in its text and nothing on its console."""
    tab = await Tab.new(browser, later.url, LAPTOP, token="secret")
    yield tab
    text = await tab.page.locator("body").inner_text()
    await tab.page.context.close()
    assert tab.problems == [] and not re.search(r"undefined|NaN|null|\[object|function", text), text


async def answer(server, type, reply):
    while (frame := await asyncio.wait_for(server.receive(), 30))["type"] in ROUTINE:
        await server.reply({"type": frame["type"]} | ROUTINE[frame["type"]])
    assert frame["type"] == type
    await server.reply(reply)
    return frame


async def visit(tab, server, path, type, reply):
    await tab.open(path)
    await answer(server, "hello", FRAMES["welcome"])
    await answer(server, type, reply)


async def test_a_lobby_of_an_unknown_kind_shows_its_unknown_rules(tab, later):
    changes = {"phase": "lobby", "kind": "league", "deal": "constructor", "settings": LATER_SETTINGS}
    await visit(tab, later, "/r/ROOM", "join", frame_of("room", changes))
    await tab.see("Room ROOM")
    await tab.see("99 reshuffles, take-back, ace and king are neighbours, wild jokers")


async def test_the_settings_form_keeps_unknown_rules_and_values_beyond_its_bounds(tab, later):
    room = frame_of("room", {"phase": "lobby", "settings": LATER_SETTINGS})
    await visit(tab, later, "/r/ROOM", "join", room)
    await tab.press("Settings")
    await tab.press("OK")
    sent = (await answer(later, "configure", room))["settings"]
    assert (sent["time_limit"], sent["rules"]["reshuffles"], sent["rules"]["wild_jokers"]) == (200_000, 99, 2)


async def test_an_unknown_phase_and_an_unknown_state_show_the_players(tab, later):
    room = frame_of("room", {"phase": "overtime", "players": [ANN | {"state": "on_hold", "home": 200}]})
    await visit(tab, later, "/w/ROOM", "watch", room)
    await tab.see("on hold")


async def test_a_result_with_an_unknown_state_is_shown(tab, later):
    result = frame_of("result", {"standings": [STANDING | {"state": "gave_up"}]})
    await visit(tab, later, "/r/ROOM", "join", frame_of("room", {"phase": "finished"}))
    await later.send(result)
    await answer(later, "race", {"type": "race", "result": result, "curves": {}})
    await tab.see("gave up")


async def test_a_board_with_an_unknown_move_is_watched(tab, later):
    await visit(tab, later, "/r/ROOM", "join", FRAMES["room"])
    await later.send(frame_of("board", {"moves": ["joker"], "remaining_ms": 7_260_000}))
    await tab.see(re.compile(r"Time left: 2:0\d:\d\d"))


async def test_a_tournament_of_an_unknown_format_shows_its_standings_and_tie_breaks(tab, later):
    unknown = {"format": "ladder", "step": "tea_break", "phase": "dormant", "options": {"seeding": "lottery"}}
    event = frame_of("tournament", unknown | {"standings": [PLACING | {"status": "on_leave"}]})
    await visit(tab, later, "/t/CUP", "tournament_watch", event)
    await tab.see("ladder · round 1 of 3 · tea break")
    await tab.see("on leave")
    await tab.press("Tie-breaks")
    tie_breaks = {"ann": [{"name": "coin_toss", "value": 1, "working": "1"}]}
    report = {"type": "tournament_report", "tournament": event, "tie_breaks": tie_breaks, "log": []}
    await answer(later, "tournament_report", report)
    await tab.see("coin toss: 1 = 1")


async def test_an_unknown_leaderboard_has_a_title(tab, later):
    await visit(tab, later, "/leaderboards", "leaderboard", {"type": "leaderboard", "board": "streaks", "rows": []})
    await tab.see("streaks: nobody is on this board yet.")


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ("banned", "operator has banned this player"),
        ("kicked", "host has removed you"),
        ("closed", "The room has closed."),
        ("flooded", "You are no longer in this room."),
    ],
)
async def test_a_player_is_told_why_the_seat_is_gone(tab, later, reason, words):
    await visit(tab, later, "/r/ROOM", "join", FRAMES["room"])
    await later.send(frame_of("unseated", {"reason": reason}))
    await tab.see(words)


async def test_a_reply_that_cannot_be_read_is_reported(tab, later):
    await visit(tab, later, "/r/ROOM", "join", frame_of("room", {"players": None}))
    await tab.see("reply could not be read")


async def test_a_reply_that_is_not_json_is_reported(tab, later):
    await tab.open("/r/ROOM")
    await answer(later, "hello", FRAMES["welcome"])
    await later.receive()
    await later.send_text("<html>")
    await tab.see("reply could not be read")
