"""Prometheus metrics. They are served only with --metrics-port."""

import sys

from prometheus_client import Counter, Gauge, Histogram

CONNECTIONS = Gauge("crescent_connections", "Open WebSocket connections")
LOGS = Gauge("crescent_cached_logs", "Rooms and tournaments in this node's memory")
OBJECTS = Gauge("crescent_heap_blocks", "Python objects in this node's memory, roughly")
OBJECTS.set_function(sys.getallocatedblocks)
PLAYERS = Gauge("crescent_players", "Accounts in the store")
BANS = Gauge("crescent_players_banned", "Accounts that are banned")
ONLINE = Gauge("crescent_players_online", "Players signed in on this node")
RACING = Gauge("crescent_players_racing", "Players on this node whose run is open")
ROOMS = Gauge("crescent_rooms", "Rooms with somebody on this node", ["phase"])
RACES_RUNNING = Gauge("crescent_races_running", "Races with somebody on this node")
OPEN_REPORTS = Gauge("crescent_open_reports", "Reports that wait for the operator")
SIGN_UPS = Counter("crescent_sign_ups", "Names taken on this node")
AVAILABLE = Gauge("crescent_store_available", "1 while the store takes writes")
UNREPLICATED = Gauge("crescent_store_unreplicated", "1 while Redis has had a replica, and none is in step")
APPENDS = Counter("crescent_commands", "Commands sent to the store, moves included")
CONFLICTS = Counter("crescent_conflicts", "Commands decided again after catching up")
RACES = Counter("crescent_races_settled", "Races this node has archived and counted")
REFUSALS = Counter("crescent_errors", "Error frames sent", ["code"])
DROPPED = Counter("crescent_dropped_connections", "Connections closed for breaking a limit", ["limit"])
POSTS = Counter("crescent_posts", "Posts to other hosts, by the status of the answer", ["purpose", "status"])
COMMIT_SECONDS = Histogram(
    "crescent_commit_seconds",
    "Time for one batch to be stored",
    buckets=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3),
)
