"""Practice, its hints, and reviews."""

from crescent_shared.game.record import Record
from tests.support.admin import admin
from tests.support.lines import SEED, known_win, thrown_away
from tests.support.programs import eventually
from tests.support.wire import race

KNOWN = {"settings": {"seed": SEED}}


async def practising(peer, **fields):
    room = await peer.ok("practice", **fields or KNOWN)
    await peer.board()
    return room


async def finished(peer, moves, *rivals):
    await race(peer, *rivals, seed=SEED)
    await peer.play(moves)
    for racer in (peer, *rivals):
        await racer.ok("stop")
    return (await peer.next("result"))["race"]


async def whole_review(peer, **fields):
    while (review := await peer.ok("review", **fields))["progress"] < 1:
        pass
    return review


async def test_one_request_starts_a_game_with_undo_in_that_mode(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.modes.practice.services.SECONDS_FOR_A_PROOF", 80)  # however busy the machine
    ann = await sqlite_site.player("Ann")
    room = await practising(ann, mode="easy")
    assert (room["kind"], room["phase"], room["mode"], room["proven"]) == ("practice", "running", "easy", True)
    assert (ann.game.position.reshuffles, (await ann.play(["*", "undo"]))[-1]["seq"]) == (9, 2)


async def test_the_game_resumes_after_a_restart_of_the_server(site):
    ann = await site.player("Ann")
    await practising(ann)
    await ann.play(known_win()[:5])
    await site.restart()
    again = await site.player(token=ann.token)
    await practising(again, mode="easy")
    assert (again.race, again.seq, again.welcome["active"]) == (ann.race, 5, [])


async def test_its_clock_stands_still_while_the_player_is_away(sqlite_site):
    ann = await sqlite_site.player("Ann")
    code = (await practising(ann))["room"]
    await ann.ok("leave")
    room = sqlite_site.nodes[0].room(code).current
    await eventually(lambda: room.record.paused)
    elapsed, now = room.elapsed(0), sqlite_site.nodes[0].committer.now
    await eventually(lambda: now() > room.paused_at + 1000)
    await ann.ok("practice")
    assert (await ann.board())["elapsed_ms"] < elapsed + 900
    await ann.play(["*"])


async def test_leaving_a_named_room_never_ends_a_run_in_another(sqlite_site):
    ann = await sqlite_site.player("Ann")
    code = (await practising(ann))["room"]
    await race(ann)
    await ann.ok("leave", room=code)
    await ann.play(["*"])


async def test_abandoned_games_use_no_seats_and_leave_no_history(sqlite_site):
    await sqlite_site.start(rooms_per_player=1)
    ann = await sqlite_site.player("Ann")
    for _ in range(3):
        await practising(ann, anew=True, **KNOWN)
        await ann.play(["*"])
    await ann.ok("create")
    assert (await practising(ann))["phase"] == "running" and (await ann.ok("history"))["races"] == []


async def test_a_restart_deals_the_same_cards(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await practising(ann, settings={"winnable": False})
    start = ann.game.position
    await ann.play(["*"])
    await ann.ok("practice_again")
    assert (await ann.next("board", lambda board: board["race"] != ann.race))["position"] == start.to_json()


async def test_a_finished_game_is_kept_but_counts_in_no_statistics_and_challenges_nobody(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await practising(ann)
    await ann.play(known_win())
    await ann.ok("practice", anew=True, **KNOWN)  # before its result has come
    assert [row["kind"] for row in (await ann.ok("history"))["races"]] == ["practice"]
    assert (await ann.ok("stats"))["solved"] == 0 and await ann.refusal("challenge", race=ann.race) == "wrong_phase"


async def test_erasing_a_player_takes_their_practice_with_them(sqlite_site):
    ann = await sqlite_site.player("Ann")
    code = (await practising(ann))["room"]
    await admin(sqlite_site, "erase", "Ann")
    assert await sqlite_site.nodes[0].room(code).load() is None


async def test_erasing_a_player_who_tried_to_join_a_practice_leaves_it_to_its_owner(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    game = await practising(ann)
    assert await bob.refusal("join", room=game["room"]) == "not_seated"
    await admin(sqlite_site, "erase", "Bob")
    assert (await ann.ok("join", room=game["room"]))["race"] == game["race"]


async def test_hints_follow_one_line_from_one_connection_to_the_next(sqlite_site):
    ann = await sqlite_site.player("Ann")
    code = (await practising(ann))["room"]
    for seq in range(3):
        hint = await ann.ok("hint")
        await ann.play([hint["move"]])
        ann = await sqlite_site.player(token=ann.token)
        await practising(ann)
        assert hint["seq"] == seq
    assert sqlite_site.nodes[0].room(code).current.race.runs[ann.id].searches == 1


async def test_there_is_no_hint_in_a_race_or_in_somebody_elses_practice(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, max_players=1)
    assert await ann.refusal("hint") == "sealed"
    await bob.ok("watch", room=(await practising(ann))["room"])
    assert await bob.refusal("hint") == "not_seated"


async def test_a_sealed_run_is_neither_reviewed_nor_practised(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob)
    await ann.ok("stop")
    assert [await ann.refusal(kind, race=ann.race) for kind in ("review", "practice_again")] == ["sealed", "sealed"]


async def test_a_review_names_the_mistake_and_where_the_winner_parted(site):
    ann, bob = await site.players("Ann", "Bob")
    await race(ann, bob, seed=SEED, grace=600)
    await ann.play(thrown_away())
    await ann.ok("stop")
    await bob.play(known_win())
    await ann.next("result")
    review, mistake = await whole_review(ann, race=ann.race), len(thrown_away())
    assert (review["turning_points"][0]["move"], len(review["reachable"])) == (mistake, mistake + 1)
    winner = {"id": bob.id, "name": "Bob"}
    assert review["parting"] == {"winner": winner, "move": mistake, "played": "*", "theirs": known_win()[mistake - 1]}


async def test_a_review_that_is_done_needs_the_solver_no_more(sqlite_site):
    ann = await sqlite_site.player("Ann")
    race_id = await finished(ann, known_win()[:-3])
    first = await whole_review(ann, race=race_id)
    await sqlite_site.restart(solver_queue=0)
    bob = await sqlite_site.player("Bob")
    assert (await bob.ok("review", race=race_id, player=ann.id))["reachable"] == first["reachable"]


async def test_trying_again_from_a_turning_point_is_hinted_along_the_reviews_line(sqlite_site):
    ann = await sqlite_site.player("Ann")
    race_id = await finished(ann, thrown_away())
    (point, *_) = (await whole_review(ann, race=race_id))["turning_points"]
    await ann.ok("practice_again", race=race_id, moves=point["move"] - 1)
    await ann.board()
    assert ann.game.position == Record(SEED).start().play_all(thrown_away()[:-1]).position
    assert {"move": point["better"], "home": 96}.items() <= (await ann.ok("hint")).items()


async def test_a_restart_after_trying_again_goes_back_to_where_that_began(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.ok("practice_again", race=await finished(ann, known_win()[:10]), moves=6)
    await ann.board(lambda board: board["seq"] == 6)
    await ann.play(known_win()[6:8])
    race_id = (await ann.ok("practice_again"))["race"]
    assert (await ann.next("board", race=race_id))["moves"] == [*known_win()[:6]]
