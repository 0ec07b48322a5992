"""A refused setting is explained in a player's words. The cases come from the models, so none is left out."""

import json
import re

import pytest
from pydantic import ValidationError

from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol.explanations import explain
from crescent_shared.protocol.fields import fields_of
from crescent_shared.protocol.requests import CLIENT_MESSAGE, REQUESTS, Act, TournamentConfigure, TournamentCreate
from crescent_shared.protocol.settings import Settings
from tests.support.pydantic_words import is_pydantics

CREATE = {"type": "tournament_create", "name": "Cup"}
CONFIGURE = {"type": "tournament_configure", "tournament": "A"}
# Where a setting can be given: its model, and the frame that carries it.
PLACES = {
    "rules": (Rules, lambda given: {"type": "create", "settings": {"rules": given}}),
    "leaderboard": (Rules, lambda given: {"type": "leaderboard", "board": "fastest", "rules": given}),
    "room": (Settings, lambda given: {"type": "configure", "settings": given}),
    "tournament": (TournamentCreate, lambda given: CREATE | given),
    "change": (TournamentConfigure, lambda given: CONFIGURE | given),
}
NOT_SETTINGS = {"type", "name", "after", *Act.model_fields}
SETTINGS = [
    (place, name) for place, (model, _) in PLACES.items() for name in fields_of(model) if name not in NOT_SETTINGS
]


def refusal_of(frame):
    with pytest.raises(ValidationError) as caught:
        CLIENT_MESSAGE.validate_json(json.dumps(frame))
    return explain(caught.value)


def wrong_values(spec):
    yield from (1.5, [1])
    if not spec.nullable:
        yield None
    if spec.kind != "string" or spec.choices:
        yield "plenty"
    if spec.kind == "integer":
        yield from (spec.least - 1, spec.most + 1, 10**40, True)


@pytest.mark.parametrize(("place", "name"), SETTINGS)
def test_every_wrong_value_is_explained_in_both_languages(place, name):
    model, frame_with = PLACES[place]
    spec = fields_of(model)[name]
    for value in wrong_values(spec):
        refusal = refusal_of(frame_with({name: value}))
        english, russian = refusal.text.render("en"), refusal.text.render("ru")
        assert refusal.code == "bad_settings"
        assert not re.search("_|Cannot read|Input should|There is no", english), english
        assert set(re.findall("[A-Za-z]{2,}", russian)) <= {"JSON", "true", "false", "Europe", "Berlin"}, russian
        if spec.kind == "integer":
            assert f"from {spec.least} to {spec.most}." in english and f"от {spec.least} до {spec.most}." in russian


@pytest.mark.parametrize("name", ["format", "seeding"])
def test_a_wrong_choice_is_told_every_right_one(name):
    words = str(refusal_of(CREATE | {name: "lottery"})).lower().replace("order of entry", "roster")
    assert all(choice.replace("_", " ") in words for choice in fields_of(TournamentCreate)[name].choices)


@pytest.mark.parametrize(("place", "what"), [("rules", "rule"), ("leaderboard", "rule"), ("room", "setting")])
def test_an_unknown_key_is_repeated_short_and_harmless(place, what):
    refusal = refusal_of(PLACES[place][1]({"\x1b" + "j" * 1_000_000: 1}))
    assert (refusal.code, str(refusal)) == ("bad_settings", f'There is no {what} called "{"j" * 39}".')


def test_rules_that_clash_are_named_as_a_player_knows_them():
    refusal = refusal_of(PLACES["rules"][1]({"undo": True, "face_down": True}))
    assert str(refusal).startswith("Face-down cards cannot be combined with undoing moves")


@pytest.mark.parametrize("name", fields_of(Rules))
def test_a_rule_in_a_record_is_explained_as_on_the_wire(name):
    with pytest.raises(Refusal) as caught:
        Rules.from_json({name: "plenty"})
    assert str(caught.value) == str(refusal_of(PLACES["rules"][1]({name: "plenty"})))


def test_what_is_not_a_setting_is_a_bad_frame():
    assert refusal_of({"type": "tournament_export", "tournament": "A", "format": "pdf"}).code == "bad_frame"


ANYTHING = [None, True, -1, 1.5, 10**40, "", "?", "x" * 200_000, [], [None], [-1], ["x" * 5000], [1] * 5000, {"a": 1}]
A_FIT = {"string": "A", "integer": 1, "boolean": True, "array": ["A"], "object": {}}


def assert_in_our_words(frame):
    try:
        CLIENT_MESSAGE.validate_json(frame)
    except ValidationError as error:
        english, russian = (explain(error).text.render(language) for language in ("en", "ru"))
        assert is_pydantics(str(error)) and not is_pydantics(english), english
        assert english.partition(": ")[2] not in russian or ": " not in english, russian


@pytest.mark.parametrize("kind", REQUESTS)
def test_whatever_is_in_any_field_of_a_request_is_refused_in_our_words(kind):
    fields = fields_of(REQUESTS[kind])
    needed = {name: (spec.choices or [A_FIT[spec.kind]])[0] for name, spec in fields.items() if spec.required}
    needed["type"] = kind
    for name in fields:
        assert_in_our_words(json.dumps({key: value for key, value in needed.items() if key != name}))
        for value in ANYTHING:
            assert_in_our_words(json.dumps(needed | {name: value}))


@pytest.mark.parametrize("frame", ["", "{", "[]", "7", '"ready"', '{"type": "\\ud800"}', "[" * 1000])
def test_what_is_no_object_is_told_so(frame):
    with pytest.raises(ValidationError) as caught:
        CLIENT_MESSAGE.validate_json(frame)
    assert str(explain(caught.value)) == "A frame must be a JSON object."
