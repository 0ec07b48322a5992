"""Playing at different times: the daily deal and challenges. Each is a room with one seat."""

from crescent_server.hosting.node import Node
from crescent_server.ledger.deals import ChallengedRun, DailyDeal
from crescent_server.ledger.secrets import new_deal, new_seed
from crescent_server.race.origins.challenge import Challenge
from crescent_server.race.origins.daily import Daily
from crescent_server.race.record import Deal, RoomRecord
from crescent_server.race.results import Ghost, Result, ghost_id
from crescent_server.race.settings import Settings
from crescent_server.services import directory, entering
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor
from crescent_server.services.results import unsealed_race
from crescent_shared.codes import Code
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

COUNTDOWN = 3


def _settings(rules: Rules, least_seconds: int = 0) -> Settings:
    usual = Settings.asked_for()
    time_limit = max(usual.time_limit, least_seconds)
    return usual.model_copy(update={"rules": rules, "max_players": 1, "countdown": COUNTDOWN, "time_limit": time_limit})


def _same_deal(code: str, known: DailyDeal | Result) -> Deal:
    return Deal(race=new_deal(code).race, seed=known.seed, proven=known.proven)


async def _deal_of(node: Node, day: str, player: str) -> DailyDeal:
    """Drawn when the day's first player asks."""
    if deal := await node.ledger.dailies.deal_of(day):
        return deal
    proven = await node.dealer.winnable(player, Rules())
    return await node.ledger.dailies.propose(day, DailyDeal(seed=proven or new_seed(), proven=proven is not None))


async def daily(node: Node, actor: LiveActor, _: requests.Daily) -> replies.Room:
    player, day = actor.account.id, node.committer.moment().day
    if actor.account.bot:
        raise Refusal(Code.NOT_SEATED, "The daily deal is for people.")
    code = await node.ledger.dailies.room_of(day, player)
    if await node.room(code).load() is None:
        # A room expires only after its race is counted.
        if await node.ledger.dailies.has_played(day, player):
            raise Refusal(Code.PLAYED, "You have played today's deal. A new one comes at midnight UTC.")
        deal = _same_deal(code, await _deal_of(node, day, player))
        await entering.try_to_open(
            node, actor, entering.own_room(actor, code, Daily(day=day), _settings(Rules()), deal)
        )
    return await entering.take_seat(node, actor, code)


async def challenge(node: Node, actor: Actor, request: requests.Challenge) -> replies.Challenge:
    past = await unsealed_race(node, actor, request.race)
    if past.assisted:
        raise Refusal(Code.WRONG_PHASE, "A practice has hints and undo, so it cannot be a challenge.")
    await node.ledger.archive.run(past, actor.account.id)  # refuses somebody who has no run there
    code = await node.ledger.challenges.code_for(ChallengedRun(request.race, actor.account.id))
    return replies.Challenge(challenge=code)


async def _challenged_run(node: Node, actor: Actor, code: str) -> ChallengedRun:
    actor.require_guesses_left()
    challenged = await node.ledger.challenges.run_behind(code)
    if challenged and await node.ledger.players.account(challenged.player):
        return challenged
    raise Refusal(Code.NO_SUCH_CHALLENGE, "There is no challenge with that code.")


async def challenge_info(node: Node, actor: Actor, request: requests.ChallengeInfo) -> replies.ChallengeInfo:
    challenged = await _challenged_run(node, actor, request.challenge)
    result = (await unsealed_race(node, actor, challenged.race)).result
    standing = next(standing for standing in result.standings if standing.id == challenged.player)
    return replies.ChallengeInfo(challenger=replies.Standing.of(standing), rules=result.rules)


async def accept(node: Node, actor: LiveActor, request: requests.Accept) -> replies.Room:
    challenged = await _challenged_run(node, actor, request.challenge)
    if code := await _attempt_under_way(node, actor, challenged):
        return await entering.take_seat(node, actor, code)
    past = await unsealed_race(node, actor, challenged.race)
    run, result = await node.ledger.archive.run(past, challenged.player), past.result
    standing = next(standing for standing in result.standings if standing.id == challenged.player)
    standing.id = ghost_id(challenged.player)
    ghost = Ghost(race=challenged.race, standing=standing, curve=run.curve(), ended_ms=max(run.times, default=0))
    settings = _settings(result.rules, ghost.ended_ms // 1000 + 1)

    def record_for(code: str) -> RoomRecord:
        return entering.own_room(actor, code, Challenge(ghost=ghost), settings, _same_deal(code, result))

    return await entering.open_room(node, actor, record_for)


async def _attempt_under_way(node: Node, actor: Actor, challenged: ChallengedRun) -> str | None:
    for room in await directory.rooms_of(node, actor.account.id):
        for ghost in room.record.origin.ghosts():
            if ghost.race == challenged.race and ghost.standing.id == ghost_id(challenged.player):
                return room.record.code
    return None
