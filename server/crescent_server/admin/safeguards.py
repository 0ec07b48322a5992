"""What a restore must not take back: bans, deletions, reports, an ended secret or webhook, and the operator's log."""

from collections import Counter
from collections.abc import Iterable, Iterator

from crescent_server.players.ledger.accounts import Account, Deleted, deleting, writing
from crescent_server.players.ledger.bulletins import ACTS_KEPT, Act
from crescent_server.players.ledger.chores import Chore
from crescent_server.players.ledger.invitations import Invitation
from crescent_server.players.ledger.reports import Report
from crescent_server.store import keys
from crescent_server.store.documents import readable
from crescent_server.store.interface import Change, Row
from crescent_server.webhooks.ledger import Ended

CARRIED = ("salt", "tokens", "code", "key", "banned", "banned_at", "ban_reason", "trusted", "blocked")
_OF_PUSHES = ("pushes", "pushes_off")
_ABOUT_PLAYERS = (keys.player(""), keys.deleted(""), keys.displaced(""))
_ABOUT_ACCESS = (*_ABOUT_PLAYERS, keys.invitation(""), keys.report(""), keys.ACTS, keys.NOTICE)
_ABOUT_POSTS = (keys.PUSH_KEY, keys.ENDED_WEBHOOKS)
_NOT_CARRIED = ("rename", "retitle", "strike", "clear", "resolve", "close", "cancel", "invite")


def access_documents(rows: Iterable[Row]) -> dict[str, str]:
    return {row[1]: row[2] for row in rows if row[0] == "doc" and row[1].startswith(_ABOUT_ACCESS + _ABOUT_POSTS)}


def carried_over(backup: dict[str, str], replaced: dict[str, str], calendar: int) -> Change:
    """What to change in the backup, from the `access_documents` of each."""
    whole = Change(put=_operators_log(backup, replaced, calendar))
    whole.put[keys.NOTICE] = max(replaced, backup, key=_time_of_notice).get(keys.NOTICE)
    whole.put[keys.PUSH_KEY] = backup.get(keys.PUSH_KEY) or replaced.get(keys.PUSH_KEY)  # subscriptions are tied to it
    whole.put |= _ended_webhooks(backup, replaced)
    for key, doc in replaced.items():
        whole.put |= _for_a_later_restore(key, doc, backup)
        if key.startswith(keys.invitation("")) and key in backup:
            whole.put[key] = min(doc, backup[key], key=_uses_left)
    old = (_for_document(key, doc, replaced) for key, doc in backup.items())
    for change in filter(None, (*old, *_later_reports(backup, replaced))):
        whole.put |= change.put
        whole.scores += change.scores
    return whole


def _acts_in(lines: Iterable[str]) -> list[Act]:
    """The oldest first."""
    return sorted(filter(None, (readable(Act, keys.ACTS, line) for line in lines)), key=lambda act: act.at)


def _logged(documents: dict[str, str], name: str) -> list[Act]:
    """A backup's may be newer than the store's, as when a restore is undone or a move goes back."""
    return [act for act in _acts_in(_lines(documents).values()) if act.act == name]


def _time_of_notice(documents: dict[str, str]) -> int:
    return max((act.at for act in _logged(documents, "notice")), default=0)


def _later_reports(backup: dict[str, str], replaced: dict[str, str]) -> Iterator[Change]:
    """Between players whom the backup has. Nobody else could later have their name taken out of one."""
    resolved_at = {act.subject: act.at for act in _logged(backup, "resolve")}
    for key, doc in replaced.items():
        report = readable(Report, key, doc) if key.startswith(keys.report("")) and key not in backup else None
        if report is None or report.at <= resolved_at.get(report.id, -1):
            continue
        if keys.player(report.by) in backup and keys.player(report.about.id) in backup:
            report.chat = [line for line in report.chat if keys.player(line.player.id) in backup]
            yield report.filing()


def _ended_webhooks(backup: dict[str, str], replaced: dict[str, str]) -> dict[str, str | None]:
    key = keys.ENDED_WEBHOOKS
    ended, since = (readable(Ended, key, documents.get(key)) or Ended() for documents in (backup, replaced))
    ended.add(*since.ids)
    return {**dict.fromkeys(map(keys.webhook, ended.ids)), key: ended.model_dump_json() if ended.ids else None}


