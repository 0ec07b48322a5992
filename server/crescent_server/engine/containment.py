"""A fault in one room or one connection must not end the loops that all of them share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from crescent_server.store.interface import StoreUnavailable

log = logging.getLogger(__name__)


@contextmanager
def contained(what: str) -> Iterator[None]:
    try:
        yield
    except StoreUnavailable:
        pass  # an outage is no fault of ours, and the store logs it
    except Exception:
        log.exception("Failed to %s", what)
