"""A player's row in the standings."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from crescent_server.tournaments.model.state import Entrant, Pairing, Term
from crescent_shared.protocol.vocabulary import EntryStatus, TieBreakName

TieBreaks = dict[TieBreakName, list[Term]]  # the weightiest first


class Game(NamedTuple):
    """A player's round, in a format where players meet in twos."""

    opponent: str | None
    points: float
    came: bool  # they were there to play, even if nobody else was
    played: bool  # both were


UNPAIRED = Game(None, 0, came=False, played=False)


@dataclass
class StandingRow:
    entrant: Entrant
    status: EntryStatus
    rounds: list[float | None]  # the points of each round before any final
    by_round: list[Pairing | None]  # the match of each of those; an open round stands here once theirs is decided
    points: float = 0
    dropped: list[int] = field(default_factory=list)
    set_aside: bool = False  # none of their games counts, for anybody
    tie_breaks: TieBreaks = field(default_factory=dict)
    place: int = 0

    @property
    def id(self) -> str:
        return self.entrant.id

    @property
    def matches(self) -> list[Pairing]:
        return [match for match in self.by_round if match]

    @cached_property
    def games(self) -> list[Game]:
        return [self._game(match) if match else UNPAIRED for match in self.by_round]

    @property
    def rounds_since_they_came(self) -> range:
        """Their numbers."""
        last = max((number for number, game in enumerate(self.games, 1) if game.came), default=0)
        return range(last + 1, len(self.games) + 1)

    def _game(self, match: Pairing) -> Game:
        own, ranking = self.entrant.id, match.ranking or {}
        opponent = next((player for player in match.players if player != own), None)
        came = ranking[own] is not None
        return Game(opponent, match.points[own], came, came and bool(opponent and ranking[opponent]))

    def total(self, name: TieBreakName) -> float:
        return sum(term.value if term.weight is None else term.weight * term.value for term in self.tie_breaks[name])
