"""What a model found wrong with a value, in our own words. Pydantic's are for programmers, and only in English."""

import re
from collections.abc import Mapping
from typing import Any

from crescent_shared.language import Joined, Text


def what_is_wrong(problem: Mapping[str, Any]) -> Text:
    """For one of a ValidationError's `errors()`. It follows the value's name and a colon."""
    kind, known = problem["type"], problem.get("ctx", {})
    match kind:
        case "value_error":  # a validator's own sentence
            return Joined([str(known["error"])])
        case "missing":
            return Text("it is missing")
        case "greater_than_equal" | "greater_than":
            return Text("it must be at least {least}", least=known["ge"] if "ge" in known else known["gt"] + 1)
        case "less_than_equal" | "less_than":
            return Text("it must be at most {most}", most=known["le"] if "le" in known else known["lt"] - 1)
        case "string_too_long" | "too_long":
            return Text("it is too long: the most is {most}", most=known["max_length"])
        case "string_too_short" | "too_short":
            return Text("it is too short: the least is {least}", least=known["min_length"])
        case "literal_error":
            choices = re.findall(r"'[^']*'|[0-9]+", known["expected"])
            return Text("it must be one of {choices}", choices=", ".join(choices))
        case "string_type":
            return Text("it must be text")
    return _KINDS.get(kind.partition("_")[0]) or Text("it is not in the right form")


A_DAY = Text("it must be a day such as 2030-05-01")
_AN_OBJECT, _A_LIST = Text("it must be a JSON object"), Text("it must be a list")
# By the first word of the problem's type, as in int_type and int_parsing.
_KINDS = {
    "int": Text("it must be a whole number"),
    "float": Text("it must be a number"),
    "bool": Text("it must be true or false"),
    "date": A_DAY,
    "ip": Text("it must be addresses or networks, such as 10.0.0.1 or 10.0.0.0/8"),
    **dict.fromkeys(("list", "tuple"), _A_LIST),
    **dict.fromkeys(("dict", "model", "dataclass"), _AN_OBJECT),
}
