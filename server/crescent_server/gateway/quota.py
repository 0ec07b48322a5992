"""How much one connection, or one address over HTTP, may ask of the services."""

import asyncio
from math import ceil

from crescent_server.gateway.limit_log import note_limit
from crescent_server.gateway.limits import Allowance, Bucket, lookups_bucket
from crescent_server.runtime.config import Config
from crescent_server.services.actor import Quota
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

WRONG_GUESSES = (Code.NO_SUCH_ROOM, Code.NO_SUCH_TOURNAMENT, Code.NO_SUCH_CHALLENGE, Code.BAD_TOKEN, Code.NO_INVITATION)
BYTES_A_LOOKUP = 100_000  # a long reply counts as several, so its reader waits longer for the next


class ConnectionQuota(Quota):
    def __init__(self, config: Config, address: Allowance) -> None:
        self._address = address
        self._lookups = lookups_bucket(config)
        self._chat = Bucket(config.chat_rate / 60, config.chat_rate)

    async def wait_turn(self) -> None:
        if seconds := self._lookups.borrow():
            await asyncio.sleep(seconds)

    def may_guess(self) -> bool:
        return self._address.guesses.level() >= 1

    def take_names(self, count: int) -> bool:
        return self._address.names.take(count)

    def take_game(self, player: str) -> bool:
        return self._address.take_game(player)

    def take_chat_line(self) -> bool:
        return self._chat.take()

    def charge_reply(self, size: int) -> None:
        self._lookups.borrow(size / BYTES_A_LOOKUP)

    def charge_refusal(self, refusal: Refusal) -> None:
        if refusal.code in WRONG_GUESSES:
            self._address.guesses.take()


class AddressQuota(Quota):
    """For one HTTP request. Nothing would stop its sender from opening another, so it is refused and not slowed."""

    def __init__(self, address: Allowance, *, for_preview: bool = False) -> None:
        self._address = address
        self._lookups = address.previews if for_preview else address.lookups
        self._guesses = address.preview_guesses if for_preview else address.guesses
        self._exhausted = self._lookups, "lookup_rate"

    def take_turn(self) -> None:
        if not self._lookups.take():
            raise _too_many_requests()

    def take_made_file(self) -> None:
        if not self._address.made_files.take():
            self._exhausted = self._address.made_files, "made_files"
            raise _too_many_requests()

    async def wait_for_next_part(self) -> None:
        """Of an answer that has begun, and so can no longer be refused."""
        await asyncio.sleep(self._lookups.borrow())

    def may_guess(self) -> bool:
        if min(self._guesses.level(), self._address.guesses.level()) >= 1:
            return True
        self._exhausted = self._guesses, "guesses_per_address"
        return False

    def charge_reply(self, size: int) -> None:
        self._lookups.borrow(size / BYTES_A_LOOKUP)

    def charge_refusal(self, refusal: Refusal) -> None:
        if refusal.code == Code.BAD_TOKEN:  # a token is tried even with no guess left, so it runs up no debt
            self._guesses.take()
        elif refusal.code in WRONG_GUESSES:  # many may have passed `may_guess` together, and each is paid for
            self._guesses.borrow()

    def turn_away(self) -> int:
        """Logs the limit that was hit, and says how many seconds to wait."""
        bucket, limit = self._exhausted
        note_limit(self._address.address, limit)
        return max(1, ceil(bucket.seconds_until_one()))


def _too_many_requests() -> Refusal:
    return Refusal(Code.LIMIT, "Too many requests have come from your address. Wait a moment.")
