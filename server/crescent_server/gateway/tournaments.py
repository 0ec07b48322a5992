"""Requests about tournaments."""

import base64
from collections.abc import Callable
from typing import Any

from crescent_server.decision import Decision
from crescent_server.gateway.lookups import wait_turn
from crescent_server.gateway.session import Session
from crescent_server.hosting import directory
from crescent_server.hosting.dealer import can_pair_swiss
from crescent_server.hosting.export import json_part
from crescent_server.hosting.tournament import Follower, HostedTournament
from crescent_server.ledger.players import Account
from crescent_server.ledger.secrets import new_code
from crescent_server.pacing import in_background
from crescent_server.store.interface import WHOLE_LOG, Change
from crescent_server.tournament import events, organising, play
from crescent_server.tournament.organising import Act
from crescent_server.tournament.spreadsheet import standings_csv
from crescent_server.tournament.state import Entry, Tournament
from crescent_server.tournament.views import report_view
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names import clean_name
from crescent_shared.naming import by_id
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.settings import DAY, Settings, TournamentOptions
from crescent_shared.roster import check_names, read_roster

MAX_TITLE = 64


async def _look_up(session: Session, request: requests.AboutTournament[Any]) -> HostedTournament:
    await wait_turn(session)
    hosted = session.node.tournament(request.tournament)
    known, player = hosted.state, session.account.id
    if known is None or not (player in known.entries or known.is_organiser(player)):
        session.require_guesses_left()
    return hosted


async def _follow(
    session: Session, request: requests.Request[Any], hosted: HostedTournament, *, prepared: bool = False
) -> None:
    follower = Follower(session, session.account.id)
    session.unfollow()
    session.reply(request, await hosted.frame_for(follower, prepared=prepared))
    hosted.followers[follower] = None
    session.following = hosted, follower


async def _entry_for(session: Session, account: Account, code: str) -> Entry:
    rating = (await session.node.archive.stats(account.id)).rating
    from_roster = account.tournament == code
    name = account.name if from_roster else account.public_name
    return Entry(id=account.id, name=name, bot=account.bot, rating=rating, from_roster=from_roster)


async def create(session: Session, request: requests.TournamentCreate) -> None:
    node, settings = session.node, request.settings or Settings()
    options = TournamentOptions(**request.model_dump(include=set(TournamentOptions.model_fields)))
    play.check_plan(request.format, options, settings)
    if request.format == "swiss" and not can_pair_swiss():
        raise Refusal(Code.BAD_SETTINGS, "This server cannot pair a Swiss tournament. Choose another format.")
    name, now, made = (
        clean_name(request.name, MAX_TITLE),
        node.committer.now(),
        f"organised:{session.account.id}",
    )
    oldest = await node.store.members(made, 1, node.config.tournaments_per_player - 1)
    if oldest and now + oldest[0][1] < DAY * 1000:
        raise Refusal(Code.LIMIT, "You have created too many tournaments today.")
    while True:
        organiser = replies.Person(id=session.account.id, name=session.account.public_name)
        state = Tournament(
            code=new_code(),
            name=name,
            format=request.format,
            options=options,
            settings=settings,
            organisers=[organiser],
        )
        await node.store.write(Change(scores=[(made, state.code, -now), ("tournaments", state.code, now)]))
        if await node.tournament(state.code).create(events.Opened(tournament=state)):
            return await _follow(session, request, node.tournament(state.code))


async def join(session: Session, request: requests.TournamentJoin) -> None:
    hosted = await _look_up(session, request)
    entry = await _entry_for(session, session.account, hosted.code)
    if await hosted.run(lambda state, _: play.join(state, entry, session.node.config.max_entrants)) == "applied":
        raise Refusal(Code.WRONG_PHASE, "Registration is closed. The organiser has been asked to admit you.")
    await _follow(session, request, hosted)


async def watch(session: Session, request: requests.TournamentWatch) -> None:
    hosted = await _look_up(session, request)
    await hosted.load()
    await _follow(session, request, hosted)


async def report(session: Session, request: requests.TournamentReport) -> None:
    hosted = await _look_up(session, request)
    await hosted.load()
    session.reply(request, await hosted.report_frame(for_organiser=hosted.current.is_organiser(session.account.id)))


def _csv(tournament: Tournament, separator: str) -> str:
    return standings_csv(report_view(tournament, 0, for_organiser=False), separator)


async def export(session: Session, request: requests.TournamentExport) -> replies.Export:
    hosted = await _look_up(session, request)
    await hosted.load()
    if request.format == "csv":
        return replies.Export(text=await hosted.view(_csv, request.separator), more=False)
    return await json_part(session.node, hosted, request.part)


