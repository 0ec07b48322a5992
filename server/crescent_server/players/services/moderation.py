"""What an operator can do. Each act is recorded. Only `crescent-admin` calls these, so they take no actor."""

from collections.abc import Callable

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.accounts import Account
from crescent_server.players.ledger.bulletins import Notice
from crescent_server.players.ledger.chores import Chore, Kind
from crescent_server.players.ledger.invitations import Invitation
from crescent_server.players.ledger.reports import Report
from crescent_server.race import phases
from crescent_server.race.results import Person
from crescent_server.randomness import new_seed
from crescent_server.results.hosted import tell_as_judged
from crescent_server.results.services.races import no_such_race
from crescent_server.rooms.services import directory
from crescent_server.tournaments.acts import controls, renames
from crescent_server.tournaments.acts.base import Signature
from crescent_server.tournaments.hosted.editions import edition_called
from crescent_server.tournaments.services.editions import MAX_TITLE
from crescent_server.tournaments.services.organisers import organised_alone, perform_as
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names.lookup import find_person, no_such_player
from crescent_shared.names.typed import clean_name, plain_text


async def find(node: Node, who: str) -> Account:
    who = plain_text(who)
    if account := find_person(await node.ledger.players.fitting(who), who):
        return account
    raise no_such_player()


async def new_token(node: Node, account: Account) -> tuple[str, str]:
    """A token, and a one-time code for a person to type. Every earlier token stops working, and the recovery key."""
    token, players = new_seed() + new_seed(), node.ledger.players
    code = await players.issue_code(account.id, None, sign_out=True)
    await directory.sign_out(node, account.id)
    await players.update(account.id, lambda account: account.note_use(token, node.committer.moment().calendar))
    await node.bulletin.record("token", account.id)
    return token, code


async def ban(node: Node, account: Account, reason: str = "", *, holds_address: bool = True) -> None:
    def edit(banned: Account) -> None:
        banned.banned = True
        banned.banned_at = node.committer.moment().calendar if holds_address else banned.banned_at
        banned.ban_reason = reason or banned.ban_reason

    await _change(node, account, "ban", edit)
    await node.bulletin.record("ban", account.id, reason)
    await node.ledger.recount.finish()


async def ban_if_deleted(node: Node, who: str, reason: str) -> bool:
    """Deleting an account is no escape from a report: its addresses can still be barred."""
    player = plain_text(who).removeprefix("id:")
    if not (await node.ledger.players.is_deleted(player) and await node.ledger.reports.about(player)):
        return False
    await node.ledger.players.ban_deleted(player, node.committer.moment().calendar)
    await node.bulletin.record("ban", player, reason)
    return True


async def unban(node: Node, account: Account) -> None:
    def edit(banned: Account) -> None:
        banned.banned, banned.banned_at, banned.ban_reason = False, 0, ""

    if account.banned:  # first, since a repeat of an act that was cut short would find nothing to record
        await node.bulletin.record("unban", account.id)
    await _change(node, account, "ban", edit)
    await node.ledger.recount.finish()


async def rename(node: Node, account: Account, name: str) -> None:
    """The operator may give a name such as Admin."""
    name = clean_name(name)
    await _change(node, account, "name", lambda account: setattr(account, "name", name))
    await node.bulletin.record("rename", account.id)


async def _change(node: Node, account: Account, kind: Kind, edit: Callable[[Account], None]) -> None:
    after = await node.ledger.players.update(account.id, edit)
    await node.aftercare.follow(Chore(kind, after.id, str(after.revision)))


async def trust(node: Node, account: Account, *, trusted: bool) -> None:
    await node.ledger.players.update(account.id, lambda account: setattr(account, "trusted", trusted))
    await node.bulletin.record("trust" if trusted else "untrust", account.id)


