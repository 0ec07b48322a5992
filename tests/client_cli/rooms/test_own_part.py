"""The screen and plain mode both say what the server says, and offer what it offers."""

from typing import get_args

import pytest

from crescent_cli.connection import Connection
from crescent_cli.local import files
from crescent_cli.modes.actions import race_now
from crescent_cli.options import options
from crescent_cli.rooms.actions.offers import BY_WORD, OFFERS
from crescent_cli.rooms.actions.rivals import field
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.rooms.text import player_lines
from crescent_shared.protocol import replies
from crescent_shared.protocol.vocabulary import Offer
from tests.client_cli import later_server
from tests.client_cli.driver import showing
from tests.client_cli.fronts import in_plain, on_screen
from tests.support.admin import admin
from tests.support.lines import SEED, known_win, line_to
from tests.support.programs import eventually
from tests.support.wire import finish, finished_race, lobby

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
async def bob(sqlite_site, hurried):
    return await sqlite_site.player("Bob")


@pytest.fixture
async def ann(sqlite_site, bob):
    async with Connection(sqlite_site.url, name="Ann") as connection:
        yield connection


async def host_for(ann, *guests, **settings):
    code = (await ann.request("create", settings={"countdown": 0, "seed": SEED, **settings})).room
    for guest in guests:
        await guest.ok("join", room=code)
        await guest.ok("ready", ready=True)
    return code


async def race(ann, *guests, **settings):
    await host_for(ann, *guests, **settings)
    await ann.request("start")
    for guest in guests:
        await guest.board()
    await ann.until(lambda: ann.playing)


async def reach(ann, home):
    for move in line_to(ann.game, home):
        ann.play(move)
    await ann.flush()


async def lose_to(bob, ann):
    await race(ann, bob)
    await ann.request("stop")
    await finish((bob, 1))


async def race_now_against(bob, ann):
    await race_now(ann, "sprint", None)
    await bob.ok("quick", mode="sprint")
    await bob.board()
    await ann.until(lambda: ann.playing)


def test_every_offer_has_a_word_of_its_own():
    assert set(OFFERS) == set(get_args(Offer)) and len(BY_WORD) == len(OFFERS)


async def test_plain_mode_names_the_offers_in_one_line(ann, bob, capsys):
    await lose_to(bob, ann)
    async with in_plain(ann, capsys) as front:
        await front.see("Type rematch, review, replay, challenge or leave.")


async def test_every_offer_at_a_full_result_is_in_view_in_the_longer_language(later):
    options.lang, names = (
        "ru",
        ["rematch", "next_bot", "race_again", "review", "chains", "replay", "challenge", "leave"],
    )
    async with Connection(later.url, name="Ann") as ann, showing(lambda: RoomScreen(ann)) as screen:
        room = later_server.room(phase="finished", you={"stage": "result", "offers": names})
        await later.announce(room, later_server.RESULT)
        await screen.see("? ")
        assert all(OFFERS[name].label.render("ru") in screen.text for name in names)


async def test_a_guests_rematch_leaves_the_host_at_the_result(ann, bob, shown):
    await lose_to(bob, ann)
    async with shown(ann) as front:
        await bob.ok("rematch", ready=True)
        await front.see("Ready for a rematch: Bob.")
        assert "Bob wins" in front.text and "Time limit" not in front.text
        await front.take("replay")
        await front.see("Ann: move 0 of 0")


async def test_a_guest_who_asks_for_a_rematch_is_ready(ann, bob, shown):
    await ann.request("join", room=await lobby(bob))
    await ann.request("ready", ready=True)
    await bob.ok("start")
    await bob.board()
    async with shown(ann) as front:
        await front.take("stop")
        await finish((bob, 1))
        await front.take("rematch")
        await front.see("Waiting for the host to start.")


async def test_the_second_to_bring_all_home_is_not_said_to_have_won(ann, bob, shown):
    await race(ann, bob)
    await bob.play(known_win())
    async with shown(ann) as front:
        await front.see("Bob has won.")
        for move in known_win():
            ann.play(move)
        await front.see("Bob wins")
        await front.see("2 Ann 96")
        assert "won" not in front.text.replace("Bob has won", "")


async def test_a_result_has_its_link_and_no_state_or_seed(ann, bob, shown):
    await lose_to(bob, ann)
    async with shown(ann) as front:
        await front.see(f"/v/{bob.race}")
        assert front.text.count(bob.race) == 1 and "Seed" not in front.text and "stopped" not in front.text


