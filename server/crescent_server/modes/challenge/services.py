"""Challenges: a friend races the ghost of a run, whenever they like."""

from crescent_server.hosting.node import Node
from crescent_server.modes.challenge.hosted import race_for_ghost
from crescent_server.modes.challenge.ledger import ChallengedRun
from crescent_server.modes.challenge.origin import Challenge, ChallengeBack
from crescent_server.race.ranking import placed
from crescent_server.race.record import Deal, RoomRecord
from crescent_server.race.results import Standing, ghost_id
from crescent_server.race.settings import Settings
from crescent_server.race.views import standing_view
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.results.services.profiles import account_called
from crescent_server.results.services.races import require_unsealed, unsealed_race
from crescent_server.rooms.services import directory, entrance
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor
from crescent_server.store.index import Index
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

ATTEMPTS_SHOWN = 50
MOST_PASSES = 5  # the next reading goes on from there
LAST = 0  # in a list whose scores are times, negated


async def create(node: Node, actor: Actor, request: requests.Challenge) -> replies.Challenge:
    past = await unsealed_race(node, actor, request.race)
    if past.assisted:
        raise Refusal(Code.WRONG_PHASE, "A practice has hints and undo, so it cannot be a challenge.")
    if not past.stands:
        raise Refusal(Code.WRONG_PHASE, "That race is void or struck, so it cannot be a challenge.")
    await node.ledger.archive.run(past, actor.account.id)  # refuses somebody who has no run there
    run = ChallengedRun(request.race, actor.account.id)
    return replies.Challenge(
        challenge=await node.ledger.challenges.code_for(run, past.result.seed, node.committer.now())
    )


async def _look_up(node: Node, actor: Actor, code: str) -> tuple[PastRace, str]:
    """The race, and whose run in it is the challenge."""
    if not (actor.id and await node.ledger.challenges.sent_by(actor.id).has(code)):
        actor.require_guesses_left()
    run = await node.ledger.challenges.run_behind(code)
    if run and actor.signed_in and run.player in actor.account.blocked:
        raise Refusal(Code.BLOCKED, "You have blocked the player who sent this challenge.")
    if run and (past := await race_for_ghost(node.facilities, run.race, run.player, actor.id)):
        await actor.quota.wait_turn()
        await require_unsealed(node, past)
        return past, run.player
    raise _no_such_challenge()


def _no_such_challenge() -> Refusal:
    return Refusal(Code.NO_SUCH_CHALLENGE, "That challenge has ended, or its code is wrong.")


async def info(node: Node, actor: Actor, request: requests.ChallengeInfo) -> replies.ChallengeInfo:
    past, challenger = await _look_up(node, actor, request.challenge)
    state = await _state(node, actor.id, request.challenge, past, challenger, ATTEMPTS_SHOWN)
    if state.unseen:
        hidden = await node.ledger.challenges.listed_attempts(request.challenge, actor.account.blocked)
        await node.ledger.challenges.note_seen(request.challenge, state.attempt_count + len(hidden))
    return replies.ChallengeInfo.of(state)


async def listed(node: Node, reader: str, index: Index, most: int, attempts: int) -> list[replies.ChallengeState]:
    """One that has ended or is blocked goes to the end of the list, where it hides no other. It may come back."""
    found: dict[str, replies.ChallengeState] = {}
    for _ in range(MOST_PASSES):
        unread = {code: score for code, score in await index.part(most) if code not in found}
        for code in unread:
            run = await node.ledger.challenges.run_behind(code)
            if run and (past := await race_for_ghost(node.facilities, run.race, run.player, reader)):
                found[code] = await _state(node, reader, code, past, run.player, attempts)
        in_the_way = [code for code, score in unread.items() if code not in found and score != LAST]
        if not in_the_way:
            break
        for code in in_the_way:
            await index.add(code, LAST)
    return list(found.values())[:most]


async def _count_first_goes(node: Node, reader: str | None, code: str, past: PastRace, challenger: str) -> None:
    """Whoever met the deal against a ghost, before they had this challenge, has made their first attempt."""
    for race in await node.ledger.challenges.uncounted_first_goes(code, past.result.seed, challenger, reader):
        await node.ledger.revising.count_as_attempt(race, code, past)


def _beside(to_beat: Standing, own: Standing) -> Standing:
    """The ghost that they raced may have been another's."""
    return next(row for row in placed([to_beat, own]) if row.id == own.id)


async def _state(
    node: Node, reader: str | None, code: str, past: PastRace, challenger: str, most: int
) -> replies.ChallengeState:
    challenges, archive = node.ledger.challenges, node.ledger.archive

    async def attempts(ids: list[str]) -> list[replies.Attempt]:
        runs = [(race.result.race, _beside(to_beat, own)) for race in await archive.races(ids) for own in race.players]
        names = await node.facilities.names({own.id for _, own in runs})
        return [
            replies.Attempt(**dict(standing_view(own, names)), race=race if reader in (challenger, own.id) else None)
            for race, own in runs
        ]

    await _count_first_goes(node, reader, code, past, challenger)
    first = await challenges.first_attempt(code, reader) if reader else None
    to_beat, to = past.row_of(challenger), past.sent_back[1] if past.sent_back and reader == challenger else None
    (account,) = await node.ledger.players.accounts([reader]) if reader else [None]
    hidden = await challenges.listed_attempts(code, account.blocked) if account else []
    state = replies.ChallengeState(
        challenge=code,
        challenger=standing_view(to_beat, await node.facilities.names([challenger])),
        rules=past.result.rules,
        target=past.result.target,
        mode=past.mode,
        attempt_count=await challenges.attempts(code).count() - len(hidden),
        to=replies.Person(id=to, name=(await node.facilities.names([to]))[to]) if to else None,
    )
    if reader and first:
        state.own = next(iter(await attempts([first])), None)
        state.challenged_back = await challenges.was_sent_back(code, reader)
    if first or reader == challenger:
        best = await challenges.attempts(code).part(most + len(hidden))
        state.attempts = await attempts([race for race, _ in best if race not in hidden][:most])
    if reader == challenger:
        new = await challenges.unseen(code, state.attempt_count + len(hidden), hidden)
        state.unseen = max(0, min(new, state.attempt_count))
    return state


