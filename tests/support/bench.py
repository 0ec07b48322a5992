"""A room's state machine, on a clock that the test turns."""

from crescent_server.race import events, moves, phases, seating, timers
from crescent_server.race.apply import apply
from crescent_server.race.origin import Hosted
from crescent_server.race.ranking import result_of
from crescent_server.race.record import Connection, Deal, RoomRecord, Sender
from crescent_server.race.settings import Settings
from crescent_server.times import Moment
from crescent_shared.protocol import settings as asked
from crescent_shared.protocol.requests import Move
from tests.support.lines import SEED, line_to

EXPIRY = 1_800_000


class _NamedByIds(dict):
    def __missing__(self, player):
        return player


NAMES = _NamedByIds()


def sender(player, node="n", window="tab", attempt=0):
    return Sender(player, Connection(node, attempt, window, attempt))


def room_record(origin=None, **settings):
    settings = Settings.asked_for(asked.Settings(**{"countdown": 0} | settings))
    return RoomRecord(code="R", origin=origin or Hosted(), settings=settings, deal=Deal(race="R-1", seed=SEED))


def apply_with_names(room, event, at):
    room = apply(room, event, at)
    room.names = NAMES
    return room


class Bench:
    def __init__(self, players="ab", start=True, **settings):
        self.now, self.nodes = Moment(0, 0), {"n"}
        self.room = apply(None, events.Opened(record=room_record(**settings)), 0)
        for player in players:
            self.do(seating.take_seat(sender(player), False))
            self.do(phases.ready(sender(player), True))
        if start:
            self.do(phases.start(sender("a"), False))

    def decide(self, command):
        return command.decide(self.room, self.now)

    def store(self, decision):
        # Through their stored form, as another node would see them.
        for event in events.EVENTS.validate_json(events.EVENTS.dump_json(list(decision.events))):
            self.room = apply_with_names(self.room, event, self.now.service)
        if decision.delete:
            self.room = None
        return decision.value

    def do(self, command):
        value = self.store(self.decide(command))
        self.wait(0)
        return value

    def wait(self, ms):
        self.now = Moment(self.now.service + ms, self.now.calendar + ms)
        advance = timers.advance(timers.World(self.nodes, self.now.service, EXPIRY))
        while self.room and (decision := self.decide(advance)).changes_log:
            self.store(decision)

    def moving(self, player, line, limit=5000):
        first = len(self.room.race.runs[player].moves) + 1
        return moves.play(sender(player), [Move(seq=seq, move=move) for seq, move in enumerate(line, first)], limit)

    def play(self, player, line, limit=5000):
        return self.do(self.moving(player, line, limit))

    def reach(self, player, home):
        self.play(player, line_to(self.room.race.runs[player].game, home))

    def standings(self):
        assert self.room.race.closed
        rows = result_of(self.room.record, self.room.race).standings
        return [(row.place, row.id, row.state, row.home, row.time_ms) for row in rows]
