"""Where things are kept in Redis."""

from crescent_server.store.interface import BULK

PREFIX = "crescent:"


def doc_key(key: str) -> str:
    return PREFIX + key if key.startswith(BULK) else f"{PREFIX}doc:{key}"


def set_key(name: str) -> str:
    return f"{PREFIX}set:{name}"
