"""Personal links, which lead to an entry."""

import asyncio
from functools import partial

import segno

from crescent_server.engine.encoding import Encoded
from crescent_server.hosting.node import Node
from crescent_server.players.ledger.accounts import Account
from crescent_server.players.ledger.players import bad_code, link_tag
from crescent_server.race.results import Person
from crescent_server.rooms.services import directory
from crescent_server.runtime.pacing import in_background
from crescent_server.services.actor import Actor
from crescent_server.tournaments.acts import entry_transfer
from crescent_server.tournaments.acts.base import NO_CHANGE, Act, Signature, find_member
from crescent_server.tournaments.model.state import Member, Tournament
from crescent_server.tournaments.services.link_terms import is_in_force, require_in_force, terms_for
from crescent_server.tournaments.services.organisers import organised, perform, perform_as, signature_of, signer
from crescent_server.tournaments.services.participants import follow, from_here_on, loaded
from crescent_server.tournaments.services.season_wide import bring_into_line, pass_on_tools
from crescent_shared.names.lookup import by_id
from crescent_shared.protocol import replies, requests

ACCOUNTS_AT_ONCE = 50
LATEST_CHECKED = 500


def invitations(tournament: str, links: list[tuple[Person | Account, str]]) -> replies.Invitations:
    rows = [replies.Invitation(id=one.id, name=one.name, code=code, tag=link_tag(code)) for one, code in links]
    return replies.Invitations(tournament=tournament, invitations=rows)


async def _belongs_to_entry(node: Node, season: list[str], member: Member) -> bool:
    """The identity was made for this entry, and holds nothing of somebody's own that a new link would give away."""
    ledger, player = node.ledger, member.holder
    account = await ledger.players.account(player) if member.from_roster else None
    if account is None or account.tournament not in season or account.key or account.blocked or account.banned:
        return False
    if await ledger.reports.sent_by(player).count():
        return False
    entered = await ledger.tournaments_of(player, LATEST_CHECKED)
    raced = await ledger.archive.race_ids(player, LATEST_CHECKED)
    rooms = [room.record.code for room in await directory.every_room_of(node, player)]
    own_rooms = tuple(season)  # the codes of its rounds' rooms and its chat begin with its own
    return set(entered) <= set(season) and all(code.startswith(own_rooms) for code in (*raced, *rooms))


async def invite(node: Node, actor: Actor, request: requests.TournamentInvite) -> replies.Invitations:
    hosted = await organised(node, actor, request.tournament)
    editions, terms = await from_here_on(node, hosted), await terms_for(node, actor, hosted)
    member = find_member(hosted.current, request.player).model_copy()
    who, signature = by_id(member.holder), signature_of(actor, hosted.current, request)
    if await _belongs_to_entry(node, [*hosted.current.editions, *(one.code for one in editions)], member):
        await perform_as(hosted, signature, lambda state: entry_transfer.invite_again(state, who))
        code = await node.ledger.players.issue_code(member.holder, terms, sign_out=True)
        await directory.sign_out(node, member.holder)
        for address in await node.ledger.addresses.of(member.holder):  # whoever opens the link could download them
            await node.ledger.addresses.forget(member.holder, address)
        return invitations(hosted.code, [(member.shown, code)])

    def trial(tournament: Tournament) -> Act:
        """So that a request which is refused, or only asks, makes no account."""
        act = entry_transfer.hand_over(tournament, who, "")
        signature.warn_of(act.warnings, may_undo=act.before is not None and act.promises_undo)
        return NO_CHANGE

    await perform_as(hosted, signature, trial)
    agreed = signature._replace(ask_first=False)
    actor.take_names(1)
    ((holder, code),) = await node.ledger.players.enrol(hosted.code, [member.name], terms, node.committer.moment())
    for edition in editions:
        if edition is hosted or edition.current.has_member(member.holder):
            await bring_into_line(node, edition)
            await node.ledger.note_entry(edition.code, [holder.id], node.committer.now())
            await perform_as(edition, agreed, lambda state: entry_transfer.hand_over(state, who, holder.id))
            await edition.wait_until_seated()
    return invitations(hosted.code, [(holder, code)])


