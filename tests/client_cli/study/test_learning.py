"""The lesson, the table's aids, the review and the ladder, on the screen."""

import re
from random import Random

import pytest

from crescent_cli.connection import Connection
from crescent_cli.local import files
from crescent_cli.local.preferences import KNOWS_THE_GAME, is_newcomer
from crescent_cli.local.solo import Solo
from crescent_cli.modes.screens.solo import SoloScreen, start_easy_game
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.study.actions.replays import Replay
from crescent_cli.study.screens.lesson import LessonScreen
from crescent_cli.study.screens.replay import ReplayScreen
from crescent_cli.table.screens.keys import PLACE_KEYS
from crescent_cli.table.text import game_over_words
from crescent_shared.game.lesson import STEPS
from crescent_shared.game.record import Record
from crescent_shared.game.rules import PRESETS
from tests.client_cli.driver import showing
from tests.support.lines import SEED, known_win, line_to, thrown_away
from tests.support.programs import eventually
from tests.support.terminal import keystrokes
from tests.support.wire import lobby

pytestmark = pytest.mark.usefixtures("home")


def solo(rules="standard", mode=None, times=None):
    moves = known_win()[: len(times or ())]
    return lambda: SoloScreen(Solo.begin(Record(SEED, PRESETS[rules], moves, times), mode=mode))


def marked(screen, role):
    rows = ["".join(text if role in roles.split() else " " for text, roles in row) for row in screen.canvas._cells]
    return sorted(word.rstrip("*") for row in rows for word in row.split())


async def test_the_guided_deal_is_won_by_keys():
    async with showing(LessonScreen) as screen:
        for number, step in enumerate(STEPS[:-1], 1):
            await screen.answer((f"{number}/{len(STEPS)}", keystrokes([step.move])))
        await screen.type("z")
        await screen.see("You won!")


async def test_the_lesson_leads_to_an_easy_game_though_another_is_under_way():
    Solo.begin(Record(SEED), mode="sprint").play(known_win()[0])
    async with showing(lambda: LessonScreen(start_easy_game)) as screen:
        await screen.type(keystrokes(step.move for step in STEPS[:-1]) + "z")
        await screen.answer(("play Easy", "g"), ("Give up the practice", "y"), ("reshuffles left: 9", ""))


async def test_the_guided_deal_takes_no_other_move():
    async with showing(LessonScreen) as screen:
        await screen.type("l ")
        assert "this lesson needs another" in screen.text and "1/13" in screen.text


@pytest.mark.parametrize("seed", range(3))
async def test_after_any_keys_the_screen_says_which_keys_lead_on(seed):
    random = Random(seed)
    async with showing(LessonScreen) as screen:
        for number in range(1, len(STEPS)):
            await screen.type("".join(random.choices(PLACE_KEYS + " ur", k=random.randrange(6))))
            if "Esc does not" in screen.text or "No reshuffles" in screen.text:
                await screen.type("\x1b")
            if re.search(rf"\b{number}/13", screen.text):
                keys = screen.app.screen.lasting_notice().partition(": ")[2].split()
                assert " ".join(keys) in " ".join(screen.text.split())
                await screen.type("".join({"Esc": "\x1b", "Enter": "\n"}.get(key, key) for key in keys))
            assert f"{number + 1}/13" in screen.text
        await screen.type("".join(f"{key} " for key in random.choices(PLACE_KEYS[:16], k=40)))
        await screen.answer(("13/13", "z"), ("You won!", ""))


async def test_a_newcomer_learns_in_a_lobby_until_the_race_starts(sqlite_site):
    host = await sqlite_site.player("Host")
    async with Connection(sqlite_site.url, name="Ann") as ann:
        await ann.request("join", room=await lobby(host))
        await ann.request("ready", ready=True)
        async with showing(lambda: files.remember("seen help", "") or RoomScreen(ann)) as screen:
            await screen.answer(("New to Crescent?", "l"), ("1/13", ""))
            await host.ok("start")
            await screen.see("Home 0/96")


@pytest.mark.parametrize(("home_cards", "stays_new"), [(2, True), (KNOWS_THE_GAME, False)])
async def test_the_lesson_is_offered_no_more_after_a_good_race(sqlite_site, home_cards, stays_new):
    await sqlite_site.start()
    async with Connection(sqlite_site.url, name="Ann") as ann:
        await ann.request("create", settings={"countdown": 0, "seed": SEED})
        await ann.request("start")
        async with showing(lambda: files.remember("seen help", "") or RoomScreen(ann)) as screen:
            await screen.see("Home 0/96")
            for move in line_to(ann.game, home_cards):
                ann.play(move)
            await ann.flush()
            await ann.request("stop")
            await screen.see("Moves")
            assert is_newcomer() == stays_new


