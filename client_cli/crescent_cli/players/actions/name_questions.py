"""Signing in by name, and the questions that it may take: the name, a recovery key, an invitation."""

from contextlib import ExitStack

from crescent_cli.connection import Connection, ServerError
from crescent_cli.connection.address import Server, invitation_code
from crescent_cli.local import files, identities
from crescent_cli.options import _, options
from crescent_cli.players.actions.saved_players import adopt, is_key_or_code, open_new, open_saved, signed_out, way_back
from crescent_cli.ui.actions.notices import notices
from crescent_cli.ui.actions.questions import Ask, is_attended
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal, Sentences, Text
from crescent_shared.names.typed import clean_name, name_key


def way_in() -> Text:
    return Text("Give the operator's invitation link to crescent join, or its code to --invitation.")


async def open_by_name(server: Server, ask: Ask, stack: ExitStack | None) -> Connection:
    """`stack` holds the identity against other terminals."""
    usual = files.setting(f"name {server.key}")
    name = options.name or usual or files.setting("name")
    in_use = name and stack and not identities.claim(server, name_key(name), stack)
    if in_use and not options.name and is_attended():
        question = _("{name} is playing in another terminal. A second name, or Enter to move here:", name=name)
        name = await ask(question) or name
    conversation = _Conversation(server, ask)
    connection = await conversation.sign_in(name)
    name = connection.player.name
    if stack:
        identities.claim(server, name_key(name), stack)
    if not usual or name_key(usual) in conversation.signed_out:
        files.remember(f"name {server.key}", name)
        files.remember("name", files.setting("name") or name)
    return connection


async def open_unasked(server: Server, name: str, *, bot: bool = False) -> Connection:
    """A name that the command itself gives is registered if need be, even anew, though never without a word."""
    label = name_key(clean_name(name))
    if connection := await open_saved(server, label, bot=bot, again=True):
        return connection
    lost = [signed_out(server, label)] if identities.tokens(server, label) else []
    try:
        connection = await _register(server, name, options.admission, bot)
    except ServerError as error:
        if error.code == Code.NAME_TAKEN and error.suggestion:  # without one, the name is nobody's
            raise Refusal.saying(Code.NAME_TAKEN, Sentences([*lost, error.text, *way_back(server, label)])) from None
        if error.code == Code.NO_INVITATION:
            raise Refusal.saying(Code.NO_INVITATION, Sentences([*lost, error.text, way_in()])) from None
        raise
    if lost:
        anew = Text("{name} is now a new player.", name=name)
        notices.post(("anew", label), Sentences([*lost, anew]).render(options.lang))
    return connection


async def _register(server: Server, name: str, invitation: str | None, bot: bool = False) -> Connection:
    code = invitation_code(invitation) if invitation else None
    return await open_new(server, name_key(clean_name(name)), bot=bot, name=name, invitation=code)


class _Conversation:
    def __init__(self, server: Server, ask: Ask) -> None:
        self._server, self._ask = server, ask
        self._invitation = options.admission
        self.signed_out: set[str] = set()  # labels; the player has been told of these

    async def sign_in(self, name: str | None) -> Connection:
        if options.name and not is_attended():
            return await open_unasked(self._server, options.name)
        problem, question = "", _("Your name:")
        while True:
            if not (answer := name or await self._ask(problem + question)):
                raise Refusal(LocalCode.NO_NAME, "{problem}Give a name with --name.", problem=problem)
            try:
                if not name and is_key_or_code(answer):
                    return await adopt(self._server, answer)
                return await self._as_name(answer)
            except Refusal as refusal:
                if not self._is_worth_asking_after(refusal):
                    raise
                name, problem = None, refusal.text.render(options.lang) + " "
                if refusal.code not in (Code.BAD_NAME, Code.DELETED):
                    question = _("Paste your recovery key, or type a name:")

    @staticmethod
    def _is_worth_asking_after(refusal: Refusal) -> bool:
        """In a pipe, the line after a lost identity is a move, and must not become a name."""
        if refusal.code in (Code.BAD_TOKEN, Code.DELETED):
            return is_attended()
        return refusal.code in (Code.NAME_TAKEN, Code.BAD_NAME)

    async def _as_name(self, name: str) -> Connection:
        label = name_key(clean_name(name))
        if label not in self.signed_out and identities.tokens(self._server, label):
            if connection := await open_saved(self._server, label, again=True):
                return connection
            self.signed_out.add(label)
            notices.post("name", "")  # it is said here instead
            advice = (
                []
                if is_attended()
                else [*way_back(self._server, label), Text("To start afresh, give a name with --name.")]
            )
            code = Code.DELETED if identities.is_deleted(self._server, label) else Code.BAD_TOKEN
            raise Refusal.saying(code, Sentences([signed_out(self._server, label), *advice]))
        return await self._register(name)

    async def _register(self, name: str) -> Connection:
        while True:
            try:
                return await _register(self._server, name, self._invitation)
            except ServerError as error:
                if error.code != Code.NO_INVITATION:
                    raise
                question = f"{error.text.render(options.lang)} {_('Paste the invitation, or your recovery key:')}"
                if not (answer := await self._ask(question) if is_attended() else None):
                    raise Refusal.saying(Code.NO_INVITATION, Sentences([error.text, way_in()])) from None
            if is_key_or_code(answer):
                return await adopt(self._server, answer)
            self._invitation = answer
