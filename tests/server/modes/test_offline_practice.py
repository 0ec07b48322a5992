"""A practice that was played with no server comes back to it."""

from random import Random

import pytest

from crescent_server.modes.practice.spare_deals import spare_deals
from crescent_shared.game.modes import MODES
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.solver.search import solve_by_work
from tests.support.lines import SEED, known_win, line_to
from tests.support.wire import until_reply


def game(moves, **fields):
    times = [1000 * number for number in range(1, len(moves) + 1)]
    usual = {"seed": SEED, "mode": "standard", "moves": list(moves), "times": times, "elapsed_ms": 1000 * len(moves)}
    return usual | fields


def to_home(count):
    return line_to(Game.from_seed(SEED, Rules()), count)


async def practising(peer, moves):
    await peer.ok("practice", settings={"seed": SEED})
    await peer.board()
    await peer.play(moves)


async def history(peer, count):
    return (await until_reply(peer, "history", lambda reply: len(reply["races"]) >= count))["races"]


async def moves_of_history(peer, count):
    records = [await peer.ok("record", race=past["race"], player=peer.id) for past in await history(peer, count)]
    return [reply["record"]["moves"] for reply in records]


async def bests(peer):
    return {row["mode"]: (row["best_home"], row["best_ms"]) for row in (await peer.ok("profile"))["progress"]}


async def has_practice(peer):
    return any(seat["kind"] == "practice" and seat["racing"] for seat in (await peer.ok("seats"))["seats"])


async def test_a_finished_game_joins_the_history_with_its_own_times(site):
    ann, played = await site.player("Ann"), game(to_home(5))
    race = (await ann.ok("practice_played", game=played))["race"]
    record = (await ann.ok("record", race=race, player=ann.id))["record"]
    assert [past["race"] for past in await history(ann, 1)] == [race]
    assert (record["moves"], record["times"]) == (played["moves"], played["times"])


async def test_it_counts_once_however_often_it_is_sent(sqlite_site):
    ann = await sqlite_site.player("Ann")
    races = {(await ann.ok("practice_played", game=game(to_home(5))))["race"] for _ in range(2)}
    assert len(races) == len(await history(ann, 1)) == 1


async def test_it_sets_a_best_and_stands_on_no_board(sqlite_site):
    ann = await sqlite_site.player("Ann")
    race = (await ann.ok("practice_played", game=game(known_win())))["race"]
    assert await bests(ann) == {"standard": (96, 1000 * len(known_win()))}
    assert not (await ann.ok("race", race=race))["result"]["ranked"]
    for board in ({"board": "fastest"}, {"board": "wins"}, {"board": "best", "mode": "standard"}):
        assert (await ann.ok("leaderboard", **board))["rows"] == []


@pytest.mark.parametrize("aid", [{"hinted": True}, {"given_moves": 1}, {"rules": {"undo": True, "reshuffles": 9}}])
async def test_an_aided_game_sets_no_best(sqlite_site, aid):
    ann = await sqlite_site.player("Ann")
    await ann.ok("practice_played", game=game(to_home(5), **aid))
    assert await bests(ann) == {}


@pytest.mark.parametrize("request_type", ["practice_played", "practice_resume"])
@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (game(["*", "undo", "undo"]), "Move 3 cannot be played. There is no move to undo."),
        (game(["*", "*"], times=[2, 1]), "the clock cannot go back"),
        (game(["*", "*"], times=[1]), "Each move needs its time"),
        (game(["*"], rules={"face_down": True}), "no card face down"),
        (game(["*", "undo"] * 2501), "moves"),
    ],
    ids=["illegal", "backwards", "untimed", "face down", "too long"],
)
async def test_what_could_not_have_been_played_is_refused_and_costs_nothing(sqlite_site, request_type, wrong, words):
    ann = await sqlite_site.player("Ann")
    await practising(ann, to_home(1))
    assert words in (await ann.ask(request_type, game=wrong))["message"]
    assert await has_practice(ann) and await history(ann, 0) == []


