"""The home screen's menu for one's own account, blocks and reports."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from crescent_cli.connection import Connection
from crescent_cli.options import _, options
from crescent_cli.players.actions import account, blocks
from crescent_cli.players.actions.servers import choose_server
from crescent_cli.players.text import account_lines, privacy_line
from crescent_cli.rooms.actions.entrance import server_address
from crescent_cli.ui.actions.questions import Cancelled, Dialogue
from crescent_cli.ui.actions.replacing import agree_to_replace
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal
from crescent_shared.names.lookup import by_id
from crescent_shared.protocol import replies, requests

Choice = tuple[str, Callable[[], Awaitable[str]]]  # it returns what to tell the player


class AccountMenu:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue

    async def open(self) -> None:
        recover: Choice = (_("Sign in with a recovery key or a code"), self._recover)
        is_signed_in = False
        try:
            async with account.own_account() as connection:
                is_signed_in, own = True, await connection.send(requests.Account())
                intro = account_lines(own, server_address(connection), connection.about.contact)
                await self._offer([*self._choices(connection, own), recover], intro)
        except Refusal as refusal:
            if is_signed_in or refusal.code not in (LocalCode.NO_NAME, Code.BAD_TOKEN):
                raise
            await self._offer([recover], [refusal.text.render(options.lang), privacy_line(choose_server().url)])

    async def _offer(self, choices: list[Choice], intro: list[str]) -> None:
        act = await self._dialogue.choose(_("Your account"), choices, intro)
        self._dialogue.tell(await act())

    async def _answer(self, question: str, suggested: str = "") -> str:
        if not (answer := await self._dialogue.text(question, suggested)):
            raise Cancelled
        return answer

    async def _recover(self) -> str:
        return await account.recover(await self._answer(_("Your recovery key:")))

    async def _key(self, connection: Connection) -> str:
        await self._dialogue.show(await account.new_key_lines(connection, self._dialogue.agree))
        return ""

    def _choices(self, connection: Connection, own: replies.Account) -> list[Choice]:
        dialogue = self._dialogue

        async def rename() -> str:
            return await account.rename(connection, await self._answer(_("Your new name:")))

        async def block() -> str:
            return await blocks.block(connection, await self._answer(_("Whom? Their name:")))

        async def unblock() -> str:
            people = [(person.name, by_id(person.id)) for person in own.blocked]
            return await blocks.unblock(connection, await dialogue.choose(_("Unblock a player"), people))

        async def report() -> str:
            player = await self._answer(_("Whom? Their name:"))
            return await blocks.report(connection, player, await dialogue.text(_("What is wrong?")))

        async def sign_others_out() -> str:
            done = await account.sign_out_others(connection, dialogue.agree)
            if await dialogue.choose(done, [(_("Make a recovery key"), True), (_("Close"), False)]):
                async with account.own_account() as fresh:
                    return await self._key(fresh)
            return done

        async def download() -> str:
            path = Path(await self._answer(_("File:"), "crescent.json")).expanduser()
            await agree_to_replace(path, dialogue.agree)
            return await account.download(connection, path)

        return [
            (_("Replace the recovery key") if own.has_key else _("Make a recovery key"), lambda: self._key(connection)),
            (_("Change your name"), rename),
            (_("Block a player"), block),
            *([(_("Unblock a player"), unblock)] if own.blocked else []),
            (_("Report a player"), report),
            (_("Sign other devices out"), sign_others_out),
            (_("Sign out of this computer"), lambda: account.sign_out(connection, dialogue.agree)),
            (_("Download your data"), download),
            (_("Delete your account"), lambda: account.delete(connection, dialogue.agree)),
        ]
