"""What the player must be told once, whichever connection learnt it and whatever they are looking at."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field


@dataclass
class Notices:
    listeners: list[Callable[[None], None]] = field(default_factory=list)
    _unseen: dict[Hashable, str] = field(default_factory=dict)
    _known: set[tuple[Hashable, Hashable]] = field(default_factory=set)

    def post(self, topic: Hashable, text: str, edition: Hashable = None) -> None:
        """It takes the place of an unseen one on the same topic. An empty text only does that."""
        if (topic, edition or text) in self._known and text:
            return
        self._known.add((topic, edition or text))
        self._unseen.pop(topic, None)
        if text:
            self._unseen[topic] = text
        for listener in tuple(self.listeners):
            listener(None)

    def withdraw(self, text: str) -> None:
        """It is no longer true."""
        for topic in [topic for topic, other in self._unseen.items() if other == text]:
            self.post(topic, "")

    def first(self) -> str:
        return next(iter(self._unseen.values()), "")

    def note_seen(self, text: str) -> None:
        self._unseen = {topic: other for topic, other in self._unseen.items() if other != text}

    def take(self) -> list[str]:
        unseen, self._unseen = self._unseen, {}
        return list(unseen.values())


notices = Notices()
