"""A player's figures, past races and profile."""

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.accounts import Account
from crescent_server.race.views import RIVALS_NAMED, standing_view
from crescent_server.results.ledger.careers import OTHER_SETTINGS, Career, Score
from crescent_server.results.ledger.leaderboards import RATING
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.results.services.races import is_in_private_room
from crescent_server.services.actor import Actor
from crescent_server.tournaments.services.league_secrecy import hidden_races, is_withheld_from
from crescent_shared.game.modes import MODES
from crescent_shared.names.lookup import no_such_player
from crescent_shared.protocol import replies, requests

MOST_RACES = 100
RECENT_RACES = 15


async def account_called(node: Node, actor: Actor, who: str | None) -> Account:
    await actor.quota.wait_turn()
    accounts = await node.ledger.players.fitting(who) if who else [actor.account]
    if not accounts:
        raise no_such_player()
    return accounts[0]


async def _stats(node: Node, actor: Actor, account: Account) -> replies.Stats:
    own = await node.ledger.archive.stats(account.id)
    hidden = [past for past in await hidden_races(node, account.id, actor.id) if past.order <= own.order]
    runs = [run for past in hidden for run in past.counted_runs]
    row = await node.ledger.leaderboards.row_of(RATING, account)
    return replies.Stats(
        player=replies.Person(id=account.id, name=account.public_name),
        races=own.races - len(runs),
        ranked=own.ranked,
        wins=own.wins,
        solved=own.solved - sum(run.is_solved for run in runs),
        cards_home=own.cards_home - sum(run.home for run in runs),
        best_time_ms=min(own.fastest.values(), default=None),
        rating=own.rating if own.ranked else None,
        rank=row.rank if row else None,
        provisional=own.ranked > 0 and own.is_provisional,
    )


async def stats(node: Node, actor: Actor, request: requests.Stats) -> replies.Stats:
    return await _stats(node, actor, await account_called(node, actor, request.player))


async def _row(node: Node, past: PastRace, player: str, *, took_part: bool) -> replies.PastRace:
    """Only those who raced there see the names of a tournament's entries."""
    result, rating = past.result, past.ratings.get(player) if past.stands else None
    own = next(row for row in result.standings if row.id == player)
    rivals = [row for row in result.standings[: RIVALS_NAMED + 1] if row.id != player][:RIVALS_NAMED]
    people = [row.id for row in (own, *rivals) if row.label is None]
    names = await node.facilities.names(people, past.tournament if took_part else None)
    sealed = await node.facilities.is_sealed(past)
    return replies.PastRace(
        race=result.race,
        finished=past.finished,
        kind=past.kind,
        ranked=past.is_ranked,
        seed=None if sealed else result.seed,
        sealed=sealed,
        rules=result.rules,
        target=result.target,
        player_count=len(result.standings),
        standing=standing_view(own, names),
        mode=past.mode,
        title=past.title,
        round=past.tournament[1] if past.tournament else None,
        day=past.day,
        retry=past.retry,
        challenge=past.challenge if took_part else None,
        rivals=[standing_view(rival, names) for rival in rivals],
        corrected=past.is_corrected,
        outcome=past.outcome_of(own),
        rating=replies.RatingChange(before=rating[0], after=rating[1]) if rating else None,
    )


async def history(node: Node, actor: Actor, request: requests.History) -> replies.History:
    await actor.quota.wait_turn()
    player = actor.account.id
    races = await node.ledger.archive.history(player, min(request.limit, MOST_RACES), request.offset)
    return replies.History(races=[await _row(node, past, player, took_part=True) for past in races])


async def _keep_from_stranger(node: Node, reader: str | None, past: PastRace, row: replies.PastRace) -> None:
    seed = past.result.seed
    is_known = reader is not None and await node.ledger.known_deals.knows(reader, seed)
    # The id of a tournament's race holds its code, which opens the whole roster, and an older race's its room's.
    is_private = past.tournament is not None or await is_in_private_room(node, past)
    # With the id, they could sign out and read the run that they are challenged to beat.
    if is_private or (not is_known and await node.ledger.challenges.has_deal(seed)):
        row.race = row.seed = None
    elif reader and not is_known:
        row.seed = None  # or a look at a profile would cost them their first attempt at each deal


async def _progress(node: Node, player: str, career: Career) -> list[replies.ModeProgress]:
    bests, rows = (await node.ledger.archive.stats(player)).bests, []
    for mode in MODES:
        if (best := bests.get(mode)) and (trend := career.trends.get(mode)):
            lost = await node.ledger.reviews.cards_lost([game.race for game in trend], player)
            games = [
                replies.PlayedGame(race=game.race, when=game.finished, **game.effort._asdict(), lost=cards)
                for game, cards in zip(trend, lost, strict=True)
            ]
            rows.append(replies.ModeProgress(mode=mode, best_home=best.home, best_ms=best.time_ms, games=games))
    return rows


async def profile(node: Node, actor: Actor, request: requests.Profile) -> replies.Profile:
    account = await account_called(node, actor, request.player)
    if account.id == actor.id:
        await node.ledger.refunds.note_seen(account.id)
    figures = await _stats(node, actor, account)  # first, since it releases what the career then adds
    career, rows = await node.ledger.careers.of(account.id), []
    for past in await node.ledger.archive.history(account.id, RECENT_RACES):
        took_part = any(standing.id == actor.id for standing in past.players)
        if took_part or not (past.assisted or await is_withheld_from(node, past, actor.id)):
            rows.append(await _row(node, past, account.id, took_part=took_part))
            if not took_part:
                await _keep_from_stranger(node, actor.id, past, rows[-1])
    score = None
    if actor.id and actor.id != account.id:
        score = replies.Score.of((await node.ledger.careers.of(actor.id)).scores.get(account.id, Score()))
    modes = [mode for mode in (*MODES, OTHER_SETTINGS) if mode in career.modes]
    ratings = [replies.RatingPoint(when=when, rating=rating) for when, rating in career.ratings]
    return replies.Profile(
        stats=figures,
        ratings=ratings,
        modes=[replies.ModeResults(mode=mode or None, **dict(career.modes[mode])) for mode in modes],
        races=rows,
        score=score,
        progress=await _progress(node, account.id, career) if account.id == actor.id else [],
    )
