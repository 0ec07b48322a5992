"""The daily deal."""

from datetime import date

from crescent_server.hosting.node import Node
from crescent_server.modes.daily.ledger import DAILY_RULES
from crescent_server.modes.daily.origin import Daily
from crescent_server.race.record import Deal
from crescent_server.results.ledger.leaderboards import board_named
from crescent_server.results.ledger.scoring import daily_score
from crescent_server.rooms.services import entrance
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor
from crescent_server.times import Moment, end_of_day
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

SETTINGS = entrance.fixed_settings(DAILY_RULES)


async def play(node: Node, actor: LiveActor, _: requests.Daily) -> replies.Room:
    player, day = actor.account.id, node.committer.moment().day
    if actor.account.bot:
        raise Refusal(Code.NOT_SEATED, "The daily deal is for people.")
    code = await node.ledger.dailies.room_of(day, player)
    if await node.room(code).load() is None:
        # A room expires only after its race is counted.
        if await node.ledger.dailies.has_played(day, player):
            raise Refusal(Code.PLAYED, "You have played today's deal. A new one comes at midnight UTC.")
        known = await node.dealer.daily(player, day)
        deal = Deal(race=(await node.ledger.veil()).new_deal(code).race, seed=known.seed, proven=known.proven)
        await entrance.try_to_open(node, actor, entrance.own_room(actor, code, Daily(day=day), SETTINGS, deal))
    return await entrance.take_seat(node, actor, code)


async def info(node: Node, actor: Actor, request: requests.DailyInfo) -> replies.DailyInfo:
    await actor.quota.wait_turn()
    return replies.DailyInfo.of(await state_of(node, actor, request.day))


async def state_of(node: Node, actor: Actor, day: str | None = None) -> replies.DailyState:
    now = node.committer.moment()
    day = _up_to(day or now.day, now.day)
    spread, own, streak = await node.ledger.dailies.spread(day), None, 0
    if actor.signed_in:
        career = await node.ledger.careers.of(actor.account.id)
        streak, races = career.streak_at(now.calendar), career.dailies
        if row := await node.ledger.leaderboards.row_of(board_named("daily", SETTINGS.rules, day), actor.account):
            own = replies.DailyRun(place=row.rank, home=row.value, time_ms=row.time_ms, race=races.get(day))
        elif day in races:
            own = await _held_run(node, day, races[day])
    deal = await node.ledger.dailies.deal_of(day) if day < now.day else None
    if deal:
        await node.ledger.known_deals.note_shown(actor.id, deal.seed)
    return replies.DailyState(
        day=day,
        today=now.day,
        **clocks(now),
        players=sum(spread),
        spread=spread,
        own=own,
        streak=streak,
        seed=deal.seed if deal else None,
    )


async def _held_run(node: Node, day: str, race: str) -> replies.DailyRun | None:
    for past in await node.ledger.archive.races([race]):
        if (run := past.players[0]).doubts:
            place = await node.ledger.leaderboards.place_for(
                board_named("daily", SETTINGS.rules, day), daily_score(run)
            )
            return replies.DailyRun(place=place, home=run.home, time_ms=run.time_ms, race=race, held=True)
    return None


def clocks(now: Moment) -> dict[str, int]:
    next_ms = end_of_day(now.day) - now.calendar
    limit_ms = max(0, min(SETTINGS.time_limit * 1000, next_ms - SETTINGS.countdown * 1000))
    return {"next_ms": next_ms, "time_limit_ms": limit_ms}


def _up_to(day: str, today: str) -> str:
    try:
        date.fromisoformat(day)
    except ValueError:
        raise Refusal(Code.BAD_FRAME, "There is no such day.") from None
    if day > today:
        raise Refusal(Code.SEALED, "That day has not come yet.")
    return day
