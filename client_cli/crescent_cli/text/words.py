"""Words for the protocol's enumerated values."""

from collections.abc import Mapping


def word_for(value: str, words: Mapping[str, str]) -> str:
    """A value from a later server is shown as it is spelt."""
    return words.get(value, value.replace("_", " "))