async def _unused(node: Node, tournament: Tournament) -> list[replies.UnusedLink]:
    members = [one for one in tournament.members() if one.from_roster]
    found, in_force = [], dict[str, bool]()  # by terms, which all the links of one import share
    for start in range(0, len(members), ACCOUNTS_AT_ONCE):
        some = members[start : start + ACCOUNTS_AT_ONCE]
        for member, account in zip(some, await node.ledger.players.accounts([one.holder for one in some]), strict=True):
            if not (account and account.unused_link):
                continue
            terms = account.code and account.code.terms
            if (key := repr(terms)) not in in_force:
                in_force[key] = not terms or await is_in_force(node, terms, account.id)
            tag = account.unused_link if in_force[key] else ""
            found.append(replies.UnusedLink(id=member.holder, name=member.name, tag=tag))
    return found


async def unused(node: Node, actor: Actor, request: requests.TournamentLinks) -> replies.Links:
    return replies.Links(unused=await _unused(node, (await organised(node, actor, request.tournament)).current))


async def invite_unused(node: Node, actor: Actor, request: requests.TournamentInviteUnused) -> replies.Invitations:
    hosted = await organised(node, actor, request.tournament)
    terms = await terms_for(node, actor, hosted)
    people = [Person(id=link.id, name=link.name) for link in await _unused(node, hosted.current)]
    await perform(node, actor, request, lambda state: entry_transfer.invite_unused(state, people))
    codes: list[str] = []
    for start in range(0, len(people), ACCOUNTS_AT_ONCE):
        some = people[start : start + ACCOUNTS_AT_ONCE]
        codes += await asyncio.gather(*(node.ledger.players.issue_code(one.id, terms, sign_out=False) for one in some))
    return invitations(hosted.code, list(zip(people, codes, strict=True)))


async def whose(node: Node, actor: Actor, request: requests.PersonalLink) -> replies.PersonalLink:
    await actor.quota.wait_turn()
    actor.require_guesses_left()
    made_for = await node.ledger.players.with_code(request.code)
    if not made_for.unused_link:
        raise bad_code()
    await require_in_force(node, made_for)
    return replies.PersonalLink(name=made_for.name)


async def claim(node: Node, actor: Actor, request: requests.TournamentClaim) -> Encoded[replies.Tournament]:
    """The link is spent last, so a claim that was cut short can be made again."""
    hosted, own = await loaded(node, actor, request.tournament), actor.account
    actor.require_guesses_left()
    made_for = await node.ledger.players.with_code(request.code)
    is_theirs = own.id in (made_for.id, hosted.current.holders().get(made_for.id))
    if not is_theirs and not (made_for.unused_link and hosted.current.member(made_for.id)):
        raise bad_code()
    if made_for.unused_link and made_for.id != own.id:
        await require_in_force(node, made_for)
        signature = Signature(signer(actor, hosted.current), "claim", "")
        claiming = partial(entry_transfer.claim, made_for=made_for.id, holder=own.id, bot=own.bot)
        for edition in (editions := await from_here_on(node, hosted)):
            claiming(edition.current)  # if any edition refuses, none may change
        for edition in editions:
            await node.ledger.note_entry(edition.code, [own.id], node.committer.now())
            await perform_as(edition, signature, claiming, anyone=True)
        if hosted.current.member(own.id):
            await pass_on_tools(node, hosted, made_for.id, signature.by)
        await node.ledger.players.spend_code(made_for.id, node.committer.now())
    if not hosted.current.member(own.id):
        raise bad_code()  # somebody else was quicker
    return await follow(node, actor, hosted)


def _qr_rows(links: list[str]) -> list[list[str]]:
    return [["".join(map(str, row)) for row in segno.make(link, error="m", micro=False).matrix] for link in links]


async def qr_codes(_node: Node, actor: Actor, request: requests.QrCodes) -> replies.QrCodes:
    for _link in request.links:
        await actor.quota.wait_turn()
    return replies.QrCodes(codes=await in_background(_qr_rows, request.links))
