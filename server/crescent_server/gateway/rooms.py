"""Requests that enter a room or act in it."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from crescent_server.decision import Decision
from crescent_server.gateway.session import Session
from crescent_server.hosting import directory
from crescent_server.hosting.audience import Viewer
from crescent_server.hosting.room import HostedRoom
from crescent_server.ledger.secrets import new_deal, new_id
from crescent_server.race import running, seating
from crescent_server.race.state import Room
from crescent_server.race.table import Seat, Table
from crescent_server.store.interface import CONTROL, WHOLE_LOG
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.settings import Settings

MOST_IGNORED = 200


def own_seat(session: Session) -> Seat:
    account = session.account
    return Seat(id=account.id, name=account.public_name, bot=account.bot, connection=session.connection, present=True)


def enter(session: Session, request: requests.Request[Any], hosted: HostedRoom, *, seated: bool) -> None:
    """Reply with the room, and follow it with the board or the result."""
    room = hosted.current
    ignored = session.looking_at[1].ignored if session.looking_at else set()
    session.look_away(keep=hosted.code if seated else None)
    if seated:
        session.claimed.add(hosted.code)
    viewer = Viewer(session, session.account.id, session.connection, seated, ignored)
    session.looking_at = hosted, viewer
    session.reply(request, hosted.audience.view_for(viewer, room))
    hosted.audience.admit(viewer, room)


async def sit_down(session: Session, request: requests.Request[Any], hosted: HostedRoom) -> None:
    """The seat has just been taken. A ban that came meanwhile has missed it, so the account is read once more."""
    player, connection = session.account.id, session.connection
    try:
        await session.check_account()
    except Refusal:
        await hosted.run(lambda room, _: seating.sign_out(room, player, banned=False, connection=connection), player)
        raise
    await hosted.offer()
    enter(session, request, hosted, seated=True)


async def create(session: Session, request: requests.Create) -> None:
    settings, player = request.settings or Settings(), session.account.id

    def table(code: str) -> Table:
        session.claimed.add(code)
        deal = running.deal_for(settings, new_deal(code))
        return Table(
            code=code,
            settings=settings,
            deal=deal,
            host=player,
            seed_setter=player,
            seats={player: own_seat(session)},
        )

    await sit_down(session, request, await directory.open_room(session.node, player, table))


async def _look_up(session: Session, code: str) -> HostedRoom:
    # A neighbour who guesses at codes must not keep players out of their own rooms.
    if session.allowance.guesses.level() < 1 and not await session.node.store.rank(f"seats:{session.account.id}", code):
        session.require_guesses_left()
    return session.node.room(code)


async def take_seat(session: Session, request: requests.Request[Any], hosted: HostedRoom) -> None:
    player, connection, held = session.account.id, session.connection, hosted.code in session.claimed
    resume = isinstance(request, requests.Join) and request.resume
    session.claimed.add(hosted.code)
    try:
        if not await hosted.run(
            lambda room, _: seating.come_back(room, player, connection, only_own_window=resume), player
        ):
            await directory.reserve_seat(session.node, player, hosted.code)
            await hosted.run(lambda room, _: seating.take_seat(room, own_seat(session)))
    except Refusal as refusal:
        if refusal.code != Code.UNAVAILABLE and not held:
            session.claimed.discard(hosted.code)
        raise
    await sit_down(session, request, hosted)


async def join(session: Session, request: requests.Join) -> None:
    await take_seat(session, request, await _look_up(session, request.room))


async def watch(session: Session, request: requests.Watch) -> None:
    hosted = await _look_up(session, request.room)
    await hosted.load()
    enter(session, request, hosted, seated=False)


def _here(session: Session) -> tuple[HostedRoom, Viewer]:
    if session.looking_at is None or session.looking_at[1] not in session.looking_at[0].audience.viewers:
        raise Refusal(Code.NOT_SEATED, "You are not in a room. Join one first.")
    return session.looking_at


async def _act(session: Session, command: Callable[[Room, str, str], Decision], reads: str = CONTROL) -> replies.Room:
    hosted, viewer = _here(session)
    connection = viewer.connection if viewer.seated else ""
    await hosted.run(lambda room, _: command(room, viewer.player, connection), reads)
    return hosted.audience.view_for(viewer, hosted.current)


async def ready(session: Session, request: requests.Ready) -> replies.Room:
    return await _act(
        session, lambda room, player, via: running.ready(room, player, via, request.ready), session.account.id
    )


async def start(session: Session, request: requests.Start) -> replies.Room:
    def command(room: Room, player: str, connection: str) -> Decision:
        limit = _seconds_left_today(session, room) if room.table.day and room.phase == "lobby" else None
        return running.start(room, player, connection, request.force, limit)

    return await _act(session, command, WHOLE_LOG)


def _seconds_left_today(session: Session, room: Room) -> int:
    """A daily run ends by midnight, when its deal is shown to everyone."""
    now, settings = session.node.wall(), room.table.settings
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    left = int((midnight - now).total_seconds()) - settings.countdown
    if room.table.day != session.node.today() or left < 1:
        raise Refusal(Code.WRONG_PHASE, "That day's deal is over. Ask for today's.")
    return min(left, settings.time_limit)


async def stop(session: Session, request: requests.Stop) -> replies.Room:
    return await _act(
        session, lambda room, player, via: running.stop(room, player, via, request.race), session.account.id
    )


async def end(session: Session, _: requests.End) -> replies.Room:
    return await _act(
        session, lambda room, player, via: running.end(room, session.node.committer.now(), player, via), WHOLE_LOG
    )


async def rematch(session: Session, request: requests.Rematch) -> replies.Room:
    return await _act(
        session, lambda room, player, via: running.rematch(room, player, via, request.race, new_deal(room.table.code))
    )


async def configure(session: Session, request: requests.Configure) -> replies.Room:
    hosted, viewer = _here(session)
    await _act(
        session,
        lambda room, player, via: running.configure(room, player, via, request.settings, new_deal(room.table.code)),
    )
    await hosted.offer()
    return hosted.audience.view_for(viewer, hosted.current)


async def kick(session: Session, request: requests.Kick) -> replies.Room:
    return await _act(session, lambda room, player, via: seating.kick(room, player, via, request.player))


async def add_bot(session: Session, request: requests.AddBot) -> replies.Room:
    session.node.dealer.solver.require_space_for(session.account.id)
    return await _act(
        session, lambda room, player, via: seating.add_bot(room, player, via, f"bot:{new_id()}", request.level)
    )


async def mute(session: Session, request: requests.Mute) -> replies.Room:
    hosted, viewer = _here(session)
    if not await hosted.run(lambda room, _: seating.mute(room, viewer.player, request.player, request.muted)):
        viewer.ignored.discard(request.player)
        if request.muted and len(viewer.ignored) < MOST_IGNORED:
            viewer.ignored.add(request.player)
    return hosted.audience.view_for(viewer, hosted.current)


async def chat(session: Session, request: requests.Chat) -> replies.Chat:
    hosted, viewer = _here(session)
    if not session.chat.take():
        raise Refusal(Code.LIMIT, "You are chatting too fast. Wait a few seconds.")
    seat = hosted.current.table.seats.get(viewer.player)
    person = replies.Person(id=viewer.player, name=seat.name if seat else session.account.public_name)
    await hosted.run(lambda room, _: seating.say(room, person, request.text), viewer.player)
    chat = hosted.current.table.chat
    viewer.said = next((line.number for line in reversed(chat) if line.player.id == viewer.player), 0)
    return replies.Chat(room=hosted.code, number=viewer.said, player=person, text=request.text.strip())


async def leave(session: Session, _: requests.Leave) -> replies.Left:
    hosted, viewer = _here(session)
    await hosted.run(
        lambda room, _: seating.leave(room, viewer.player, viewer.connection) if viewer.seated else Decision()
    )
    session.look_away()
    return replies.Left(room=hosted.code)
