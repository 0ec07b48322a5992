"""SQLite's JSON functions cut text at a NUL and Redis does not, so neither store keeps one."""

from itertools import chain

from crescent_server.store.interface import Change, Row, StoreError

NUL = "\0"


def refuse_nul(change: Change) -> None:
    names = (text for name, member, _ in change.scores for text in (name, member))
    for text in chain(change.expect, change.put, change.put.values(), names):
        if text is not None and NUL in text:
            raise StoreError("Text with a NUL character cannot be stored.")


def has_nul(row: Row) -> bool:
    """The first release could store such a row, which nothing can read back."""
    return any(isinstance(field, str) and NUL in field for field in row)
