"""Names stay text in Markdown."""

import re

import pytest
from markdown_it import MarkdownIt

from crescent_server.results.publishing import sheets, tables
from crescent_server.results.publishing.markdown import escaped, markdown
from crescent_shared.protocol import replies
from tests.client_cli.later_server import ANN, tournament

NAMES = ["a|b", "a\\|b", "a\\", "[x](y)", "![x](y)", "<b>x</b>", "<a@b.cc>", "*x* _y_", "`x`", "~~x~~", "&lt;", "x #"]


def season(name):
    row = replies.Placing(id="1", name=name, place=1, points=2.5, rounds=[2.5, 1], dropped=[2])
    return markdown(tables.season(replies.Season(editions=["A", "B"], names=["", name], standings=[row])), "en")


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_read_back_as_itself(name):
    lines = [token.children for token in MarkdownIt().enable(["table", "strikethrough"]).parse(season(name))]
    parts = [part for line in lines for part in line or ()]
    texts = [part.content.replace("\u200b", "") for part in parts]
    assert {part.type for part in parts} == {"text"}
    assert (texts[0], texts[-5:]) == (f"{name}: the season", ["1", name, "2½", "2½", "(1)"])


@pytest.mark.parametrize("name", ["@everyone", "<@123>", "#12", "http://x", "www.evil.example", "1.2.3.4", ":smile:"])
def test_a_chat_finds_no_mention_or_address(name):
    assert not re.search(r"@\w|#\w|://|\.[a-z]|\d\.\d\.\d|:[a-z]", escaped(name))


def test_a_name_from_right_to_left_does_not_turn_its_row():
    assert "| 1 | \u2068דנה\u2069 | 2½ |" in season("\u202eדנה")


async def test_standings_are_worded_in_the_readers_language(sqlite_site, club):
    reader = await sqlite_site.player("Вера", language="ru")
    text = (await reader.ok("tournament_export", tournament=club.code, format="markdown"))["text"]
    assert text.startswith("### Club night\n") and "| Место | Игрок | Очки |" in text and "| 1 | Ann | 2 | 2 |" in text


@pytest.mark.parametrize(("second_place", "is_said"), [(1, False), (2, True)])
def test_standings_say_when_tie_breaks_have_parted_equal_points(second_place, is_said):
    rows = [ANN | {"place": place, "points": 2} for place in (1, second_place)]
    text = markdown(tables.tournament(replies.Tournament(**tournament(format="swiss", standings=rows))), "en")
    assert ("tie-breaks" in text) == is_said


def race_of_two(**marks):
    rows = [
        replies.Standing(id=name, name=name, place=place, state="stopped", home=5, moves=9, time_ms=1, held=place == 2)
        for place, name in enumerate(["Ann", "Bob"], 1)
    ]
    result = replies.Result(room="R", race="R-1", seed=None, ranked=False, standings=rows, **marks)
    return replies.Race.model_construct(result=result)


def test_a_races_tables_mark_a_held_run():
    assert "Bob (held)" in markdown(tables.race(race_of_two()), "en").replace("\\", "")
    assert [row[-1] for row in sheets.race(race_of_two())] == ["held", None, "held"]


def test_a_void_races_tables_have_no_places():
    assert [row[0] for row in tables.race(race_of_two(void=True)).cells("en")] == ["void", "void"]
    assert [row[0] for row in sheets.race(race_of_two(void=True))] == ["place", None, None]


def test_a_races_table_tells_of_a_correction():
    assert "has corrected the places" in markdown(tables.race(race_of_two(corrected=True)), "en")
