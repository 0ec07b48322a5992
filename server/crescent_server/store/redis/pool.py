"""Connections to Redis, handed out in the order of asking."""

import asyncio
from typing import Any

from redis.asyncio import BlockingConnectionPool
from redis.exceptions import ConnectionError as RedisConnectionError


class FairPool(BlockingConnectionPool):
    """The library lets whoever returns a connection take it again, so in a crowd some would wait until they fail."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._line = asyncio.Lock()

    async def get_connection(self, *arguments: Any, **options: Any) -> Any:
        try:
            async with asyncio.timeout(self.timeout):
                await self._line.acquire()
        except TimeoutError as error:
            raise RedisConnectionError("No connection available.") from error
        try:
            await asyncio.sleep(0)  # or a crowd's answers would all come in one turn of the loop, and hold up moves
            return await super().get_connection(*arguments, **options)  # type: ignore[no-untyped-call]
        finally:
            self._line.release()
