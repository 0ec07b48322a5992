"""What the operator can do to players, rooms and races. Each act gives the words that say it is done."""

from argparse import Namespace
from datetime import timedelta
from pathlib import Path

from crescent_server.hosting.node import Node
from crescent_server.ledger.secrets import digest
from crescent_server.services import moderation, own_data
from crescent_server.store.files import create_private
from crescent_server.times import iso
from crescent_shared.names import clean_code, plain_text


class CannotAct(Exception):
    """The message is a sentence for the operator."""


def _ms(span: timedelta) -> int:
    return span // timedelta(milliseconds=1)


async def token(node: Node, given: Namespace) -> str:
    token, code = await moderation.new_token(node, await moderation.find(node, given.player))
    return f"For a person, once: crescent link {code}\nFor a program: {token}"


async def rename(node: Node, given: Namespace) -> str:
    await moderation.rename(node, account := await moderation.find(node, given.player), given.name)
    return f"Done: rename {account.id}."


async def ban(node: Node, given: Namespace) -> str:
    await moderation.ban(node, account := await moderation.find(node, given.player), given.reason)
    return f"Done: ban {account.id}."


async def unban(node: Node, given: Namespace) -> str:
    await moderation.unban(node, account := await moderation.find(node, given.player))
    return f"Done: unban {account.id}."


async def trust(node: Node, given: Namespace) -> str:
    await moderation.trust(node, account := await moderation.find(node, given.player), trusted=given.command == "trust")
    return f"Done: {given.command} {account.id}."


async def erase(node: Node, given: Namespace) -> str:
    await moderation.erase(node, account := await moderation.find(node, given.player))
    return f"Done: erase {account.id}."


async def export(node: Node, given: Namespace) -> str:
    account = await moderation.find(node, given.player)
    parts = [await own_data.part_of_file(node, account, 0)]
    while parts[-1].more:
        parts.append(await own_data.part_of_file(node, account, len(parts)))
    create_private(path := Path(given.file))
    path.write_text("".join(part.text for part in parts), encoding="utf-8")
    return f"Wrote the data of {account.id} to {given.file}."


async def strike(node: Node, given: Namespace) -> str:
    await moderation.strike(node, given.race)
    return "Struck. Later races have been counted again."


async def close(node: Node, given: Namespace) -> str:
    await moderation.close_room(node, code := clean_code(plain_text(given.room)))
    return f"Done: close {code}."


async def cancel(node: Node, given: Namespace) -> str:
    await moderation.cancel_tournament(node, code := clean_code(plain_text(given.tournament)), given.reason)
    return f"Done: cancel {code}."


async def retitle(node: Node, given: Namespace) -> str:
    await moderation.retitle_tournament(node, code := clean_code(plain_text(given.tournament)), given.title)
    return f"Done: retitle {code}."


async def notice(node: Node, given: Namespace) -> str:
    await moderation.give_notice(node, given.text, _ms(timedelta(minutes=given.minutes)))
    if not given.text:
        return "The notice is withdrawn."
    return f"Sent to everyone, and to whoever comes in the next {given.minutes} min."


async def invite(node: Node, given: Namespace) -> str:
    code, invitation = await moderation.invite(node, given.uses, _ms(timedelta(days=given.days)))
    link = f"{node.config.public_url or 'SERVER'}/invite#{code}"
    advice = "" if node.config.public_url else "\nPut the server's address for SERVER, or give --public-url."
    return (
        f"Invitation: {code}\nIn a browser: {link}\nIn a terminal: crescent join '{link}'{advice}\n"
        f"New names: {given.uses}, until {iso(invitation.expires_at)}. Its tag is {invitation.tag}."
    )


async def uninvite(node: Node, given: Namespace) -> str:
    code = clean_code(plain_text(given.invitation).rpartition("#")[2])
    for invitation in await node.ledger.invitations.unspent(node.committer.moment().calendar):
        if invitation.tag == code.lower() or invitation.digest == digest(code):
            await moderation.withdraw_invitation(node, invitation)
            return f"Done: uninvite {invitation.tag}."
    raise CannotAct("No invitation that can still be used has that tag or code.")


async def resolve(node: Node, given: Namespace) -> str:
    reports = {one: await node.ledger.reports.find(plain_text(one).lower()) for one in given.report}
    if unknown := [one for one, report in reports.items() if report is None]:
        raise CannotAct(f"There is no open report {unknown[0]!r}. Nothing was changed.")
    for report in filter(None, reports.values()):
        await moderation.resolve(node, report)
    return f"Resolved. Reports still open: {await node.ledger.reports.open.count()}."
