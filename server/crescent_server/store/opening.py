"""Choosing a store."""

from pathlib import Path

from crescent_server.store.interface import Store
from crescent_server.store.sqlite import SqliteStore


async def open_store(data: Path, redis_url: str | None, *, serving: bool) -> Store:
    if not redis_url:
        return SqliteStore(data, serving=serving)
    from crescent_server.store.redis import RedisStore  # slow to import, and most servers do without

    return await RedisStore.open(redis_url, serving=serving)