async def _perform(
    session: Session, request: requests.Act[Any], act: Callable[[Tournament], Act], *, anyone: bool = False
) -> HostedTournament:
    hosted, account = await _look_up(session, request), session.account
    by, when = (
        replies.Person(id=account.id, name=account.name),
        session.node.wall().isoformat(timespec="seconds"),
    )
    name = type(request).__name__.removeprefix("Tournament").lower()
    name = "resume" if isinstance(request, requests.TournamentPause) and not request.paused else name

    def decide(state: Tournament, _: int) -> Decision:
        if not anyone:
            organising.require_organiser(state, account.id)
        return organising.perform(state, by, when, name, request.reason, act)

    await hosted.run(decide, WHOLE_LOG)
    return hosted


def _means_sender(session: Session, who: str | None) -> bool:
    return not who or who in (session.account.id, by_id(session.account.id))


async def act(session: Session, request: requests.Act[Any]) -> None:
    """Every act that is answered with the tournament."""
    leaving = isinstance(request, requests.TournamentWithdraw) and _means_sender(session, request.player)
    hosted = await _perform(session, request, await _command(session, request), anyone=leaving)
    await _follow(
        session,
        request,
        hosted,
        prepared=isinstance(request, (requests.TournamentNext, requests.TournamentRerun)),
    )


async def _command(session: Session, request: requests.Act[Any]) -> Callable[[Tournament], Act]:
    players, capacity = session.node.players, session.node.config.max_entrants
    match request:
        case requests.TournamentNext(round=number):
            return lambda state: organising.open_next(state, number)
        case requests.TournamentConfigure():
            return lambda state: organising.configure(state, request)
        case requests.TournamentPause(paused=paused):
            return lambda state: organising.pause(state, paused)
        case requests.TournamentAdmit(player=player) | requests.TournamentOrganiser(player=player):
            outsiders = [replies.Person(id=found.id, name=found.public_name) for found in await players.fitting(player)]
            if isinstance(request, requests.TournamentAdmit):
                return lambda state: organising.admit(state, player, outsiders, capacity)
            return lambda state: organising.add_organiser(state, player, outsiders)
        case requests.TournamentWithdraw(player=leaver):
            who = by_id(session.account.id) if leaver is None or _means_sender(session, leaver) else leaver
            return lambda state: organising.withdraw(state, who)
        case requests.TournamentDisqualify(player=player):
            return lambda state: organising.disqualify(state, player)
        case requests.TournamentCorrect():
            return lambda state: organising.correct(state, request)
        case requests.TournamentExtend(seconds=seconds, room=room):
            return lambda state: organising.extend(state, seconds, room)
        case requests.TournamentAnnounce(text=text):
            return lambda state: organising.announce(state, text)
        case requests.TournamentRerun():
            return organising.rerun
        case _:
            assert isinstance(request, requests.TournamentCancel)
            return organising.cancel


async def _roster_names(request: requests.TournamentRoster) -> list[str]:
    if request.file is None:
        return await in_background(check_names, list(enumerate(request.names, 1)))
    try:
        return await in_background(read_roster, base64.b64decode(request.file, validate=True))
    except Refusal:
        raise
    except ValueError as error:
        raise Refusal(Code.BAD_FRAME, "The file must be in base64.") from error


async def roster(session: Session, request: requests.TournamentRoster) -> replies.Invitations:
    node, code = session.node, request.tournament
    await _perform(session, request, lambda _: Act(None))  # only an organiser's file is read
    names = await _roster_names(request)

    def add(ids: list[str]) -> Callable[[Tournament], Act]:
        entries = [Entry(id=player, name=name, from_roster=True) for player, name in zip(ids, names, strict=True)]
        return lambda state: organising.add_roster(state, entries, node.config.max_entrants)

    # A trial first, so that a roster which will be refused makes no accounts.
    await _perform(session, request, lambda state: add(names)(state)._replace(events=None))
    session.take_names(len(names))
    enrolled = await node.players.enrol(code, names, node.committer.now())
    await _perform(session, request, add([account.id for account, _ in enrolled]))
    invitations = [replies.Invitation(id=account.id, name=account.name, code=secret) for account, secret in enrolled]
    return replies.Invitations(tournament=code, invitations=invitations)


async def invite(session: Session, request: requests.TournamentInvite) -> replies.Invitations:
    hosted = await _perform(session, request, lambda state: organising.invite_again(state, request.player))
    entry = organising.find_entry(hosted.current, request.player)
    code = await session.node.players.issue_code(entry.id, None, sign_out=True)
    await directory.sign_out(session.node, entry.id, banned=False)
    return replies.Invitations(
        tournament=hosted.code, invitations=[replies.Invitation(id=entry.id, name=entry.name, code=code)]
    )
