"""Messages for people. The English text is the key into a catalogue in `locale/`, which the browser reads too.

An entry is a sentence or, where the wording depends on a number, an object: `plural` names the value that decides, and
each of the language's plural forms is an entry in its turn. `en.json` holds only entries of the second kind.

    "{count} players": {"plural": "count", "one": "{count} player", "other": "{count} players"}
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from crescent_shared.codes import Code, Illegal, LocalCode
from crescent_shared.plurals import plural_form

LANGUAGES = ("en", "ru")
CATALOGUES = Path(__file__).with_name("locale")


def known_language(language: str) -> str:
    return language if language in LANGUAGES else "en"


@cache
def _catalogue(language: str) -> dict[str, Any]:
    path = CATALOGUES / f"{language}.json"
    return dict(json.loads(path.read_text(encoding="utf-8")))


class Text:
    """A sentence whose language is chosen when it is shown."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, language: str = "en") -> str:
        language = known_language(language)
        values = {
            key: value.render(language) if isinstance(value, Text) else value for key, value in self.values.items()
        }
        entry = _catalogue(language).get(self.template, self.template)
        while not isinstance(entry, str):
            entry = entry[plural_form(language, values[entry["plural"]])]
        return entry.format(**values)


class Joined(Text):
    """Several in a row. A plain string among them is the same in every language."""

    def __init__(self, parts: Sequence[Text | str], separator: str = "") -> None:
        self._parts, self._separator = parts, separator

    def render(self, language: str = "en") -> str:
        return self._separator.join(part if isinstance(part, str) else part.render(language) for part in self._parts)


class Sentences(Joined):
    """Several, as one paragraph."""

    def __init__(self, sentences: Sequence[Text]) -> None:
        super().__init__(sentences, separator=" ")


class Refusal(ValueError):
    """Something a person asked for cannot be done: a stable code, and a sentence that says why."""

    def __init__(self, code: Code | Illegal | LocalCode, template: str, /, **values: object) -> None:
        super().__init__(str(code))
        self.code = str(code)  # plain text, since a later server may send one that these enums lack
        self.text = Text(template, **values)

    @staticmethod
    def saying(code: Code | Illegal | LocalCode, text: Text) -> "Refusal":
        """For a sentence that was chosen elsewhere."""
        return Refusal(code, "{message}", message=text)

    def __str__(self) -> str:
        return self.text.render()
