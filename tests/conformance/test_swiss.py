"""Swiss events that FIDE's own checker has paired and scored."""

import pytest

from crescent_server.tournaments.acts import controls
from crescent_server.tournaments.formats.swiss_matching import pair
from crescent_server.tournaments.model.state import Pairing, Round
from crescent_server.tournaments.play.schedule import next_draw
from tests.conformance.test_vectors import VECTORS, vectors
from tests.support.night import Night

pytestmark = pytest.mark.skipif(not VECTORS.is_dir(), reason="the outside test vectors are absent")
PLACES = {"1": 1, "=": 1, "0": 2, "+": 1, "-": None, "U": 1}
POINTS = {"1": 1, "=": 0.5, "0": 0, "+": 1, "-": 0, "U": 1}


def pairs_of(results):
    return sorted({tuple(sorted({player, str(rival)} - {"0"}, key=int)) for player, (rival, _) in results.items()})


def begun(event):
    night = Night("swiss", map(str, range(1, event["players"] + 1)), rounds=len(event["rounds"]))
    night.act(controls.open_next, None)
    night.state.seeds, night.state.rounds = sorted(night.state.seeds, key=int), []
    return night


def play(night, results):
    pairings = [
        Pairing(
            players=players,
            ranking={player: PLACES[results[player][1]] for player in players},
            points={player: POINTS[results[player][1]] for player in players},
        )
        for players in pairs_of(results)
    ]
    night.state.rounds.append(Round(number=len(night.state.rounds) + 1, stage="swiss", pairings=pairings, over_at=0))


def test_every_round_is_paired_as_the_checker_pairs_it():
    differing = []
    for number, event in enumerate(vectors("swiss"), 1):
        night = begun(event)
        for results in event["rounds"]:
            for player, entrant in night.state.entrants.items():
                entrant.status = "active" if player in results else "withdrawn"
                entrant.returned_after = len(night.state.rounds)  # so that nobody is rested for their forfeits
            draw = next_draw(night.state)
            ours = sorted(tuple(sorted(players, key=int)) for players in pair(draw.to_match, draw.rounds_left))
            if ours != pairs_of(results):
                differing.append((number, len(night.state.rounds) + 1))
            play(night, results)
    assert differing == []


def test_every_table_has_the_checkers_points_and_tie_breaks():
    for event in vectors("swiss"):
        night = begun(event)
        for results in event["rounds"]:
            play(night, results)
        report = night.account
        ties = {player: [tie.value for tie in own] for player, own in report.tie_breaks.items()}
        assert {row.id: [row.points, *ties[row.id]] for row in report.tournament.standings} == event["table"]
