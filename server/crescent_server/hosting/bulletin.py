"""Each second a node looks for what the operator has done, and for accounts that have changed elsewhere."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from pydantic import ValidationError

from crescent_server.engine.committer import TICK_SECONDS
from crescent_server.engine.containment import contained
from crescent_server.engine.logs import Logs
from crescent_server.hosting.facilities import Facilities
from crescent_server.players.ledger.bulletins import Act, Notice
from crescent_server.runtime.pacing import Pace
from crescent_server.store.interface import StoreUnavailable
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies

log = logging.getLogger(__name__)


class Listener(Protocol):
    @property
    def id(self) -> str | None: ...

    def hear_notice(self, notice: replies.Notice) -> None: ...

    async def follow_account(self) -> None:
        """Its player's account has changed."""


class Bulletin:
    def __init__(self, facilities: Facilities, logs: Logs) -> None:
        self.listeners: set[Listener] = set()
        self._facilities, self._ledger, self._logs = facilities, facilities.ledger, logs
        self._notice = Notice()
        self._acts_seen: int | None = None
        self._changes_seen = 0

    @property
    def notice(self) -> replies.Notice | None:
        """While it lasts."""
        notice = self._notice_as_told()
        return notice if notice.remaining_ms else None

    def _notice_as_told(self) -> replies.Notice:
        left = max(0, self._notice.until - self._facilities.committer.moment().calendar)
        return replies.Notice(number=self._notice.number, text=self._notice.text if left else "", remaining_ms=left)

    async def record(self, act: str, subject: str = "", detail: str = "") -> None:
        at = self._facilities.committer.moment().calendar
        await self._ledger.acts.add(Act(at=at, act=act, subject=subject, detail=detail))

    async def account_changed(self, player: str) -> None:
        """This node follows at once. The others do within a second, since the change is in the feed."""
        with suppress(StoreUnavailable, Refusal):
            await self._follow_accounts(player.__eq__)

    async def run(self) -> None:
        while True:
            with contained("read the bulletin"), suppress(Refusal):
                await self._read()
            await asyncio.sleep(TICK_SECONDS)

    async def _read(self) -> None:
        if self._acts_seen is None:
            self._changes_seen = await self._ledger.players.changes.latest_number()
            self._acts_seen = await self._ledger.acts.latest_number()
        self._acts_seen, acts = await self._ledger.acts.after(self._acts_seen)
        for act in acts:
            log.info("Operator: %s", " ".join(filter(None, (act.act, act.subject, act.detail and repr(act.detail)))))
        latest, changes = await self._ledger.players.changes.after(self._changes_seen)
        if latest - self._changes_seen > len(changes):  # this node was away for so long that some are lost
            await self._follow_accounts(lambda _player: True)
        elif changes:
            await self._follow_accounts({change.player for change in changes}.__contains__)
        self._changes_seen = latest
        if (notice := await self._ledger.notice.read()) != self._notice:
            self._notice = notice
            await self._tell_notice()

    async def _follow_accounts(self, has_changed: Callable[[str], bool]) -> None:
        for listener in [listener for listener in self.listeners if listener.id and has_changed(listener.id)]:
            with suppress(ValidationError):  # a damaged account fails only its own requests
                await listener.follow_account()
        pace = Pace()
        for hosted in self._logs:
            await hosted.follow_accounts(has_changed)
            await pace.give_way()

    async def _tell_notice(self) -> None:
        pace, notice = Pace(), self._notice_as_told()
        for listener in list(self.listeners):
            listener.hear_notice(notice)
            await pace.give_way()
