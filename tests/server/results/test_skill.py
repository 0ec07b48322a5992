"""Earlier releases rated with OpenSkill 6.2, and a recount of their races must give the same figures."""

from random import Random

import pytest
from openskill.models import PlackettLuce

from crescent_server.results.skill import NEWCOMER, Skill, after_race

MODEL = PlackettLuce()


def test_a_newcomer_starts_where_they_did():
    assert (MODEL.mu, MODEL.sigma) == NEWCOMER


@pytest.mark.parametrize("players", [2, 3, 8, 200])
def test_any_race_is_rated_as_openskill_rates_it(players):
    random = Random(players)
    for _ in range(1000 // players):
        before = [Skill(random.uniform(-10, 70), random.uniform(0.5, 9)) for _ in range(players)]
        worst = random.choice([1, 2, players, 3 * players])  # so there are ties, and gaps
        places = [random.randint(1, worst) for _ in before]
        expected = MODEL.rate([[MODEL.rating(*skill)] for skill in before], ranks=list(places))
        assert after_race(before, places) == [pytest.approx((one.mu, one.sigma), abs=1e-10) for (one,) in expected]
