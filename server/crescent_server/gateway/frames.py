"""From a frame to a request, or to the reason why it is none."""

from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json

from crescent_shared.language import Refusal
from crescent_shared.names import plain_text
from crescent_shared.protocol.requests import CLIENT_MESSAGE, Request
from crescent_shared.protocol.settings import TournamentOptions

SHORT_FRAME = 1024
MOST_SETTINGS = 32
_SETTINGS = {"settings", "rules", *TournamentOptions.model_fields}
_validate = CLIENT_MESSAGE.validator.validate_json


class BadFrame(NamedTuple):
    refusal: Refusal
    ref: str | None = None


def binary_frame() -> BadFrame:
    return BadFrame(Refusal("bad_frame", "Frames must be text, not binary."))


def parse(frame: str | bytes) -> Request | BadFrame:
    if len(frame) > SHORT_FRAME and _has_too_many_settings(frame):
        return BadFrame(Refusal("bad_settings", "There are not that many settings."), _ref_of(frame))
    try:
        request: Request = _validate(frame)
    except ValidationError as error:
        return BadFrame(_explain(error.errors(include_url=False, include_input=False)[0]), _ref_of(frame))
    return request


def _has_too_many_settings(frame: str | bytes) -> bool:
    """The validator would write an error for each unknown key."""
    try:
        message = from_json(frame, cache_strings=False)
    except ValueError:
        return False

    def member(parent: object, key: str) -> object:
        return parent.get(key) if isinstance(parent, dict) else None

    settings = member(message, "settings")
    objects = (settings, member(settings, "rules"), member(message, "rules"))
    return any(isinstance(found, dict) and len(found) > MOST_SETTINGS for found in objects)


def _explain(problem: ErrorDetails) -> Refusal:
    if isinstance(cause := problem.get("ctx", {}).get("error"), Refusal):
        return cause
    if problem["type"] == "union_tag_invalid":
        return Refusal("bad_frame", "There is no message of that type.")
    if problem["type"] == "union_tag_not_found":
        return Refusal("bad_frame", "A frame needs a type.")
    kind, *path = problem["loc"] or ("",)
    if problem["type"] == "string_pattern_mismatch" and (refusal := _names_nothing(path[0])):
        return refusal
    about_settings = bool(path) and (path[0] in _SETTINGS or (kind, path[0]) == ("tournament_create", "format"))
    unknown = problem["type"] in ("extra_forbidden", "unexpected_keyword_argument")
    return Refusal(
        "bad_settings" if about_settings else "bad_frame",
        "Cannot read {field}: {why}.",
        field=plain_text(".".join(map(str, path))[:80]) or "JSON",
        why="there is no such key" if unknown else plain_text(problem["msg"][:200]),
    )


def _names_nothing(field: int | str) -> Refusal | None:
    """Ids and codes are opaque to a client, so a malformed one is answered like any other wrong one."""
    match field:
        case "room":
            return Refusal("no_such_room", "There is no room with that code. It may have expired.")
        case "tournament":
            return Refusal("no_such_tournament", "There is no tournament with that code.")
        case "challenge":
            return Refusal("no_such_challenge", "There is no challenge with that code.")
        case "race":
            return Refusal("no_such_race", "There is no finished race with that id.")
        case "player":
            return Refusal("no_such_player", "There is no such player.")
        case "code":
            return Refusal("bad_token", "That code is wrong, used or expired. Ask for a new one.")
    return None


def _ref_of(frame: str | bytes) -> str | None:
    try:
        return Request.model_validate_json(frame).ref
    except ValidationError:
        return None
