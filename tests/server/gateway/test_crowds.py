"""A crowd that comes or goes at once is let through in slices, so that other players' moves get in between."""

from crescent_server.runtime import pacing
from tests.support.programs import counts_turn_by_turn
from tests.support.raw import UPGRADE, Raw, request

CROWD = 5


async def test_handshakes_take_turns(sqlite_site, monkeypatch):
    crowd = [await Raw.open(sqlite_site) for _ in range(CROWD)]
    for client in crowd:
        await client.ask("/healthz")
    monkeypatch.setattr(pacing.Pace, "is_over", True)
    for client in crowd:
        client.send(request("/ws", UPGRADE))
    assert await counts_turn_by_turn(sqlite_site.nodes[0].peers, until=CROWD) == [*range(CROWD + 1)]


async def test_departures_take_turns(sqlite_site, monkeypatch):
    crowd = [await Raw.websocket(sqlite_site) for _ in range(CROWD)]
    monkeypatch.setattr(pacing.Pace, "is_over", True)
    for client in crowd:
        client.abort()
    assert await counts_turn_by_turn(sqlite_site.nodes[0].peers, until=0) == [*range(CROWD, -1, -1)]
