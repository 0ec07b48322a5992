"""Opening a store, and looking at what it holds."""

import re
from contextlib import asynccontextmanager

from crescent_server.store.choice import open_store
from tests.support.programs import ROOT

PASSWORD = "hunter2"


@asynccontextmanager
async def opened(folder, url=None, *, serving=False, durable=False):
    store = await open_store(folder, url, serving=serving, durable=durable)
    try:
        yield store
    finally:
        await store.close()


async def contents(store):
    """Every row but the clock."""
    return sorted([row async for row in store.dump() if row[0] != "clock"])


def documented_user(redis, *more_rules):
    """Makes the user of docs/stores.md, and returns its URL."""
    line = re.search("^ACL SETUSER .*", (ROOT / "docs/stores.md").read_text("utf-8"), re.MULTILINE)[0]
    redis.call("ACL DELUSER crescent")
    assert redis.call(line.replace("PASSWORD", PASSWORD), *more_rules) == "+OK\r\n"
    return redis.url.replace("//", f"//crescent:{PASSWORD}@")
