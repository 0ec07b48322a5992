"""The options that a game is played under, and their presets."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any, ClassVar

from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.names.typed import plain_text

MAX_RESHUFFLES = 20
_SWITCHES = {
    "take_back": Text("Taking cards back"),
    "wrap": Text("Ace and king as neighbours"),
    "transfer": Text("Crossing between foundations"),
    "undo": Text("Undoing moves"),
    "face_down": Text("Face-down cards"),
}


@dataclass(frozen=True, slots=True)
class Rules:
    # A plain dict, so that the rules load without pydantic.
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "strict": True}

    reshuffles: int = field(default=3, metadata={"ge": 0, "le": MAX_RESHUFFLES})
    take_back: bool = True
    wrap: bool = True
    transfer: bool = False
    undo: bool = False
    face_down: bool = False

    def __post_init__(self) -> None:
        if type(self.reshuffles) is not int or not 0 <= self.reshuffles <= MAX_RESHUFFLES:
            raise wrong_rule("reshuffles")
        for switch in fields(self)[1:]:
            if type(getattr(self, switch.name)) is not bool:
                raise wrong_rule(switch.name)
        if self.undo and self.face_down:
            raise Refusal(
                Code.BAD_SETTINGS,
                "Face-down cards cannot be combined with undoing moves, which would let you peek. Choose one.",
            )

    @classmethod
    def from_json(cls, data: object) -> "Rules":
        if not isinstance(data, dict):
            raise Refusal(Code.BAD_SETTINGS, "The rules must be a JSON object.")
        for name in data.keys() - {rule.name for rule in fields(cls)}:
            raise wrong_rule(name)
        return cls(**data)

    @classmethod
    def from_server(cls, data: dict[str, Any]) -> "Rules":
        """Without the checks: a later server may know more rules and wider bounds, and it is the referee."""
        rules = cls()
        for rule in fields(cls):
            value = data.get(rule.name, rule.default)
            if type(value) is type(rule.default):
                object.__setattr__(rules, rule.name, value)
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


def wrong_rule(name: str) -> Refusal:
    """What the rule admits, or that there is no such rule."""
    if name == "reshuffles":
        return Refusal(
            Code.BAD_SETTINGS, "The number of reshuffles is a whole number from 0 to {most}.", most=MAX_RESHUFFLES
        )
    if name in _SWITCHES:
        return not_on_or_off(_SWITCHES[name])
    return Refusal(Code.BAD_SETTINGS, 'There is no rule called "{name}".', name=plain_text(name[:40]))


def not_on_or_off(switch: Text) -> Refusal:
    return Refusal(Code.BAD_SETTINGS, '"{name}" is either on (true) or off (false).', name=switch)


PRESETS = {
    "easy": Rules(reshuffles=9),
    "standard": Rules(),
    "strict": Rules(take_back=False),
    "no-wrap": Rules(wrap=False),
    "classic": Rules(transfer=True),
    "casual": Rules(reshuffles=5, undo=True),
    "blind": Rules(face_down=True),
}
