"""How much one connection may ask of the services."""

import asyncio

from crescent_server.config import Config
from crescent_server.gateway.limits import Allowance, Bucket
from crescent_server.services.actor import Quota
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

WRONG_GUESSES = (Code.NO_SUCH_ROOM, Code.NO_SUCH_TOURNAMENT, Code.NO_SUCH_CHALLENGE, Code.BAD_TOKEN, Code.NO_INVITATION)
BYTES_A_LOOKUP = 100_000  # a long reply counts as several, so its reader waits longer for the next


class ConnectionQuota(Quota):
    def __init__(self, config: Config, address: Allowance) -> None:
        self._address = address
        self._lookups = Bucket(config.lookup_rate, 10 * config.lookup_rate)
        self._chat = Bucket(config.chat_rate / 60, config.chat_rate)

    async def wait_turn(self) -> None:
        if seconds := self._lookups.borrow():
            await asyncio.sleep(seconds)

    def may_guess(self) -> bool:
        return self._address.guesses.level() >= 1

    def take_names(self, count: int) -> bool:
        return self._address.names.take(count)

    def take_chat_line(self) -> bool:
        return self._chat.take()

    def charge_reply(self, size: int) -> None:
        self._lookups.borrow(size / BYTES_A_LOOKUP)

    def charge_refusal(self, refusal: Refusal) -> None:
        if refusal.code in WRONG_GUESSES:
            self._address.guesses.take()
