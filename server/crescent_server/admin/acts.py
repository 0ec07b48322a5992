"""What the operator can do to players, rooms and races.

Each act is a command: its docstring is its help, its parameters are Typer's, and it gives what is printed.
"""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.names import NameTaken
from crescent_server.players.services import moderation, own_data
from crescent_server.randomness import digest
from crescent_server.runtime.flags import length
from crescent_server.store.files import create_private
from crescent_server.times import DAY_MS, iso
from crescent_server.tournaments.services.organisers import organised_alone
from crescent_shared.durations import DAY, MINUTE, duration_words
from crescent_shared.names.typed import clean_code, plain_text

LONGEST_LINE = 500
Act = Callable[..., Awaitable[str]]
ACTS: list[Act] = []


class CannotAct(Exception):
    """The message is a sentence for the operator."""


def one_line(text: str) -> str:
    if len(text) > LONGEST_LINE:
        raise BadParameter(f"it may have {LONGEST_LINE} characters")
    return plain_text(text).strip()


def _act(act: Act) -> Act:
    ACTS.append(act)
    return act


@_act
async def token(node: Node, player: str) -> str:
    """Give a player a new token; the old ones and their key stop working"""
    token, code = await moderation.new_token(node, await moderation.find(node, player))
    return f"For a person, once: crescent link {code}\nFor a program: {token}"


@_act
async def rename(node: Node, player: str, name: str) -> str:
    """Rename a player"""
    try:
        await moderation.rename(node, account := await moderation.find(node, player), name)
    except NameTaken as taken:  # its own advice is for a player
        raise CannotAct(f"Another player has that name, or one like it. {taken.suggestion} is free.") from None
    return f"Done: rename {account.id}."


@_act
async def ban(
    node: Node, player: str, reason: Annotated[str, Option(callback=one_line, help="For your own lists")] = ""
) -> str:
    """Keep a player out, free their seats, and count all races again without their runs"""
    if await moderation.ban_if_deleted(node, player, reason):
        return (
            "That account is deleted. For a day, a new name from its addresses needs an invitation. "
            "Its races count as they did, unless you strike them."
        )
    await moderation.ban(node, account := await moderation.find(node, player), reason)
    if stranded := await organised_alone(node, account.id):
        return f"Done: ban {account.id}. Nobody else organises {stranded.code}, so you may want to cancel it."
    return f"Done: ban {account.id}."


@_act
async def unban(node: Node, player: str) -> str:
    """Let a banned player in again"""
    await moderation.unban(node, account := await moderation.find(node, player))
    return f"Done: unban {account.id}." if account.banned else f"{account.id} was not banned."


@_act
async def trust(node: Node, player: str) -> str:
    """On a private server, let a member's personal links admit people"""
    await moderation.trust(node, account := await moderation.find(node, player), trusted=True)
    return f"Done: trust {account.id}."


@_act
async def untrust(node: Node, player: str) -> str:
    """Take that right back; their unused links stop working"""
    await moderation.trust(node, account := await moderation.find(node, player), trusted=False)
    return f"Done: untrust {account.id}."


@_act
async def export(node: Node, player: str, file: str) -> str:
    """Write what a player can download to a file"""
    if (path := Path(file)).is_file() and path.stat().st_size:
        raise CannotAct(f"{file} exists, so it was left alone. Choose another name.")
    account = await moderation.find(node, player)
    parts = [await own_data.part_of_file(node, account, 0)]
    while parts[-1].more:
        parts.append(await own_data.part_of_file(node, account, len(parts)))
    create_private(path)
    path.write_text("".join(part.text for part in parts), encoding="utf-8")
    return f"Wrote the data of {account.id} to {file}."


@_act
async def erase(node: Node, player: str) -> str:
    """Delete a player's identity, name and runs"""
    await moderation.erase(node, account := await moderation.find(node, player))
    return f"Done: erase {account.id}."


@_act
async def resolve(node: Node, report: Annotated[list[str], Argument()]) -> str:
    """Delete reports that you have dealt with"""
    reports = {one: await node.ledger.reports.find(plain_text(one).lower()) for one in report}
    if unknown := [one for one, found in reports.items() if found is None]:
        raise CannotAct(f"There is no open report {unknown[0]!r}. Nothing was changed.")
    for found in filter(None, reports.values()):
        await moderation.resolve(node, found)
    return f"Resolved. Reports still open: {await node.ledger.reports.open.count()}."


@_act
async def strike(node: Node, race: str) -> str:
    """Take a race off the leaderboards for good, and count all others again"""
    await moderation.strike(node, race)
    return "Struck. Later races have been counted again."


@_act
async def clear(node: Node, race: str, player: Annotated[str, Argument(help="Only this player's run")] = "") -> str:
    """Let a race's held runs count, and count all others again"""
    await moderation.clear(node, race, await moderation.find(node, player) if player else None)
    return "Cleared. Later races have been counted again."


@_act
async def close(node: Node, room: str) -> str:
    """Close a room; a race under way is ranked as it stands"""
    await moderation.close_room(node, code := clean_code(plain_text(room)))
    return f"Done: close {code}."


@_act
async def cancel(
    node: Node,
    tournament: str,
    reason: Annotated[str, Option(callback=one_line, help="For its log, which anybody can read")] = "",
) -> str:
    """Cancel a tournament"""
    await moderation.cancel_tournament(node, code := clean_code(plain_text(tournament)), reason)
    return f"Done: cancel {code}."


@_act
async def retitle(node: Node, tournament: str, title: str) -> str:
    """Give a tournament another title"""
    await moderation.retitle_tournament(node, code := clean_code(plain_text(tournament)), title)
    return f"Done: retitle {code}."


@_act
async def notice(
    node: Node,
    text: Annotated[str, Argument(callback=one_line, help='It replaces the last one; "" withdraws that')],
    minutes: Annotated[float, length("How long it lasts", "minutes", MINUTE, most=60 * 24 * 31)] = 10,
) -> str:
    """Send a notice to everyone"""
    await moderation.give_notice(node, text, round(minutes * 60_000))
    if not text:
        return "The notice is withdrawn."
    return f"Sent to everyone, and to whoever comes in the next {duration_words(round(minutes * MINUTE)).render()}."


@_act
async def invite(
    node: Node,
    uses: Annotated[int, Option(min=1, max=10_000, help="How many names it lets in")] = 1,
    days: Annotated[float, length("How long it lasts", "days", DAY, most=366)] = 14,
) -> str:
    """Make an invitation to a private server"""
    code, invitation = await moderation.invite(node, uses, round(days * DAY_MS))
    link = f"{node.config.public_url or 'SERVER'}/invite#{code}"
    advice = "" if node.config.public_url else "\nPut the server's address for SERVER, or give --public-url."
    return (
        f"Invitation: {code}\nIn a browser: {link}\nIn a terminal: crescent join '{link}'{advice}\n"
        f"New names: {uses}, until {iso(invitation.expires_at)}. Its tag is {invitation.tag}."
    )


@_act
async def uninvite(node: Node, invitation: str) -> str:
    """Withdraw an invitation, by its tag or code"""
    code = clean_code(plain_text(invitation).rpartition("#")[2])
    for unspent in await node.ledger.invitations.unspent(node.committer.moment().calendar):
        if unspent.tag == code.lower() or unspent.digest == digest(code):
            await moderation.withdraw_invitation(node, unspent)
            return f"Done: uninvite {unspent.tag}."
    raise CannotAct("No invitation that can still be used has that tag or code.")
