"""Joiners in names and in chat."""

import pytest

from crescent_shared.language import Refusal
from crescent_shared.names.typed import clean_name, name_key, plain_text


def tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in text + "\x7f")


NEEDED = {
    "Persian": "حسن\u200cزاده",
    "Persian after a vowel mark": "نامهٔ\u200cها",
    "Devanagari": "लक्\u200dष्मी",
    "Bengali before the virama": "র\u200d্যাব",
    "Sinhala": "ශ්\u200dරී",
    "Malayalam at the end": "രാമന്\u200d",
    "family": "👨\u200d👩\u200d👧",
    "skin tone": "Jo 🧑🏽\u200d🚀",
    "selector": "🏳\ufe0f\u200d🌈",
    "arrow": "🙂\u200d↔\ufe0f",
    "keycap": "7\ufe0f\u20e3",
    "Wales": "🏴" + tags("gbwls"),
}
NEEDLESS = {
    "Latin": ("An\u200dn", "Ann"),
    "Cyrillic": ("Ан\u200cна", "Анна"),
    "first": ("\u200cرضا", "رضا"),
    "last": ("علی\u200c", "علی"),
    "between scripts": ("علی\u200cx", "علیx"),
    "after an emoji": ("🌙\u200d", "🌙"),
    "doubled": ("👩\u200d\u200d💻", "👩💻"),
    "non-joiner in an emoji": ("👩\u200c💻", "👩💻"),
    "borrowed virama": ("a\u094d\u200db", "a\u094db"),
    "hidden message": ("🏴" + tags("hello"), "🏴"),
}


@pytest.mark.parametrize("name", NEEDED.values(), ids=NEEDED)
def test_a_name_keeps_what_its_script_or_emoji_needs(name):
    assert clean_name(name) == name


@pytest.mark.parametrize("text", NEEDED.values(), ids=NEEDED)
def test_chat_keeps_what_its_script_or_emoji_needs(text):
    assert plain_text(f"\x1b{text}\n") == f"{text} "


@pytest.mark.parametrize("name", [text for text, _ in NEEDLESS.values()], ids=NEEDLESS)
def test_a_name_with_a_needless_joiner_is_refused(name):
    with pytest.raises(Refusal, match="invisible"):
        clean_name(name)


@pytest.mark.parametrize(("text", "shown"), NEEDLESS.values(), ids=NEEDLESS)
def test_chat_drops_a_needless_joiner(text, shown):
    assert plain_text(text) == shown


@pytest.mark.parametrize("name", NEEDED.values(), ids=NEEDED)
def test_joiners_do_not_make_another_name(name):
    assert name_key(name) == name_key(name.replace("\u200c", "").replace("\u200d", ""))
