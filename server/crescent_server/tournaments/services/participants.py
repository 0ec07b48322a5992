"""Entering, following and reading a tournament."""

import asyncio
from collections.abc import Iterable

from crescent_server.engine.encoding import Encoded, joined
from crescent_server.hosting.node import Node
from crescent_server.players.ledger.accounts import Account
from crescent_server.race.events import Opened
from crescent_server.race.record import RoomRecord
from crescent_server.runtime.pacing import SLICE_SECONDS
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor, Visit
from crescent_server.tournaments.club.chat import EventChat
from crescent_server.tournaments.hosted.editions import edition_called
from crescent_server.tournaments.hosted.tournament import ROOMS_AT_ONCE, HostedTournament
from crescent_server.tournaments.model.state import Entrant, Tournament
from crescent_server.tournaments.play import diary, registration
from crescent_server.tournaments.services.season_wide import bring_into_line
from crescent_server.tournaments.views import presence
from crescent_server.tournaments.views.tournament_views import own_tournament
from crescent_server.webhooks.hosted import note_if_ended
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

MOST_LISTED = 100


async def look_up(node: Node, actor: Actor, code: str) -> HostedTournament:
    """A neighbour who guesses at codes must not keep players out of their own tournament."""
    await actor.quota.wait_turn()
    hosted = await edition_called(node.ledger, node.tournament, code)
    known, player = hosted.state, actor.id
    is_own = known is not None and player is not None and (known.member(player) or known.is_organiser(player))
    if not is_own:
        actor.require_guesses_left()
    return hosted


async def loaded(node: Node, actor: Actor, code: str) -> HostedTournament:
    hosted = await look_up(node, actor, code)
    await hosted.load()
    await bring_into_line(node, hosted)
    return hosted


async def to_act_on(node: Node, actor: Actor, code: str) -> HostedTournament:
    """A copy that is in memory will do, since the command that follows catches up."""
    hosted = await look_up(node, actor, code)
    if hosted.state is None:
        await hosted.load()
    await bring_into_line(node, hosted)
    return hosted


async def listen_to_chat(
    node: Node, actor: LiveActor, hosted: HostedTournament, *, must_exist: bool = False
) -> Visit | None:
    """None unless it is a club night. The chat of one that is over may have expired."""
    tournament, room = hosted.current, node.room(hosted.current.chat_room)
    if not tournament.options.drop_in:
        return None
    with room.held():
        if room.state is None and await room.load() is None:
            if tournament.is_over and not must_exist:
                return None
            origin, deal = EventChat(tournament=hosted.code), (await node.ledger.veil()).new_deal(room.code)
            await room.create(
                Opened(record=RoomRecord(code=room.code, origin=origin, settings=tournament.settings, deal=deal))
            )
        return actor.listen_to(room)


async def follow(node: Node, actor: Actor, hosted: HostedTournament) -> Encoded[replies.Tournament]:
    """The tournament as it is. An actor with a connection is also told every later change."""
    if isinstance(actor, LiveActor) and not await listen_to_chat(node, actor, hosted):
        actor.stop_listening()
    rest, listing, _ = await hosted.update_for(actor.id or "", actor.language)
    if isinstance(actor, LiveActor):
        actor.follow(hosted, listing)
    return Encoded(replies.Tournament, joined(rest, listing.whole))


async def rounds_seen(node: Node, tournament: Tournament) -> dict[str, int]:
    """The open round of a club night, for each player who has been shown one of its open boards."""
    playing = tournament.open_round
    if not (playing and playing.drop_in and tournament.settings.open_boards):
        return {}
    rooms = [await node.room(heat.room).load() for heat in list(playing.open_heats())]
    return {player: playing.number for room in rooms if room and room.race for player in room.race.lookers}


