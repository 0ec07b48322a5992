"""Keeps the metrics that count players, rooms and races up to date."""

import asyncio
from collections import Counter
from collections.abc import Collection
from time import monotonic
from typing import get_args

from crescent_server.engine.containment import contained
from crescent_server.engine.logs import Logs
from crescent_server.hosting.ledger import Ledger
from crescent_server.rooms.hosted.room import HostedRoom
from crescent_server.rooms.hosted.viewer import Peer
from crescent_server.runtime import metrics
from crescent_shared.protocol.vocabulary import Phase

REST_FOR_WORK = 500  # times as long as a count took, so a larger server counts less often
LEAST_SECONDS, MOST_SECONDS = 1, 15


async def keep_gauges(ledger: Ledger, logs: Logs, peers: Collection[Peer]) -> None:
    while True:
        began = monotonic()
        with contained("count for the metrics"):
            _count_here(logs, peers)
            metrics.PLAYERS.set(await ledger.players.everyone.count())
            metrics.BANS.set(await ledger.players.banned.count())
            metrics.OPEN_REPORTS.set(await ledger.reports.open.count())
        await asyncio.sleep(min(MOST_SECONDS, max(LEAST_SECONDS, REST_FOR_WORK * (monotonic() - began))))


def _count_here(logs: Logs, peers: Collection[Peer]) -> None:
    rooms = [hosted for hosted in logs if isinstance(hosted, HostedRoom) and hosted.watched]
    phases = Counter(room.state.phase for room in rooms if room.state)
    for phase in get_args(Phase):
        metrics.ROOMS.labels(phase).set(phases[phase])
    metrics.RACES_RUNNING.set(phases["countdown"] + phases["running"])
    metrics.ONLINE.set(len({peer.player for peer in peers if peer.player}))
    metrics.RACING.set(sum(room.racers_here for room in rooms))
