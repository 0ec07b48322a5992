"""The first request on each of a connection's sockets."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from crescent_shared.protocol import PROTOCOL, REVISION, requests


@dataclass(frozen=True, kw_only=True, repr=False)
class Greeting:
    name: str | None
    code: str | None
    key: str | None
    invitation: str | None
    nonce: str
    bot: bool
    language: str
    window: str = field(default_factory=lambda: secrets.token_hex(8))
    attempts: Iterator[int] = field(default_factory=count)

    def visit(self) -> requests.Visit:
        return requests.Visit(protocol=PROTOCOL, revision=REVISION, language=self.language)

    def hello(self, token: str | None, player: str | None) -> requests.Hello:
        """It is not checked here, so that the server says what is wrong with a name or a code."""
        who: dict[str, Any] = {"token": token} if token else self._newcomer()
        if token and player:
            who["player"] = player
        return requests.Hello.model_construct(
            protocol=PROTOCOL,
            revision=REVISION,
            bot=self.bot,
            language=self.language,
            window=self.window,
            attempt=next(self.attempts),
            **who,
        )

    def _newcomer(self) -> dict[str, str | None]:
        given = {name: value for name, value in (("key", self.key), ("invitation", self.invitation)) if value}
        return {"name": self.name, "code": self.code, "nonce": self.nonce, **given}
