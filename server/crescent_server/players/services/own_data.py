"""A player's own data, as one JSON file that is made a part at a time."""

from pydantic_core import to_json

from crescent_server.hosting.node import Node
from crescent_server.players.hosted import EVERY_TOURNAMENT
from crescent_server.players.ledger.accounts import Account
from crescent_server.players.services.account_view import account_view
from crescent_server.race.views import standing_view
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.rooms.services import directory
from crescent_server.services.actor import Actor
from crescent_server.times import iso
from crescent_server.tournaments.views.tournament_views import own_tournament
from crescent_shared.protocol import replies, requests

FORMAT = "crescent-player/1"
RACES_PER_PART = 25
_END = "]}"  # of the list of races, which comes last, and of the file


async def own_data(node: Node, actor: Actor, request: requests.OwnData) -> replies.OwnData:
    await actor.quota.wait_turn()
    return await part_of_file(node, actor.account, request.part)


async def part_of_file(node: Node, account: Account, part: int) -> replies.OwnData:
    """The oldest race comes first, so one that ends meanwhile shifts no other."""
    archive = node.ledger.archive
    left = max(0, await archive.race_count(account.id) - part * RACES_PER_PART)
    later = max(0, left - RACES_PER_PART)
    races = await archive.history(account.id, left - later, later) if left else []
    text = ",".join([to_json(await _race(node, past, account)).decode() for past in reversed(races)])
    if part == 0:
        text = to_json(await _head(node, account)).decode().removesuffix(_END) + text
    elif text:
        text = "," + text
    return replies.OwnData(text=text if later else f"{text}{_END}\n", more=later > 0)


async def _head(node: Node, account: Account) -> dict[str, object]:
    ledger, reports = node.ledger, node.ledger.reports
    stats = await ledger.archive.stats(account.id)
    codes = dict.fromkeys([account.tournament, *await ledger.tournaments_of(account.id, EVERY_TOURNAMENT)])
    events = [await node.tournament(code).load_if_sound() for code in codes if code]
    sent = [report async for report in reports.listed_in(reports.sent_by(account.id))]
    names = await ledger.players.names(report.about.id for report in sent)
    return {
        "format": FORMAT,
        **(await account_view(node, account)).model_dump(exclude={"type"}),
        "joined": iso(account.joined_at) if account.joined_at else None,
        "bot": account.bot,
        "bot_level": account.bot_level,
        "puzzles": await ledger.puzzles.of(account.id),
        "pushes": [device.model_dump(include={"endpoint", "language"}) for device in account.pushes],
        "pushes_off": account.pushes_off,
        "addresses": await ledger.addresses.of(account.id),
        "stats": {"rating": stats.rating if stats.ranked else None, **stats.model_dump(exclude={"order"})},
        "tournaments": [row for event in events if event and (row := own_tournament(event, account.id))],
        "challenges": [code async for page in ledger.challenges.sent_by(account.id).pages() for code in page],
        "chat": [
            {"room": room.record.code, "text": line.text}
            for room in await directory.every_room_of(node, account.id)
            for line in room.record.chat
            if line.player == account.id
        ],
        "reports": [
            {
                "when": iso(report.at),
                "about": {"id": report.about.id, "name": names[report.about.id]},
                "reason": report.reason,
            }
            for report in sent
        ],
        "races": [],
    }


async def _race(node: Node, past: PastRace, account: Account) -> dict[str, object]:
    """A record holds the seed, so a sealed race has none yet."""
    player = account.id
    run = (
        None if await node.facilities.is_sealed(past) else (await node.ledger.archive.runs(past, [player])).get(player)
    )
    return {
        "race": past.result.race,
        "finished": past.finished,
        "kind": past.kind,
        "ranked": past.is_ranked,
        "player_count": len(past.result.standings),
        "standing": standing_view(past.row_of(player), {player: account.name}),
        "rating": past.ratings.get(player) if past.stands else None,
        "too_fast": player in past.flagged,
        "record": run.record(past).to_json() if run else None,
    }
