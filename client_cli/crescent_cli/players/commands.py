"""Commands about one's own name and data, and about other players' conduct."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from crescent_cli.commands.option_groups import Json, Yes
from crescent_cli.commands.registry import app, command, default_command, new_group
from crescent_cli.commands.streams import print_json
from crescent_cli.options import _
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

if TYPE_CHECKING:
    from crescent_cli.ui.actions.questions import Agree

Player = Annotated[str, Argument(help=_("A player's name, id or link."))]


def _asking(yes: bool) -> "Agree | None":
    """A script, too, must answer or give --yes."""
    from crescent_cli.ui.plain.dialogue import LineDialogue

    return None if yes else LineDialogue().agree


@command("link", _("Carry your identity to a browser or another computer; with a code, from one."))
async def link(code: Annotated[str | None, Argument()] = None) -> None:
    from crescent_cli.commands.online import one_shot_connection
    from crescent_cli.players.actions import account
    from crescent_cli.ui.text.layout import say
    from crescent_shared.protocol import requests

    if code:
        return say(await account.recover(code))
    async with one_shot_connection() as connection:
        secret = (await connection.send(requests.Link())).code
        dashed = "-".join(secret[i : i + 4] for i in range(0, len(secret), 4))
        say(_("One-time code, good for ten minutes or until you get another: {code}", code=dashed))
        say(_("Enter it on the page under Sign in, or give it to: crescent link"))


@command("recovery", _("Make a recovery key, which gets your name back anywhere."))
async def recovery(yes: Yes = False, as_json: Json = False) -> None:
    from crescent_cli.commands.online import account_connection, patiently
    from crescent_cli.players.actions import account
    from crescent_cli.ui.text.layout import say

    async with account_connection() as connection:
        if as_json:
            return print_json({"key": await account.new_key(connection, patiently(_asking(yes)))})
        say(*await account.new_key_lines(connection, patiently(_asking(yes))))


@command("recover", _("Sign in with your recovery key."))
async def recover(
    key: Annotated[str | None, Argument(help=_("Leave it out to be asked, so that no history keeps it."))] = None,
) -> None:
    from crescent_cli.players.actions import account
    from crescent_cli.players.actions.servers import choose_server
    from crescent_cli.ui.actions.questions import Cancelled
    from crescent_cli.ui.plain.stdin import ask
    from crescent_cli.ui.text.layout import say

    if key in (None, "-"):
        key = await ask(_("Your recovery key for {server}:", server=choose_server().url))
    if not key:
        raise Cancelled
    say(await account.recover(key))


group = new_group(_("Show your account; or rename it, sign devices out, download it or delete it."))
app.add_typer(group, name="account")


@default_command(group)
async def show_account(context: Context, as_json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    from crescent_cli.commands.online import account_connection, show
    from crescent_cli.players.text import account_lines
    from crescent_cli.rooms.actions.entrance import server_address
    from crescent_shared.protocol import requests

    async with account_connection() as connection:
        address, contact = server_address(connection), connection.about.contact
        show(await connection.send(requests.Account()), lambda own: account_lines(own, address, contact), as_json)


@command("rename", _("Change your name. Your rating and races stay yours."), group)
async def rename(new_name: Annotated[str, Argument()]) -> None:
    from crescent_cli.commands.online import account_connection
    from crescent_cli.players.actions import account
    from crescent_cli.ui.text.layout import say

    async with account_connection() as connection:
        say(await account.rename(connection, new_name))


@command("sign-out", _("Sign out of this computer"), group)
async def sign_out(yes: Yes = False) -> None:
    from crescent_cli.commands.online import account_connection, patiently
    from crescent_cli.players.actions import account
    from crescent_cli.ui.text.layout import say

    async with account_connection() as connection:
        say(await account.sign_out(connection, patiently(_asking(yes))))


@command("sign-out-others", _("Sign every other device out, and void the recovery key."), group)
async def sign_out_others(yes: Yes = False) -> None:
    from crescent_cli.commands.online import account_connection, patiently
    from crescent_cli.players.actions import account
    from crescent_cli.ui.actions.questions import YES
    from crescent_cli.ui.plain.dialogue import at_terminal
    from crescent_cli.ui.plain.stdin import ask
    from crescent_cli.ui.text.layout import say

    async with account_connection() as connection:
        say(await account.sign_out_others(connection, patiently(_asking(yes))))
    if yes or not at_terminal() or (await ask(_("Make a new one now? (y/n)")) or "").lower() not in YES:
        return say(_("To make one, run: crescent recovery"))
    async with account_connection() as connection:
        say(*await account.new_key_lines(connection, None))


@command("download", _("Save your account, finished games, chat and reports, as JSON."), group)
async def download(
    file: Annotated[Path, Argument(help=_("A file, or - for standard output."))] = Path("crescent.json"),
) -> None:
    import sys

    from crescent_cli.commands.online import account_connection
    from crescent_cli.players.actions import account
    from crescent_cli.ui.actions.replacing import agree_to_replace
    from crescent_cli.ui.plain.dialogue import LineDialogue, at_terminal
    from crescent_cli.ui.text.layout import say

    await agree_to_replace(file, LineDialogue().agree if at_terminal() else None)
    async with account_connection() as connection:
        if str(file) == "-":
            sys.stdout.buffer.write((await account.own_data(connection)).encode())
        else:
            say(await account.download(connection, file))


@command("delete", _("Delete your account for good, on the server and on this computer."), group)
async def delete(yes: Yes = False) -> None:
    from crescent_cli.commands.online import account_connection, patiently
    from crescent_cli.players.actions import account
    from crescent_cli.ui.text.layout import say

    try:
        async with account_connection() as connection:
            say(await account.delete(connection, patiently(_asking(yes))))
    except Refusal as refusal:
        if refusal.code != Code.BAD_TOKEN:
            raise
        say(await account.forget_signed_out(_asking(yes)))


@command("block", _("Block a player: no chat from them, and no match or ghost in Race now."))
async def block(player: Player) -> None:
    from crescent_cli.commands.online import account_connection
    from crescent_cli.connection.address import Invitation
    from crescent_cli.players.actions import blocks
    from crescent_cli.ui.text.layout import say

    who = Invitation.of_player(player)
    async with account_connection(who) as connection:
        say(await blocks.block(connection, who.code))


@command("unblock", _("Lift a block. crescent account lists them."))
async def unblock(player: Player) -> None:
    from crescent_cli.commands.online import account_connection
    from crescent_cli.connection.address import Invitation
    from crescent_cli.players.actions import blocks
    from crescent_cli.ui.text.layout import say

    who = Invitation.of_player(player)
    async with account_connection(who) as connection:
        say(await blocks.unblock(connection, who.code))


@command("report", _("Report a player's name, their chat or cheating to the server's operator."))
async def report(
    player: Player,
    reason: Annotated[str, Option(help=_("What is wrong?"))] = "",
    room: Annotated[str | None, Option(help=_("Report their last line in this room: a link or a code."))] = None,
    race: Annotated[str | None, Option(help=_("Report cheating in this race: a link or an id."))] = None,
) -> None:
    from crescent_cli.commands.online import account_connection
    from crescent_cli.connection.address import Invitation
    from crescent_cli.players.actions import blocks
    from crescent_cli.ui.text.layout import say

    who, where = Invitation.of_player(player), Invitation.parse(room) if room else None
    run = Invitation.of_race(race) if race else None
    async with account_connection(next((one for one in (where, run) if one and one.server), who)) as connection:
        say(await blocks.report(connection, who.code, reason, where.code if where else None, run.code if run else None))
