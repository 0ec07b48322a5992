"""What a tournament asks of its format, and what the formats have in common."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from crescent_server.tournaments.model.rows import StandingRow, TieBreaks
from crescent_server.tournaments.model.state import Options, Pairing, Ranking, Round, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.protocol.vocabulary import FormatName


def halvings(players: int) -> int:
    """How often a field must be halved until one is left."""
    return max(0, players - 1).bit_length()


def rounds_to_meet_all(players: int) -> int:
    """An odd field needs one more, since somebody sits out each round."""
    return players if players % 2 else max(0, players - 1)


class Field(NamedTuple):
    """What a round is drawn from."""

    seeds: Sequence[str]
    able: set[str]  # those who can be paired now
    played: Sequence[Round]  # the earlier rounds of this stage
    main_rounds: int
    standings: Callable[[], list[StandingRow]]  # costly


class SwissPlayer(NamedTuple):
    id: str
    half_points: int
    free_points: int  # byes, and wins by forfeit
    met: list[str]  # in games that both played
    floats: tuple[int, int] = (0, 0)  # last round and the one before: 1 for up, -1 for down
    unplayed: int | None = 0  # rounds without a game; None under the earlier rules, which give the bye by seed


class Draw(NamedTuple):
    """The next round: its pairings, or the players whom a worker process must match."""

    stage: FormatName
    pairings: list[list[str]]
    to_match: list[SwissPlayer] | None = None
    rounds_left: int = 1


class Format(ABC):
    """Unless it says otherwise, players meet in twos for one heat, and a win is worth a point."""

    name: ClassVar[FormatName]
    eliminates: ClassVar[bool] = False  # its rounds form a bracket, and only winners go on
    bye_is_a_win: ClassVar[bool] = True
    sets_leavers_aside: ClassVar[bool] = False
    has_fixed_field: ClassVar[bool] = False  # its first draw is for all rounds
    title_must_be_won: ClassVar[bool] = True  # in a bracket: if nobody wins the final, nobody is first
    needs_matching: ClassVar[bool] = False  # its draws have `to_match`

    @abstractmethod
    def rounds(self, options: Options, players: int) -> int: ...

    @abstractmethod
    def draw(self, field: Field) -> Draw: ...

    def adjust(self, tournament: Tournament, rows: Mapping[str, StandingRow]) -> None:
        """Changes the rows' rounds where what counts depends on more than the match itself."""
        return

    def walkovers(self, tournament: Tournament, played: Round) -> dict[str, str]:
        """By player who was drawn alone and yet wins: the opponent who had left, or had not yet entered."""
        return {}

    def tie_breaks(self, played: Sequence[Round], rows: Mapping[str, StandingRow]) -> dict[str, TieBreaks]:
        """By player. Every row has its points by now."""
        return {player: {} for player in rows}

    def explain(self, rows: Mapping[str, StandingRow]) -> dict[str, list[Text]]:
        """By player: why a figure in their tie-breaks is not the opponent's points in the table."""
        return {}

    def check_options(self, options: Options) -> None:
        if options.drop or options.finalists:
            raise Refusal(Code.BAD_SETTINGS, "Only a series drops rounds or has finalists.")

    def why_no_start(self, options: Options, players: int) -> Refusal | None:
        return None

    def why_no_late_place(self, tournament: Tournament, newcomers: int) -> Refusal | None:
        return None

    def most_legs(self, options: Options) -> int:
        """In one round."""
        return 1

    def is_bye(self, players: Sequence[str]) -> bool:
        return len(players) < 2

    def ranking(self, pairing: Pairing, options: Options) -> Ranking | None:
        """For a pairing that is no bye and has no open heat. None if it needs a heat."""
        if not pairing.outcomes:
            return None
        absent, outcomes = absentees(pairing), pairing.outcomes[0]
        return renumbered({player: None if player in absent else outcomes[player].place for player in pairing.players})

    def points_for_coming(self, players: Sequence[str]) -> int:
        return 1 if self.is_bye(players) else 0

    def points(self, ranking: Ranking) -> dict[str, float]:
        """Besides those for coming, 1 for each player placed below or absent, and ½ for each tied."""
        places = sorted(place for place in ranking.values() if place is not None)
        for_coming = self.points_for_coming(list(ranking))

        def points_for(place: int) -> float:
            above, not_below = bisect_left(places, place), bisect_right(places, place)
            below, tied = len(ranking) - not_below, not_below - above - 1
            return for_coming + below + tied / 2

        return {player: 0.0 if place is None else points_for(place) for player, place in ranking.items()}


def absentees(pairing: Pairing) -> set[str]:
    """Who forfeited, or made no move in a heat."""
    missed = {player for heat in pairing.outcomes for player, outcome in heat.items() if outcome.place is None}
    return missed.union(pairing.forfeits)


def renumbered(order: Mapping[str, float | None]) -> Ranking:
    """Places 1, 2, 2, 4 from any numbers, lowest first."""
    values = sorted(value for value in order.values() if value is not None)
    return {player: None if value is None else bisect_left(values, value) + 1 for player, value in order.items()}
