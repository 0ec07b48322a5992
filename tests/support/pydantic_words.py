"""Telling pydantic's sentences from ours."""

import re

from pydantic_core._pydantic_core import list_all_errors

# The longest stretch of each that holds no value.
_PHRASES = {
    max(re.split(r"\{\w+\}", error[template]), key=len).strip()
    for error in list_all_errors()
    for template in ("message_template_python", "message_template_json")
    if error.get(template)
} | {"Input should", "is not a valid", "validation error", "ydantic", "function-", "constrained-"}


def is_pydantics(text):
    return any(phrase in text for phrase in _PHRASES)
