"""The command line of `crescent-admin`."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from crescent_server.admin import acts
from crescent_server.admin.listing import LISTS
from crescent_server.flags import add_flags
from crescent_shared.names import plain_text

LONGEST_LINE = 500


def _line(text: str) -> str:
    if len(text) > LONGEST_LINE:
        raise ArgumentTypeError(f"it may have {LONGEST_LINE} characters")
    return plain_text(text).strip()


def _up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise ArgumentTypeError(f"it must be a whole number from 1 to {most}")
        return int(text)

    return number


def parser() -> ArgumentParser:
    whole = ArgumentParser(prog="crescent-admin", description="Look after a server's data, while it runs.")
    add_flags(whole, ["data", "redis"])
    commands = whole.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, description: str, *positionals: str) -> ArgumentParser:
        command = commands.add_parser(name, help=description, description=description)
        add_flags(command, ["data", "redis"])
        for positional in positionals:
            command.add_argument(positional)
        return command

    for name, (description, _) in LISTS.items():
        _add_list_options(add(name, description))
    _add_acts_on_players(add)
    _add_acts_on_server(add)
    add("backup", "Write everything to a file", "file")
    for command in (
        add("restore", "Read a backup into the store", "file"),
        add("move", "Copy everything to another store: a folder, or a redis:// URL", "target"),
    ):
        command.add_argument("--replace", action="store_true", help="Overwrite a store that already holds data")
        add_flags(command, ["allow_data_loss"])
    return whole


def _add_list_options(command: ArgumentParser) -> None:
    command.add_argument("search", nargs="?", default="", type=_line, help="Only rows with this in a name, id or text")
    command.add_argument(
        "--json", action="store_true", help="Print a JSON array, with every row unless --limit is given"
    )
    command.add_argument("--limit", type=_up_to(10**9), help="The most rows to print (default: 50)")


def _add_acts_on_players(add: Callable[..., ArgumentParser]) -> None:
    add("token", "Give a player a new token; the old ones and their key stop working", "player").set_defaults(
        act=acts.token
    )
    add("rename", "Rename a player", "player", "name").set_defaults(act=acts.rename)
    ban = add("ban", "Keep a player out, free their seats and take them off the leaderboards", "player")
    ban.add_argument("--reason", default="", type=_line, help="For your own lists")
    ban.set_defaults(act=acts.ban)
    add("unban", "Let a banned player in again", "player").set_defaults(act=acts.unban)
    add("trust", "On a private server, let a member's personal links admit people", "player").set_defaults(
        act=acts.trust
    )
    add("untrust", "Take that right back; their unused links stop working", "player").set_defaults(act=acts.trust)
    add("export", "Write all that is kept about a player to a file", "player", "file").set_defaults(act=acts.export)
    add("erase", "Delete a player's identity, name and runs", "player").set_defaults(act=acts.erase)
    resolve = add("resolve", "Delete reports that you have dealt with")
    resolve.add_argument("report", nargs="+")
    resolve.set_defaults(act=acts.resolve)


def _add_acts_on_server(add: Callable[..., ArgumentParser]) -> None:
    add("strike", "Take a race off the leaderboards, and count all others again", "race").set_defaults(act=acts.strike)
    add("close", "Close a room; a race under way is ranked as it stands", "room").set_defaults(act=acts.close)
    cancel = add("cancel", "Cancel a tournament", "tournament")
    cancel.add_argument("--reason", default="", type=_line, help="For its log, which anybody can read")
    cancel.set_defaults(act=acts.cancel)
    add("retitle", "Give a tournament another title", "tournament", "title").set_defaults(act=acts.retitle)
    notice = add("notice", "Send a notice to everyone")
    notice.add_argument("text", type=_line, help='It replaces the last one; "" withdraws that')
    notice.add_argument("--minutes", type=_up_to(60 * 24 * 31), default=10, help="How long it lasts (default: 10)")
    notice.set_defaults(act=acts.notice)
    invite = add("invite", "Make an invitation to a private server")
    invite.add_argument("--uses", type=_up_to(10_000), default=1, help="How many names it lets in (default: 1)")
    invite.add_argument("--days", type=_up_to(366), default=14, help="How long it lasts (default: 14)")
    add_flags(invite, ["public_url"])
    invite.set_defaults(act=acts.invite)
    add("uninvite", "Withdraw an invitation, by its tag or code", "invitation").set_defaults(act=acts.uninvite)
