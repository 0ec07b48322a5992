"""A tournament, as stored. Rounds hold pairings, and a pairing is decided by one heat or several.

The heats of a round that start together on one deal are a *leg*. Replays, best-of-N and reruns add legs. In a
league each player has a heat of their own, and a leg lasts until its deadline.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from crescent_server.race.results import Person
from crescent_server.race.settings import Settings
from crescent_server.tournaments.model.log import BANNED, UNBANNED, LogLine, Status
from crescent_server.tournaments.model.webhook import Webhook
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.vocabulary import EntryStatus, FormatName, Period, Seeding, TieBreakName

Step = Literal[
    "registration",
    "preparing",  # a leg is wanted: its deal is sought, and its round drawn if that is new
    "stalled",  # no deal was found for it
    "check_in",
    "racing",
    "break",
    "over",
]
Ranking = dict[str, int | None]  # each player's place, None for the absent
LASTING = "S"  # after a first edition's code


class Options(BaseModel):
    rounds: int | None
    check_in: int
    auto_advance: int | None
    registration: bool
    drop: int
    finalists: int
    best_of: int
    seeding: Seeding
    window: int | None = None
    starts_at: str | None = None  # ISO 8601, in UTC
    season_best: int | None = None
    zone: str | None = None  # an IANA name; without one, UTC
    drop_in: bool = False
    repeat: Period | None = None


class Member(Person):
    """An entry. Its id is that of its first holder, and stays for life: every stored result goes by it."""

    holder: str = Field(default_factory=lambda given: given["id"])  # the player whose it is now
    earlier_ids: list[str] = Field(default_factory=list)  # of those who have held it before
    from_roster: bool = False  # the holder's identity was made for this entry
    is_stranger: bool = False  # an organiser has invited them, and they have never joined
    erased: bool = False
    struck_off: bool = False  # it has left, because its import was undone

    @property
    def shown(self) -> Person:
        """As the wire knows it."""
        return Person(id=self.holder, name=self.name)


class Entrant(Member):
    bot: bool = False
    rating: int = 1000
    status: Status = "active"
    returned_after: int = 0  # absences up to this round are forgiven
    sits_out: int = 0  # they had seen a board of this round before they joined
    never_joined: bool = False  # of somebody who has left: they were only invited
    imported_in: int | None = None  # the log's line of the roster that made the entry


class Outcome(BaseModel):
    place: int | None
    home: int
    won: bool
    time_ms: int
    racer: str | None = None  # who held the entry then; format 2 did not keep it


class Heat(BaseModel):
    """One race in one room."""

    room: str
    race: str
    outcomes: dict[str, Outcome] | None = None
    checked_in: bool = False
    extra_ms: int = 0
    own_extra_ms: int = 0  # the part of that which the other rooms did not get
    cut_ms: int = 0  # taken off its clock by a win
    void: bool = False
    void_since: int = 0  # the revision of the orders that say so
    player: str | None = None  # in a league, whose attempt it is
    seed: str | None = None  # where that is not the leg's
    leg: int = 0  # rises with each; format 2 did not keep it

    @property
    def is_open(self) -> bool:
        return self.outcomes is None and not self.void

    @property
    def counts(self) -> bool:
        return self.outcomes is not None and not self.void

    def racers_for(self, entry: Member) -> list[str]:
        """Who raced here for the entry, or where that is not known, whoever may have."""
        outcome = (self.outcomes or {}).get(entry.id)
        return [outcome.racer] if outcome and outcome.racer else [*entry.earlier_ids, entry.holder]


class Correction(BaseModel):
    line: int  # of the log
    player: str
    place: int | None
    tied: bool


class Corrections(BaseModel):
    """Those that stand, and what they were made to. The ranking follows from both."""

    as_played: Ranking
    made: list[Correction]


class Verdict(BaseModel):
    forfeits: list[str] = []
    ranking: Ranking | None = None  # once decided
    points: dict[str, float] = {}  # likewise
    corrected: bool = False
    corrections: Corrections | None = None  # format 2 kept only their outcome


class Pairing(Verdict):
    players: list[str]  # the higher seed first
    heats: list[Heat] = []
    before_rerun: Verdict | None = None

    def players_in(self, heat: Heat) -> list[str]:
        return [heat.player] if heat.player else self.players

    @property
    def outcomes(self) -> list[dict[str, Outcome]]:
        """Of each heat that counts. A league's attempts are one race, once all of them are in."""
        counted = [heat for heat in self.heats if heat.counts]
        if not counted or counted[0].player is None:
            return [heat.outcomes for heat in counted if heat.outcomes]
        attempts = {player: outcome for heat in counted for player, outcome in (heat.outcomes or {}).items()}
        return [_as_one_race(attempts)] if len(attempts) == len(self.players) else []

    @property
    def winner(self) -> str | None:
        firsts = [player for player, place in (self.ranking or {}).items() if place == 1]
        return firsts[0] if len(firsts) == 1 else None


