"""What a player whose run is over may see of a race that is still running."""

from crescent_server.race.limits import PEEKS_A_RUN
from tests.support.lines import SEED, known_win
from tests.support.programs import eventually
from tests.support.wire import race


def watched(player, wanted=True):
    return lambda room: any(row["id"] == player.id and row["watched"] is wanted for row in room["players"])


async def last_racer(site, **settings):
    ann, bob = await site.players("Ann", "Bob")
    code = await race(ann, bob, seed=SEED, **settings)
    await ann.ok("stop")
    return ann, bob, code


async def test_the_last_racers_board_follows_their_moves_across_nodes(cluster):
    ann, bob, _ = await last_racer(cluster)
    await ann.ok("peek", player=bob.id)
    await bob.next("room", watched(bob))
    await bob.play(known_win()[:7])
    await ann.next("peek", player=bob.id, position=bob.game.position.to_json())


async def test_a_peek_shows_no_hidden_card(sqlite_site):
    ann, bob, _ = await last_racer(sqlite_site, rules={"face_down": True})
    assert (await ann.ok("peek", player=bob.id))["position"] == bob.of_type("board")[0]["position"]


async def test_a_peek_ends_with_its_connection(sqlite_site):
    ann, bob, _ = await last_racer(sqlite_site)
    await ann.ok("peek", player=bob.id)
    await bob.next("room", watched(bob))
    await ann.close()
    await eventually(lambda: watched(bob, False)(bob.of_type("room")[-1]))


async def test_nobody_peeks_while_two_are_playing(sqlite_site):
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    await race(ann, bob, cat)
    await ann.ok("stop")
    assert await ann.refusal("peek", player=bob.id) == "sealed"


async def test_only_somebody_who_raced_and_has_finished_may_peek(sqlite_site):
    ann, bob, code = await last_racer(sqlite_site)
    fan, late = await sqlite_site.players("Fan", "Late")
    await fan.ok("watch", room=code)
    await late.ok("join", room=code)
    attempts = [(fan, bob), (late, bob), (bob, bob), (bob, ann)]
    assert [await who.refusal("peek", player=whom.id) for who, whom in attempts] == ["sealed"] * 4


async def test_nobody_peeks_in_a_tournament(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    code = (await boss.ok("tournament_create", name="Cup", settings={"countdown": 0}))["tournament"]
    for player in (ann, bob):
        await player.ok("tournament_join", tournament=code)
    await boss.ok("tournament_next", tournament=code)
    for player in (ann, bob):
        await player.ok("join", room=(await player.next("tournament", lambda event: event["room"]))["room"])
        await player.ok("ready", ready=True)
    await ann.board()
    await ann.ok("stop")
    assert await ann.refusal("peek", player=bob.id) == "sealed"


async def test_ones_own_run_is_given_as_it_was_seen(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob, seed=SEED, rules={"face_down": True})
    acks = await ann.play(known_win()[:9])
    await ann.ok("stop")
    seen = [ann.of_type("board")[0]["position"], *(ack["position"] for ack in acks)]
    assert (await ann.ok("own_run"))["positions"] == seen


async def test_a_run_that_is_still_open_is_not_given(sqlite_site):
    _, bob, _ = await last_racer(sqlite_site)
    assert await bob.refusal("own_run") == "wrong_phase"


async def test_a_large_room_lists_its_last_racer(sqlite_site):
    *others, last = await sqlite_site.players(*(f"P{number}" for number in range(34)))
    await race(*others, last, max_players=34)
    room = [await player.ok("stop") for player in others][-1]
    assert room["may_peek"] == last.id and last.id in [row["id"] for row in room["players"]]


async def test_peeking_has_an_allowance_of_its_own(sqlite_site):
    ann, bob, _ = await last_racer(sqlite_site)
    for _ in range(PEEKS_A_RUN):
        await ann.ok("peek", player=bob.id)
        await ann.ok("peek_stop")
    assert await ann.refusal("peek", player=bob.id) == "limit"
    await bob.ok("chat", text="Still here")


async def test_seats_says_where_a_run_is_open(sqlite_site):
    ann, _, stopped = await last_racer(sqlite_site)
    running = await race(ann)
    seats = (await ann.ok("seats"))["seats"]
    assert {seat["room"]: seat["racing"] for seat in seats} == {stopped: False, running: True}
