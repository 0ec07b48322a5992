"""No room keeps a line of somebody who is banned or deleted."""

from crescent_server.messages import ROOM
from tests.walker.checks.base import Check


class Chat(Check):
    async def after(self, changes):
        gone = {person.id for person in self.world.people.values() if person.banned or person.erased}
        for log in self.world.server.node.logs:
            if log.address.kind == ROOM and log.state:
                speakers = gone.intersection(line.player for line in log.state.record.chat)
                assert not speakers, f"{log.code} still has the lines of {speakers}"
