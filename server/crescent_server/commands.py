"""How a state machine is asked to change, and what it answers.

A command is decided on a node's copy of a log, which may lag. Its lanes say which lag is harmless. The store refuses
its events if the node had missed an entry in the control lane, or in the lane that the command reads.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from pydantic import BaseModel

from crescent_server.times import Moment

S = TypeVar("S")
P = ParamSpec("P")


class Lane(Enum):
    OWN = auto()  # that of the player or room that the command's first argument names
    CONTROL = auto()  # what every command reads: settings, seats, starts and closes
    WHOLE = auto()  # every lane; only for reading


@dataclass(slots=True)
class Decision:
    events: Sequence[BaseModel] = ()
    value: Any = None  # for the caller
    before: int | None = None  # decide again if the events cannot be stored before this service time
    concerns_everyone: bool = False  # this once, write the control lane and not the command's own
    skip_recheck: bool = False  # the events bring no deadline and no chore nearer
    restart: bool = False  # the events hold the whole state, so the log before them goes
    delete: bool = False  # the whole log goes

    @property
    def changes_log(self) -> bool:
        return self.delete or len(self.events) > 0


@dataclass(slots=True)
class Command(Generic[S]):
    """A declared command with its arguments, ready for a log to run."""

    function: Callable[..., Decision]
    reads: Lane
    writes: Lane
    owner: str = ""  # whose lane is `OWN`
    arguments: tuple[Any, ...] = ()

    def decide(self, state: S, now: Moment) -> Decision:
        return self.function(state, now, *self.arguments)


@dataclass(frozen=True)
class Declared(Generic[S, P]):
    """Calling it decides nothing yet: a log does that, as often as it finds that its copy was stale."""

    decide: Callable[Concatenate[S, Moment, P], Decision]
    reads: Lane
    writes: Lane

    @cached_property
    def _has_owner(self) -> bool:
        return Lane.OWN in (self.reads, self.writes)

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> Command[S]:
        function: Callable[..., Decision] = self.decide
        if keywords:
            function = partial(function, **keywords)
        return Command(function, self.reads, self.writes, _owner(arguments[0]) if self._has_owner else "", arguments)


def _owner(first_argument: Any) -> str:
    return first_argument if isinstance(first_argument, str) else first_argument.player


def command(*, reads: Lane, writes: Lane) -> Callable[[Callable[Concatenate[S, Moment, P], Decision]], Declared[S, P]]:
    """Declares a pure function of a state, the time and its own arguments. It may raise a `Refusal`."""
    return lambda decide: Declared(decide, reads, writes)
