"""A room in memory: its record, and the race being run or last run."""

from array import array
from dataclasses import dataclass, field
from functools import lru_cache

from crescent_server.race.record import RoomRecord, Seat, Sender
from crescent_server.race.results import Names, Racer
from crescent_server.race.settings import Settings
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal
from crescent_shared.protocol.vocabulary import Phase, RunState
from crescent_shared.solver.advice import Advice


@lru_cache(maxsize=1024)
def game_after(game: Game, move: str) -> Game:
    """Remembered, since a move is played once to judge it and again when it is stored."""
    return game.play(move)


@dataclass(slots=True)
class Run:
    id: str
    label: str | None
    bot: bool
    game: Game
    state: RunState = "waiting"
    moves: list[str] = field(default_factory=list)
    times: "array[int]" = field(default_factory=lambda: array("I"))
    homes: bytearray = field(default_factory=bytearray)  # cards home after each move
    returns: int = 0  # how often its player has come back
    peeks: int = 0  # how often its player has begun to look at another's board
    barred: bool = False  # a tournament stopped it...
    resumptions: int = 0  # ...and how often it has let it go on
    late: bool = False  # it joined once the race had begun
    best: int = 0
    best_ms: int | None = None
    plan: list[tuple[int, str]] | None = None  # a server's bot: when to play what
    advice: Advice | None = None  # the line that its hints follow
    searches: int = 0  # how many such lines it has had


@dataclass(slots=True)
class Race:
    id: str
    seed: str
    settings: Settings
    start: Game
    runs: dict[str, Run]
    starts_at: int
    length_ms: int  # the time limit, less what a win's grace cut, plus extensions
    closes_by: int | None  # on the calendar
    practice: bool
    playing: int = 0
    began_at: int | None = None  # moved forward by each pause
    began_on: int | None = None  # the calendar
    has_winner: bool = False
    closed: bool = False
    void: bool = False
    peeks: dict[str, str] = field(default_factory=dict)  # who looks at whose board
    lookers: set[str] = field(default_factory=set)  # who has been shown one of its open boards

    def record_of(self, run: Run) -> Record:
        return Record(self.seed, self.settings.rules, tuple(run.moves), target=self.settings.target)


@dataclass(slots=True)
class Room:
    record: RoomRecord
    phase: Phase = "lobby"
    race: Race | None = None
    paused_at: int | None = None
    resumed_at: int = 0
    active_at: int = 0
    lobby_at: int = 0  # when its lobby last opened
    asked_at: int = 0  # when somebody last became ready
    events: int = 0  # since the log restarted
    asides: int = 0  # likewise
    line_gone_at: int | None = None  # since when the log holds a line that the chat has not
    names: Names = field(default_factory=dict)  # of its people. Not in the log: its host keeps them current

    @property
    def open_race(self) -> Race | None:
        """The race from its countdown to its close."""
        return self.race if self.race and not self.race.closed else None

    @property
    def shown_race(self) -> Race | None:
        """The race from its countdown to the rematch."""
        return None if self.phase == "lobby" else self.race

    @property
    def unsettled_race(self) -> Race | None:
        """The race from its countdown until its result may be told."""
        return self.race if self.phase in ("countdown", "running") else None

    @property
    def is_void(self) -> bool:
        """Of the last result. A race that was cut short as void is so before its tournament's ruling arrives."""
        race, last = self.race, self.record.last_result
        return self.record.ruling.void or bool(race and last and race.void and race.id == last.race)

    @property
    def is_struck(self) -> bool:
        """Of the last result."""
        last = self.record.last_result
        return last is not None and last.race == self.record.struck_race

    @property
    def awaits_rematch(self) -> bool:
        """It has no host, and starts again once its players have asked."""
        return self.phase == "lobby" and self.record.origin.has_hostless_rematch()

    @property
    def has_brisk_rematch(self) -> bool:
        """Races to a lower target are played many in a row, so a host who asks for another need not start it too."""
        record, last = self.record, self.record.last_result
        has_rivals = last is not None and len(last.standings) > 1 and len(record.seats) > 1
        return record.origin.is_open and record.settings.target < ALL_HOME and has_rivals

    @property
    def starts_when_ready(self) -> bool:
        """Its host has asked for such a rematch."""
        host = self.record.seats.get(self.record.host or "")
        return self.phase == "lobby" and self.has_brisk_rematch and host is not None and host.ready and host.present

    def wants_for_rematch(self, seat: Seat) -> bool:
        if self.phase != "lobby" or seat.ready:
            return False
        is_asked = seat.at_result and any(rival.ready and rival.present for rival in self.record.seats.values())
        return is_asked or self.starts_when_ready

    @property
    def cut_ms(self) -> int:
        """What the first win has taken off the open race's clock."""
        race = self.open_race
        if race is None or not race.has_winner:
            return 0
        return race.settings.time_limit * 1000 + self.record.extra_ms - race.length_ms

    @property
    def calendar_deadline(self) -> int | None:
        """A league's room waits for its tournament to close it, since only that knows whether the deadline stands."""
        if self.record.origin.is_directed:
            return None
        if self.phase == "lobby" or self.record.sealed:
            return self.record.origin.closes_by()
        return self.open_race.closes_by if self.open_race else None

    def is_past_calendar_deadline(self, now: Moment) -> bool:
        return self.calendar_deadline is not None and now.calendar >= self.calendar_deadline

    def elapsed(self, now: int) -> int:
        if self.race is None or self.race.began_at is None:
            return 0
        return max(0, (now if self.paused_at is None else self.paused_at) - self.race.began_at)

    def uncounted_ms(self, now: Moment) -> int:
        """How long the race's clock has stood still, in outages and pauses."""
        began_on = self.race and self.race.began_on
        return max(0, now.calendar - began_on - self.elapsed(now.service)) if began_on else 0

    def has_open_run(self, player: str) -> bool:
        run = race.runs.get(player) if (race := self.open_race) else None
        return run is not None and run.state in ("waiting", "playing")

    def has_finished(self, player: str) -> bool:
        return self.race is not None and player in self.race.runs and not self.has_open_run(player)

    def is_waiting_on(self, player: str) -> bool:
        """Their run is open, on a clock that runs without them."""
        return self.has_open_run(player) and not self.record.origin.waits_for_player

    def awaits_result_of(self, player: str) -> bool:
        """They have a run in a race that ends by itself, and is not yet counted."""
        race = self.unsettled_race
        return race is not None and player in race.runs and not self.record.origin.waits_for_player

    def name_of(self, racer: Racer | Run) -> str:
        return racer.label or self.names[racer.id]

    def seat_held_by(self, sender: Sender) -> Seat | None:
        seat = self.record.seats.get(sender.player)
        return seat if seat and seat.is_held_by(sender) else None

    def require_seat(self, sender: Sender) -> Seat:
        if seat := self.seat_held_by(sender):
            return seat
        raise not_seated()


def no_such_room() -> Refusal:
    return Refusal(Code.NO_SUCH_ROOM, "There is no room with that code. It may have expired.")


def not_seated() -> Refusal:
    return Refusal(Code.NOT_SEATED, "You have no seat here on this connection. Join the room first.")
