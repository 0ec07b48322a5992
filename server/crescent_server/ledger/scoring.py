"""How a finished race changes statistics and leaderboards. Pure, so a recount gives the same figures."""

from collections.abc import Iterator

from openskill.models import PlackettLuce
from pydantic import BaseModel, Field

from crescent_server.ledger import keys
from crescent_server.race.ranking import sole_winner
from crescent_server.race.results import Provenance, Result, Standing, has_account
from crescent_shared.game.modes import ModeName
from crescent_shared.game.position import ALL_HOME

_MODEL = PlackettLuce()
# A race keeps the rule that rated it. From 2 on, one with no card home is not rated, and a first place loses nothing.
RATING_RULE = 2
_DAILY_STEP = 10**9  # more than any time in milliseconds


class PastRace(Provenance):
    result: Result
    finished: str  # UTC, ISO 8601
    mode: ModeName | None = None  # the first release kept neither of these two
    time_limit: int | None = None
    rating_rule: int = 1
    order: int = 0  # rises along each player's races
    ratings: dict[str, tuple[int, int]] = Field(default_factory=dict)  # before and after, when it was counted
    flagged: list[str] = Field(default_factory=list)  # whose runs were faster than a person can play
    struck: bool = False

    @property
    def players(self) -> list[Standing]:
        return [standing for standing in self.result.standings if has_account(standing.id)]


class Stats(BaseModel):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    races: int = 0
    ranked: int = 0
    wins: int = 0
    solved: int = 0
    cards_home: int = 0
    fastest: dict[str, int] = {}  # by the rules' key
    order: int = 0

    @property
    def rating(self) -> int:
        return _shown(self.mu, self.sigma)


def _shown(mu: float, sigma: float) -> int:
    """A cautious estimate, 1000 for a newcomer."""
    return round(1000 + 40 * (mu - 3 * sigma))


def count(race: PastRace, stats: dict[str, Stats]) -> None:
    """Add a race to its players' statistics. Someone who made no move is not rated."""
    result = race.result
    movers = [standing for standing in race.players if standing.moves and not (race.struck or race.assisted)]
    for standing in race.players:
        stats[standing.id].order = race.order
    for standing in movers:
        stats[standing.id].races += 1
        stats[standing.id].cards_home += standing.home
        if standing.state == "won":
            stats[standing.id].solved += 1
    if not result.ranked or race.struck:
        return
    if race.rating_rule >= 2 and not any(standing.home for standing in movers):
        return
    teams = [[_MODEL.rating(stats[standing.id].mu, stats[standing.id].sigma)] for standing in movers]
    rated = _MODEL.rate(teams, ranks=[standing.place for standing in movers])
    winner = sole_winner(result.standings)
    for standing, (rating,) in zip(movers, rated, strict=True):
        own = stats[standing.id]
        would_fall = _shown(rating.mu, rating.sigma) < own.rating
        if not (race.rating_rule >= 2 and standing.place == 1 and would_fall):
            own.mu, own.sigma = rating.mu, rating.sigma
        own.ranked += 1
        if standing.id == winner:
            own.wins += 1
        if standing.state == "won" and standing.time_ms is not None:
            own.fastest[result.rules.key] = min(standing.time_ms, own.fastest.get(result.rules.key, standing.time_ms))


def board_scores(stats: Stats) -> Iterator[tuple[str, float]]:
    """Sets sort lowest first, so where more is better the score is negated."""
    if stats.ranked:
        yield keys.RATING_BOARD, -stats.rating
    if stats.wins:
        yield keys.WINS_BOARD, -stats.wins
    for rules, time_ms in stats.fastest.items():
        yield keys.fastest_board(rules), time_ms


def daily_score(standing: Standing) -> int:
    return (ALL_HOME - standing.home) * _DAILY_STEP + (standing.time_ms or 0)


def daily_bound(least_home: int) -> int:
    """The runs with at least so many cards home score below it."""
    return (ALL_HOME - least_home + 1) * _DAILY_STEP


def daily_figures(score: float) -> tuple[int, int | None]:
    missing, time_ms = divmod(int(score), _DAILY_STEP)
    return ALL_HOME - missing, time_ms if missing < ALL_HOME else None
