"""From the first release's format to today's, beside that release's own programs."""

import asyncio
import json
import subprocess
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from crescent_server.admin.migrations import upgrade as upgrading
from crescent_server.admin.migrations.format_1 import upgraded
from crescent_server.store.interface import FORMAT_VERSION, Batch, Change, StoreError
from crescent_server.times import Moment
from crescent_server.tournaments.model.events import EVENTS
from crescent_server.tournaments.play.outcomes import ranking_as_played
from crescent_server.tournaments.views.tournament_views import report_view
from tests.stored.test_released_formats import known_fields
from tests.stored.upgrade import Upgrade
from tests.support.admin import board, listed
from tests.support.events import Event, check_in, create, finish
from tests.support.lines import GENEROUS, line_to, winning_line
from tests.support.programs import ENVIRONMENT, Server, run
from tests.support.released import release
from tests.support.stores import contents
from tests.support.wire import lobby, race

# Entries are converted in the same way whichever store they came from, so a test of one conversion takes one store.
ON_SQLITE, ON_REDIS = (pytest.mark.parametrize("maybe_redis", [store], indirect=True) for store in ("sqlite", "redis"))


@pytest.fixture(scope="module")
def nights():
    """Each has two logs: its events, and its state stored whole."""
    command = [release().python, Path(__file__).with_name("format_1_nights.py"), release().folder, "60"]
    return [json.loads(line) for line in subprocess.check_output(command, env=ENVIRONMENT).splitlines()]


def upgraded_tournament(entries):
    (row,) = [row for row in upgraded(["entry", "tournament:T", *one] for one in entries) if row[0] == "entry"]
    return EVENTS.validate_json(row[-1])[0].tournament


def test_a_state_that_was_stored_whole_has_the_corrections_of_its_events(nights):
    def corrections(state):
        return [
            pairing.corrected and pairing.ranking != ranking_as_played(state, played, pairing)
            for played in state.rounds
            for pairing in played.pairings
        ]

    pairs = [[corrections(upgraded_tournament(entries)) for entries in night["logs"]] for night in nights]
    assert all(replayed == whole for replayed, whole in pairs) and any(any(whole) for _, whole in pairs)


def test_random_tournaments_have_the_reports_that_the_release_gave(nights):
    for night in nights:
        shown = night["report"]["tournament"]
        shown["paused"] &= shown["step"] != "over"  # the release called one that had ended in a pause paused
        for entries in night["logs"]:
            state = upgraded_tournament(entries)
            report = report_view(state, Moment(night["now"], 0), for_organiser=True).model_dump(mode="json")
            assert known_fields(report, night["report"]) == night["report"]
            assert state.scoring == 1
            assert [state.revision, state.rooms_made] == night["orders"]
    assert {night["report"]["tournament"]["step"] for night in nights} >= {"check_in", "racing", "break", "over"}


@pytest.fixture
async def upgrade(tmp_path, maybe_redis):
    async with AsyncExitStack() as stack:
        yield Upgrade(tmp_path, maybe_redis, stack)


async def test_a_race_goes_on_in_the_grace_after_its_first_win(upgrade):
    ann, bob = await upgrade.players("Ann", "Bob")
    code = await race(ann, bob, rules=GENEROUS, grace=200)
    await bob.play(line_to(bob.game, 3))
    await ann.play(winning_line(ann.game))
    await upgrade.happen()
    again = await upgrade.back(bob, code)
    assert (await again.board())["remaining_ms"] <= 200_000 and again.game.position == bob.game.position
    await again.ok("stop")
    assert [(row["name"], row["home"]) for row in (await again.next("result"))["standings"]] == [
        ("Ann", 96),
        ("Bob", 3),
    ]


