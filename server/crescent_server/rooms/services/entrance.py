"""Opening a room, and coming into one."""

from collections.abc import Callable

from crescent_server.hosting.node import Node
from crescent_server.pushes.occasions import of_guest
from crescent_server.race import phases, seating
from crescent_server.race.any_origin import AnyOrigin
from crescent_server.race.events import Opened
from crescent_server.race.origin import Hosted
from crescent_server.race.record import Deal, RoomRecord, Seat
from crescent_server.race.settings import Settings
from crescent_server.race.state import no_such_room
from crescent_server.randomness import new_code
from crescent_server.results.services.races import would_spoil_a_challenge
from crescent_server.rooms.hosted.room import HostedRoom
from crescent_server.rooms.services import directory, watching
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor
from crescent_server.tournaments.services.league_secrecy import require_shown
from crescent_shared.codes import Code
from crescent_shared.game.modes import MODES, ModeName
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

COUNTDOWN = 3


def fixed_settings(rules: Rules, time_limit: int | None = None, target: int = ALL_HOME) -> Settings:
    """For a room of one, whose settings no host chooses."""
    usual = Settings.asked_for()
    own = {"rules": rules, "target": target, "time_limit": time_limit or usual.time_limit}
    return usual.model_copy(update=own | {"max_players": 1, "countdown": COUNTDOWN})


def settings_of_mode(name: ModeName, seats: int = 1) -> Settings:
    mode = MODES[name]
    settings = fixed_settings(mode.rules, mode.time_limit, mode.target)
    return settings.model_copy(update={"grace": mode.grace, "max_players": seats})


def own_room(actor: LiveActor, code: str, origin: AnyOrigin, settings: Settings, deal: Deal) -> RoomRecord:
    """With the actor seated as its host."""
    account = actor.account
    seat = Seat(id=account.id, bot=account.bot, connection=actor.connection, present=True)
    return RoomRecord(
        code=code, origin=origin, settings=settings, deal=deal, host=seat.id, seed_setter=seat.id, seats={seat.id: seat}
    )


async def try_to_open(node: Node, actor: LiveActor, record: RoomRecord) -> bool:
    """False if a room has that code already."""
    await directory.reserve_seat(node, actor.account.id, record.code)
    actor.claimed.add(record.code)
    return await node.room(record.code).create(Opened(record=record))


async def open_room(node: Node, actor: LiveActor, record_for: Callable[[str], RoomRecord]) -> replies.Room:
    while True:
        record = record_for(new_code())
        if await try_to_open(node, actor, record):
            return await sit_down(node, actor, node.room(record.code))


async def take_seat(node: Node, actor: LiveActor, code: str, *, resume: bool = False) -> replies.Room:
    hosted, account, was_claimed = node.room(code), actor.account, code in actor.claimed
    actor.claimed.add(code)
    try:
        if not await hosted.run(seating.come_back(actor.sender, only_own_window=resume)):
            await directory.reserve_seat(node, account.id, code)
            await hosted.run(seating.take_seat(actor.sender, account.bot))
            await _call_host(node, hosted, account.id)
        if not was_claimed:  # a repeated `join` changes nothing
            await hosted.review_attempt()
    except Refusal as refusal:
        if refusal.code != Code.UNAVAILABLE and not was_claimed:
            actor.claimed.discard(code)
        raise
    return await sit_down(node, actor, hosted)


async def _call_host(node: Node, hosted: HostedRoom, guest: str) -> None:
    if hosted.state and (occasion := of_guest(hosted.state, guest, node.committer.moment().calendar)):
        (host,) = await node.ledger.players.accounts([occasion.to])
        if host and host.pushes:
            await node.ledger.occasions.add(occasion)


async def sit_down(node: Node, actor: LiveActor, hosted: HostedRoom) -> replies.Room:
    """The seat has just been taken. A ban that came meanwhile has missed it, so the account is read once more."""
    with hosted.held():
        try:
            await actor.check_account(node)
        except Refusal as refusal:
            player, is_banned = actor.account.id, refusal.code == Code.BANNED
            await hosted.run(seating.ban(player) if is_banned else seating.sign_out(player, only=actor.connection))
            raise
        await hosted.offer()
    return actor.look_at(hosted, seated=True)


async def _require_right_to_try(node: Node, actor: Actor, code: str) -> None:
    """A neighbour who guesses at codes must not keep players out of their own rooms."""
    if actor.quota.may_guess() or (actor.id and await node.ledger.seats(actor.id).has(code)):
        return
    actor.require_guesses_left()


async def _warn_of_result(node: Node, actor: Actor, code: str) -> None:
    """A room shows its last result, with the seed, to whoever comes in."""
    room = await node.room(code).load() if actor.id else None
    result = room.record.last_result if room and not room.record.sealed and actor.id not in room.record.seats else None
    if result and await would_spoil_a_challenge(node, actor.id, result.seed):
        raise Refusal(
            Code.CONFIRM,
            "This room shows its last race, which has been sent as a challenge. If you go in, you can only practise "
            "that challenge. The next race has a new deal.",
        )


async def create(node: Node, actor: LiveActor, request: requests.Create) -> replies.Room:
    settings, veil = Settings.asked_for(request.settings), await node.ledger.veil()

    def record_for(code: str) -> RoomRecord:
        return own_room(actor, code, Hosted(), settings, phases.deal_for(settings, veil.new_deal(code)))

    return await open_room(node, actor, record_for)


async def join(node: Node, actor: LiveActor, request: requests.Join) -> replies.Room:
    await _require_right_to_try(node, actor, request.room)
    if request.ask_first:
        await _warn_of_result(node, actor, request.room)
    return await take_seat(node, actor, request.room, resume=request.resume)


async def watch(node: Node, actor: LiveActor, request: requests.Watch) -> replies.Room:
    await _require_right_to_try(node, actor, request.room)
    if request.ask_first:
        await _warn_of_result(node, actor, request.room)
    hosted = node.room(request.room)
    with hosted.held():
        room = await hosted.load()
        if room and room.record.origin.is_only_chat:
            raise no_such_room()
        if room and actor.id not in room.record.seats:
            await require_shown(node, room.record.origin.provenance(), actor.id)
        races_elsewhere = room is not None and await watching.races_elsewhere(node, room, actor.id)
    return actor.look_at(hosted, seated=False, races_elsewhere=races_elsewhere)
