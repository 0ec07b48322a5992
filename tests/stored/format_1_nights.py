"""Run by the first release: plays random tournaments, and prints each one's log and report at several points."""

import json
import sys
from contextlib import suppress
from random import Random

sys.path.insert(0, sys.argv[1])

from crescent_server.tournament import events, organising, play
from crescent_server.tournament.state import Entry
from crescent_server.tournament.views import report_view
from pydantic_core import to_json
from tests.tournament.test_formats import Night

from crescent_shared.language import Refusal


class RecordedNight(Night):
    def __init__(self, format, players, **options):
        super().__init__(format, [], **options)
        self.entries = [[1, 0, "", to_json([events.Opened(tournament=self.state)]).decode()]]
        for player in players:
            self.store(play.join(self.state, Entry(id=player, name=player), 99))

    def store(self, decision):
        if decision.events:
            self.entries.append([len(self.entries) + 1, self.now, decision.lane, to_json(decision.events).decode()])
        super().store(decision)


def take_step(night, random):
    player = random.choice(list(night.state.entries) or ["nobody"])
    games = night.open_games() if night.state.open_round else []
    newcomer = Entry(id=f"late{night.now}", name=f"late{night.now}")

    def report_one():
        chosen = random.choice(games)
        night.open_games = lambda: [chosen]
        night.leg(lambda _: random.choice([None, 0, 5, 5, 40, 96]))
        del night.open_games

    steps = [
        (12 if games else 0, report_one),
        (5, lambda: night.act(organising.open_next, None)),
        (2, lambda: night.store(play.advance(night.state, night.now))),
        (1, lambda: night.store(play.join(night.state, Entry(id=player, name=player), 99))),
        (0.5, lambda: night.act(random.choice([organising.withdraw, organising.disqualify]), player)),
        (0.5, lambda: night.act(organising.admit, player, None, 99)),
        (0.3, lambda: night.act(organising.add_roster, [newcomer], 99)),
        (1, lambda: night.correct(random.randint(1, 3), player, random.choice([None, 1, 2]), random.random() < 0.3)),
        (0.3, lambda: night.act(organising.rerun)),
        (0.5, lambda: night.act(organising.pause, random.random() < 0.3)),
        (0.5, lambda: night.act(organising.extend, 30, None)),
        (0.03, lambda: night.act(organising.cancel)),
    ]
    with suppress(Refusal):
        random.choices([step for _, step in steps], [weight for weight, _ in steps])[0]()


for seed in range(int(sys.argv[2])):
    random, format = Random(seed), ["series", "swiss", "knockout", "round_robin"][seed % 4]
    options = {"series": {"drop": seed % 3 % 2, "finalists": seed % 3 * 2}, "knockout": {"best_of": 1 + seed % 3}}
    players = [f"p{number}" for number in range(random.randint(2, 9))]
    night = RecordedNight(format, players, auto_advance=random.choice([None, 60]), **options.get(format, {}))
    for step in range(1, 61):
        night.now += 50_000
        take_step(night, random)
        if step % 12 == 0:
            whole = [[9, night.now, "", to_json([events.Opened(tournament=night.state)]).decode()]]
            report = report_view(night.state, night.now, for_organiser=True).model_dump(mode="json")
            orders = [night.state.revision, night.state.rooms_made]
            print(json.dumps({"logs": [night.entries, whole], "now": night.now, "report": report, "orders": orders}))
