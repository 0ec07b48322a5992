"""The table of steps. A step that is named after a request's type, or `admin_` and a command, stands for that."""

from collections.abc import Callable
from typing import NamedTuple


class Step(NamedTuple):
    name: str
    feature: str  # its file
    weight: float
    take: Callable


STEPS = {}


class Skip(Exception):
    """The world has nothing that this step could act on."""


def step(weight, name=None):
    def register(take):
        own = Step(name or take.__name__, take.__module__.rpartition(".")[2], weight, take)
        assert STEPS.setdefault(own.name, own) is own, f"two steps are called {own.name}"
        return take

    return register
