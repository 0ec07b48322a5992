import pytest
from hypothesis import given
from hypothesis import strategies as st

from crescent_shared.names.look_alikes import look_keys, looks_like_operator


def look_alike(first, second):
    return not set(look_keys(first)).isdisjoint(look_keys(second))


@pytest.mark.parametrize(
    "name, mimic",
    [
        ("Ann", "Аnn"),
        ("Ann", "аnn"),
        ("Ann", "ΑΝΝ"),
        ("Bob", "ВОВ"),
        ("Bob", "B0b"),
        ("Bill", "BiII"),
        ("Bill", "Bi11"),
        ("Tom", "Torn"),
        ("Tom", "ТОМ"),
        ("Ian", "lan"),
        ("Вера", "Bepa"),
        ("José", "Jоsé"),
        ("Mary Lou", "Mary  Lоu"),
        ("O'Neil", "O’Neil"),
    ],
)
def test_names_that_look_alike(name, mimic):
    assert look_alike(name, mimic)


@pytest.mark.parametrize(
    "first, second",
    [
        ("Ann", "Anna"),
        ("Ian", "Lan"),
        ("José", "Jose"),
        ("Иван", "Ivan"),
        ("p1", "pi"),
        ("A L", "AL"),
        ("李明", "李朋"),
    ],
)
def test_names_that_do_not(first, second):
    assert not look_alike(first, second)


@pytest.mark.parametrize("letter", ["\ufdfa", "㌖", "뾃", "m"], ids=["ligature", "square word", "Hangul", "Latin"])
@pytest.mark.parametrize("length", [3, 10, 15, 32, 60])
def test_a_number_tells_names_apart_however_far_their_letters_unfold(letter, length):
    assert not look_alike(f"{letter * length} (2)", f"{letter * length} (3)")


def test_the_stored_keys_never_change():
    assert look_keys("ТОМ Lee 10") == ("written:torn Lee lo", "small:ᴛoʍ lee lo")


@given(st.text(alphabet="aceopxyABCEHKMOPTX", min_size=1), st.randoms())
def test_any_mix_of_latin_and_cyrillic_twins_looks_alike(name, random):
    twins = dict(zip("aceopxyABCEHKMOPTX", "асеорхуАВСЕНКМОРТХ", strict=True))
    assert look_alike(name, "".join(random.choice((letter, twins[letter])) for letter in name))


@pytest.mark.parametrize("name", ["Admin", "АDMIN", "[operator]", "0perator", "[Admin 1]", "Оператор", "(erased)"])
def test_names_like_the_operators(name):
    assert looks_like_operator(name)


@pytest.mark.parametrize("name", ["Badminton", "Observer", "Crescent Moon", "42", "Org"])
def test_names_unlike_the_operators(name):
    assert not looks_like_operator(name)
