"""A large tournament's lists as changes to the frame before. `client_web/net/patches.js` reads them too."""

from crescent_shared.protocol import replies

LISTS = ("standings", "matches", "applicants", "invited", "scores")


def patched(held: replies.Tournament | None, frame: replies.Tournament) -> replies.Tournament | None:
    """The whole frame, or None if it builds on another than the one held."""
    if frame.base is None:
        return frame
    if held is None or held.version != frame.base:
        return None
    lists = {name: _rows(getattr(held, name), getattr(frame, name), frame.kept.get(name, [])) for name in LISTS}
    return frame.model_copy(update={**lists, "base": None, "kept": {}})


def _rows(old: list[replies.Part], sent: list[replies.Part], runs: list[list[int]]) -> list[replies.Part]:
    rows: list[replies.Part] = []
    taken = 0
    for fresh, start, count, shift in runs:
        rows += sent[taken : taken + fresh]
        rows += (_shifted(row, shift) for row in old[start : start + count])
        taken += fresh
    return rows + sent[taken:]


def _shifted(row: replies.Part, shift: int) -> replies.Part:
    return row.model_copy(update={"place": row.place + shift}) if shift and isinstance(row, replies.Placing) else row
