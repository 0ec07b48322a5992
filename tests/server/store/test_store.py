"""One suite for both stores."""

import asyncio
import itertools
import sqlite3
from contextlib import closing
from random import Random

import pytest

from crescent_server.store.choice import open_store
from crescent_server.store.interface import (
    BULK,
    CONTROL,
    MISSED_IN_A_BATCH,
    NEVER,
    PAGE_ENTRIES,
    WHOLE_LOG,
    Append,
    Batch,
    Change,
    LogWork,
    StoreError,
)
from crescent_server.store.sqlite.store import FILE_NAME, SqliteStore

numbers = itertools.count(1)


@pytest.fixture
async def store(tmp_path, maybe_redis):
    opened = await open_store(tmp_path, maybe_redis and maybe_redis.url, serving=True)
    yield opened
    await opened.close()


async def append(store, version, *appends, not_before=0, epoch=0):
    return (
        await store.commit(Batch("n", next(numbers), not_before, [LogWork("log", version, list(appends))], epoch=epoch))
    ).outcomes[0]


async def tick(store, node="n"):
    return await store.commit(Batch(node, next(numbers), 0, [], tick=True))


async def test_entries_come_back_in_order_with_their_text_whole(store):
    await append(store, 0, Append(CONTROL, body='["я\\u0000 \\"☾"]'), Append("ann", "ann", "2"))
    missed = (await append(store, 0)).missed
    assert [(entry.version, entry.lane, entry.body) for entry in missed] == [
        (1, "", '["я\\u0000 \\"☾"]'),
        (2, "ann", "2"),
    ]


async def test_only_what_an_append_depends_on_can_refuse_it(store):
    await append(store, 0, Append("ann", "ann", "a move"))
    tries = [Append(reads) for reads in ("ann", "bob", CONTROL, WHOLE_LOG)]
    assert (await append(store, 0, *tries)).accepted == [False, True, True, False]
    await append(store, 1, Append(CONTROL, body="closed"))
    assert (await append(store, 1, *tries)).accepted == [False] * 4
    assert (await append(store, 2, *tries)).accepted == [True] * 4


async def test_an_append_keeps_to_its_window_of_time(store):
    now = (await tick(store)).at
    assert (await append(store, 0, Append("", before=now), Append("", before=now + 60_000))).accepted == [False, True]
    assert (await append(store, 0, Append("", body="early"), not_before=now + 60_000)).accepted == [False]


async def test_a_batch_sent_again_finds_its_own_write(store):
    batch = Batch("n", next(numbers), 0, [LogWork("log", 0, [Append(CONTROL, body="once")])])
    assert [(await store.commit(batch)).outcomes[0].accepted for _ in range(2)] == [[True], [True]]
    assert len((await append(store, 0)).missed) == 1


async def test_a_log_restarts_and_is_deleted(store):
    await append(store, 0, Append("", body="1"), Append("", body="2"))
    await append(store, 2, Append(WHOLE_LOG, body="all", restart=True))
    assert [(entry.version, entry.body) for entry in (await append(store, 1)).missed] == [(3, "all")]
    await append(store, 3, Append(WHOLE_LOG, restart=True, next_due=NEVER))
    assert await append(store, 3, Append("", body="late")) == ([], [False], True, False)
    assert await store.is_empty()


async def test_interleaved_logs_stay_whole_through_restarts_deletions_and_ticks(store):
    random, logs = Random(1), {name: [] for name in "abcde"}
    for number in range(600):
        name = random.choice("abcde")
        log, act = logs[name], random.choices(["append", "restart", "delete"], [20, 1, 1])[0]
        head = log[-1][0] if log else 0
        change = Append(WHOLE_LOG, body="" if act == "delete" else str(number), restart=act != "append")
        await store.commit(Batch("n", next(numbers), 0, [LogWork(name, head, [change])], tick=random.random() < 0.2))
        logs[name] = log = log * (act == "append") + [(head + 1, str(number))] * (act != "delete")
        known = random.randint(0, log[-1][0]) if log else 0
        (outcome,) = (await store.commit(Batch("n", next(numbers), 0, [LogWork(name, known, [])]))).outcomes
        assert [(entry.version, entry.body) for entry in outcome.missed] == [row for row in log if row[0] > known]
    dumped = [(row[1], row[2], row[5]) async for row in store.dump() if row[0] == "entry"]
    assert sorted(dumped) == [(name, *row) for name, log in logs.items() for row in log]


async def test_a_long_log_is_left_out_of_the_batch_and_read_in_pages(store):
    count = MISSED_IN_A_BATCH + 10
    await append(store, 0, *(Append("ann", "ann", str(number)) for number in range(count)))
    assert await append(store, 5, Append("bob", "bob", "unchecked")) == ([], [False], False, True)
    pages = [page async for page in store.read("log", 5)]
    assert [entry.body for page in pages for entry in page] == [str(number) for number in range(5, count)]
    assert max(map(len, pages)) == PAGE_ENTRIES


