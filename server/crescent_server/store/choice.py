"""Choosing a store."""

from pathlib import Path

from crescent_server.store.interface import Store
from crescent_server.store.sqlite import network_folder
from crescent_server.store.sqlite.store import SqliteStore


async def open_store(data: Path, redis_url: str | None, *, serving: bool, durable: bool = False) -> Store:
    """If `durable`, a store that may forget raises `StoreMayForget`: now, and from writes if it comes to that later."""
    if not redis_url:
        if durable:
            await require_durable(data, None)
        return SqliteStore(data, serving=serving)
    from crescent_server.store.redis.store import RedisStore

    return await RedisStore.open(redis_url, serving=serving, durable=durable)


async def require_durable(data: Path, redis_url: str | None) -> None:
    if redis_url:
        await (await open_store(data, redis_url, serving=False, durable=True)).close()
    elif risk := network_folder.find_risk(data):
        raise risk


def store_name(data: Path, redis_url: str | None) -> str:
    """For a message, so with no password."""
    if not redis_url:
        return str(data.resolve())
    from crescent_server.store.redis.url import parse_redis_url

    address = parse_redis_url(redis_url)
    return f"{address.where} (database {address.options.get('db', 0)})"
