from collections import defaultdict
from random import Random

import pytest

from crescent_server.race.ranking import placed
from crescent_server.race.results import RATING_RULE, Result, Standing
from crescent_server.results.ledger.careers import Career
from crescent_server.results.ledger.scoring import PastRace, Stats, count
from crescent_server.times import from_iso, iso


def past(homes, rule=RATING_RULE, **more):
    standings = [
        Standing(id=str(player), place=0, state="stopped", home=home, moves=1, time_ms=None)
        for player, home in enumerate(homes)
    ]
    result = Result(room="R", race="R-1", seed="1", ranked=True, standings=placed(standings))
    return PastRace(kind="casual", result=result, finished="2030-01-01T00:00:00+00:00", rating_rule=rule, **more)


def counted(*races):
    stats = defaultdict(Stats)
    for race in races:
        count(race, stats)
    return stats


def test_races_with_no_card_home_move_no_rating():
    assert counted(*[past([0, 0])] * 6)["0"].model_dump(include={"mu", "sigma", "ranked"}) == Stats().model_dump(
        include={"mu", "sigma", "ranked"}
    )


def test_a_race_that_was_stored_without_a_rule_is_rated_as_it_was():
    stored = PastRace.model_validate_json(past([0, 0]).model_dump_json(exclude={"rating_rule"}))
    assert counted(*[stored] * 6)["0"].rating == 1169


@pytest.mark.parametrize(("rule", "lowers"), [(1, True), (RATING_RULE, False)])
def test_first_place_never_lowers_the_rating_shown(rule, lowers):
    random, stats, lowered = Random(1), counted(*[past([9, 1, 1])] * 30), False
    for _ in range(300):
        race, before = past([random.choice([1, 2, 2]) for _ in range(3)], rule), {p: s.rating for p, s in stats.items()}
        count(race, stats)
        lowered |= any(stats[row.id].rating < before[row.id] for row in race.players if row.place == 1)
    assert lowered == lowers


@pytest.mark.parametrize(("field", "gain", "loss"), [(2, 138, 73), (32, 51, 156), (500, 13, 77)])
def test_a_race_of_newcomers_gives_and_takes_what_the_rules_page_says(field, gain, loss):
    stats = counted(past(range(field, 0, -1)))
    assert (stats["0"].rating, stats[str(field - 1)].rating) == (1000 + gain, 1000 - loss)


def career_of_dailies(*times):
    career = Career()
    for time in times:
        career.add(past([5], day=iso(from_iso(time))[:10]).model_copy(update={"finished": time}), "0")
    return career


def test_somebody_in_california_who_plays_each_day_keeps_their_streak():
    career = career_of_dailies("2030-02-04T09:00-08:00", "2030-02-05T20:00-08:00", "2030-02-06T21:00-08:00")
    assert career.streak_at(from_iso("2030-02-07T20:00-08:00")) == 3


def test_a_streak_ends_48_hours_after_its_last_attempt():
    career = career_of_dailies("2030-02-01T12:00Z", "2030-02-03T12:01Z", "2030-02-05T12:01Z")
    assert [career.streak_at(from_iso(f"2030-02-07T12:0{minute}Z")) for minute in (1, 2)] == [2, 0]


def test_a_long_career_keeps_its_first_and_its_last_rating():
    career = Career()
    for rating in range(1000):
        career.add(past([5, 1], ratings={"0": (0, rating)}), "0")
    ratings = [rating for _, rating in career.ratings]
    assert (ratings[0], ratings[-1]) == (0, 999) and ratings == sorted(ratings) and len(ratings) <= 200
