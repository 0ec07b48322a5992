"""Why a request cannot be read, in words for whoever sent it."""

from pydantic import ValidationError

from crescent_shared.codes import Code
from crescent_shared.game.rules import wrong_rule
from crescent_shared.language import Refusal
from crescent_shared.names.typed import plain_text
from crescent_shared.protocol.fields import fields_of
from crescent_shared.protocol.problems import A_DAY, what_is_wrong
from crescent_shared.protocol.requests import REQUESTS
from crescent_shared.protocol.setting_words import what_it_admits
from crescent_shared.protocol.settings import Settings, TournamentOptions

_SETTINGS = {"settings", "rules", "webhook", *TournamentOptions.model_fields}


def explain(error: ValidationError) -> Refusal:
    """The first thing that `CLIENT_MESSAGE` found wrong."""
    problem = error.errors(include_url=False, include_input=False)[0]
    if isinstance(cause := problem.get("ctx", {}).get("error"), Refusal):
        return cause
    if problem["type"] == "union_tag_invalid":
        return Refusal(Code.BAD_FRAME, "There is no message of that type.")
    if problem["type"] == "union_tag_not_found":
        return Refusal(Code.BAD_FRAME, "A frame needs a type.")
    kind, *path = problem["loc"] or ("",)
    if not path:
        return Refusal(Code.BAD_FRAME, "A frame must be a JSON object.")
    if problem["type"] == "string_pattern_mismatch" and (refusal := _names_nothing(path[0])):
        return refusal
    about_settings = path[0] in _SETTINGS or (kind, path[0]) == ("tournament_create", "format")
    if about_settings and (refusal := _wrong_setting(str(kind), [str(step) for step in path])):
        return refusal
    return Refusal(
        Code.BAD_SETTINGS if about_settings else Code.BAD_FRAME,
        "Cannot read {field}: {why}.",
        field=plain_text(".".join(map(str, path))[:80]),
        why=A_DAY if path == ["day"] else what_is_wrong(problem),
    )


def _wrong_setting(request: str, path: list[str]) -> Refusal | None:
    match path:
        case ["rules", name, *_] | ["settings", "rules", name, *_]:
            return wrong_rule(name)
        case ["settings", name, *_] if name not in Settings.model_fields:
            return Refusal(Code.BAD_SETTINGS, 'There is no setting called "{name}".', name=plain_text(name[:40]))
        case ["settings", name, *_]:
            return what_it_admits(name, fields_of(Settings)[name])
    return what_it_admits(path[0], fields_of(REQUESTS[request])[path[0]])


def _names_nothing(field: int | str) -> Refusal | None:
    """Ids and codes are opaque to a client, so a malformed one is answered like any other wrong one."""
    match field:
        case "room":
            return Refusal(Code.NO_SUCH_ROOM, "There is no room with that code. It may have expired.")
        case "tournament" | "after":
            return Refusal(Code.NO_SUCH_TOURNAMENT, "There is no tournament with that code.")
        case "challenge":
            return Refusal(Code.NO_SUCH_CHALLENGE, "That challenge has ended, or its code is wrong.")
        case "race":
            return Refusal(Code.NO_SUCH_RACE, "There is no finished race with that id.")
        case "player":
            return Refusal(Code.NO_SUCH_PLAYER, "There is no such player.")
        case "code":
            return Refusal(Code.BAD_TOKEN, "That code is wrong, used or expired. Ask for a new one.")
    return None
