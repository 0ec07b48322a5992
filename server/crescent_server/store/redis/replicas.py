"""Whether a write should wait for a replica, so that a failover cannot lose it."""

import logging
import re
from math import inf
from typing import Any

from crescent_server.runtime import metrics

log = logging.getLogger(__name__)
WAIT_MS = 1000
SILENT_SECONDS = 2  # a replica reports once a second


class Replicas:
    """One that has not answered in time is not waited for again until it has caught up."""

    def __init__(self) -> None:
        self.in_step = False
        self._missed = False
        self._must_reach: float = 0  # an offset in the primary's stream of writes

    def observe(self, info: dict[str, Any]) -> None:
        """Takes the primary's `INFO replication`."""
        replicas = [replica for key, replica in info.items() if re.fullmatch(r"slave\d+", key)]
        offsets = [one["offset"] for one in replicas if one["state"] == "online" and one["lag"] <= SILENT_SECONDS]
        if offsets and (not self._missed or max(offsets) >= self._must_reach):
            self._found()
        elif replicas or self.in_step:
            self.lost()
        self._must_reach = info.get("master_repl_offset", 0)

    def lost(self) -> None:
        if not self._missed:
            log.warning("No replica of Redis is in step. Play goes on without one, so do not fail over until it is.")
        self.in_step, self._missed, self._must_reach = False, True, inf
        metrics.UNREPLICATED.set(1)

    def _found(self) -> None:
        if self._missed:
            log.info("A replica of Redis is in step again.")
        self.in_step, self._missed = True, False
        metrics.UNREPLICATED.set(0)
