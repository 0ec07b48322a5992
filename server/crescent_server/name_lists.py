"""Many names in one sentence."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from crescent_shared.language import Joined, Text

Named = TypeVar("Named")


def few_names(everyone: Sequence[Named], name_of: Callable[[Named], Text | str], most: int = 5) -> Text:
    names = Joined([name_of(one) for one in everyone[:most]], ", ")
    return Text("{names} and {count} more", names=names, count=len(everyone) - most) if len(everyone) > most else names
