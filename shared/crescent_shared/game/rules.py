"""The options that a game is played under, and their presets."""

from dataclasses import asdict, dataclass, fields
from typing import Any, ClassVar

from crescent_shared.codes import Code
from crescent_shared.language import Refusal

MAX_RESHUFFLES = 20


@dataclass(frozen=True, slots=True)
class Rules:
    # A plain dict, so that the rules load without pydantic.
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "strict": True}

    reshuffles: int = 3
    take_back: bool = True
    wrap: bool = True
    transfer: bool = False
    undo: bool = False
    face_down: bool = False

    def __post_init__(self) -> None:
        if type(self.reshuffles) is not int or not 0 <= self.reshuffles <= MAX_RESHUFFLES:
            raise Refusal(Code.BAD_SETTINGS, "reshuffles is a whole number from 0 to 20.")
        for field in fields(self)[1:]:
            if type(getattr(self, field.name)) is not bool:
                raise Refusal(Code.BAD_SETTINGS, "The rule {name} is true or false.", name=field.name)
        if self.undo and self.face_down:
            raise Refusal(Code.BAD_SETTINGS, "face_down cannot be combined with undo.")

    @classmethod
    def from_json(cls, data: object) -> "Rules":
        if not isinstance(data, dict):
            raise Refusal(Code.BAD_SETTINGS, "The rules must be a JSON object.")
        for name in data.keys() - {field.name for field in fields(cls)}:
            raise Refusal(Code.BAD_SETTINGS, "There is no rule called {name}.", name=repr(name)[:40])
        return cls(**data)

    @classmethod
    def from_server(cls, data: dict[str, Any]) -> "Rules":
        """Without the checks: a later server may know more rules and wider bounds, and it is the referee."""
        rules = cls()
        for field in fields(cls):
            value = data.get(field.name, field.default)
            if type(value) is type(field.default):
                object.__setattr__(rules, field.name, value)
        return rules

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def key(self) -> str:
        """Names this set of rules in stored data, so it must never change for existing rules."""
        switches = ("take_back", "wrap", "transfer", "undo", "face_down")
        return "+".join([str(self.reshuffles), *(name for name in switches if getattr(self, name))])

    @property
    def preset(self) -> str | None:
        return next((name for name, rules in PRESETS.items() if rules == self), None)

    @property
    def often_winnable(self) -> bool:
        """Whether the solver wins enough deals for a search for one to be quick."""
        return self.reshuffles >= 2


PRESETS = {
    "standard": Rules(),
    "strict": Rules(take_back=False),
    "no-wrap": Rules(wrap=False),
    "classic": Rules(transfer=True),
    "casual": Rules(reshuffles=5, undo=True),
    "blind": Rules(face_down=True),
}