async def test_a_result_that_is_shown_calls_no_more(ann, bob, shown):
    await lose_to(bob, ann)
    await ann.until(lambda: "result_seen" in ann.room.you.may)
    async with shown(ann):
        await eventually(lambda: "result_seen" not in ann.room.you.may)


async def test_a_sprint_promises_no_time_after_the_first_win(ann, bob, shown):
    await host_for(ann, bob, time_limit=300)
    async with shown(ann) as front:
        await front.see("Time limit 5:00.")


async def test_a_guest_who_was_left_out_sees_no_countdown(ann, bob, shown):
    await ann.request("join", room=await lobby(bob, countdown=30))
    async with shown(ann) as front:
        await bob.ok("start", force=True)
        await front.see("This race began without you.")
        assert "starts in" not in front.text and "about to start" not in front.text


async def test_a_decided_race_is_heard_and_one_press_finishes_it(ann, bob, shown):
    await race(ann, bob)
    async with shown(ann) as front:
        await reach(ann, 1)
        await bob.ok("stop")
        await front.see("You have won. Finish now, or play on.")
        assert front.bells
        await front.take("finish")
        await front.see("You won")


@pytest.mark.parametrize(("offer", "words"), [("own_run", "Your game: move 0 of 1"), ("practise", "Seed")])
async def test_whoever_has_finished_has_a_pastime_until_the_result_calls(ann, bob, shown, offer, words):
    await race(ann, bob)
    ann.play("*")
    await ann.request("stop")
    async with shown(ann) as front:
        await front.take(offer)
        await front.see(words)
        await finish((bob, 1))
        await front.see("Press q to see it" if shown is on_screen else "You are back in the room.")


async def test_whoever_has_finished_can_leave(ann, bob, shown):
    await race(ann, bob)
    await ann.request("stop")
    async with shown(ann) as front:
        await front.take("leave")
        await eventually(lambda: ann.room is None)


async def test_leaving_the_daily_lobby_is_not_told_as_its_closing(ann, capsys):
    await ann.request("daily")
    async with in_plain(ann, capsys) as front:
        await front.take("leave")
        await front.running
        assert "closed" not in front.text


async def test_yesterdays_daily_lobby_leads_to_todays(later, shown):
    async with Connection(later.url, name="Ann") as ann, shown(ann) as front:
        closed = {"type": "unseated", "room": "FHK", "reason": "closed"}
        await later.announce(later_server.room(day="2030-05-01"), closed)
        await front.see("Press Enter for today's deal" if shown is on_screen else "run: crescent daily")


async def test_plain_asks_for_a_first_move_once(ann, bob, capsys):
    await race_now(ann, "sprint", None)
    async with in_plain(ann, capsys) as front:
        await bob.ok("quick", mode="sprint")
        await front.see("to end your run")
        assert front.text.count("Make your first move") == 1


async def test_race_now_can_be_ended_on_a_rival_who_has_gone(ann, bob, shown, monkeypatch):
    monkeypatch.setattr("crescent_server.race.phases.IDLE_BEFORE_END_MS", 0)
    await race_now_against(bob, ann)
    await reach(ann, 1)
    await ann.request("stop")
    await bob.close()
    async with shown(ann) as front:
        await front.take("end")
        await front.see("You won")


async def test_race_now_has_a_rematch_with_the_same_rival(ann, bob, shown):
    await race_now_against(bob, ann)
    async with shown(ann) as front:
        await front.take("stop")
        await finish((bob, 1))
        await front.take("rematch")
        await front.see("Waiting for Bob to accept the rematch.")
        await bob.ok("rematch")
        await eventually(lambda: ann.playing)


async def test_a_watcher_can_take_a_seat(ann, bob, shown):
    await ann.request("watch", room=await lobby(bob))
    async with shown(ann) as front:
        await front.take("join")
        await front.see("Say when you are ready.")


async def test_a_challenge_can_be_compared(ann, bob, shown):
    code = (await bob.ok("challenge", race=await finished_race((bob, 2))))["challenge"]
    await ann.request("accept", challenge=code)
    async with shown(ann) as front:
        await front.take("start")
        await front.take("stop")
        await front.take("compare")
        await front.see(": Bob (ghost)")


async def test_a_rung_from_an_earlier_release_gives_way_to_the_servers(ann):
    files.remember("bot", "steady")
    await race_now(ann, "easy", None)
    assert (await ann.request("overview")).bot_level == "steady"
    await ann.request("quick", mode="easy", wait=None, level="hard")
    await race_now(ann, "easy", None)
    assert (await ann.request("overview")).bot_level == "hard"


