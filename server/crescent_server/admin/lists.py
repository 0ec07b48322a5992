"""What the operator can list. Each gives rows, which are shown as a table or as JSON."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Any

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.accounts import Account
from crescent_server.race.doubts import REASONS
from crescent_server.race.state import Room
from crescent_server.runtime.pacing import in_slices
from crescent_server.store.index import Index
from crescent_server.times import iso
from crescent_server.tournaments.services.link_terms import is_in_force

Row = dict[str, Any]
Lister = Callable[[Node], AsyncIterator[Row]]

AT_ONCE = 100


def _when(calendar: int) -> str | None:
    return iso(calendar) if calendar else None


async def _accounts(node: Node, index: Index) -> AsyncIterator[Account]:
    async for page in index.pages(AT_ONCE):
        for account in filter(None, await node.ledger.players.accounts(list(page))):
            yield account


async def _name_of(node: Node, player: str) -> str | None:
    (account,) = await node.ledger.players.accounts([player])
    return account.name_for_operator if account else None


async def players(node: Node) -> AsyncIterator[Row]:
    async for account in _accounts(node, node.ledger.players.everyone):
        stats = await node.ledger.archive.stats(account.id)
        yield {
            "id": account.id,
            "name": account.name_for_operator,
            "shown_as": account.public_name if account.tournament else None,
            "joined": _when(account.joined_at),
            "races": stats.races,
            "rating": stats.rating if stats.ranked else None,
            "has_key": account.key is not None,
            "bot": account.bot,
            "banned": account.banned,
            "trusted": account.trusted,
        }


async def bans(node: Node) -> AsyncIterator[Row]:
    async for account in _accounts(node, node.ledger.players.banned):
        yield {
            "id": account.id,
            "name": account.name_for_operator,
            "since": _when(account.banned_at),
            "reason": account.ban_reason,
        }


def _is_live(room: Room) -> bool:
    """A practice that is put aside waits for months."""
    return room.record.is_attended or not room.record.origin.waits_for_player


async def rooms(node: Node) -> AsyncIterator[Row]:
    codes, found = sorted(await node.ledger.room_codes()), []
    for start in range(0, len(codes), AT_ONCE):
        loaded = await asyncio.gather(*(node.room(code).load_if_sound() for code in codes[start : start + AT_ONCE]))
        found += [_room_row(room) for room in loaded if room and _is_live(room)]
        in_slices(node.logs.evicting_idle())
    for row in sorted(found, key=lambda row: -row["present"]):
        yield row


def _room_row(room: Room) -> Row:
    record, tournament = room.record, room.record.origin.provenance().tournament
    return {
        "room": record.code,
        "kind": record.origin.shown_as,
        "phase": room.phase,
        "listed": record.settings.listed,
        "tournament": tournament[0] if tournament else None,
        "present": sum(seat.present for seat in record.seats.values()),
        "players": [{"id": seat.id, "name": room.name_of(seat)} for seat in record.seats.values()],
    }


async def tournaments(node: Node) -> AsyncIterator[Row]:
    codes = [code async for page in node.ledger.tournaments.pages() for code in page]
    for code in reversed(codes):
        if event := await node.tournament(code).load_if_sound():
            yield {
                "tournament": code,
                "name": event.name,
                "format": event.format,
                "step": "cancelled" if event.cancelled else event.step,
                "round": len(event.rounds),
                "entrants": len(event.entrants),
                "organisers": [{"id": person.id, "name": person.name} for person in event.organisers],
            }
        node.tournament(code).evict()


async def flags(node: Node) -> AsyncIterator[Row]:
    async for page in node.ledger.flags.pages(AT_ONCE):
        for race, player in map(str.split, page):
            for past in await node.ledger.archive.races([race]):
                own = past.row_of(player)
                (account,) = await node.ledger.players.accounts([player])
                if own.doubts and (not past.stands or (account and account.banned)):  # it has been dealt with
                    continue
                yield {
                    "race": race,
                    "finished": past.finished,
                    "id": player,
                    "name": await _name_of(node, player),
                    "moves": own.moves,
                    "home": own.home,
                    "time_ms": own.time_ms,
                    "ranked": past.result.ranked,
                    "struck": past.struck,
                    "held": bool(own.doubts),
                    "reasons": [REASONS[doubt].render() for doubt in own.doubts or ["too_fast"]],
                    "replay": _replay_link(node, race, player),
                }


def _replay_link(node: Node, race: str, player: str) -> str:
    return f"{node.config.public_url or 'SERVER'}/v/{race}?player={player}"


async def reports(node: Node) -> AsyncIterator[Row]:
    async for report in node.ledger.reports.listed_in(node.ledger.reports.open):
        yield {
            "report": report.id,
            "when": iso(report.at),
            "about": report.about.model_dump(),
            "by": {"id": report.by, "name": await _name_of(node, report.by)},
            "deleted": await node.ledger.players.is_deleted(report.about.id),
            "reason": report.reason,
            "room": report.room,
            "race": report.race,
            "replay": report.race and _replay_link(node, report.race, report.about.id),
            "chat": [{**line.model_dump(), "reported": line.number == report.line} for line in report.chat],
        }


async def invitations(node: Node) -> AsyncIterator[Row]:
    for invitation in await node.ledger.invitations.unspent(node.committer.moment().calendar):
        yield {"tag": invitation.tag, "uses_left": invitation.uses_left, "expires": iso(invitation.expires_at)}


async def links(node: Node) -> AsyncIterator[Row]:
    async for account in _accounts(node, node.ledger.players.everyone):
        terms = account.code.terms if account.code and account.unused_link else None
        if terms and await is_in_force(node, terms, account.id):
            yield {
                "tag": account.unused_link,
                "id": account.id,
                "name": account.name,
                "tournament": account.tournament,
                "made_by": [{"id": maker, "name": await _name_of(node, maker)} for maker in terms.makers],
            }


async def acts(node: Node) -> AsyncIterator[Row]:
    _, entries = await node.ledger.acts.after(0)
    for act in reversed(entries):
        name = await _name_of(node, act.subject)
        yield {"when": iso(act.at), "act": act.act, "subject": act.subject, "name": name, "detail": act.detail}


LISTS: dict[str, tuple[str, Lister]] = {
    "players": ("List players, the newest first", players),
    "rooms": ("List the rooms that exist now, the fullest first", rooms),
    "tournaments": ("List tournaments, the newest first", tournaments),
    "bans": ("List banned players", bans),
    "flags": ("List held runs, with their reasons and replays, the latest first", flags),
    "reports": ("List what players have reported, the oldest first", reports),
    "invitations": ("List invitations that can still be used", invitations),
    "links": ("List personal links that nobody has used, with their makers", links),
    "log": ("List what has been done with this tool, the latest first", acts),
}
