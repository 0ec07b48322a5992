"""A Redis with a replica, and going over to that."""

import asyncio

import pytest
from prometheus_client import REGISTRY

from crescent_server.store.interface import Append, Batch, Change, LogWork, StoreError, StoreWentBack
from crescent_server.store.redis import writer
from tests.support.programs import Redis, Server, eventually
from tests.support.proxy import Proxy
from tests.support.stores import contents, documented_user, opened
from tests.support.wire import Peer, race

WRITES = {
    "batch": lambda store: store.commit(Batch("n", 1, 0, [LogWork("log", 0, [Append("", body="x")])])),
    "document": lambda store: store.write(Change(put={"a": "1"})),
}


@pytest.fixture
def own_redis(tmp_path):
    with Redis(tmp_path) as redis:
        yield redis


@pytest.fixture
async def replica(tmp_path, own_redis):
    own_redis.call("CONFIG SET repl-diskless-sync-delay 0")
    with Redis(tmp_path / "replica") as replica:
        replica.call(f"REPLICAOF 127.0.0.1 {own_redis.port}")
        await eventually(lambda: "master_link_status:up" in replica.call("INFO replication"))
        await eventually(lambda: "state=online" in own_redis.call("INFO replication"))
        yield replica


async def replicated(primary, replica):
    primary.call("INCR mark")
    await eventually(lambda: replica.call("GET mark") == primary.call("GET mark"))


async def fail_over(address, primary, replica):
    """Open connections stay with the old primary, as they do behind a DNS name or a balancer."""
    await replicated(primary, replica)
    replica.call("REPLICAOF NO ONE")
    address.target_port = replica.port
    primary.call(f"REPLICAOF 127.0.0.1 {replica.port}")


async def test_a_replica_can_be_backed_up(own_redis, replica):
    async with opened(None, own_redis.url) as store:
        await store.write(Change(put={"a": "1"}))
    await replicated(own_redis, replica)
    async with opened(None, replica.url) as reader:
        assert await contents(reader) == [["doc", "a", "1"]]


async def test_a_race_goes_on_after_a_failover_behind_one_address(tmp_path, own_redis, replica):
    async with Proxy(own_redis.port) as address:
        address.url = f"redis://127.0.0.1:{address.port}/0"
        server = Server(tmp_path, address)
        try:
            await asyncio.to_thread(server.start)
            ann = await (await Peer.open(server.url)).hello(name="Ann")
            await race(ann)
            await fail_over(address, own_redis, replica)
            await ann.next("status", available=False)
            await ann.next("status", available=True)
            assert (await ann.play(["*"]))[0]["seq"] == 1
            await ann.close()
        finally:
            server.kill()


async def test_after_a_failover_a_node_listens_to_the_new_primary(own_redis, replica):
    async with Proxy(own_redis.port) as address, opened(None, f"redis://127.0.0.1:{address.port}") as store:
        heard = []
        following = asyncio.create_task(store.follow("a", heard.append))
        await eventually(lambda: heard)
        await store.commit(Batch("a", 1, 0, [], tick=True))
        await fail_over(address, own_redis, replica)
        with pytest.raises(StoreError):
            await store.commit(Batch("a", 2, 0, [], tick=True))
        await eventually(lambda: replica.call("PUBSUB NUMSUB crescent:changed:0").endswith(":1\r\n"))
        following.cancel()
        await asyncio.wait([following])


def waits_so_far(redis):
    return "".join(line for line in redis.call("INFO commandstats").split() if line.startswith("cmdstat_wait:"))


def is_alerting():
    return REGISTRY.get_sample_value("crescent_store_unreplicated") == 1


@pytest.mark.parametrize("kind", WRITES)
async def test_a_write_is_not_acknowledged_before_the_replica_has_it(own_redis, replica, kind, monkeypatch):
    monkeypatch.setattr(writer, "WAIT_MS", 60_000)
    async with opened(None, documented_user(own_redis)) as store:
        await store.write(Change())
        replica.freeze()
        writing = asyncio.create_task(WRITES[kind](store))
        await eventually(lambda: writing.done() or "blocked_clients:1" in own_redis.call("INFO clients"))
        assert not writing.done()
        replica.thaw()
        await writing
    async with opened(None, replica.url) as reader:
        assert await contents(reader)


async def test_nothing_waits_where_there_is_no_replica(own_redis):
    async with opened(None, own_redis.url, serving=True) as store:
        for write in WRITES.values():
            await write(store)
    assert waits_so_far(own_redis) == ""


async def test_a_frozen_replica_is_waited_for_once_and_alerts_until_it_catches_up(
    own_redis, replica, monkeypatch, caplog
):
    monkeypatch.setattr(writer, "WAIT_MS", 200)
    monkeypatch.setattr(writer, "LOOK_SECONDS", 0)
    async with opened(None, own_redis.url, serving=True) as store:
        await store.write(Change())
        replica.freeze()
        assert await store.write(Change(put={"a": "1"}))
        waits = waits_so_far(own_redis)
        for _ in range(5):
            await store.write(Change(put={"a": "2"}))
        assert (waits_so_far(own_redis), is_alerting(), caplog.text.count("No replica")) == (waits, True, 1)
        replica.thaw()
        while is_alerting():
            await store.write(Change())
            await asyncio.sleep(0.05)
        assert waits_so_far(own_redis) != waits


async def test_a_failover_to_a_replica_that_was_left_behind_stops_the_writes(own_redis, replica):
    async with Proxy(own_redis.port) as address, opened(None, f"redis://127.0.0.1:{address.port}") as store:
        await store.write(Change(put={"a": "replicated"}))
        replica.call("REPLICAOF NO ONE")
        await store.write(Change(put={"a": "acknowledged"}))
        address.target_port = replica.port
        address.cut()
        with pytest.raises(StoreWentBack):
            await store.write(Change(put={"b": "1"}))
