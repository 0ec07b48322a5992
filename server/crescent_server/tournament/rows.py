"""A player's row in the standings."""

from dataclasses import dataclass, field

from crescent_server.tournament.state import Entrant, Pairing, Term
from crescent_shared.protocol.vocabulary import EntryStatus, TieBreakName

TieBreaks = dict[TieBreakName, list[Term]]  # the weightiest first


@dataclass
class StandingRow:
    entrant: Entrant
    status: EntryStatus
    rounds: list[float | None]  # the points of each round before any final
    matches: list[Pairing] = field(default_factory=list)  # those decided in these rounds
    points: float = 0
    dropped: list[int] = field(default_factory=list)
    tie_breaks: TieBreaks = field(default_factory=dict)
    place: int = 0

    @property
    def id(self) -> str:
        return self.entrant.id

    def total(self, name: TieBreakName) -> float:
        return sum(term.value if term.weight is None else term.weight * term.value for term in self.tie_breaks[name])
