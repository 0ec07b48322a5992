"""Playing at different times: the daily deal and challenges. Each is a room with one seat."""

from crescent_server.gateway.lookups import open_race
from crescent_server.gateway.rooms import own_seat, sit_down, take_seat
from crescent_server.gateway.session import Session
from crescent_server.hosting import directory
from crescent_server.hosting.node import Node
from crescent_server.ledger.deals import DailyDeal, put_once
from crescent_server.ledger.secrets import new_code, new_deal, new_seed
from crescent_server.race.events import Opened
from crescent_server.race.table import Ghost, Table
from crescent_shared.codes import Code
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.settings import Settings

DAILY_CODE_LENGTH = 16  # never typed, and too long to meet another room's
CHALLENGE_CODE_LENGTH = 10


def _table(session: Session, code: str, rules: Rules, seed: str, proven: bool) -> Table:
    player = session.account.id
    return Table(
        code=code,
        settings=Settings(rules=rules, max_players=1, countdown=3),
        deal=new_deal(code).model_copy(update={"seed": seed, "proven": proven}),
        host=player,
        seats={player: own_seat(session)},
    )


async def _deal_of(node: Node, day: str, player: str) -> DailyDeal:
    """Drawn when the day's first player asks."""
    (doc,) = await node.store.get(f"daily:{day}")
    if doc is None:
        proven = await node.dealer.winnable(player, Rules())
        deal = DailyDeal(seed=proven or new_seed(), proven=proven is not None)
        doc = await put_once(node.store, f"daily:{day}", deal.model_dump_json())
    return DailyDeal.model_validate_json(doc)


async def daily(session: Session, request: requests.Daily) -> None:
    node, player, day = session.node, session.account.id, session.node.today()
    if session.account.bot:
        raise Refusal(Code.NOT_SEATED, "The daily deal is for people.")
    # One code for the player and the day, so that asking twice cannot give two attempts.
    code = await put_once(node.store, f"attempt:{day}:{player}", new_code(DAILY_CODE_LENGTH))
    if await node.room(code).load() is None:
        # A room expires only after its race is counted.
        if await node.archive.has_played_daily(day, player):
            raise Refusal(Code.PLAYED, "You have played today's deal. A new one comes at midnight UTC.")
        deal = await _deal_of(node, day, player)
        table = _table(session, code, Rules(), deal.seed, deal.proven).model_copy(update={"kind": "daily", "day": day})
        await directory.reserve_seat(node, player, code)
        session.claimed.add(code)
        await node.room(code).create(Opened(table=table))
    await take_seat(session, request, node.room(code))


async def challenge(session: Session, request: requests.Challenge) -> replies.Challenge:
    node, player = session.node, session.account.id
    await node.archive.run(await open_race(session, request.race), player)
    code = await put_once(node.store, f"challenged:{request.race}:{player}", new_code(CHALLENGE_CODE_LENGTH))
    await put_once(node.store, f"challenge:{code}", f"{request.race} {player}")
    return replies.Challenge(challenge=code)


async def accept(session: Session, request: requests.Accept) -> None:
    session.require_guesses_left()
    node = session.node
    (doc,) = await node.store.get(f"challenge:{request.challenge}")
    if doc is None:
        raise Refusal(Code.NO_SUCH_CHALLENGE, "There is no challenge with that code.")
    race, challenger = doc.split()
    for room in await directory.rooms_of(node, session.account.id):
        if (ghost := room.table.ghost) and (ghost.race, ghost.standing.id) == (race, f"ghost:{challenger}"):
            return await take_seat(session, request, node.room(room.table.code))
    past = await open_race(session, race)
    run, result = await node.archive.run(past, challenger), past.result
    standing = next(standing for standing in result.standings if standing.id == challenger)
    standing = standing.model_copy(update={"id": f"ghost:{challenger}"})
    ghost = Ghost(race=race, standing=standing, curve=run.curve(), ended_ms=max(run.times, default=0))

    def table(code: str) -> Table:
        session.claimed.add(code)
        plain = _table(session, code, result.rules, result.seed or "", result.proven)
        settings = plain.settings.model_copy(update={"time_limit": max(1800, ghost.ended_ms // 1000 + 1)})
        return plain.model_copy(update={"kind": "challenge", "ghost": ghost, "settings": settings})

    await sit_down(session, request, await directory.open_room(node, session.account.id, table))