def _as_one_race(attempts: dict[str, Outcome]) -> dict[str, Outcome]:
    figures = {player: (-one.home, one.time_ms) for player, one in attempts.items() if one.place}
    ordered = sorted(figures.values())
    places = {player: bisect_left(ordered, own) + 1 for player, own in figures.items()}
    return {player: one.model_copy(update={"place": places.get(player)}) for player, one in attempts.items()}


class Leg(BaseModel):
    seed: str
    proven: bool
    revision: int  # its rooms exist, with the right players in their seats, once this revision is delivered
    ends_at: int  # of check-in; after that, of the race. A league's deadline, if no time is lost
    starts_at: int | None = None
    deadline: int | None = None  # a league's, on the calendar
    looked_at: int = 0  # on the calendar: when `ends_at` was last brought into line with that
    closed: bool = False  # its rooms are told to end
    after_line: int = 0  # of the log


class Round(BaseModel):
    number: int
    stage: FormatName  # the tournament's format, or that of its final
    pairings: list[Pairing]
    leg: Leg | None = None  # the latest
    over_at: int | None = None
    reruns: int = 0
    is_restored: bool = False  # its latest rerun was undone
    drop_in: bool = False
    voided_in: int = 0  # the revision of its latest rerun, while that can be undone

    def heats(self) -> Iterator[tuple[Pairing, Heat]]:
        return ((pairing, heat) for pairing in self.pairings for heat in pairing.heats)

    def open_heats(self) -> Iterator[Heat]:
        return (heat for _, heat in self.heats() if heat.is_open)

    @property
    def has_open_heat(self) -> bool:
        return next(self.open_heats(), None) is not None


class Term(NamedTuple):
    """One term in the sum of a tie-break."""

    value: float
    weight: float | None = None
    against: str | None = None  # a player, or BYE


BYE = "*"


class FinalRow(BaseModel):
    player: str
    place: int
    points: float
    status: EntryStatus
    dropped: list[int]
    tie_breaks: dict[TieBreakName, list[Term]]
    rounds: list[float | None] | None = None  # None where they are just the points of the matches
    set_aside: bool = False


class Final(BaseModel):
    """The standings as they were worked out at the end."""

    rounds: int  # as many as were planned
    rows: list[FinalRow]


class RulingsDue(BaseModel):
    """An act has changed what these races stand for. The archive and their rooms have yet to hear."""

    line: int  # of the log
    round: int
    pairing: int | None  # None for all


