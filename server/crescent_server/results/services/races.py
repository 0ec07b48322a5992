"""Reading what is over: races and leaderboards."""

from crescent_server.hosting.node import Node
from crescent_server.race.views import LARGE_ROOM, result_view
from crescent_server.race.you import result_words
from crescent_server.results.ledger.leaderboards import Ranked, board_named
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.runtime.pacing import in_background
from crescent_server.services.actor import Actor
from crescent_server.tournaments.services.league_secrecy import require_shown
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.given_names import isolated


def _sealed() -> Refusal:
    return Refusal(Code.SEALED, "That deal stays sealed while anyone may still play it for a score.")


def no_such_race() -> Refusal:
    return Refusal(Code.NO_SUCH_RACE, "There is no finished race with that id.")


async def _past_race(node: Node, actor: Actor, race: str) -> PastRace:
    await actor.quota.wait_turn()
    if found := await node.ledger.archive.races([race]):
        return found[0]
    for code in (await node.ledger.veil()).rooms_of(race):
        room = await node.room(code).load()
        # A finished one that the archive lacks has gone with its only player.
        if room and room.record.deal.race == race and room.phase != "finished":
            raise _sealed()
    raise no_such_race()


async def is_in_private_room(node: Node, past: PastRace) -> bool:
    """One that is unlisted, and still open."""
    room = await node.room(past.result.room).load_if_sound()
    return room is not None and not room.record.settings.listed


async def require_run(node: Node, actor: Actor, race: str, player: str) -> None:
    if all(row.id != player for row in (await _past_race(node, actor, race)).players):
        raise Refusal(Code.NO_SUCH_PLAYER, "That player has no run in that race.")


async def unsealed_race(node: Node, actor: Actor, race: str) -> PastRace:
    past = await _past_race(node, actor, race)
    await require_unsealed(node, past)
    return past


async def require_unsealed(node: Node, past: PastRace) -> None:
    if await node.facilities.is_sealed(past):
        raise _sealed()


async def _shown_result(node: Node, past: PastRace) -> replies.Result:
    """Whoever has the id of a tournament's race has its code, and so may see its entries' names."""
    names = await node.facilities.names(past.result.people(), past.tournament)
    result = result_view(past.result, names, sealed=await node.facilities.is_sealed(past))
    result.ranked, result.void, result.corrected = past.is_ranked, past.void, past.is_corrected
    result.absent = past.absent
    return result


async def record(node: Node, actor: Actor, request: requests.Record) -> replies.Record:
    past = await unsealed_race(node, actor, request.race)
    found = (await node.ledger.archive.run(past, request.player)).record(past)
    await node.ledger.known_deals.note_shown(actor.id, past.result.seed)
    return replies.Record(record=found.to_json(), start=found.start().position.face_up().to_json())


async def _may_see_course(node: Node, actor: Actor, past: PastRace) -> bool:
    """How a run at today's deal went would help somebody who has yet to play it."""
    if past.day is None or not await node.facilities.is_sealed(past):
        return True
    return actor.id is not None and await node.ledger.dailies.has_played(past.day, actor.id)


async def would_spoil_a_challenge(node: Node, reader: str | None, seed: str) -> bool:
    """A friend's result is passed round in the same chat as the challenge."""
    ledger = node.ledger
    return bool(reader and await ledger.challenges.has_deal(seed) and not await ledger.known_deals.knows(reader, seed))


def _occasion(past: PastRace) -> Text | None:
    if past.tournament and past.title:
        return Text("{name}, round {number}.", name=isolated(past.title), number=past.tournament[1])
    return None


async def _disqualifications(node: Node, past: PastRace, rows: list[replies.Standing]) -> list[Text]:
    """The race stays as it was played, so its winner may have no points for it."""
    tournament = await node.tournament(past.tournament[0]).load_if_sound() if past.tournament else None
    entries = {row.name: tournament.entrant(row.id) for row in rows} if tournament else {}
    return [
        Text("{name} is disqualified from the tournament.", name=isolated(name))
        for name, entry in entries.items()
        if entry and entry.status == "disqualified"
    ]


async def race(node: Node, actor: Actor, request: requests.Race) -> replies.Race:
    past = await _past_race(node, actor, request.race)
    if is_stranger := all(standing.id != actor.id for standing in past.players):
        await require_shown(node, past, actor.id)
        if request.ask_first and await would_spoil_a_challenge(node, actor.id, past.result.seed):
            raise Refusal(
                Code.CONFIRM, "This deal has been sent as a challenge. Once you have seen it, you can only practise it."
            )
    shown = [row.id for index, row in enumerate(past.result.standings) if index < LARGE_ROOM or row.id == actor.id]
    runs = await node.ledger.archive.runs(past, shown) if await _may_see_course(node, actor, past) else {}
    curves = await in_background(lambda: {player: run.curve() for player, run in runs.items()})
    rated = {row.id: past.ratings[row.id] for row in past.result.standings if row.id in past.ratings and past.stands}
    ratings = {player: replies.RatingChange(before=before, after=after) for player, (before, after) in rated.items()}
    result = await _shown_result(node, past)
    if is_stranger and not past.tournament and await is_in_private_room(node, past):
        result.room = ""
    if result.seed is not None:
        await node.ledger.known_deals.note_shown(actor.id, result.seed)
    names = {row.id: row.name for row in result.standings[:1]}
    headline = result_words.headline(past.result, names, actor.id, void=past.void, is_corrected=past.is_corrected)
    notes = [
        _occasion(past),
        result_words.ranking(past.result, void=past.void, struck=past.struck, rule=past.rating_rule),
    ]
    notes += result_words.remarks(past.result, actor.id) if past.stands else ()
    notes += await _disqualifications(node, past, result.standings[:LARGE_ROOM])
    return replies.Race.model_construct(
        result=result,
        curves=curves,
        ratings=ratings,
        struck=past.struck,
        may_challenge=actor.id in runs and past.stands and not past.assisted and result.seed is not None,
        headline=headline.render(actor.language),
        notes=[note.render(actor.language) for note in notes if note],
    )


def _rank(row: Ranked) -> replies.Rank:
    account = row.account
    return replies.Rank(
        rank=row.rank,
        id=account.id,
        name=account.public_name,
        value=row.value,
        time_ms=row.time_ms,
        provisional=row.provisional,
    )


async def leaderboard(node: Node, actor: Actor, request: requests.Leaderboard) -> replies.Leaderboard:
    await actor.quota.wait_turn()
    mode = request.mode
    if request.board == "best" and mode is None and actor.id:
        mode = (await node.ledger.archive.stats(actor.id)).last_mode
    board = board_named(request.board, request.rules, request.day or node.committer.moment().day, mode or "standard")
    rows = await node.ledger.leaderboards.top(board, request.limit, request.offset)
    own = await node.ledger.leaderboards.row_of(board, actor.account) if actor.signed_in else None
    return replies.Leaderboard(
        board=request.board,
        rows=list(map(_rank, rows)),
        you=_rank(own) if own else None,
        day=board.day,
        mode=board.mode,
        preset=request.rules.preset if request.board == "fastest" else None,
    )
