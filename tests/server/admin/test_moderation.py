"""Seeing and acting on a running server."""

import asyncio
import json

from crescent_server.race import phases
from crescent_server.runtime import metrics
from tests.support.admin import admin, beat, board, listed
from tests.support.events import create
from tests.support.lines import line_to
from tests.support.wire import finish, finish_elsewhere, lobby, race, until_reply


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.05)


async def test_players_are_found_by_part_of_a_name_a_look_or_an_id(site):
    ann, _ = await site.players("Аnnabel", "Bob")
    for search in ("NAB", "anna", ann.id[:8]):
        assert [row["id"] for row in await listed(site, "players", search)] == [ann.id]


async def test_a_table_says_when_it_is_cut(sqlite_site):
    await sqlite_site.players("Ann", "Bob")
    heading, _, last = (await admin(sqlite_site, "players", "--limit", "1")).splitlines()
    assert heading.split()[:2] == ["ID", "NAME"] and "There are more" in last


async def test_unlisted_rooms_and_tournaments_are_listed_and_found_by_their_people(site):
    ann, bob, cat = await site.players("Ann", "Bob", "Cat")
    code = await race(ann, bob)
    await lobby(cat)
    cup = (await cat.ok("tournament_create", name="Cup"))["tournament"]
    assert [(row["room"], row["phase"], row["present"]) for row in await listed(site, "rooms", "bob")] == [
        (code, "running", 2)
    ]
    assert [row["tournament"] for row in await listed(site, "tournaments", "cat")] == [cup]


async def test_a_ban_frees_the_seat_and_hands_the_room_on(site):
    ann, bob, cat = await site.player("Ann", revision=2), *await site.players("Bob", "Cat")
    code = await lobby(ann, bob, max_players=2)
    await admin(site, "ban", "Ann", "--reason", "spam")
    assert (await cat.ok("join", room=code))["host"] == bob.id
    await ann.next("unseated", reason="banned")
    assert [(row["name"], row["reason"]) for row in await listed(site, "bans")] == [("Ann", "spam")]


async def test_nobody_waits_for_a_banned_racer_and_the_result_puts_them_on_no_board(site):
    ann, bob = await site.players("Ann", "Bob")
    await race(ann, bob)
    await ann.play(line_to(ann.game, 2))
    await admin(site, "ban", "Ann")
    await finish((bob, 1))
    assert await board(bob, "rating") == []
    await admin(site, "unban", "Ann")
    assert [name for name, _ in await board(bob, "rating")] == ["Ann", "Bob"]


async def test_lifting_a_ban_restores_every_board_and_gives_no_second_daily(site, hurried):
    await site.start(solver_queue=0)
    ann, bob = await site.players("Ann", "Bob")
    await beat(ann, bob)
    await ann.ok("daily")
    await finish_elsewhere(ann, "start")
    before = [await board(bob, name) for name in ("rating", "wins", "daily")]
    await admin(site, "ban", "Ann")
    assert [await board(bob, name) for name in ("rating", "wins", "daily")] == [[], [], []]
    await admin(site, "unban", "Ann")
    assert [await board(bob, name) for name in ("rating", "wins", "daily")] == before
    assert await listed(site, "bans") == []