class Tournament(BaseModel):
    code: str
    name: str
    format: FormatName
    options: Options
    settings: Settings
    organisers: list[Person]
    step: Step = "registration"
    entrants: dict[str, Entrant] = {}
    invited: dict[str, Member] = {}  # admitted before they asked; they enter by joining
    left: dict[str, Entrant] = {}  # withdrawn before they played, the latest last
    seeds: list[str] = []  # fixed at the start; latecomers follow
    main_rounds: int | None = None  # promised at the start; a final comes on top
    scoring: int = 1  # which rules score it, fixed at the start
    rounds: list[Round] = []
    final: Final | None = None
    timetable_from: int | None = None  # on the calendar: what a league's deadlines are counted from
    date_moves: dict[int, int] = {}  # how often each announced date has changed, as `diary.py` numbers them
    paused_at: int | None = None
    cancelled: bool = False
    announcement: str | None = None
    announcements: int = 0
    log: list[LogLine] = []
    lines_logged: int = 0
    editions: list[str] = []  # the earlier ones of its season
    next_edition: str | None = None
    owes_edition: bool = False  # it has named the next, which it has yet to make
    first_edition: str | None = None  # where that is of an earlier season...
    earlier_season: str | None = None  # ...and the last edition of the one before
    repeats_from: str | None = None  # the start time that an organiser last gave, where that is not this edition's
    empty_before: int = 0  # editions in a row to which nobody came
    called_off: bool = False  # it is cancelled because nobody came
    reminded_of: str | None = None  # the start time that has come near...
    members_told_of: str | None = None  # ...and the one that they have been told of
    webhook: Webhook | None = None
    posted: list[str] = []  # the news that its chat need not be told again
    tested_at: list[int] = []  # on the calendar: the latest tests of its webhook
    rooms_made: int = 0
    rulings_due: list[RulingsDue] = []
    revision: int = 0  # of the orders for its rooms...
    delivered: int = 0  # ...and the latest that all of them have heard
    facts: int = 0  # counts the events that may decide a match, a round or the standings...
    concluded: int = 0  # ...and how many of them nothing more follows from

    @property
    def editions_so_far(self) -> list[str]:
        return [*self.editions, self.code]

    @property
    def lasting_code(self) -> str:
        """The same in every edition. It stands for the latest."""
        return (self.first_edition or self.editions_so_far[0]) + LASTING

    @property
    def chat_room(self) -> str:
        """Of a club night. All its editions share it."""
        return self.lasting_code.removesuffix(LASTING) + "C"

    @property
    def runs_itself(self) -> bool:
        """Nobody is expected to be at hand if too few have come by its start time."""
        return self.options.drop_in or self.options.repeat is not None

    @property
    def latest_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def open_round(self) -> Round | None:
        latest = self.latest_round
        return latest if latest and latest.over_at is None else None

    def round_heats(self) -> Iterable[tuple[Pairing, Heat]]:
        """Of the open round, if there is one."""
        return self.open_round.heats() if self.open_round else ()

    def open_heats(self) -> Iterable[Heat]:
        return self.open_round.open_heats() if self.open_round else ()

    @property
    def rounds_over(self) -> int:
        return len(self.rounds) - (self.open_round is not None)

    @property
    def is_concluded(self) -> bool:
        return self.concluded == self.facts

    @property
    def is_over(self) -> bool:
        return self.step == "over"

    @property
    def shows_as_paused(self) -> bool:
        return self.paused_at is not None and not self.is_over

    @property
    def is_league(self) -> bool:
        return self.options.window is not None

    @property
    def deadline(self) -> int | None:
        """Of a league's round, while it can be played."""
        leg = self.open_round.leg if self.open_round and self.step == "racing" else None
        return leg.deadline if leg and not leg.closed else None

    @property
    def rooms_exist(self) -> bool:
        latest = self.latest_round
        return latest is None or latest.leg is None or self.delivered >= latest.leg.revision

    def is_sealed(self, round_number: int) -> bool:
        return self.open_round is not None and self.open_round.number == round_number

    def entries(self) -> list[Member]:
        """Those who have left too."""
        return [*self.entrants.values(), *self.invited.values(), *self.left.values()]

    def entry(self, entry_id: str) -> Member | None:
        return self.entrants.get(entry_id) or self.invited.get(entry_id) or self.left.get(entry_id)

    def holder(self, entry_id: str) -> str:
        """The id that the wire shows for an entrant."""
        return self.entrants[entry_id].holder

    def people(self) -> list[Person]:
        """By their own ids."""
        return [*(entry.shown for entry in self.entries()), *self.organisers]

    @property
    def leg_mark(self) -> int:
        """A round of byes alone opens no room."""
        return self.rooms_made + len(self.rounds)

    def members(self) -> list[Member]:
        """The entrants and the invited, but nobody who has left."""
        return [*self.entrants.values(), *self.invited.values()]

    def member(self, player: str) -> Member | None:
        """The entry that the player holds. One that they gave up for it stays among those that have left."""
        if (first := self.entrants.get(player) or self.invited.get(player)) and first.holder == player:
            return first
        return next((entry for entry in self.entries() if entry.holder == player), None)

    def entrant(self, player: str) -> Entrant | None:
        """Likewise, if it has joined and not left."""
        return self.entrants.get(member.id) if (member := self.member(player)) else None

    def banned_players(self) -> set[str | None]:
        """As its log has been told."""
        latest = {line.racer: line.act for line in self.log if line.act in (BANNED, UNBANNED)}
        return {player for player, act in latest.items() if act == BANNED}

    def has_member(self, player: str) -> bool:
        member = self.member(player)
        return member is not None and member.id not in self.left

    def entries_by_player(self) -> dict[str, Member]:
        """For everyone who holds one, or has held one and holds no other."""
        entries = self.entries()[::-1]
        return {one: entry for entry in entries for one in entry.earlier_ids} | {one.holder: one for one in entries}

    def holders(self) -> dict[str, str]:
        """Who now has the entry of each earlier holder."""
        return {player: entry.holder for player, entry in self.entries_by_player().items() if entry.holder != player}

    def entry_names(self, players: Collection[str]) -> dict[str, str]:
        entries = self.entries_by_player()
        return {player: entries[player].name for player in players if player in entries}

    def has_played(self, player: str) -> bool:
        """Whether their own heat in the open round is over."""
        own = self.entrant(player)
        return own is not None and any(heat.player == own.id and heat.counts for _, heat in self.round_heats())

    def latest_heat_of(self, player: str) -> Heat | None:
        """In the latest round."""
        heats, own = self.latest_round.heats() if self.latest_round else (), self.entrant(player)
        played = [heat for pairing, heat in heats if own and own.id in pairing.players_in(heat) and not heat.void]
        return played[-1] if played else None

    def owes_a_game(self, player: str) -> bool:
        own, heat = self.entrant(player), self.latest_heat_of(player)
        return bool(self.open_round and own and own.status == "active" and heat and heat.is_open)

    def was_sent_off(self, entrant: Entrant) -> bool:
        """By an organiser, as opposed to having withdrawn."""
        if entrant.status != "withdrawn":
            return entrant.status == "disqualified"
        lines = (line for line in reversed(self.log) if line.act == "withdraw" and line.people and not line.undone)
        return next((line.by_id != entrant.holder for line in lines if line.people[0].id == entrant.id), False)

    def is_organiser(self, player: str) -> bool:
        return any(organiser.id == player for organiser in self.organisers)

    def clock(self, now: int) -> int:
        return now if self.paused_at is None else self.paused_at


def no_such_tournament() -> Refusal:
    return Refusal(Code.NO_SUCH_TOURNAMENT, "There is no tournament with that code.")