async def test_remove_asks_first(ann, bob):
    await host_for(ann, bob)
    async with showing(lambda: RoomScreen(ann)) as screen:
        await screen.answer(("Bob", "v"), ("Players", "1"), ("Remove from the room", "3"), ("This removes Bob", "y"))
        await bob.next("unseated", reason="kicked")


async def test_remove_is_not_offered_for_a_watcher(ann, bob):
    await bob.ok("watch", room=await host_for(ann))
    await bob.ok("chat", text="hello")
    async with showing(lambda: RoomScreen(ann)) as screen:
        await screen.answer(("hello", "v"), ("Players", "1"), ("Block a player", ""))
        assert "Remove" not in screen.text


async def test_a_rival_is_shown_with_the_gap_and_their_reshuffles(ann, bob, shown):
    await race(ann, bob)
    await bob.play([*line_to(bob.game, 3), "*"])
    await ann.until(lambda: ann.room.players[1].moves == bob.seq)
    async with shown(ann) as front:
        await front.see(f"reshuffles: {bob.game.position.reshuffles}")
        await front.see("you trail by 3")


async def test_a_change_of_lead_is_seen_and_heard(ann, bob, shown):
    await race(ann, bob)
    async with shown(ann) as front:
        await reach(ann, 1)
        await bob.play(line_to(bob.game, 2))
        await front.see("Bob takes the lead.")
        assert front.bells == 1


async def test_the_last_ten_seconds_are_seen_and_heard(ann, shown):
    await race(ann, time_limit=11)
    async with shown(ann) as front:
        await front.see("The last ten seconds!")
        assert front.bells == 1


async def test_a_large_room_shows_the_leader_and_the_neighbours(ann, sqlite_site, shown):
    others = await sqlite_site.players(*(f"Racer{number:02}" for number in range(33)))
    await race(ann, *others, max_players=40)
    line = line_to(ann.game, 2)
    async with shown(ann) as front:
        await others[0].play(line_to(ann.game, 5))
        for other in others[1:15]:
            await other.play(line)
        await others[15].play(line_to(ann.game, 1))
        await reach(ann, 1)
        await others[30].play(line_to(others[30].game, 1))
        for words in ("Racer00", "Racer15", "Racer30", *(["17. Ann 1"] if shown is on_screen else [])):
            await front.see(words)


async def test_a_result_that_is_too_long_for_the_screen_says_so(ann, sqlite_site):
    others = await sqlite_site.players(*(f"Racer{number:02}" for number in range(29)))
    await race(ann, *others)
    for other in others:
        await other.ok("stop")
    async with on_screen(ann) as front:
        await front.take("stop")
        await front.see("…and ")


async def test_racing_again_tells_the_last_rival_that_no_rematch_is_coming(ann, bob, shown):
    await race_now_against(bob, ann)
    async with shown(ann) as front:
        await front.take("stop")
        await finish((bob, 1))
        await bob.ok("rematch")
        await front.take("race_again")
        await front.see("Looking for a rival at Sprint")
        await bob.next("room", lambda room: room["you"]["headline"] == "Nobody is left for a rematch.")


def test_a_lobby_that_does_not_fit_begins_with_your_own_row():
    room = replies.Room.model_validate(later_server.room())
    room.players = [room.players[0].model_copy(update={"id": f"p{n}", "name": f"Guest {n}"}) for n in range(30)]
    room.player_count = 30
    _heading, own, *_, more = player_lines(room, "p29", 6)
    assert own.startswith("Guest 29") and more == "…and 25 more"


def test_a_crowd_of_latecomers_takes_one_short_line():
    room = replies.Room.model_validate(later_server.room())
    room.latecomers = [replies.Person(id=f"p{n}", name=f"L{n}") for n in range(32)]
    assert "Seated at the rematch: L0, L1, L2, L3, L4 and others" in player_lines(room, "p29", 6)


def test_of_two_who_are_level_the_first_leads():
    room = replies.Room.model_validate(later_server.room())
    done = [{"id": name, "best": 12, "best_ms": ms} for name, ms in (("late", 9000), ("early", 5000))]
    room.players = [room.players[0].model_copy(update=fields) for fields in done]
    assert [(row.place, row.player.id) for row in field(room)] == [(1, "early"), (2, "late")]


async def test_a_banned_players_line_leaves_the_table(sqlite_site, ann, bob):
    await host_for(ann, bob)
    async with showing(lambda: RoomScreen(ann)) as screen:
        await ann.request("start", force=True)
        await screen.see("Home 0/")
        await bob.ok("chat", text="Buy now")
        await screen.see("Buy now")
        await admin(sqlite_site, "ban", "Bob")
        await eventually(lambda: "Buy now" not in screen.text)