def _lines(documents: dict[str, str]) -> dict[str, str]:
    return {key: doc for key, doc in documents.items() if key.startswith(f"{keys.ACTS}:")}


def acts_undone(backup: dict[str, str], replaced: dict[str, str]) -> list[Act]:
    later = Counter(_lines(replaced).values()) - Counter(_lines(backup).values())
    return [act for act in _acts_in(later) if act.act in _NOT_CARRIED]


def deleted_since(backup: dict[str, str], replaced: dict[str, str]) -> int:
    return sum(key.startswith(keys.player("")) and keys.deleted(key.partition(":")[2]) in replaced for key in backup)


def _operators_log(backup: dict[str, str], replaced: dict[str, str], calendar: int) -> dict[str, str | None]:
    """The lines of both, and one for this restore. A running server reads on from the number that it had reached."""
    old, new = _lines(backup), _lines(replaced)
    added = Counter(old.values()) - Counter(new.values())
    lines = [*_acts_in([*new.values(), *added.elements()]), Act(at=calendar, act="restore")][-ACTS_KEPT:]
    latest = int(replaced.get(keys.ACTS, 0)) + added.total() + 1
    numbered = enumerate(lines, latest - len(lines) + 1)
    entries = {keys.feed_entry(keys.ACTS, number): act.model_dump_json() for number, act in numbered}
    return {**dict.fromkeys(old), **entries, keys.ACTS: str(latest)}


def _for_document(key: str, doc: str, replaced: dict[str, str]) -> Change | None:
    if key.startswith(keys.player("")) and (account := readable(Account, key, doc)):
        return _for_account(account, replaced)
    if key.startswith(keys.deleted("")) and (old := readable(Deleted, key, doc)):
        old.banned_at = max(old.banned_at, (readable(Deleted, key, replaced.get(key)) or old).banned_at)
        return Change(put={key: old.model_dump_json()})
    if key.startswith(keys.report("")) and key not in replaced and (report := readable(Report, key, doc)):
        return report.closing() if keys.deleted(report.about.id) in replaced else None  # it holds their name
    return None


def _uses_left(doc: str) -> int:
    return invitation.uses_left if (invitation := readable(Invitation, keys.invitation(""), doc)) else 0


def _for_a_later_restore(key: str, doc: str, backup: dict[str, str]) -> dict[str, str | None]:
    """About players whom this backup lacks, and a newer one may have."""
    player = key.partition(":")[2]
    if not key.startswith(_ABOUT_PLAYERS) or keys.player(player) in backup or keys.deleted(player) in backup:
        return {}
    if key == keys.deleted(player):
        return {key: Deleted(was_barred=(readable(Deleted, key, doc) or Deleted()).was_barred).model_dump_json()}
    account = readable(Account, key, doc)
    return {keys.displaced(player): account.model_copy(update={"name": ""}).model_dump_json()} if account else {}


def _for_account(old: Account, replaced: dict[str, str]) -> Change | None:
    if rest := readable(Deleted, keys.deleted(old.id), replaced.get(keys.deleted(old.id))):
        change = deleting(old, rest.banned_at, was_barred=rest.was_barred)
        if rest.was_barred != old.is_barred:
            change.scores.append(Chore("ban", old.id).at_once())
        return change
    doc = replaced.get(keys.player(old.id)) or replaced.get(keys.displaced(old.id))
    new = readable(Account, keys.player(old.id), doc)
    if new is None or new.revision < old.revision:  # the store had gone backwards, and the backup knows better
        return None
    carried = old.model_copy(update={field: getattr(new, field) for field in (*CARRIED, *_OF_PUSHES, "revision")})
    if new.code and new.code.expires_at is not None:  # on a clock that the restore turns back
        carried.code = None
    elif new.code and old.unused_link and new.salt == old.salt and not new.tokens:
        carried.code = new.code.model_copy(update={"used_at": None})  # the restore takes back the claim that spent it
    return writing(old, carried)


def changed_by(rows: Iterable[Row], change: Change) -> Iterator[Row]:
    scores = {(name, member): score for name, member, score in change.scores}
    for row in rows:
        if not (row[0] == "doc" and row[1] in change.put) and not (row[0] == "score" and (row[1], row[2]) in scores):
            yield row
    yield from (["doc", key, doc] for key, doc in change.put.items() if doc is not None)
    yield from (["score", *place, score] for place, score in scores.items() if score is not None)
