"""An organiser's tools for a live event, over real sockets."""

import pytest

from tests.support.events import Event, check_in, create, finish, table
from tests.support.lines import GENEROUS, line_to, winning_line
from tests.support.programs import eventually


@pytest.fixture
async def night(sqlite_site):
    """Ann and Bob have entered a series of one round."""
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    night = Event(boss, await create(boss, ann, bob, rounds=1))
    night.ann, night.bob = ann, bob
    return night


@pytest.fixture
async def racing(night):
    await night.ok("next")
    await check_in(night.ann, night.bob)
    return night


@pytest.fixture
async def over(racing):
    """Ann has won."""
    await finish(racing.ann, 2)
    await finish(racing.bob, 1)
    await racing.until(phase="finished")
    return racing


@pytest.fixture
async def no_show(night):
    """Ann has checked in, and Bob has not."""
    await night.ok("next")
    await night.ann.ok("join", room=(await night.until(night.ann))["room"])
    await night.ann.ok("ready", ready=True)
    return night


async def presence(night):
    (room,) = (await night.ok("rooms"))["rooms"]
    return [(player["presence"], player["home"]) for player in room["players"]]


async def test_the_rooms_show_who_has_checked_in(no_show):
    assert await presence(no_show) == [("checked_in", None), ("absent", None)]


async def test_start_now_does_not_wait_for_the_absent(no_show):
    await no_show.ok("start")
    await no_show.ann.board()
    await no_show.ann.play(line_to(no_show.ann.game, 1))
    assert await presence(no_show) == [("playing", 1), ("absent", None)]


async def test_closing_the_round_keeps_the_scores(no_show):
    await no_show.ok("start")
    await no_show.ann.board()
    await no_show.ann.play(line_to(no_show.ann.game, 1))
    assert table(await no_show.ok("close", round=1)) == [("Ann", 2), ("Bob", 0)]
    assert await presence(no_show) == [("finished", 1), ("absent", None)]


async def test_a_swiss_of_nine_ends_with_one_unbeaten_champion(sqlite_site):
    boss, *players = await sqlite_site.players("Boss", *"ABCDEFGHI")
    night = Event(boss, await create(boss, *players, format="swiss"))
    for number in range(1, 5):
        pairs = [match["players"] for match in (await night.ok("next"))["matches"] if not match["finished"]]
        await check_in(*(player for player in players if any(player.id in pair for pair in pairs)), round=number)
        for pair in pairs:
            higher, lower = (player for player in players if player.id in pair)
            await higher.play(["*"])
            await lower.play(line_to(lower.game, 1))
        event = await night.ok("close")
    unbeaten = [row["id"] for row in event["standings"] if row["points"] == 4]
    assert event["phase"] == "finished" and event["champions"] == unbeaten and len(unbeaten) == 1


