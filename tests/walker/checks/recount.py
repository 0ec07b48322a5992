"""Every player's figures, added up from the finished races by the documented rules, with none of the server's code."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()


def places_by(figures):
    """1, 2, 2, 4 from any figures, the lowest first."""
    return {key: 1 + sum(other < own for other in figures.values()) for key, own in figures.items()}


def places_as_played(runs):
    return places_by({run["id"]: (-run["home"], run["time_ms"] or 0) for run in runs})


def is_person(run):
    return ":" not in run["id"]


@dataclass
class Race:
    stored: dict
    is_void: bool
    is_struck: bool
    corrected: dict | None  # the places, where an organiser has changed them
    held: set
    barred: set  # everybody whom the operator has banned
    ruled_absent: set | None = None

    def __post_init__(self):
        self.id, self.runs = (
            self.stored["result"]["race"],
            {one["id"]: one for one in self.stored["result"]["standings"]},
        )
        self.played = places_as_played(self.runs.values())
        self.places = self.corrected or self.played
        self.stands = not (self.is_void or self.is_struck)
        self.is_ranked = self.stands and self.stored["result"]["ranked"]
        firsts = [racer for racer, place in self.places.items() if place == 1]
        is_won = len(firsts) == 1 and (self.runs[firsts[0]]["home"] or self.places != self.played)
        self.winner = firsts[0] if is_won and len(self.runs) > 1 else None
        self.aside = self.held | (self.barred & self.runs.keys() if self.stored["result"]["ranked"] else set())
        rest = {racer: place for racer, place in self.places.items() if racer not in self.aside}
        firsts = [racer for racer, place in places_by(rest).items() if place == 1]
        is_won = (
            len(firsts) == 1 and self.runs[firsts[0]]["home"] and sum(bool(self.runs[one]["moves"]) for one in rest) > 1
        )
        self.counted_winner = self.winner if not self.aside else firsts[0] if is_won else None
        self.ratings = {}
        idle = {racer for racer, run in self.runs.items() if self.stored["tournament"] and not run["moves"]}
        self.absent = idle if self.ruled_absent is None else self.ruled_absent

    def outcome(self, player):
        if self.is_void:
            return "void"
        if player in self.absent:
            return "absent"
        if len(self.runs) == 1 or self.stored["retry"]:
            return "alone"
        came_first = {racer for racer, place in self.places.items() if place == 1} - self.absent
        if self.absent and came_first == {player}:
            return "won"
        return "won" if player == self.winner else "tied" if self.places[player] == 1 else "lost"

    def counts_for(self, player):
        if player in self.aside:
            return False
        return self.stands and not self.stored["assisted"] and bool(self.runs[player]["moves"] or player == self.winner)


@dataclass
class Career:
    skill: object = field(default_factory=_MODEL.rating)
    races: list = field(default_factory=list)
    chart: list = field(default_factory=list)
    wins: int = 0
    rivals: set = field(default_factory=set)
    fastest: dict = field(default_factory=dict)  # by the number of reshuffles
    against: dict = field(default_factory=lambda: defaultdict(Counter))

    @property
    def rating(self):
        return _shown(self.skill)

    @property
    def is_provisional(self):
        return len(self.chart) < 5 or len(self.rivals) < 3


def _shown(skill):
    return round(1000 + 40 * (skill.mu - 3 * skill.sigma))


def streak(races, now):
    """Daily runs with no gap of over 48 hours, up to now."""
    count = 0
    for race in reversed(races):
        if race.stored["day"] and race.stands:
            midnight = datetime.fromisoformat(f"{race.stored['day']}T00:00Z") + timedelta(days=1)
            ended = min(datetime.fromisoformat(race.stored["finished"]), midnight)
            if now - ended > timedelta(hours=48):
                break
            count, now = count + 1, ended
    return count


def recount(races):
    careers = defaultdict(Career)
    for race in races:
        people = [run["id"] for run in race.runs.values() if is_person(run)]
        counted = list(filter(race.counts_for, people))
        for player in people:
            careers[player].races.append(race)
        for player in counted:
            careers[player].wins += race.is_ranked and player == race.counted_winner
            for rival in set(counted) - {player}:
                own, theirs = race.places[player], race.places[rival]
                careers[player].against[rival]["wins" if own < theirs else "losses" if own > theirs else "ties"] += 1
        if race.is_ranked:
            _rate(
                race,
                [run for run in race.runs.values() if run["id"] in counted and run["moves"] and not run.get("late")],
                careers,
            )
    return careers


def _rate(race, movers, careers):
    if len(movers) < 2 or not any(run["home"] for run in movers):
        return
    rated = _MODEL.rate(
        [[careers[run["id"]].skill] for run in movers], ranks=[race.played[run["id"]] for run in movers]
    )
    for run, (skill,) in zip(movers, rated, strict=True):
        own = careers[run["id"]]
        before = own.rating
        if race.played[run["id"]] > 1 or _shown(skill) >= before:
            own.skill = skill
        race.ratings[run["id"]] = {"before": before, "after": own.rating}
        own.chart.append(own.rating)
        own.rivals |= {other["id"] for other in movers if other is not run}
        if run["home"] == 96:
            rules = race.stored["result"]["rules"]["reshuffles"]
            own.fastest[rules] = min(run["time_ms"], own.fastest.get(rules, run["time_ms"]))