async def accept(node: Node, actor: LiveActor, request: requests.Accept) -> replies.Room:
    player, challenges = actor.account.id, node.ledger.challenges
    past, challenger = await _look_up(node, actor, request.challenge)
    rooms = await directory.rooms_of(node, player)
    for room in rooms:
        raced = [(ghost.race, ghost.standing.id) for ghost in room.record.origin.ghosts()]
        if (past.result.race, ghost_id(challenger)) in raced:
            await node.room(room.record.code).review_attempt()
            return await entrance.take_seat(node, actor, room.record.code)
    await _count_first_goes(node, player, request.challenge, past, challenger)
    is_racing_it = any(room.race and room.race.seed == past.result.seed and player in room.race.runs for room in rooms)
    retry = player == challenger or is_racing_it or await node.ledger.known_deals.knows(player, past.result.seed)
    if (ghost := await node.ledger.archive.ghost(past, challenger)) is None:
        raise _no_such_challenge()
    origin = Challenge(ghost=ghost, code=request.challenge, retry=retry)
    settings = entrance.fixed_settings(past.result.rules, past.time_limit, past.result.target)
    if origin.ghost.ended_ms >= settings.time_limit * 1000:  # its race had been extended
        settings = entrance.fixed_settings(past.result.rules, origin.ghost.ended_ms // 1000 + 1, past.result.target)

    veil = await node.ledger.veil()

    def record_for(code: str) -> RoomRecord:
        deal = Deal(race=veil.new_deal(code).race, seed=past.result.seed, proven=past.result.proven)
        return entrance.own_room(actor, code, origin, settings, deal)

    if retry:
        return await entrance.open_room(node, actor, record_for)
    code = await challenges.room_for_first_attempt(request.challenge, player)
    await entrance.try_to_open(node, actor, record_for(code))
    return await entrance.take_seat(node, actor, code)


async def decline(node: Node, actor: Actor, request: requests.ChallengeDecline) -> replies.Challenge:
    await actor.quota.wait_turn()
    if await (waiting := node.ledger.challenges.sent_to(actor.account.id)).has(request.challenge):
        await waiting.remove([request.challenge])
    else:
        await _look_up(node, actor, request.challenge)  # refuses a wrong code, and not one that is declined twice
    return replies.Challenge(challenge=request.challenge)


async def send_back(node: Node, actor: LiveActor, request: requests.ChallengeBack) -> replies.Room:
    """The challenger knows the old deal, so it is a new one, in the same way to play."""
    player, challenges = actor.account.id, node.ledger.challenges
    past, challenger = await _look_up(node, actor, request.challenge)
    await _count_first_goes(node, player, request.challenge, past, challenger)
    if await challenges.first_attempt(request.challenge, player) is None:
        raise Refusal(Code.WRONG_PHASE, "Play the challenge first. Then you can challenge back.")
    settings = entrance.fixed_settings(past.result.rules, past.time_limit, past.result.target)
    return await _run_to_send(node, actor, request.challenge, challenger, settings)


async def send_to(node: Node, actor: LiveActor, request: requests.ChallengePlayer) -> replies.Room:
    """Somebody who has blocked the sender is never shown it, and the sender is not told so."""
    await actor.quota.wait_turn()
    rival = await account_called(node, actor, request.player)
    if rival.id == actor.account.id or rival.banned:
        raise Refusal(Code.NO_SUCH_PLAYER, "That player cannot be challenged.")
    if rival.id in actor.account.blocked:
        raise Refusal(Code.BLOCKED, "You have blocked that player.")
    settings = entrance.settings_of_mode(request.mode)
    return await _run_to_send(node, actor, f"{request.mode}-{rival.id}", rival.id, settings, is_repeatable=True)


async def _run_to_send(
    node: Node, actor: LiveActor, occasion: str, to: str, settings: Settings, *, is_repeatable: bool = False
) -> replies.Room:
    """One occasion has one room at a time, so asking twice gives no second deal."""
    player, challenges = actor.account.id, node.ledger.challenges
    way = await challenges.way_back(occasion, player)
    room = await node.room(way.room).load()
    was_sent = await challenges.was_sent_back(occasion, player)
    if was_sent and not is_repeatable:
        raise Refusal(Code.PLAYED, "You have already challenged back.")
    if was_sent or (room and room.phase == "finished"):  # a run with no card home is not sent
        way = await challenges.new_way_back(occasion, player, way)
        room = await node.room(way.room).load()
    if room is None:
        deal = await node.dealer.at_once((await node.ledger.veil()).new_deal(way.room), settings.rules)
        origin = ChallengeBack(code=way.challenge, to=to)
        await entrance.try_to_open(node, actor, entrance.own_room(actor, way.room, origin, settings, deal))
    return await entrance.take_seat(node, actor, way.room)