async def erase(node: Node, account: Account) -> None:
    """The operator has thereby dealt with the reports about them."""
    await ban(node, account, holds_address=False)  # they may only have asked to be deleted
    if await directory.is_in_a_race(node, account.id):
        raise Refusal(Code.WRONG_PHASE, "That player is in a race. They are now banned; erase them once it has closed.")
    if tournament := await organised_alone(node, account.id):
        raise Refusal(
            Code.WRONG_PHASE,
            "That player is the only organiser of {code}. They are now banned; cancel that, and then erase them.",
            code=tournament.code,
        )
    for report in await node.ledger.reports.about(account.id):
        await node.ledger.reports.close(report)
    await node.ledger.players.delete(account.id)
    await node.bulletin.record("erase", account.id)
    await node.aftercare.follow(Chore("erase", account.id))


async def strike(node: Node, race: str) -> None:
    """Takes a race off the leaderboards, and returns once later races have been counted again."""
    if not (found := await node.ledger.archive.races([race])):
        raise no_such_race()
    if not found[0].struck:
        await node.bulletin.record("strike", race)
    await node.ledger.revising.strike(race)
    await node.ledger.recount.finish()
    await tell_as_judged(node.facilities, race)


async def clear(node: Node, race: str, only: Account | None) -> None:
    """Lets a race's held runs count, and returns once later races have been counted again."""
    if not (found := await node.ledger.archive.races([race])):
        raise no_such_race()
    rows = [row for row in found[0].players if not row.barred and (only is None or row.id == only.id)]
    flags = {row.id: flag for row in rows if await node.ledger.flags.has(flag := f"{race} {row.id}")}
    if not (flags and found[0].stands):
        raise Refusal(Code.WRONG_PHASE, "No such run is waiting to be cleared.")
    await node.ledger.revising.clear(race, list(flags))
    await node.bulletin.record("clear", race)
    await node.ledger.recount.finish()
    await tell_as_judged(node.facilities, race)  # whoever hears of it asks for the new ratings
    await node.ledger.flags.remove(list(flags.values()))  # last, so that an act which was cut short can be done again


async def close_room(node: Node, code: str) -> None:
    """A race under way is ranked as it stands."""
    hosted = node.room(code)
    await hosted.load()
    if tournament := hosted.current.record.origin.provenance().tournament:
        raise Refusal(Code.WRONG_PHASE, "That room is part of the tournament {code}. Cancel that.", code=tournament[0])
    await hosted.run(phases.condemn())
    await node.bulletin.record("close", code)


async def cancel_tournament(node: Node, code: str, reason: str) -> None:
    signature = Signature(Person(id="operator", name="Operator"), "cancel", reason)
    hosted = await edition_called(node.ledger, node.tournament, code)
    await perform_as(hosted, signature, controls.cancel, anyone=True)
    await node.bulletin.record("cancel", hosted.code, reason)


async def retitle_tournament(node: Node, code: str, title: str) -> None:
    hosted = await edition_called(node.ledger, node.tournament, code)
    await hosted.run(renames.retitle(title := clean_name(title, MAX_TITLE)))
    for race in [heat.race for played in hosted.current.rounds for _, heat in played.heats()]:
        await node.ledger.revising.retitle(race, title)
    await node.bulletin.record("retitle", hosted.code)


async def give_notice(node: Node, text: str, lasts_ms: int) -> None:
    """It replaces any other. An empty one only withdraws that."""

    def edit(notice: Notice) -> None:
        notice.number, notice.text = notice.number + 1, text
        notice.until = node.committer.moment().calendar + lasts_ms if text else 0

    await node.ledger.notice.change(edit)
    await node.bulletin.record("notice", detail=text)


async def invite(node: Node, uses: int, lasts_ms: int) -> tuple[str, Invitation]:
    code, invitation = await node.ledger.invitations.issue(uses, node.committer.moment().calendar + lasts_ms)
    await node.bulletin.record("invite", invitation.tag)
    return code, invitation


async def withdraw_invitation(node: Node, invitation: Invitation) -> None:
    await node.ledger.invitations.withdraw(invitation)
    await node.bulletin.record("uninvite", invitation.tag)


async def resolve(node: Node, report: Report) -> None:
    await node.ledger.reports.close(report)
    await node.aftercare.follow(Chore("erase", report.about.id))  # frees the name of one who has left
    await node.bulletin.record("resolve", report.id, f"about {report.about.id}")
