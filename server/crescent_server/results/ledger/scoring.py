"""How a finished race changes statistics and leaderboards. Pure, so a recount gives the same figures."""

from collections.abc import Iterator, Mapping
from typing import Self

from pydantic import BaseModel, Field

from crescent_server.race.ranking import absent, corrected, outcome_for, sole_winner
from crescent_server.race.results import Provenance, Result, Ruling, Standing, has_account, to_be_rated
from crescent_server.results.skill import NEWCOMER, Skill, after_race
from crescent_server.store import keys
from crescent_shared.game.effort import Effort
from crescent_shared.game.modes import ModeName
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.rules import Rules
from crescent_shared.protocol.vocabulary import Outcome

ENOUGH_RACES, ENOUGH_RIVALS = 5, 3  # for a rating that is not provisional
_PROVISIONAL = 10**6  # added to a score, which puts it below every other
_DAILY_STEP = 10**9  # more than any time in milliseconds


class PastRace(Provenance):
    result: Result
    finished: str  # UTC, ISO 8601
    mode: ModeName | None = None  # the first release kept neither of these two
    time_limit: int | None = None
    rating_rule: int = 1
    order: int = 0  # rises along each player's races
    ratings: dict[str, tuple[int, int]] = Field(default_factory=dict)  # before and after
    flagged: list[str] = Field(default_factory=list)  # by releases that held no run, as too fast
    walked_over_by: str | None = None
    unaided: Effort | None = None  # of a practice with no undo and no hint
    struck: bool = False  # by the operator
    is_first_go: bool = False  # against a ghost, on a deal that was new to its player to the end
    later_challenges: list[str] = Field(default_factory=list)  # on its deal, at which it is the first attempt too
    void: bool = False  # by its tournament
    places_as_played: dict[str, int] | None = None  # in their order, while `result` shows an organiser's correction
    ruled_absent: list[str] | None = None

    @property
    def players(self) -> list[Standing]:
        return [standing for standing in self.result.standings if has_account(standing.id)]

    @property
    def terms(self) -> tuple[Rules, int, ModeName | None]:
        """Runs at one deal can be compared only where these are the same."""
        return self.result.rules, self.result.target, self.mode

    @property
    def stands(self) -> bool:
        return not (self.struck or self.void)

    @property
    def is_ranked(self) -> bool:
        return self.result.ranked and self.stands

    @property
    def is_corrected(self) -> bool:
        return self.places_as_played is not None

    @property
    def absent(self) -> list[str]:
        return absent(self.result.standings, self.ruled_absent) if self.tournament else []

    @property
    def winner(self) -> str | None:
        """An organiser may give the first place to somebody with no card home."""
        if not self.is_corrected:
            return sole_winner(self.result.standings)
        firsts = [standing.id for standing in self.result.standings if standing.place == 1]
        return firsts[0] if len(firsts) == 1 else None

    @property
    def counted_winner(self) -> str | None:
        """Only a ranked race gives a win, so none is had from a ghost, a bot or a chosen seed."""
        if not self.is_ranked:
            return None
        rows = [row for row in self.result.standings if not row.is_set_aside]
        if len(rows) == len(self.result.standings):
            return self.winner
        is_alone = sum(1 for row in rows if row.moves) > 1 and rows[0].place < rows[1].place
        return rows[0].id if is_alone and rows[0].home else None

    @property
    def counted_runs(self) -> list[Standing]:
        """Those that add to their players' figures."""
        if self.assisted or not self.stands:
            return []
        winner = self.winner
        return [
            standing
            for standing in self.players
            if (standing.moves or standing.id == winner) and not standing.is_set_aside
        ]

    @property
    def efforts(self) -> dict[str, Effort]:
        """By player: what it adds to their bests and trends in its way to play."""
        if self.mode is None or not self.stands:
            return {}
        if self.unaided:
            return {self.players[0].id: self.unaided}
        return {row.id: Effort(row.home, row.time_ms or 0) for row in self.counted_runs if row.home}

    def outcome_of(self, own: Standing) -> Outcome:
        if self.retry:  # on a deal that they knew, and perhaps against their own ghost
            return "alone"
        if self.void:
            return "void"
        if own.id in (absent := set(self.absent)):
            return "absent"
        outcome = outcome_for(own, self.result.standings)
        level = [row.id for row in self.result.standings if row.place == 1 and row.id not in absent]
        has_won = own.id == self.winner or (absent and level == [own.id])
        return "won" if outcome == "tied" and has_won else outcome

    def standings_as_played(self) -> list[Standing]:
        if self.places_as_played is None:
            return self.result.standings
        shown = {standing.id: standing for standing in self.result.standings}
        return [shown[racer].model_copy(update={"place": place}) for racer, place in self.places_as_played.items()]

    def result_as_played(self) -> Result:
        return self.result.model_copy(update={"standings": self.standings_as_played()})

    def row_of(self, player: str) -> Standing:
        return next(row for row in self.result.standings if row.id == player)

    def with_rows(self, changes: Mapping[str, Mapping[str, object]]) -> Self:
        return self.model_copy(update={"result": self.result.with_rows(changes)})

    def ruled(self, ruling: Ruling) -> Self:
        """It replaces any earlier one."""
        shown = corrected(played := self.standings_as_played(), ruling.places)
        as_played = None if shown == played else {standing.id: standing.place for standing in played}
        result = self.result.model_copy(update={"standings": shown})
        changes = {"void": ruling.void, "result": result, "places_as_played": as_played, "ruled_absent": ruling.absent}
        return self.model_copy(update=changes)