async def test_a_strike_puts_no_banned_player_back(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await beat(ann, bob)
    struck = await beat(ann, bob)
    await admin(sqlite_site, "ban", "Ann")
    await admin(sqlite_site, "strike", struck)
    assert await board(bob, "wins") == []


async def test_a_closed_rooms_race_is_ranked_as_it_stands(site):
    ann, bob = await site.players("Ann", "Bob")
    code = await race(ann, bob)
    await bob.play(line_to(bob.game, 1))
    await admin(site, "close", code.lower())
    await ann.next("unseated", reason="closed")
    assert ann.of_type("result")[0]["standings"][0]["name"] == "Bob"
    assert await bob.refusal("join", room=code) == "no_such_room"


async def test_a_lobby_that_is_being_closed_starts_no_daily_attempt(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.race.timers.RESULT_TOLD_MS", 60_000)
    ann = await sqlite_site.player("Ann")
    await admin(sqlite_site, "close", (await ann.ok("daily"))["room"])
    assert await ann.refusal("start") == "no_such_room"


async def test_a_daily_run_that_is_closed_in_its_countdown_is_on_no_board(sqlite_site):
    ann = await sqlite_site.player("Ann")
    code = (await ann.ok("daily"))["room"]
    await ann.ok("start")
    await sqlite_site.nodes[0].room(code).run(phases.condemn())
    assert (await ann.next("result"))["void"] and await board(ann, "daily") == []


async def test_a_tournaments_room_is_closed_by_cancelling_it(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    cup = (await ann.ok("tournament_create", name="Cup"))["tournament"]
    for peer in (ann, bob):
        await peer.ok("tournament_join", tournament=cup)
    room = (await ann.ok("tournament_next", tournament=cup))["room"]
    assert cup in await admin(sqlite_site, "close", room, status=1)
    await admin(sqlite_site, "cancel", cup)
    await bob.next("tournament", cancelled=True)


async def test_a_notice_reaches_every_node_and_latecomers(cluster):
    ann, bob = await cluster.player("Ann"), await cluster.player("Bob", node=1)
    await admin(cluster, "notice", "Restart at ten")
    await ann.next("notice", text="Restart at ten")
    await bob.next("notice", text="Restart at ten")
    visitor = await cluster.connect()
    await visitor.ok("visit", protocol=1)
    await visitor.next("notice", text="Restart at ten")
    await admin(cluster, "notice", "")
    await bob.next("notice", text="")


async def test_what_the_operator_does_is_in_the_servers_log_without_its_secrets(sqlite_site, caplog):
    caplog.set_level("INFO", "crescent_server")
    ann = await sqlite_site.player("Ann")
    token = (await admin(sqlite_site, "token", "Ann")).split()[-1]
    await admin(sqlite_site, "ban", "Ann", "--reason", "spam")
    await until(lambda: f"Operator: ban {ann.id} 'spam'" in caplog.text)
    assert [(row["act"], row["name"]) for row in await listed(sqlite_site, "log")] == [("ban", "Ann"), ("token", "Ann")]
    assert token not in caplog.text


async def test_a_banned_players_data_can_be_given_to_them(sqlite_site, tmp_path):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    finished = await beat(ann, bob)
    await admin(sqlite_site, "ban", "Ann")
    await admin(sqlite_site, "export", "Ann", tmp_path / "ann.json")
    assert [row["race"] for row in json.loads((tmp_path / "ann.json").read_bytes())["races"]] == [finished]


async def test_metrics_count_players_rooms_and_races(sqlite_site):
    await sqlite_site.start(metrics_port=0)
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    await race(ann, bob)
    await lobby(cat)
    gauges = (metrics.PLAYERS, metrics.ONLINE, metrics.RACING, metrics.RACES_RUNNING, metrics.ROOMS.labels("lobby"))
    await until(lambda: [gauge.collect()[0].samples[0].value for gauge in gauges] == [3, 3, 2, 1, 1])


async def test_organisers_alone_are_told_of_a_ban_until_it_is_lifted(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    code = await create(boss, ann, bob)

    async def told(peer):
        report = await peer.ok("tournament_report", tournament=code)
        notices = (await peer.ok("tournament_watch", tournament=code))["you"]["notices"]
        return [line["act"] for line in report["log"] if "banned" in line["act"]], "operator: Ann." in " ".join(notices)

    for _ in range(2):
        await admin(sqlite_site, "ban", "Ann")
    assert (await told(boss), await told(bob)) == ((["banned"], True), ([], False))
    await admin(sqlite_site, "unban", "Ann")
    assert await told(boss) == (["banned", "unbanned"], False)


async def test_banning_an_only_organiser_names_their_tournament(sqlite_site):
    code = await create(*await sqlite_site.players("Boss", "Ann"))
    assert f"Nobody else organises {code}" in await admin(sqlite_site, "ban", "Boss")


async def test_a_cancelled_tournament_is_listed_as_such(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    await admin(sqlite_site, "cancel", await create(boss, ann))
    await until_reply(ann, "tournaments", lambda reply: reply["tournaments"][0]["cancelled"])


async def test_a_struck_race_gives_no_challenge(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await admin(sqlite_site, "strike", struck := await beat(ann, bob))
    assert await ann.refusal("challenge", race=struck) == "wrong_phase"


async def test_a_deleted_players_figures_are_counted_again_while_they_last_and_reach_no_board(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    won, archive = await beat(ann, bob), sqlite_site.nodes[0].ledger.archive
    await beat(ann, bob)
    await ann.ok("erase", player=ann.id)
    await admin(sqlite_site, "strike", won)
    assert (await archive.stats(ann.id)).wins == 1
    assert await board(bob, "wins") == []