async def test_a_board_has_all_that_is_needed_to_play_on(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await practising(ann, to_home(2))
    again = await sqlite_site.player(token=ann.token)
    await again.ok("practice")
    so_far = (await again.board())["practice"]
    assert (so_far["seed"], len(so_far["times"]), so_far["hinted"]) == (SEED, len(to_home(2)), False)


async def test_a_board_with_cards_face_down_does_not_give_the_seed(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.ok("practice", settings={"rules": {"face_down": True}, "winnable": False})
    assert not (await ann.board()).get("practice")


async def test_a_resumed_game_keeps_its_moves_and_its_clock_through_a_restart(site):
    ann, played = await site.player("Ann"), game(known_win()[:6], elapsed_ms=600_000)
    await practising(ann, known_win()[:2])
    await ann.ok("practice_resume", game=played)
    await site.restart()
    again = await site.player(token=ann.token)
    await again.ok("practice")
    board = await again.board()
    assert (board["moves"], board["practice"]["times"]) == (played["moves"], played["times"])
    assert board["elapsed_ms"] >= 600_000 and not board["practice"]["displaced"] and await history(again, 0) == []


@pytest.mark.parametrize("has_left", [False, True])
async def test_of_two_devices_that_went_on_one_goes_on_and_one_joins_the_history(sqlite_site, has_left):
    laptop = await sqlite_site.player("Ann")
    await practising(laptop, [*known_win()[:2], "*"])
    if has_left:
        await laptop.ok("leave")
    phone = await sqlite_site.player(token=laptop.token)
    await phone.ok("practice_resume", game=game(known_win()[:6]))
    board = await phone.board()
    assert (board["moves"], board["practice"]["displaced"]) == (list(known_win()[:6]), True)
    assert await moves_of_history(phone, 1) == [[*known_win()[:2], "*"]]


async def test_a_finished_game_takes_the_place_of_its_own_first_half(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await practising(ann, known_win()[:2])
    await ann.ok("practice_played", game=game(known_win()[:6]))
    assert not await has_practice(ann) and await moves_of_history(ann, 1) == [list(known_win()[:6])]


async def test_a_finished_game_leaves_another_devices_game_alone(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await practising(ann, [*known_win()[:2], "*"])
    await ann.ok("practice_played", game=game(known_win()[:6]))
    assert (await ann.play(["undo"]))[0]["seq"] == 4


@pytest.mark.parametrize("has_begun_another", [False, True])
async def test_a_game_whose_end_the_server_had_seen_is_not_counted_again(sqlite_site, has_begun_another):
    ann = await sqlite_site.player("Ann")
    await practising(ann, to_home(2))
    await ann.ok("stop")
    left = {"race": ann.race, "seq": ann.seq}
    if has_begun_another:
        await practising(ann, ["*"])
    assert (await ann.ok("practice_played", game=game(to_home(2), replaces=left)))["race"] == left["race"]
    assert len(await history(ann, 1)) == 1


@pytest.mark.parametrize(("moves_since", "is_kept"), [([], False), (["undo"], True)])
async def test_a_game_given_up_offline_leaves_no_trace_unless_it_went_on_elsewhere(sqlite_site, moves_since, is_kept):
    ann = await sqlite_site.player("Ann")
    await practising(ann, ["*", *moves_since])
    await ann.ok("practice_resume", game=game([], seed="2", replaces={"race": ann.race, "seq": 1}))
    assert (await ann.board())["practice"]["displaced"] == is_kept == bool(await history(ann, is_kept))


def test_spare_deals_can_be_won_in_every_way_to_play():
    for seed in Random(1).sample(list(spare_deals()), 3):
        line = solve_by_work(Game.from_seed(seed, Rules()), 0.1, shorten=False).moves
        assert all(Game.from_seed(seed, mode.rules).play_all(line).home == 96 for mode in MODES.values())


async def test_a_game_that_has_gone_further_elsewhere_goes_on_and_keeps_the_hint(sqlite_site):
    ann, line = await sqlite_site.player("Ann"), to_home(5)
    await practising(ann, line)
    race = ann.race
    assert (await ann.ok("practice_resume", game=game(line[:1], hinted=True)))["race"] == race
    await ann.ok("stop")
    assert (await moves_of_history(ann, 1), await bests(ann)) == ([list(line)], {})


@pytest.mark.parametrize("way_back", ["practice_played", "practice_resume"])
async def test_a_hint_on_another_device_spoils_the_best_of_the_game_that_went_on(sqlite_site, way_back):
    ann, line = await sqlite_site.player("Ann"), to_home(5)
    await ann.ok("practice_resume", game=game(line[:1], hinted=True))
    await ann.ok(way_back, game=game(line))
    if way_back == "practice_resume":
        await ann.ok("stop")
    assert (await moves_of_history(ann, 1), await bests(ann)) == ([list(line)], {})
