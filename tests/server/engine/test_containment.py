"""A fault in one room's code leaves the node, and the other rooms, running."""

import pytest

from crescent_server.engine.cache import READ, Submission
from crescent_server.store.interface import StoreUnavailable
from tests.support.wire import lobby, race


def explode(*_, **__):
    raise RuntimeError("planted")


@pytest.fixture
async def two_rooms(sqlite_site, caplog):
    """A lobby to break, its host, and a racer elsewhere."""
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(bob)
    yield sqlite_site.nodes[0].room(await lobby(ann)), ann, bob
    records = caplog.get_records("call")
    assert any(record.exc_info and str(record.exc_info[1]) == "planted" for record in records)
    records.clear()


@pytest.mark.parametrize("method", ["changed", "deadline", "chores", "apply"])
async def test_a_fault_while_a_room_acts_on_a_change(two_rooms, monkeypatch, method):
    broken, ann, bob = two_rooms
    monkeypatch.setattr(broken, method, explode)
    await ann.ask("ready", ready=True)
    assert await bob.play(["*"])


async def test_a_fault_in_a_commands_callback(two_rooms):
    broken, ann, bob = two_rooms
    broken.submit(Submission(READ, explode))
    await ann.ok("ready", ready=True)
    assert await bob.play(["*"])


async def test_a_fault_while_a_room_hears_of_the_stores_status(two_rooms, sqlite_site, monkeypatch):
    broken, _, bob = two_rooms
    monkeypatch.setattr(broken, "refresh", explode)
    sqlite_site.nodes[0].status_changed()
    assert await bob.play(["*"])


async def test_an_outage_in_a_players_chore_is_not_logged_as_a_fault(sqlite_site, monkeypatch, caplog):
    ann = await sqlite_site.player("Ann")
    outages = []

    async def lose_the_store(_player):
        outages.append(StoreUnavailable("planted"))
        raise outages[-1]

    monkeypatch.setattr(sqlite_site.nodes[0].aftercare, "_carry_name", lose_the_store)
    await ann.ok("rename", name="Nan")
    assert outages and not any(record.exc_info for record in caplog.records)
