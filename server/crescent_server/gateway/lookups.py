"""Requests that only read: open rooms, leaderboards, statistics and finished races."""

import asyncio

from crescent_server.gateway.session import Session
from crescent_server.hosting.directory import open_rooms
from crescent_server.ledger import leaderboards
from crescent_server.ledger.scoring import PastRace
from crescent_server.pacing import in_background
from crescent_server.race.views import LARGE_ROOM
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

MOST_RACES = 100


async def wait_turn(session: Session) -> None:
    """Costly reads are slowed rather than refused, so that a script can fetch a whole tournament."""
    if seconds := session.lookups.borrow():
        await asyncio.sleep(seconds)


def sealed() -> Refusal:
    return Refusal(Code.SEALED, "That deal stays sealed while anyone may still play it for a score.")


async def past_race(session: Session, race: str) -> PastRace:
    await wait_turn(session)
    if found := await session.node.archive.races([race]):
        return found[0]
    room = await session.node.room(race.partition("-")[0]).load()
    if room and room.table.deal.race == race:
        raise sealed()
    raise Refusal(Code.NO_SUCH_RACE, "There is no finished race with that id.")


async def open_race(session: Session, race: str) -> PastRace:
    past = await past_race(session, race)
    if await session.node.is_sealed(past):
        raise sealed()
    return past


async def _shown_result(session: Session, past: PastRace) -> replies.Result:
    seed = None if await session.node.is_sealed(past) else past.result.seed
    return past.result.model_copy(update={"seed": seed, "ranked": past.result.ranked and not past.struck})


async def rooms(session: Session, _: requests.Rooms) -> replies.Rooms:
    await wait_turn(session)
    return replies.Rooms(rooms=await open_rooms(session.node))


async def record(session: Session, request: requests.Record) -> replies.Record:
    past = await open_race(session, request.race)
    run = await session.node.archive.run(past, request.player)
    found = run.record(past)
    return replies.Record(record=found.to_json(), start=found.start().position.face_up().to_json())


async def race(session: Session, request: requests.Race) -> replies.Race:
    past = await past_race(session, request.race)
    players = [standing.id for standing in past.result.standings[:LARGE_ROOM]]
    runs = await session.node.archive.runs(past, [*{*players, session.account.id}])
    curves = await in_background(lambda: {player: run.curve() for player, run in runs.items()})
    return replies.Race.model_construct(result=await _shown_result(session, past), curves=curves)


async def leaderboard(session: Session, request: requests.Leaderboard) -> replies.Leaderboard:
    await wait_turn(session)
    node, day = session.node, request.day or session.node.today()
    return await leaderboards.leaderboard(node.store, request.board, request.rules, day, request.limit, session.account)


async def stats(session: Session, request: requests.Stats) -> replies.Stats:
    await wait_turn(session)
    node, wanted = session.node, request.player
    accounts = await node.players.fitting(wanted) if wanted else [session.account]
    if not accounts:
        raise Refusal(Code.NO_SUCH_PLAYER, "There is no such player.")
    account = accounts[0]
    own, rank = await node.archive.stats(account.id), await node.store.rank("board:rating", account.id)
    return replies.Stats(
        player=replies.Person(id=account.id, name=account.public_name),
        **own.model_dump(include={"races", "ranked", "wins", "solved", "cards_home"}),
        best_time_ms=min(own.fastest.values(), default=None),
        rating=own.rating if own.ranked else None,
        rank=rank[0] + 1 if rank else None,
    )


async def history(session: Session, request: requests.History) -> replies.History:
    await wait_turn(session)
    player, rows = session.account.id, []
    for past in await session.node.archive.history(player, min(request.limit, MOST_RACES), request.offset):
        result = await _shown_result(session, past)
        rows.append(
            replies.PastRace(
                race=result.race,
                finished=past.finished,
                kind=past.kind,
                ranked=result.ranked,
                seed=result.seed,
                rules=result.rules,
                player_count=len(result.standings),
                standing=next(standing for standing in result.standings if standing.id == player),
            )
        )
    return replies.History(races=rows)
