import pytest

from crescent_server.tournaments.acts import renames
from crescent_server.tournaments.model.log import LogLine
from crescent_shared.names.typed import name_key
from tests.support.night import Night


@pytest.mark.parametrize(
    ("act", "before", "after"),
    [
        ("roster", "a b, a, b a …", "a b, Zoe, b a …"),
        ("roster", "b, a …", "b, Zoe …"),
        ("disqualify", "a", "Zoe"),
        ("correct", "1: a 2 -> 1=", "1: Zoe 2 -> 1="),
        ("correct", "1: a b - -> 1", "1: a b - -> 1"),
        ("announce", "a", "a"),
    ],
)
def test_only_a_whole_name_is_replaced(act, before, after):
    """In a line of a log that has names and no ids, as format 1's have."""
    night = Night("series", "ab")
    night.state.log = [LogLine(round=1, when="", by="", act=act, detail=before, reason="")]
    (opened,) = night.decide(renames.rename("a", "Zoe")).events
    assert opened.tournament.log[0].worded == after


def test_a_name_that_has_been_numbered_again_and_again_is_still_told_apart():
    night, numbered = Night("series", "ab"), "Zoe" + " (2)" * 100
    night.state.entrants["b"].name = numbered
    (opened,) = night.decide(renames.rename("a", numbered)).events
    assert name_key(opened.tournament.entrants["a"].name) != name_key(numbered)