async def test_a_typed_card_is_marked_with_its_twin_and_their_neighbours():
    async with showing(solo()) as screen:
        await screen.type("/10h")
        assert (marked(screen, "found"), marked(screen, "near")) == (["10♥"] * 2, ["9♥", "9♥", "J♥", "J♥"])


async def test_no_aid_shows_a_hidden_card():
    async with showing(solo("blind")) as screen:
        await screen.type("/10h")
        assert marked(screen, "found") == [] and "10♥: face down" in screen.text
        await screen.type("r")
        assert screen.text.count("??") == 80 and marked(screen, "next") == []


async def test_the_first_key_of_a_reshuffle_previews_it():
    async with showing(solo()) as screen:
        await screen.type("r")
        assert "Q♣" in marked(screen, "next") and len(marked(screen, "next")) == 16 and not Solo.saved().record.moves


async def test_a_foundation_keeps_its_key_apart_from_its_card_and_shows_what_it_needs():
    async with showing(solo()) as screen:
        assert " 6  K♦ ↓Q" in screen.text and marked(screen, "ready") != []


async def test_solo_has_undo_whatever_the_rules_and_its_record_stays_legal():
    async with showing(solo(times=(1, 2, 3))) as screen:
        await screen.type("u")
        assert Solo.saved().record == Record(SEED, moves=known_win()[:2], times=(1, 2))


async def test_a_solo_sprint_gives_the_score_at_five_minutes():
    home = Record(SEED).start().play_all(known_win()[:8]).home
    async with showing(solo(mode="sprint", times=(1,) * 8 + (301_000,) * 20)) as screen:
        await screen.see(f"time would now be up, with {home} card")


async def test_a_hint_is_shown_on_the_table():
    async with showing(solo("easy")) as screen:
        await screen.type("w")
        await screen.see("Hint:")
        assert marked(screen, "picked") and marked(screen, "target")


async def test_a_turning_point_is_tried_again_with_the_reviews_line():
    replays = [
        Replay("Ann", Record(SEED, moves=thrown_away())),
        Replay("Bob", Record(SEED, moves=known_win()), is_winner=True),
    ]
    async with showing(lambda: ReplayScreen(replays, SoloScreen, review=True)) as screen:
        await eventually(lambda: replays[0].report and replays[0].report.progress == 1)
        assert "parted from that of Bob" in screen.text and "what the solver found" in screen.text
        await screen.answer(("1. Move", "1"), ("a reshuffle cost", "a"), ("restart", "w"), ("It leads to a win", ""))
        assert Solo.saved().record.moves == thrown_away()[:-1]


async def test_the_review_plays_the_better_line(monkeypatch):
    monkeypatch.setattr("crescent_cli.study.screens.better_line.MOVE_SECONDS", 0.005)
    replays = [Replay("Ann", Record(SEED, moves=thrown_away()))]
    async with showing(lambda: ReplayScreen(replays, SoloScreen, review=True)) as screen:
        await eventually(lambda: replays[0].report and replays[0].report.progress == 1)
        await screen.answer(("1. Move", "1"), ("play the better line", "l"), ("The better line  96/96", ""))


@pytest.mark.parametrize(("aid", "is_best"), [((), True), (("*", "undo"), False)])
def test_a_solo_game_without_undo_beats_the_best_of_its_way_to_play(aid, is_best):
    for moves in (known_win()[:30], (*aid, *known_win())):
        game = Solo.begin(Record(SEED), mode="standard")
        for move in moves:
            game.play(move)
    assert ("your new best in Standard" in game_over_words(Solo.saved())) == is_best


async def test_a_win_against_a_bot_offers_the_next(sqlite_site):
    await sqlite_site.start()
    async with Connection(sqlite_site.url, name="Ann") as ann:
        await ann.request("create", settings={"seed": SEED, "countdown": 0})
        await ann.request("add_bot", level="beginner")
        await ann.request("start")
        await ann.until(lambda: ann.playing)
        for move in known_win():
            ann.play(move)
        await ann.until(lambda: ann.result)
        async with showing(lambda: RoomScreen(ann)) as screen:
            await screen.answer(("Novice is the next bot up", "b"), ("Novice 1", ""))
            assert [row.level for row in ann.room.players] == [None, "novice"]


async def test_trying_again_asks_before_it_ends_another_solo_game():
    Solo.begin(Record(SEED)).play(known_win()[0])
    async with showing(lambda: ReplayScreen([Replay("Ann", Record("other"))], SoloScreen)) as screen:
        await screen.answer(("try again", "a"), ("Give up the practice", ""))
        assert Solo.saved().record.deal == SEED
        await screen.answer(("Give up the practice", "y"), ("restart", ""))
        assert Solo.saved().record.deal == "other"