async def join(node: Node, actor: Actor, request: requests.TournamentJoin) -> Encoded[replies.Tournament]:
    account, hosted = actor.account, await to_act_on(node, actor, request.tournament)
    editions = hosted.current.editions_so_far
    entrant = Entrant(
        id=account.id,
        name=account.name_in(editions),
        bot=account.bot,
        rating=(await node.ledger.archive.stats(account.id)).rating,
        from_roster=account.tournament in editions,
        sits_out=(await rounds_seen(node, hosted.current)).get(account.id, 0),
    )
    if hosted.current.entrant(account.id) is None:
        await node.ledger.note_entry(hosted.code, [account.id], node.committer.now())
    if await hosted.run(registration.join(entrant, node.config.max_entrants, request.ask_first)) == "applied":
        raise Refusal(Code.WRONG_PHASE, "Registration is closed. The organiser has been asked to admit you.")
    return await follow(node, actor, hosted)


async def watch(node: Node, actor: Actor, request: requests.TournamentWatch) -> Encoded[replies.Tournament]:
    hosted = await loaded(node, actor, request.tournament)
    if hosted.current.is_organiser(actor.id or ""):
        await note_if_ended(node.ledger, hosted)
    return await follow(node, actor, hosted)


async def report(node: Node, actor: Actor, request: requests.TournamentReport) -> Encoded[replies.Report]:
    hosted = await loaded(node, actor, request.tournament)
    for_organiser = hosted.current.is_organiser(actor.id or "")
    return await hosted.report(for_organiser=for_organiser, language=actor.language, capacity=node.config.max_entrants)


async def past_round(node: Node, actor: Actor, request: requests.TournamentRound) -> Encoded[replies.PastRound]:
    return await (await loaded(node, actor, request.tournament)).past_round(request.round)


async def rooms(node: Node, actor: Actor, request: requests.TournamentRooms) -> replies.RoundRooms:
    """It is asked every few seconds, so a room that this node already keeps current is not read again."""
    hosted = await loaded(node, actor, request.tournament)
    number, heats, rows = len(hosted.current.rounds), presence.latest_heats(hosted.current), []
    latest_leg = max((heat.leg for heat, _ in heats), default=0)
    for start in range(0, len(heats), ROOMS_AT_ONCE):
        some = heats[start : start + ROOMS_AT_ONCE]
        unread = [room for heat, _ in some if heat.is_open and (room := node.room(heat.room)).state is None]
        await asyncio.gather(*(room.load() for room in unread))
        for heat, entrants in some:
            state = node.room(heat.room).state if heat.is_open else None
            rows.append(presence.room_row(heat, entrants, state, node.committer.moment(), latest_leg))
        await asyncio.sleep(SLICE_SECONDS)
    return replies.RoundRooms(round=number, rooms=rows)


async def own(node: Node, actor: Actor, limit: int, also: Iterable[str | None] = ()) -> list[replies.OwnTournament]:
    """The latest first. A roster's player has entered without asking, and the first release kept no list."""
    account = actor.account
    codes = dict.fromkeys([*await node.ledger.tournaments_of(account.id, limit), account.tournament, *also])
    events = await asyncio.gather(*(node.tournament(code).load_if_sound() for code in codes if code))
    wanted = (event for event in events if event and not _is_unwanted_invitation(event, account))
    return [row for event in wanted if (row := own_tournament(event, account.id))]


def _is_unwanted_invitation(tournament: Tournament, account: Account) -> bool:
    return account.shuns([one.id for one in tournament.organisers]) and not tournament.entrant(account.id)


async def listed(node: Node, actor: Actor, _: requests.Tournaments) -> replies.Tournaments:
    await actor.quota.wait_turn()
    return replies.Tournaments(tournaments=await own(node, actor, MOST_LISTED))


async def dates(node: Node, actor: Actor, code: str, player: str | None) -> tuple[str, dict[str, list[diary.Date]]]:
    """Its name, and what belongs in that player's calendar, by edition: one subscription lasts the season."""
    found = {}
    for hosted in await from_here_on(node, await loaded(node, actor, code)):
        player = hosted.current.holders().get(player or "", player)
        found[hosted.code] = list(diary.dates(hosted.current, player))
    return hosted.current.name, found


async def from_here_on(node: Node, hosted: HostedTournament) -> list[HostedTournament]:
    """This edition and the later ones of its season, loaded."""
    found = [hosted]
    while (code := found[-1].current.next_edition) and (later := await node.tournament(code).load()) and later.editions:
        found.append(node.tournament(code))
    return found
