"""The posts that wait for one address, and what each answer does to them."""

from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import NamedTuple

from pydantic import BaseModel

from crescent_server.times import DAY_MS, calendar_ms

MOST_WAITING = 50
FIRST_PAUSE_MS, LONGEST_PAUSE_MS = 1000, 600_000


class Route(NamedTuple):
    """One address. It is named without its URL, which is a secret. No part holds a space."""

    purpose: str  # names its `Sender`
    host: str  # from `allowed_host`
    to: str  # whatever leads that sender to the URL

    @property
    def name(self) -> str:
        return " ".join(self)


class Post(BaseModel):
    id: str
    content: str  # for its sender to read
    expires_at: int  # on the calendar, as all times here are


class Letter(NamedTuple):
    """A post as it goes out."""

    url: str
    headers: Mapping[str, str]
    body: bytes


class Answer(NamedTuple):
    status: int | None  # None if the host gave none
    retry_after: str = ""

    @property
    def is_taken(self) -> bool:
        return self.status is not None and 200 <= self.status < 300

    @property
    def is_gone(self) -> bool:
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

    @property
    def asks_to_wait(self) -> bool:
        return self.status == HTTPStatus.TOO_MANY_REQUESTS

    @property
    def is_final(self) -> bool:
        return self.status is not None and self.status < 500 and not self.asks_to_wait

    def asked_pause_ms(self, now: int) -> int:
        """`Retry-After` is a number of seconds, or a date."""
        with suppress(ValueError, OverflowError):
            return int(float(self.retry_after) * 1000)
        with suppress(ValueError, OverflowError):
            return calendar_ms(parsedate_to_datetime(self.retry_after)) - now
        return 0


NOT_ALLOWED = Answer(HTTPStatus.FORBIDDEN)  # given here, for a host that has left the list
STALE = Answer(0)  # likewise, for a post whose time is up


class Waiting(BaseModel):
    """Only the first is ever under way, so they arrive in order."""

    posts: list[Post] = []
    not_before: int = 0
    failures: int = 0  # in a row

    def add(self, post: Post) -> None:
        self.posts = [*self.posts[1 - MOST_WAITING :], post]

    def conclude(self, post: Post, answer: Answer | None, now: int) -> None:
        """No answer means that the post was not wanted any more."""
        if answer is None or answer.is_final:
            self.posts = [other for other in self.posts if other.id != post.id]
            self.not_before = self.failures = 0
        else:
            pause = min(FIRST_PAUSE_MS << self.failures, LONGEST_PAUSE_MS)
            self.not_before = now + min(max(pause, answer.asked_pause_ms(now)), DAY_MS)
            self.failures += 1
