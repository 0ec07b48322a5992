"""Counting every race again, to strike one from the leaderboards."""

from collections import defaultdict
from collections.abc import AsyncIterator

from crescent_server.ledger.archive import Archive, read_stats, struck_daily_key
from crescent_server.ledger.players import Players
from crescent_server.ledger.scoring import Stats, board_scores, count
from crescent_server.store.interface import Change, Store
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

PAGE = 500


async def pages_of(store: Store, name: str) -> AsyncIterator[list[str]]:
    offset = 0
    while members := await store.members(name, PAGE, offset):
        offset += len(members)
        yield [member for member, _ in members]


async def recount(store: Store, struck: str | None = None) -> dict[str, Stats]:
    """Everyone's statistics, from the archived races in the order that they were counted."""
    stats: dict[str, Stats] = defaultdict(Stats)
    seen: set[str] = set()  # a race counted meanwhile can push others onto the next page
    async for ids in pages_of(store, "races"):
        for race in await Archive(store).races([race for race in ids if race not in seen]):
            race.struck |= race.result.race == struck
            count(race, stats)
        seen.update(ids)
    return stats


async def strike(store: Store, race_id: str) -> int:
    """Later ratings depend on earlier ones, so all are worked out again. Returns how many players changed."""
    found = await Archive(store).races([race_id])
    if not found:
        raise Refusal(Code.NO_SUCH_RACE, "There is no finished race with that id.")
    race = found[0].model_copy(update={"struck": True})
    while True:
        stats = await recount(store, race_id)
        docs = await store.get(*(f"stats:{player}" for player in stats))
        accounts = await Players(store).accounts(list(stats))
        if any(read_stats(doc).order != own.order for doc, own in zip(docs, stats.values(), strict=True)):
            continue  # a race was counted meanwhile
        change = Change(put={f"race:{race_id}": race.model_dump_json()})
        change.scores = [(f"board:daily:{race.day}", standing.id, None) for standing in race.players if race.day]
        change.put |= {struck_daily_key(race.day, standing.id): "1" for standing in race.players if race.day}
        for (player, own), doc, account in zip(stats.items(), docs, accounts, strict=True):
            if own != read_stats(doc):
                change.expect[f"stats:{player}"], change.put[f"stats:{player}"] = doc, own.model_dump_json()
                scores: dict[str, float | None] = {board: None for board, _ in board_scores(read_stats(doc))}
                scores.update(board_scores(own) if account else ())
                change.scores += [(board, player, score) for board, score in scores.items()]
        if await store.write(change):
            return len(change.expect)
