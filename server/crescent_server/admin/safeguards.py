"""What a restore must not take back: bans, deletions, and the end of a token, a key or an invitation."""

from collections.abc import Iterable, Iterator

from crescent_server.ledger import keys
from crescent_server.ledger.accounts import Account, Deleted, deleting, writing
from crescent_server.ledger.documents import readable
from crescent_server.store.interface import Change, Row

CARRIED = ("salt", "tokens", "code", "key", "banned", "banned_at", "ban_reason", "trusted", "blocked")
_ABOUT_ACCESS = (keys.player(""), keys.deleted(""), keys.invitation(""))


def access_documents(rows: Iterable[Row]) -> dict[str, str]:
    return {row[1]: row[2] for row in rows if row[0] == "doc" and row[1].startswith(_ABOUT_ACCESS)}


def carried_over(backup: dict[str, str], replaced: dict[str, str]) -> Change:
    """What to change in the backup, from the `access_documents` of each."""
    whole = Change()
    for key in replaced:
        if key.startswith(keys.deleted("")) and key not in backup:
            whole.put[key] = "{}"  # for a later restore, of a backup that has them
    is_same_server = False
    for key, doc in backup.items():
        old = readable(Account, key, doc) if key.startswith(keys.player("")) else None
        if old and (change := _for_account(old, replaced)):
            is_same_server = True
            whole.put |= change.put
            whole.scores += change.scores
    for key in backup if is_same_server else ():
        if key.startswith(keys.invitation("")):
            whole.put[key] = replaced.get(key)
    return whole


def _for_account(old: Account, replaced: dict[str, str]) -> Change | None:
    if rest := readable(Deleted, keys.deleted(old.id), replaced.get(keys.deleted(old.id))):
        return deleting(old, rest.banned_at)
    new = readable(Account, keys.player(old.id), replaced.get(keys.player(old.id)))
    if new is None or new.revision < old.revision:  # the store had gone backwards, and the backup knows better
        return None
    carried = old.model_copy(update={field: getattr(new, field) for field in (*CARRIED, "revision")})
    if carried.code and carried.code.expires_at is not None:  # on a clock that the restore turns back
        carried.code = None
    return writing(old, carried)


def changed_by(rows: Iterable[Row], change: Change) -> Iterator[Row]:
    scores = {(name, member): score for name, member, score in change.scores}
    for row in rows:
        if not (row[0] == "doc" and row[1] in change.put) and not (row[0] == "score" and (row[1], row[2]) in scores):
            yield row
    yield from (["doc", key, doc] for key, doc in change.put.items() if doc is not None)
    yield from (["score", *place, score] for place, score in scores.items() if score is not None)
