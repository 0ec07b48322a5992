"""The catalogues keep up with the server, the terminal and the page."""

import json
import re

import pytest

from crescent_shared.language import CATALOGUES, LANGUAGES, Text
from tests.project.phrases import FORMS, browser_phrases, python_phrases

EACH_LANGUAGE = pytest.mark.parametrize("language", LANGUAGES)
SWISS = "{players} players can play at most {rounds} Swiss rounds without meeting twice. Lower the rounds."
# A value, and within two words a plural noun.
COUNTS = re.compile(r"{(count|most|longest|players|rounds|moves|seconds)} (?!of )(\w+ )?[a-z]+s\b")


def catalogue(language):
    return json.loads((CATALOGUES / f"{language}.json").read_text("utf-8"))


def parts(entry):
    """An entry and, if it has plural forms, everything within it."""
    yield entry
    if isinstance(entry, dict):
        for form in entry.keys() - {"plural"}:
            yield from parts(entry[form])


def wordings(language):
    return [(key, part) for key, entry in catalogue(language).items() for part in parts(entry) if isinstance(part, str)]


@pytest.fixture(scope="module")
def sentences():
    return {*python_phrases(), *browser_phrases()}


def test_no_sentence_lacks_a_translation(sentences):
    assert len(sentences) > 500 and sentences - catalogue("ru").keys() == set()


@EACH_LANGUAGE
def test_no_entry_is_left_over(language, sentences):
    assert catalogue(language).keys() - sentences == set()


def test_the_russian_is_in_russian():
    assert {key for key, wording in wordings("ru") if not re.search("[а-яА-Я]", wording)} <= {"{message}", "UTC"}


@EACH_LANGUAGE
def test_every_wording_has_the_placeholders_of_its_sentence(language):
    for key, wording in wordings(language):
        assert sorted(re.findall(r"{\w*}", key)) == sorted(re.findall(r"{\w*}", wording)), key


@EACH_LANGUAGE
def test_a_plural_entry_has_every_form_of_its_language_and_names_one_of_its_values(language):
    for key, entry in catalogue(language).items():
        for forms in (part for part in parts(entry) if isinstance(part, dict)):
            assert forms.keys() == {"plural", *FORMS[language]} and f"{{{forms['plural']}}}" in key, key


@EACH_LANGUAGE
def test_a_sentence_that_counts_something_has_plural_forms(language, sentences):
    entries = catalogue(language)
    assert [key for key in sentences if COUNTS.search(key) and not isinstance(entries.get(key), dict)] == []


def test_english_has_entries_only_for_plurals():
    assert all(isinstance(entry, dict) for entry in catalogue("en").values())


@pytest.mark.parametrize(
    ("language", "count", "words"),
    [
        ("en", 1, "1 player is already seated."),
        ("en", 21, "21 players are already seated."),
        ("ru", 21, "В комнате уже 21 игрок."),
        ("ru", 3, "В комнате уже 3 игрока."),
        ("ru", 12, "В комнате уже 12 игроков."),
        ("unheard of", 1, "1 player is already seated."),
    ],
)
def test_the_number_chooses_the_form(language, count, words):
    assert Text("{count} players are already seated.", count=count).render(language) == words


@pytest.mark.parametrize(("seconds", "words"), [("1", "за 1 секунду "), ("0.5", "за 0.5 секунды ")])
def test_a_number_that_is_already_text_chooses_the_form_too(seconds, words):
    text = Text("{seed}: no win found within {seconds} s. There may still be one.", seed="a", seconds=seconds)
    assert words in text.render("ru")


def test_two_numbers_in_one_sentence_each_choose_a_form():
    text = Text(SWISS, players=2, rounds=1)
    assert text.render("en").startswith("2 players can play at most 1 Swiss round without")
    assert text.render("ru").startswith("2 игрока могут сыграть без повторных встреч не больше 1 тура")
