"""What a player's races add up to. It is worked out when somebody asks, from where it was last left."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import BaseModel

from crescent_server.race.results import Standing
from crescent_server.race.views import LARGE_ROOM
from crescent_server.randomness import new_id
from crescent_server.results.ledger.archive import RACES_PER_READ, Archive
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.store import keys
from crescent_server.store.documents import readable
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store
from crescent_server.times import DAY_MS, end_of_day, from_iso
from crescent_shared.game.effort import Effort

OTHER_SETTINGS = ""
RATINGS_KEPT = 200
RIVALS_KEPT = 1000  # those met last
DAILIES_KEPT = 366
HISTORY_PAGE = 50
STREAK_MS = 2 * DAY_MS  # so that playing on each of one's own days is enough, in any time zone
TREND_KEPT = 20
CAREER_RULE = 3  # raise it when a career is added up differently, and the stored ones are added up again


class Results(BaseModel):
    races: int = 0
    wins: int = 0
    solved: int = 0
    cards_home: int = 0
    best: int = 0


class Score(BaseModel):
    wins: int = 0
    losses: int = 0
    ties: int = 0


class Played(NamedTuple):
    race: str
    finished: str
    effort: Effort


class Career(BaseModel):
    rule: int = 1
    order: int = -1  # of the last race that it holds
    modes: dict[str, Results] = {}
    ratings: list[tuple[str, int]] = []
    trends: dict[str, list[Played]] = {}  # by way to play, the latest last
    scores: dict[str, Score] = {}  # by rival
    dailies: dict[str, str] = {}  # the race, by day
    streak: int = 0  # daily runs, up to the last...
    last_daily_at: int = 0  # ...which ended at this time on the calendar
    withheld: list[str] = []  # attempts in leagues, which are added once their scores may be shown

    def streak_at(self, calendar: int) -> int:
        return self.streak if calendar - self.last_daily_at <= STREAK_MS else 0

    def add(self, race: PastRace, player: str) -> None:
        own = race.row_of(player)
        self.order = race.order
        if race.mode and (effort := race.efforts.get(player)):
            trend = [*self.trends.get(race.mode, []), Played(race.result.race, race.finished, effort)]
            self.trends[race.mode] = trend[-TREND_KEPT:]
        if race.assisted or not race.stands:
            return
        if race.day:
            ended = min(from_iso(race.finished), end_of_day(race.day))  # it may have been counted after an outage
            self.streak, self.last_daily_at = self.streak_at(ended) + 1, ended
            self.dailies = dict([*self.dailies.items(), (race.day, race.result.race)][-DAILIES_KEPT:])
        is_counted = own in race.counted_runs
        if is_counted and race.withheld:
            self.withheld.append(race.result.race)
        elif is_counted:
            self._add_results(race, own)
            self._add_scores(race, own)
        if player in race.ratings:
            if len(self.ratings) >= RATINGS_KEPT:
                del self.ratings[1::2]
            self.ratings.append((race.finished, race.ratings[player][1]))

    def release(self, race: PastRace, player: str) -> None:
        self.withheld.remove(race.result.race)
        self._add_results(race, race.row_of(player))

    def _add_results(self, race: PastRace, own: Standing) -> None:
        results = self.modes.setdefault(race.mode or OTHER_SETTINGS, Results())
        results.races += 1
        results.wins += own.id == race.counted_winner
        results.solved += own.is_solved
        results.cards_home += own.home
        results.best = max(results.best, own.home)

    def _add_scores(self, race: PastRace, own: Standing) -> None:
        """In a large field nobody is anybody's rival."""
        for rival in race.counted_runs if len(race.players) <= LARGE_ROOM else ():
            if rival.id != own.id:
                score = self.scores[rival.id] = self.scores.pop(rival.id, Score())
                score.wins += own.place < rival.place
                score.losses += own.place > rival.place
                score.ties += own.place == rival.place
        while len(self.scores) > RIVALS_KEPT:
            del self.scores[next(iter(self.scores))]


def drop_careers(change: Change, players: Iterable[str]) -> None:
    """Part of a write that changes one of their races. They are added up again when somebody asks."""
    change.put |= {**dict.fromkeys(map(keys.career, players)), keys.CAREERS_DROPPED: new_id()}


class Careers:
    def __init__(self, store: Store) -> None:
        self._store, self._archive = store, Archive(store)

    async def of(self, player: str) -> Career:
        doc, dropped = await self._store.get(keys.career(player), keys.CAREERS_DROPPED)
        career = readable(Career, keys.career(player), doc)
        if career is None or career.rule != CAREER_RULE:
            career = Career(rule=CAREER_RULE)
        races = await self._races_after(player, career.order)
        for start in range(0, len(races), RACES_PER_READ):
            for race in await self._archive.races(races[start : start + RACES_PER_READ]):
                career.add(race, player)
        released = [race for race in career.withheld if not await self._archive.withheld(player).has(race)]
        for race in await self._archive.races(released):
            career.release(race, player)
        if races or released:
            key = keys.career(player)
            await self._store.write(Change({key: doc, keys.CAREERS_DROPPED: dropped}, {key: career.model_dump_json()}))
        return career

    async def _races_after(self, player: str, order: int) -> list[str]:
        """The oldest first."""
        found: dict[str, float] = {}
        async for page in Index(self._store, keys.history(player)).pages(HISTORY_PAGE):
            newer = {race: -score for race, score in page.items() if -score > order}
            found |= newer
            if len(newer) < len(page):
                break
        return sorted(found, key=found.__getitem__)