async def test_names_bans_and_ghosts_from_before_are_known_to_the_operator_and_to_renaming(upgrade):
    ann, twin, bob, _ = await upgrade.players("Annabel", "Аnnabel", "Bob", "Admin")
    await race(ann, bob)
    await finish(bob, 1)
    await finish(ann, 2)
    challenge = await ann.ok("challenge", race=(await ann.next("result"))["race"])
    await twin.ok("accept", challenge=challenge["challenge"])
    await twin.ok("start")
    await twin.board()
    await finish(twin, 1)
    ghosted = (await twin.next("result"))["race"]
    cup = (await twin.ok("tournament_create", name="Cup"))["tournament"]
    await ann.ok("tournament_join", tournament=cup)
    async with upgrade.store() as store:
        (doc,) = await store.get(key := f"player:{bob.id}")
        await store.write(Change(put={key: json.dumps(json.loads(doc) | {"banned": True})}))
    await upgrade.happen()

    ann, twin = [await upgrade.player(token=earlier.token) for earlier in (ann, twin)]
    assert {row["name"] for row in await listed(upgrade.server, "players")} == {"Annabel", "Аnnabel", "Bob", "Admin"}
    assert [name for name, _ in await board(ann, "rating")] == ["Annabel"]
    await ann.ok("rename", name="Nan")
    assert (await ann.ok("race", race=ghosted))["result"]["standings"][0]["name"] == "Nan"
    assert (await ann.ok("tournament_watch", tournament=cup))["standings"][0]["name"] == "Nan"
    assert await ann.refusal("rename", name="Annabel") == "name_taken"  # its twin still has the look


@ON_SQLITE
async def test_a_lobby_keeps_its_last_result_and_its_scores(upgrade):
    ann, bob = await upgrade.players("Ann", "Bob")
    code = await race(ann, bob)
    await finish(ann, 2)
    await finish(bob, 1)
    await ann.next("result")
    before = await ann.ok("rematch")
    await upgrade.happen()
    after = (await upgrade.back(ann, code)).seen
    assert known_fields(after["last_result"], before["last_result"]) == before["last_result"]
    assert ([row["score"] for row in after["players"]], after["race"]) == ([1, 0], before["race"])


@ON_REDIS
async def test_a_paused_and_extended_round_is_played_to_its_end(upgrade):
    boss, ann, bob = await upgrade.players("Boss", "Ann", "Bob")
    code = await create(boss, ann, bob, rounds=1, settings={"time_limit": 100})
    await boss.ok("tournament_next", tournament=code)
    await check_in(ann, bob)
    await finish(ann, 2)
    await boss.ok("tournament_extend", tournament=code, seconds=500)
    await boss.ok("tournament_pause", tournament=code)
    paused = await bob.next("room", paused=True)
    await upgrade.happen()
    boss, bob = await upgrade.player(token=boss.token), await upgrade.back(bob, bob.room)
    assert (bob.seen["paused"], bob.seen["remaining_ms"]) == (True, paused["remaining_ms"])
    await boss.ok("tournament_pause", tournament=code, paused=False)
    await bob.board()
    await finish(bob, 3)
    assert [row["name"] for row in (await boss.next("tournament", phase="finished"))["standings"]] == ["Bob", "Ann"]


async def test_it_refuses_while_a_released_server_runs_and_says_to_stop_it(upgrade):
    ann = await upgrade.player(name="Ann")
    done = await asyncio.to_thread(run, "crescent-server", *upgrade.old.store_flags, "--port", 0)
    assert done.returncode == 1 and "Stop " in done.stderr and "Traceback" not in done.stderr
    await lobby(ann)
    async with upgrade.store() as store:
        assert (await store.condition()).format == 1


async def test_a_restore_is_refused_under_a_released_server(upgrade):
    await upgrade.player(name="Ann")
    file, flags = upgrade.folder / "backup", upgrade.old.store_flags
    assert run("crescent-admin", "backup", file, *flags).returncode == 0
    assert "Stop every older server" in run("crescent-admin", "restore", file, "--replace", *flags).stderr


async def test_the_admin_tool_changes_nothing_in_a_store_that_is_not_upgraded(upgrade):
    await upgrade.player(name="Ann")
    assert "older release's format" in run("crescent-admin", "ban", "Ann", *upgrade.old.store_flags).stderr