async def test_the_logs_of_one_batch_share_what_it_may_return(store):
    entries = [Append("", body="x")] * (MISSED_IN_A_BATCH // 2)
    await store.commit(Batch("n", next(numbers), 0, [LogWork(name, 0, entries) for name in "abc"]))
    receipt = await store.commit(Batch("n", next(numbers), 0, [LogWork(name, 0, []) for name in "abc"]))
    assert [outcome.behind for outcome in receipt.outcomes] == [False, False, True]


async def test_the_rows_of_a_deleted_log_leave_the_file(tmp_path):
    store = SqliteStore(tmp_path, serving=True)
    await append(store, 0, *[Append("", body="secret")] * 1000)
    await tick(store)
    await append(store, 1000, Append(WHOLE_LOG, body="kept", restart=True))
    for _ in range(7):
        await tick(store)
    await store.close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        assert db.execute("SELECT body FROM journal").fetchall() == [("kept",)]


async def test_a_due_log_goes_to_one_node_and_leases_end(store):
    await append(store, 0, Append("", body="x", due_in=0))
    assert [list((await tick(store, node)).due) for node in "ab"] == [["log"], []]
    await append(store, 1, Append(WHOLE_LOG, next_due=0))
    await store.release("a")
    receipt = await tick(store, "c")
    assert (list(receipt.due), list(receipt.nodes)) == (["log"], ["b"])


async def test_a_change_is_all_or_nothing(store):
    assert await store.write(Change({"a": None}, {"a": "1", "b": "{}"}, [("s", "x", 1)]))
    assert not await store.write(Change({"a": None}, {"b": "3"}, [("s", "y", 1)]))
    assert await store.write(Change({"a": "1"}, {"a": None}))
    assert (await store.get("a", "b"), await store.members("s", 9)) == ([None, "{}"], [("x", 1)])
    winners = await asyncio.gather(*(store.write(Change({"race": None}, {"race": str(n)})) for n in range(50)))
    assert sum(winners) == 1


async def test_a_key_with_a_nul_finds_nothing(store):
    await store.write(Change(put={"race:X": "1"}, scores=[("s", "x", 1)]))
    assert await store.get("race:X\0", "race:X") == [None, "1"]
    assert (await store.members("s\0", 9), await store.rank("s", "x\0")) == ([], None)


@pytest.mark.parametrize(
    "change",
    [
        Change(put={"a\0": "2"}),
        Change(put={"a\0": None}),
        Change(put={"a": "2\0"}),
        Change(expect={"a\0": "1"}, put={"a": "2"}),
        Change(scores=[("s\0", "x", 1)]),
        Change(scores=[("s", "x\0", 1)]),
    ],
)
async def test_a_nul_cannot_be_written(store, change):
    await store.write(Change(put={"a": "1"}))
    with pytest.raises(StoreError, match="NUL"):
        await store.write(change)
    assert [row async for row in store.dump()][1:] == [["doc", "a", "1"]]


async def test_sorted_sets(store):
    await store.write(
        Change(scores=[("s", "p9", 5), ("s", "p10", 5), ("s", "low", -2), ("s", "big", 2**53 - 1), ("s", "gone", 0)])
    )
    await store.write(Change(scores=[("s", "gone", None)]))
    assert await store.members("s", 3, 1) == [("p10", 5), ("p9", 5), ("big", 2**53 - 1)]
    assert [await store.rank("s", member) for member in ("p9", "p10", "gone")] == [(1, 5), (1, 5), None]


async def test_a_dump_replaces_everything_and_resets_every_copy(store):
    await append(store, 0, Append("", body="x", due_in=5))
    await store.write(Change(put={"a": "1", BULK + "b": "2"}, scores=[("s", "x", 1.5)]))
    rows = [row async for row in store.dump()]
    await store.write(Change(put={"later": "1"}))
    await store.replace(rows)
    assert sorted([row async for row in store.dump()]) == sorted(rows) and len(rows) == 6
    assert (await append(store, 1, Append("", body="stale")))[1:3] == ([False], True)
    assert (await append(store, 1, Append("", body="fresh"), epoch=(await tick(store)).epoch))[1:3] == ([True], False)


async def test_service_time_leaves_out_outages_and_clock_jumps(tmp_path):
    wall = iter([100, 101, 103.5, 200, 201, 50, 51])
    store = SqliteStore(tmp_path, serving=True, wall=lambda: next(wall))
    assert [(await tick(store)).at for _ in range(7)] == [0, 1000, 3500, 3500, 4500, 4500, 5500]
    await store.close()


async def test_data_from_a_newer_release_is_refused_and_left_alone(tmp_path, maybe_redis):
    if maybe_redis:
        maybe_redis.call("SET crescent:format 99")
    else:
        sqlite3.connect(tmp_path / FILE_NAME).execute("PRAGMA user_version = 99").connection.close()

    def contents():
        return maybe_redis.call("KEYS *") if maybe_redis else (tmp_path / FILE_NAME).read_bytes()

    before = contents()
    with pytest.raises(StoreError, match="newer release"):
        await open_store(tmp_path, maybe_redis and maybe_redis.url, serving=True)
    assert contents() == before


async def test_a_sorted_set_counts_those_below_a_score(store):
    await store.write(Change(scores=[("set", member, score) for score, member in enumerate("abc")]))
    assert [await store.count("set", below) for below in (0, 2, float("inf"))] == [0, 2, 3]