class Stats(BaseModel):
    mu: float = NEWCOMER.mu
    sigma: float = NEWCOMER.sigma
    races: int = 0
    ranked: int = 0
    wins: int = 0
    solved: int = 0
    cards_home: int = 0
    fastest: dict[str, int] = {}  # by the rules' key
    order: int = 0
    rivals: list[str] = []  # the first few whom they were rated against
    walkovers: tuple[str, int] = ("", 0)  # the day of the latest, and how many it had
    bests: dict[ModeName, Effort] = {}
    ranked_bests: dict[ModeName, Effort] = {}
    last_mode: ModeName | None = None

    @property
    def rating(self) -> int:
        return _shown(self.mu, self.sigma)

    @property
    def is_provisional(self) -> bool:
        return self.ranked < ENOUGH_RACES or len(self.rivals) < ENOUGH_RIVALS

    def walkovers_on(self, race: PastRace) -> int:
        return self.walkovers[1] if self.walkovers[0] == race.finished[:10] else 0


def _shown(mu: float, sigma: float) -> int:
    """A cautious estimate, 1000 for a newcomer."""
    return round(1000 + 40 * (mu - 3 * sigma))


def count(race: PastRace, stats: dict[str, Stats]) -> dict[str, tuple[int, int]]:
    """Adds a race to its players' statistics, and marks their new bests in it. Returns the ratings before and after."""
    winner = race.counted_winner
    for standing in race.players:
        own = stats[standing.id]
        own.order, own.last_mode = race.order, race.mode or own.last_mode
    _keep_bests(race, stats)
    if race.walked_over_by:
        own = stats[race.walked_over_by]
        own.walkovers = race.finished[:10], own.walkovers_on(race) + 1
    for standing in race.counted_runs:
        own = stats[standing.id]
        own.races += 1
        own.wins += standing.id == winner
        own.solved += standing.is_solved
        own.cards_home += standing.home
    return _rate(race, stats) if race.is_ranked else {}


def _keep_bests(race: PastRace, stats: dict[str, Stats]) -> None:
    """A first game sets a best, and beats none."""
    beaten = set()
    for player, effort in race.efforts.items():
        if race.mode and effort.beats(old := stats[player].bests.get(race.mode)):
            stats[player].bests[race.mode] = effort
            beaten |= {player} if old else set()
    marks = {row.id: race.mode if row.id in beaten else None for row in race.players}
    race.result = race.result.with_rows({player: {"best_in": mode} for player, mode in marks.items()})


def _rate(race: PastRace, stats: dict[str, Stats]) -> dict[str, tuple[int, int]]:
    """As played, so that no organiser can hand rating out."""
    if not (movers := to_be_rated(race.standings_as_played(), race.rating_rule)):
        return {}
    skills = [Skill(stats[standing.id].mu, stats[standing.id].sigma) for standing in movers]
    rated = after_race(skills, [standing.place for standing in movers])
    ratings, rules = {}, race.result.rules.key
    for standing, rating in zip(movers, rated, strict=True):
        own = stats[standing.id]
        before = own.rating
        would_fall = _shown(rating.mu, rating.sigma) < before
        if not (race.rating_rule >= 2 and standing.place == 1 and would_fall):
            own.mu, own.sigma = rating.mu, rating.sigma
        own.ranked += 1
        met = (row.id for row in movers[: ENOUGH_RIVALS + 1] if row is not standing)
        own.rivals = list(dict.fromkeys([*own.rivals, *met]))[:ENOUGH_RIVALS]
        if standing.is_solved and standing.time_ms is not None:
            own.fastest[rules] = min(standing.time_ms, own.fastest.get(rules, standing.time_ms))
        effort = Effort(standing.home, standing.time_ms or 0)
        if race.mode and effort.home and effort.beats(own.ranked_bests.get(race.mode)):
            own.ranked_bests[race.mode] = effort
        ratings[standing.id] = before, own.rating
    return ratings


def board_scores(stats: Stats) -> Iterator[tuple[str, float]]:
    """Sets sort lowest first, so where more is better the score is negated."""
    if stats.ranked:
        yield keys.RATING_BOARD, _PROVISIONAL * stats.is_provisional - stats.rating
    if stats.wins:
        yield keys.WINS_BOARD, -stats.wins
    for rules, time_ms in stats.fastest.items():
        yield keys.fastest_board(rules), time_ms
    for mode, effort in stats.ranked_bests.items():
        yield keys.best_board(mode), daily_score(effort)


def is_provisional(score: float) -> bool:
    return score > _PROVISIONAL / 2


def rating_figures(score: float) -> tuple[int, None]:
    return _PROVISIONAL * is_provisional(score) - int(score), None


def daily_score(run: Standing | Effort) -> int:
    """Cards home, then time."""
    return (ALL_HOME - run.home) * _DAILY_STEP + (run.time_ms or 0)


def daily_bound(least_home: int) -> int:
    """The runs with at least so many cards home score below it."""
    return (ALL_HOME - least_home + 1) * _DAILY_STEP


def daily_figures(score: float) -> tuple[int, int | None]:
    missing, time_ms = divmod(int(score), _DAILY_STEP)
    return ALL_HOME - missing, time_ms if missing < ALL_HOME else None