async def test_the_released_server_refuses_the_upgraded_store_and_can_restore_the_copy(upgrade):
    ann = await upgrade.player(name="Ann")
    code = await lobby(ann)
    await upgrade.happen()
    await asyncio.to_thread(upgrade.server.terminate)
    assert "newer release" in run(release().server, *upgrade.old.store_flags, "--port", 0).stderr
    (copy,) = upgrade.copies()
    assert run(release().admin, "restore", copy, "--data", upgrade.folder / "back/data").returncode == 0
    upgrade.server = upgrade.stack.enter_context(
        Server(upgrade.folder / "back", launcher=release().server_launcher, is_old=True)
    )
    assert (await upgrade.back(ann, code)).seen["host"] == ann.id


async def test_an_upgrade_that_dies_halfway_changes_nothing_and_can_be_repeated(upgrade, monkeypatch):
    ann = await upgrade.player(name="Ann")
    code = await lobby(ann)
    upgrade.old.kill()

    def dying(rows, version, whole=upgrading.in_todays_format):
        yield from whole(rows, version)
        raise KeyError("killed")

    monkeypatch.setattr(upgrading, "in_todays_format", dying)
    async with upgrade.store() as store:
        before = await contents(store)
        with pytest.raises(KeyError):
            await upgrading.upgrade(store, upgrade.folder / "data")
        assert (await contents(store), (await store.condition()).format) == (before, 1)
    await upgrade.happen()
    assert (await upgrade.back(ann, code)).seen["host"] == ann.id


async def test_nothing_is_replaced_if_a_node_has_written_since_the_copy(upgrade):
    await upgrade.player(name="Ann")
    await asyncio.to_thread(upgrade.old.terminate)
    async with upgrade.store() as store:
        mark, before = (await store.condition()).mark, await contents(store)
        await store.commit(Batch("late", 1, 0, [], tick=True))
        with pytest.raises(StoreError, match="written to meanwhile"):
            await store.replace([["clock", 0]], unchanged_since=mark)
        assert await contents(store) == before


async def test_nodes_that_start_together_upgrade_once(tmp_path, redis):
    async with AsyncExitStack() as stack:
        upgrade = Upgrade(tmp_path, redis, stack)
        await lobby(await upgrade.player(name="Ann"))
        await asyncio.to_thread(upgrade.old.terminate)
        stores = await asyncio.gather(*(upgrading.open_for_serving(tmp_path / "data", redis.url) for _ in range(3)))
        for store in stores:
            stack.push_async_callback(store.close)
        assert ((await stores[0].condition()).format, len(upgrade.copies())) == (FORMAT_VERSION, 1)


@ON_SQLITE
async def test_a_player_who_was_erased_before_is_paired_no_more(upgrade):
    boss, ann, bob, cat = await upgrade.players("Boss", "Ann", "Bob", "Cat")
    code = await create(boss, ann, bob, cat)
    assert run(release().admin, "erase", "Cat", *upgrade.old.store_flags).returncode == 0
    await upgrade.happen()
    event = Event(await upgrade.player(token=boss.token), code)
    await event.until(where=lambda frame: any(row["status"] == "withdrawn" for row in frame["standings"]))
    assert sorted((await event.ok("next"))["matches"][0]["players"]) == sorted([ann.id, bob.id])


@ON_REDIS
async def test_a_challenge_that_was_tried_before_gives_no_second_first_attempt(upgrade):
    ann, bob = await upgrade.players("Ann", "Bob")
    await race(ann)
    await finish(ann, 1)
    challenge = (await ann.ok("challenge", race=(await ann.next("result"))["race"]))["challenge"]
    await bob.ok("accept", challenge=challenge)
    await bob.ok("start")
    await bob.board()
    await finish(bob, 1)
    await bob.next("result")
    await upgrade.happen()
    assert (await (await upgrade.player(token=bob.token)).ok("accept", challenge=challenge))["retry"]
