"""Messages for people. The English text is the key into a catalogue in `locale/`."""

import json
from functools import cache
from pathlib import Path

from crescent_shared.codes import Code, Illegal, LocalCode

LANGUAGES = ("en", "ru")
CATALOGUES = Path(__file__).with_name("locale")


@cache
def _catalogue(language: str) -> dict[str, str]:
    if language == "en" or language not in LANGUAGES:
        return {}
    path = CATALOGUES / f"{language}.json"
    return dict(json.loads(path.read_text(encoding="utf-8")))


class Text:
    """A sentence whose language is chosen when it is shown."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, language: str = "en") -> str:
        values = {
            key: value.render(language) if isinstance(value, Text) else value for key, value in self.values.items()
        }
        return _catalogue(language).get(self.template, self.template).format(**values)


class Refusal(ValueError):
    """Something a person asked for cannot be done: a stable code, and a sentence that says why."""

    def __init__(self, code: Code | Illegal | LocalCode, template: str, /, **values: object) -> None:
        super().__init__(str(code))
        self.code: str = code  # a later server may send one that these enums lack
        self.text = Text(template, **values)

    def __str__(self) -> str:
        return self.text.render()
