"""Whom a typed name or id means."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeVar

from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names.typed import name_key


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


P = TypeVar("P", bound=Named)
CHOICES_SHOWN = 10


class Wanted(NamedTuple):
    """Anybody may take somebody's id for a name, so a bare text may be either. `id:` or `name:` says which."""

    id: str | None
    name: str | None

    @classmethod
    def parse(cls, text: str) -> "Wanted":
        if text.startswith("id:"):
            return cls(text.removeprefix("id:"), None)
        if text.startswith("name:"):
            return cls(None, text.removeprefix("name:"))
        return cls(text, text)


def by_id(player: str) -> str:
    return f"id:{player}"


def find_person(people: Iterable[P], text: str) -> P | None:
    """None if nobody fits. Refuses, and lists them, if several do."""
    wanted = Wanted.parse(text)
    key = None if wanted.name is None else name_key(wanted.name)
    found = {person.id: person for person in people if person.id == wanted.id or name_key(person.name) == key}
    if len(found) > 1:
        choices = [f"{by_id(person.id)} ({person.name})" for person in found.values()]
        raise Refusal(
            Code.AMBIGUOUS,
            "{text} could be more than one player. Give one of these: {choices}.",
            text=text,
            choices=", ".join(choices[:CHOICES_SHOWN]),
        )
    return next(iter(found.values()), None)


def no_such_player() -> Refusal:
    return Refusal(Code.NO_SUCH_PLAYER, "There is no such player.")