async def test_the_first_win_cuts_the_tournaments_clock_too(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    night = Event(boss, await create(boss, ann, bob, settings={"rules": GENEROUS}))
    await night.ok("next")
    await check_in(ann, bob)
    await ann.play(winning_line(ann.game))
    await night.until(where=lambda event: 0 < event["remaining_ms"] <= 300_000, step="racing")


async def test_an_act_that_destroys_something_only_warns_when_asked_to(racing):
    await racing.ok("organiser", player="Bob")
    warnings = {
        "withdraw": "Ann is not paired again",
        "disqualify": "Ann loses all points",
        "invite": "The entry of Ann, with its score and board, moves",
        "rerun": "Every result of round 1 is void",
        "close": "Every run stops now",
        "cancel": "The tournament ends now",
        "organiser_remove": "Bob loses the organiser's tools",
    }
    for act, words in warnings.items():
        reply = await racing.ask(act, player="Bob" if "organiser" in act else "Ann", ask_first=True)
        assert (reply["code"], reply["message"][: len(words)]) == ("confirm", words)
    assert [line["act"] for line in (await racing.ok("report"))["log"]] == ["next", "organiser"]


@pytest.mark.parametrize(
    ("act", "fields"),
    [("disqualify", {"player": "Ann"}), ("correct", {"player": "Bob", "round": 1, "place": 1}), ("rerun", {})],
)
async def test_an_act_after_the_end_can_be_undone(over, act, fields):
    before = await over.ok("watch")
    assert (await over.ask(act, ask_first=True, **fields))["message"].endswith("You can undo this.")
    assert (await over.ok(act, **fields))["champions"] != before["champions"]
    after = await over.ok("undo")
    assert (after["phase"], after["standings"]) == ("finished", before["standings"])
    assert (await over.ask("undo"))["code"] == "wrong_phase"


async def test_play_goes_on_with_a_new_deal_once_a_cancellation_is_undone(racing):
    old = racing.ann.game.position
    await racing.ok("cancel")
    await racing.ok("undo")
    await check_in(racing.ann, racing.bob)
    assert racing.ann.game.position != old


@pytest.mark.parametrize("removal", ["withdraw", "disqualify"])
@pytest.mark.parametrize("when", ["before the start", "after the start", "in mid-run"])
async def test_somebody_admitted_again_in_the_same_round_plays_on(sqlite_site, no_show, removal, when):
    ann, bob = no_show.ann, no_show.bob
    room = (await no_show.until(bob))["room"]
    await bob.ok("join", room=room)
    hosted = sqlite_site.nodes[0].room(room)
    if when == "in mid-run":
        await bob.ok("ready", ready=True)
        await ann.board()
        await ann.play(line_to(ann.game, 1))
    await no_show.ok(removal, player="Ann")
    if when != "before the start":
        await bob.ok("ready", ready=True)
        await bob.board()
        await eventually(lambda: not hosted.current.has_open_run(ann.id))
    since = len(ann.frames)
    await no_show.ok("admit", player="Ann")
    if when == "before the start":
        await bob.ok("ready", ready=True)
        await bob.board()
    await ann.board(lambda frame: any(frame is new for new in ann.frames[since:]))
    await finish(ann, 2)
    await finish(bob, 1)
    assert table(await no_show.until(phase="finished")) == [("Ann", 2), ("Bob", 1)]


async def test_somebody_admitted_again_after_the_room_closed_keeps_their_run(racing):
    await racing.ann.play(line_to(racing.ann.game, 2))
    await racing.ok("disqualify", player="Ann")
    await finish(racing.bob, 1)
    await racing.until(phase="finished")
    assert table(await racing.ok("admit", player="Ann")) == [("Ann", 2), ("Bob", 1)]


async def test_an_organiser_can_be_removed_but_not_the_last(night):
    await night.ok("organiser", player="Ann")
    event = await night.ok("organiser_remove", night.ann, player="Boss")
    assert [person["name"] for person in event["organisers"]] == ["Ann"]
    assert (await night.ask("pause"))["code"] == "not_host"
    assert (await night.ask("organiser_remove", night.ann, player="Ann"))["code"] == "wrong_phase"


async def test_a_disqualified_player_is_told_unasked(racing):
    await racing.ok("disqualify", player="Bob", reason="two phones")
    told = ["You are disqualified. The reason: two phones"]
    await racing.bob.next("tournament", lambda event: event["you"]["notices"] == told)


async def test_the_log_and_the_notices_are_in_the_readers_language(sqlite_site, night, monkeypatch):
    monkeypatch.setattr("crescent_shared.language.Text.render", lambda _, language="en": language)
    await night.ok("pause")
    ann = await sqlite_site.player(token=night.ann.token, language="ru")
    assert [line["text"] for line in (await night.ok("report", ann))["log"]] == ["ru"]
    assert (await night.ok("watch", ann))["you"]["notices"] == ["ru"]


async def test_a_player_lists_their_tournaments(night):
    own = await create(night.ann)
    rows = (await night.ann.ok("tournaments"))["tournaments"]
    assert {row["tournament"]: (row["organises"], row["plays"]) for row in rows} == {
        own: (True, False),
        night.code: (False, True),
    }
