"""Reading many documents, of which one may be damaged. It must not fail those who ask about the others."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from crescent_server.store.interface import Store

log = logging.getLogger(__name__)
M = TypeVar("M", bound=BaseModel)


def readable(model: type[M], key: str, doc: str | None) -> M | None:
    """None if it is absent or damaged."""
    try:
        return None if doc is None else model.model_validate_json(doc)
    except ValidationError:
        _warn_once(key)
        return None


async def read_each(store: Store, model: type[M], keys: Sequence[str]) -> list[M | None]:
    docs = await store.get(*keys) if keys else []
    return [readable(model, key, doc) for key, doc in zip(keys, docs, strict=True)]


@lru_cache(maxsize=1000)
def _warn_once(key: str) -> None:
    log.warning("The document %s cannot be read, and is passed over.", key)
