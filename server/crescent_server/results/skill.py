"""How a race changes what is believed of its players' skill.

This is the Plackett-Luce rule of Weng and Lin, "A Bayesian Approximation Method for Online Ranking" (2011), with
OpenSkill's constants. That library takes time by the square of the field, and lets no other thread run meanwhile.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import exp, sqrt
from typing import NamedTuple


class Skill(NamedTuple):
    mu: float
    sigma: float


NEWCOMER = Skill(25.0, 25 / 3)
LUCK = 25 / 6  # β: how far one race strays from a player's skill
DRIFT = 25 / 300  # τ: how far skill may have moved since the last race
LEAST_KEPT = 0.0001  # κ: of a variance


def after_race(before: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    variances = [skill.sigma**2 + DRIFT**2 for skill in before]
    spread = sqrt(sum(variance + LUCK**2 for variance in variances))
    strengths = [exp(skill.mu / spread) for skill in before]
    shares, sharers = _shares_of_a_strength(strengths, places), Counter(places)
    after = []
    for skill, variance, strength, place in zip(before, variances, strengths, places, strict=True):
        share, squares = shares[place]
        surprise = 1 / sharers[place] - strength * share
        learned = (strength * share - strength**2 * squares) * (sqrt(variance) / spread) ** 3
        after.append(Skill(skill.mu + surprise * variance / spread, sqrt(variance * max(1 - learned, LEAST_KEPT))))
    return after


def _shares_of_a_strength(strengths: Sequence[float], places: Sequence[int]) -> dict[int, tuple[float, float]]:
    """Each place is contested by all who took it or a worse one, with chances in proportion to their strengths.

    For each, this sums the chance that a strength of 1 had of it and of every better place, and those chances' squares.
    """
    at_place: dict[int, float] = defaultdict(float)
    for strength, place in zip(strengths, places, strict=True):
        at_place[place] += strength
    best_first = sorted(at_place)
    chances = [1 / rivals for rivals in accumulate(at_place[place] for place in reversed(best_first))][::-1]
    sums = zip(accumulate(chances), accumulate(chance**2 for chance in chances), strict=True)
    return dict(zip(best_first, sums, strict=True))
