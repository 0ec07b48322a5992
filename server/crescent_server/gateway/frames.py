"""From a frame to a request, or to the reason why it is none."""

from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from crescent_shared.language import Refusal
from crescent_shared.names import plain_text
from crescent_shared.protocol.requests import CLIENT_MESSAGE, Request
from crescent_shared.protocol.settings import TournamentOptions

_SETTINGS = {"settings", "rules", *TournamentOptions.model_fields}
_validate = CLIENT_MESSAGE.validator.validate_json


class BadFrame(NamedTuple):
    refusal: Refusal
    ref: str | None = None


def binary_frame() -> BadFrame:
    return BadFrame(Refusal("bad_frame", "Frames must be text, not binary."))


def parse(frame: str | bytes) -> Request | BadFrame:
    try:
        request: Request = _validate(frame)
    except ValidationError as error:
        return BadFrame(_explain(error.errors(include_url=False, include_input=False)[0]), _ref_of(frame))
    return request


def _explain(problem: ErrorDetails) -> Refusal:
    if isinstance(cause := problem.get("ctx", {}).get("error"), Refusal):
        return cause
    if problem["type"] == "union_tag_invalid":
        return Refusal("bad_frame", "There is no message of that type.")
    if problem["type"] == "union_tag_not_found":
        return Refusal("bad_frame", "A frame needs a type.")
    kind, *path = problem["loc"] or ("",)
    about_settings = bool(path) and (path[0] in _SETTINGS or (kind, path[0]) == ("tournament_create", "format"))
    unknown = problem["type"] in ("extra_forbidden", "unexpected_keyword_argument")
    return Refusal(
        "bad_settings" if about_settings else "bad_frame",
        "Cannot read {field}: {why}.",
        field=plain_text(".".join(map(str, path)))[:80] or "JSON",
        why="there is no such key" if unknown else plain_text(problem["msg"])[:200],
    )


def _ref_of(frame: str | bytes) -> str | None:
    try:
        return Request.model_validate_json(frame).ref
    except ValidationError:
        return None
