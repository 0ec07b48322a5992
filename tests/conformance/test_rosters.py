"""Rosters in the shapes of forms and other programs' lists. They are not part of the project."""

import json
import re
from pathlib import Path

import pytest

from crescent_cli.tournaments.commands.options import RosterOptions
from crescent_shared.language import Refusal
from crescent_shared.roster import read_roster

ROSTERS = Path(__file__).parents[3] / "shared" / "rosters"
pytestmark = pytest.mark.skipif(not ROSTERS.is_dir(), reason="the outside rosters are absent")
EXPECTED = {
    file: names for path in ROSTERS.glob("expected*.json") for file, names in json.loads(path.read_bytes()).items()
}
# Every other file is a list, or has plain headings, and needs no question.
ASKED = {
    "footer-line.csv": "--last-line",
    "form-sent-twice.csv": "--repeats",
    "no-header-shared-surname.csv": "--columns",
    "two-scripts.csv": "--columns",
}


def words(names):
    """The order of a name's words, and a comma between them, may differ."""
    return [sorted(name.replace(",", " ").split()) for name in names]


@pytest.mark.parametrize("file", sorted(EXPECTED.keys() - ASKED))
def test_a_plain_roster_gives_its_names(file):
    assert words(read_roster((ROSTERS / file).read_bytes())) == words(EXPECTED[file])


@pytest.mark.parametrize(("file", "flag"), ASKED.items())
def test_an_unclear_roster_gives_its_names_with_the_flag_that_its_doubt_names(file, flag):
    data, option = (ROSTERS / file).read_bytes(), flag[2:].replace("-", "_")
    with pytest.raises(Refusal, match=flag) as refused:
        read_roster(data)
    value = re.search(rf"{flag} ([\w,]*\w)", str(refused.value))[1]
    options = RosterOptions(**{option: int(value) if option == "last_line" else value})
    assert words(read_roster(data, options.chosen())) == words(EXPECTED[file])
