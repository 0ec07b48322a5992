"""The choices that hold for the whole run of the program, and its words."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from crescent_cli.local.system import system_language
from crescent_shared.language import LANGUAGES, Text


def _language(arguments: Sequence[str]) -> str:
    """Read before the arguments are parsed, so that --help is translated too."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    chosen = [words[index + 1] for index, word in enumerate(words[:-1]) if word == "--lang"]
    locale = [os.environ.get(name, "") for name in ("CRESCENT_LANG", "LC_ALL", "LC_MESSAGES", "LANG")]
    given = next((value for value in (*chosen, *locale) if value), None)
    code = (given or system_language())[:2].lower()
    return code if code in LANGUAGES else "en"


@dataclass
class Options:
    lang: str
    ascii: bool
    plain: bool = False
    server: str | None = None
    name: str | None = None
    admission: str | None = None  # the operator's invitation to a private server
    on_screen: bool = False  # while the full screen is up

    @property
    def colour(self) -> bool:
        return not os.environ.get("NO_COLOR")

    @property
    def full_screen(self) -> bool:
        return not self.plain and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


options = Options(_language(sys.argv), "utf" not in (getattr(sys.stdout, "encoding", None) or "utf").lower())


def _(template: str, /, **values: object) -> str:
    return Text(template, **values).render(options.lang)
