"""The lists of a `tournament` frame, which grow with the field: whole, or as changes to earlier ones."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from pydantic_core import to_json

from crescent_server.runtime.pacing import in_background
from crescent_shared.protocol import replies
from crescent_shared.protocol.patches import LISTS

LARGEST_WHOLE_FIELD = 64


class _Row(NamedTuple):
    content: bytes  # all but the place, since one result moves hundreds of places
    place: int
    part: replies.Part


def _row(part: replies.Part) -> _Row:
    if isinstance(part, replies.Placing):
        return _Row(to_json(part, exclude={"place"}), part.place, part)
    return _Row(to_json(part), 0, part)


class Listing:
    """Of one state. It never changes, so any thread may read it."""

    def __init__(self, view: replies.Tournament) -> None:
        lists: dict[str, Sequence[replies.Part]] = {name: getattr(view, name) for name in LISTS}
        self.whole = to_json(lists)
        self.version: str | None = None  # only a large field has one
        self._rows: dict[str, list[_Row]] = {}
        self._changes: dict[str | None, bytes] = {}
        if len(view.standings) + len(view.applicants) + len(view.invited) > LARGEST_WHOLE_FIELD:
            self.version = blake2b(self.whole, digest_size=8).hexdigest()
            self.whole = b'%s,"version":"%s"}' % (self.whole[:-1], self.version.encode())
            self._rows = {name: [_row(part) for part in parts] for name, parts in lists.items()}

    async def since(self, base: "Listing") -> bytes:
        """For a client that holds `base`. It is worked out once, however many do."""
        if self.version is None or base.version is None:
            return self.whole
        if base.version not in self._changes:
            self._changes[base.version] = await in_background(self._encode_changes, base)
        return self._changes[base.version]

    def _encode_changes(self, base: "Listing") -> bytes:
        sent, kept = {}, {}
        for name, rows in self._rows.items():
            sent[name], runs = _compare(base._rows[name], rows)
            if runs:
                kept[name] = runs
        return to_json({**sent, "version": self.version, "base": base.version, "kept": kept})


def _compare(old: list[_Row], new: list[_Row]) -> tuple[list[replies.Part], list[list[int]]]:
    """The rows to send, and the runs of old rows that go between them."""
    index_of = {row.content: index for index, row in enumerate(old)}
    sent: list[replies.Part] = []
    runs: list[list[int]] = []
    fresh, continuation = 0, None
    for row in new:
        index = index_of.get(row.content)
        if index is None:
            sent.append(row.part)
            fresh, continuation = fresh + 1, None
            continue
        shift = row.place - old[index].place
        if (index, shift) == continuation:
            runs[-1][2] += 1
        else:
            runs.append([fresh, index, 1, shift])
        fresh, continuation = 0, (index + 1, shift)
    return sent, runs
