"""League after league through the fault storm, and their standings recounted from the records."""

import time
from collections import defaultdict
from datetime import datetime
from itertools import cycle

from crescent_cli.connection import Refusal
from crescent_shared.protocol import replies

# Two absences in a row end a player's pairings, so only the round robin lasts long enough for that.
PLANS = [{"format": "series", "rounds": 2}, {"format": "swiss", "rounds": 2}, {"format": "round_robin"}]
WINDOWS = (3, 4, 6)  # seconds: a slow run or an outage meets the deadline, and most runs do not
SLACK = 1  # an attempt's time limit is in whole seconds, so it can end this much before the deadline


class Leagues:
    def __init__(self, boss, racers, random, problems):
        self.boss, self.racers, self.random, self.problems = boss, racers, random, problems
        self.finished, self.winding_down = [], False
        self.attempts = self.missed = 0
        self._deadlines, self._seen_closed = {}, {}
        boss.listeners.append(self._heard)

    def _heard(self, event):
        if not isinstance(event, replies.Tournament):
            return
        if event.deadline:
            self._deadlines[event.name, event.round] = datetime.fromisoformat(event.deadline).timestamp()
        for number in range(1, event.round + (event.phase == "finished")):
            self._seen_closed.setdefault((event.name, number), time.time())

    async def organise(self):
        for plan in cycle(PLANS):
            if self.winding_down:
                return
            try:
                event = await self.boss.request(
                    "tournament_create",
                    name=f"League {len(self.finished)}",
                    window=self.random.choice(WINDOWS),
                    auto_advance=0,
                    settings={"countdown": 0, "rules": {"reshuffles": 9}},
                    **plan,
                )
            except Refusal:
                continue
            for racer in self.racers:
                await racer.connection.request("tournament_join", tournament=event.tournament)
            await self.boss.request("tournament_next", tournament=event.tournament, round=1)
            await self.boss.until(lambda: self.boss.tournament.phase == "finished")
            self.finished.append(self.boss.tournament)

    async def check(self):
        """The storm's own recount of the leaderboards leaves these players out, so it shows that they are unranked."""
        figures, cut_short = {}, set()
        for racer in self.racers:
            history = await racer.history()
            for past in history:
                attempt = past.title, past.round, racer.id
                if attempt in figures:
                    self.problems.append(f"a second attempt: {attempt}")
                if past.ranked:
                    self.problems.append(f"a ranked attempt: {attempt}")
                record, played = await racer.record(past.race), racer.played.get(past.race, [])
                kept = len(record.moves)
                if list(record.moves) != played[:kept] or kept < racer.acknowledged[past.race]:
                    self.problems.append(f"the record of {past.race} is not the moves that were played, each once")
                if kept < len(played):
                    cut_short.add(attempt)
                figures[attempt] = best_of(record) if kept else None
            if lost := set(racer.played) - {past.race for past in history}:
                self.problems.append(f"attempts without a result: {lost}")
        for event in self.finished:
            self._check_rounds(event, figures, cut_short)
            if {row.id: row.points for row in event.standings} != (points := self._recount(event, figures)):
                self.problems.append(f"{event.name} is not a recount: {event.standings} against {points}")

    def _check_rounds(self, event, figures, cut_short):
        """Only the deadline may close a round on somebody's attempt, or without one."""
        for match in _played(event):
            for player in match.players:
                attempt, this_round = (event.name, match.round, player), (event.name, match.round)
                self.attempts += 1
                if figures.get(attempt) is None or attempt in cut_short:
                    self.missed += 1
                    # The organiser, if cut off, may have heard nothing of a whole round.
                    if self._seen_closed[this_round] < self._deadlines.get(this_round, 0) - SLACK:
                        self.problems.append(f"a round closed before its deadline, without all of {attempt}")

    def _recount(self, event, figures):
        points, came = dict.fromkeys((racer.id for racer in self.racers), 0), defaultdict(list)
        for match in _played(event):
            for player in match.players:
                came[player].append(figures.get((event.name, match.round, player)) is not None)
        set_aside = {player for player in came if event.format == "round_robin" and came[player][-2:] == [False] * 2}
        for match in _played(event):
            if set_aside.isdisjoint(match.players):
                runs = {player: figures.get((event.name, match.round, player)) for player in match.players}
                for player, own in runs.items():
                    if own is not None:
                        others = [run for other, run in runs.items() if other != player]
                        beaten = sum(1 for run in others if run is None or own < run)
                        points[player] += (event.format == "series") + beaten + others.count(own) / 2
        return points


def _played(event):
    return [match for match in event.matches if match.room]


def best_of(record):
    """Minus the most cards home, and when that was reached: the lower, the better."""
    return min(
        (-game.home, time_ms if game.home else 0)
        for game, time_ms in zip(record.games(), (0, *record.times), strict=True)
    )
