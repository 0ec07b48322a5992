"""The players whose tokens this computer holds: signing in as one, gaining one, and following a change of name."""

from collections.abc import AsyncGenerator, Collection
from functools import partial

from crescent_cli.connection import Connection, ServerError
from crescent_cli.connection.address import Server
from crescent_cli.local import files, identities
from crescent_cli.options import _, options
from crescent_cli.players.actions.servers import connect
from crescent_cli.ui.actions.notices import notices
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal, Sentences, Text
from crescent_shared.names.typed import CODE_ALPHABET, clean_code, name_key
from crescent_shared.protocol import replies

ENTRIES_TRIED = 5
KEY_LENGTH, CODE_LENGTH, SLIPS = 24, 12, 4
# A screen signs in again and again, and each wrong token counts as a guess.
_refused_tokens: set[tuple[str, str]] = set()


def _is_recovery_key(code: str) -> bool:
    """Also one with a slip in it, which must not become somebody's public name."""
    return abs(len(code) - KEY_LENGTH) <= SLIPS and sum(character not in CODE_ALPHABET for character in code) <= SLIPS


def is_key_or_code(answer: str) -> bool:
    """And so no name."""
    code = clean_code(answer)
    return _is_recovery_key(code) or (len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET))


def entry_setting(server: Server, code: str) -> str:
    """The setting that holds an entrant's label. `--name` tells apart two on one computer."""
    return f"entry {server.key} {code} {name_key(options.name or '')}"


def entry_labels(server: Server) -> list[str]:
    """Of the identities that came from personal links, the latest first."""
    prefix, labels = f"entry {server.key} ", []
    for key, label in reversed(files.settings().items()):
        if label and key == entry_setting(server, key.removeprefix(prefix).partition(" ")[0]):
            labels.append(label)
    return list(dict.fromkeys(labels))[:ENTRIES_TRIED]


def named_labels(server: Server) -> list[str]:
    """The label of the player with a name of their own, if there is one."""
    name = options.name or files.setting(f"name {server.key}")
    return [name_key(name)] if name and identities.tokens(server, name_key(name)) else []


def usual_labels(server: Server) -> list[str]:
    """A roster player who has no other identity on a server is its usual player."""
    return named_labels(server) or [label for label in entry_labels(server) if identities.tokens(server, label)]


def label_of(connection: Connection) -> str:
    labels = (name_key(connection.player.name), *entry_labels(connection.server))
    return next(label for label in labels if connection.token in identities.tokens(connection.server, label))


def others_here(server: Server) -> Text | None:
    names = identities.signed_in(server)
    return Text("Signed in here: {names}. --name chooses one.", names=", ".join(names)) if names else None


def no_name_yet(server: Server) -> Refusal:
    if not options.name and (others := others_here(server)):
        return Refusal.saying(LocalCode.NO_NAME, others)
    return Refusal(
        LocalCode.NO_NAME, "You have no name on {server} yet. Play a race, or run: crescent recover", server=server.url
    )


def signed_out(server: Server, label: str) -> Text:
    name = identities.name(server, label)
    if identities.is_deleted(server, label):
        return Text("The account of {name} has been deleted, and cannot be brought back.", name=name)
    return Text(
        "The server no longer knows this computer as {name}: it was signed out, or the account was deleted.", name=name
    )


def way_back(server: Server, label: str) -> list[Text]:
    """A deleted account has none."""
    if identities.is_deleted(server, label):
        return []
    return [Text("To sign in again, run crescent recover with your recovery key, or crescent link with a code.")]


async def open_saved(server: Server, label: str, *, bot: bool = False, again: bool = False) -> Connection | None:
    """None if no token of that identity works. Only `again` tries those that this process has seen refused."""
    for token in identities.tokens(server, label):
        if (server.key, token) in _refused_tokens and not again:
            continue
        try:
            connection = await connect(server, token=token, player=identities.player(server, label), bot=bot)
        except ServerError as error:
            if error.code == Code.DELETED:
                identities.note_deleted(server, label)
            elif error.code != Code.BAD_TOKEN:
                raise
            _refused_tokens.add((server.key, token))
            again = True  # the server may have its earlier data back
            continue
        _refused_tokens.discard((server.key, token))
        _save(connection, label, bot)
        connection.listeners.append(partial(_hear_name, connection, label, bot))
        return connection
    return None


def _save(connection: Connection, label: str, bot: bool) -> None:
    """Its token, and its name, which may have been changed elsewhere."""
    assert connection.token is not None
    server = connection.server
    old, new = identities.name(server, label), connection.player.name
    identities.keep_token(server, label, connection.player.id, new, connection.token)
    if old != new and not bot and label not in entry_labels(server):
        follow_name(server, label, old, new)
        notices.post("name", _("{old} is now called {name}.", old=old, name=new))


def _hear_name(connection: Connection, label: str, bot: bool, message: replies.Reply | None) -> None:
    if not isinstance(message, (replies.Account, replies.Welcome)):
        return
    try:
        if connection.token in identities.tokens(connection.server, label):
            _save(connection, label, bot)
    except Refusal as refusal:  # a file that cannot be written must not end a race
        notices.post("name", refusal.text.render(options.lang))


async def each_sign_in(connection: Connection) -> AsyncGenerator[Connection, None]:
    """One for each token here that is its player's. Any other may belong to data that the server gets back."""
    for token in identities.tokens(connection.server, label_of(connection)):
        try:
            other = await connect(connection.server, token=token)
        except ServerError as error:
            if error.code not in (Code.BAD_TOKEN, Code.BANNED):
                raise
            continue
        try:
            if other.player.id == connection.player.id:
                yield other
        finally:
            await other.__aexit__()


async def open_usual(server: Server) -> Connection | None:
    """None if there is no usual player, or if they are signed out, which they are then told."""
    labels = usual_labels(server)
    for label in labels:
        if connection := await open_saved(server, label):
            return connection
    if labels:
        notices.post(
            "name", Sentences([signed_out(server, labels[0]), *way_back(server, labels[0])]).render(options.lang)
        )
    return None


async def open_new(server: Server, label: str, *, bot: bool = False, **who: str | None) -> Connection:
    """With a name, a code or a key. The token is saved under the label."""
    connection = await connect(
        server, bot=bot, visit=False, nonce=identities.load_or_create(server, label)["nonce"], **who
    )
    assert connection.token is not None
    identities.keep_token(server, label, connection.player.id, connection.player.name, connection.token)
    connection.listeners.append(partial(_hear_name, connection, label, bot))
    notices.post("name", "")
    return connection


async def adopt(server: Server, secret: str) -> Connection:
    """The player that a recovery key or a one-time code stands for becomes the usual one."""
    secret = clean_code(secret)
    label = f"link {secret}"
    if len(secret) >= KEY_LENGTH - SLIPS:
        connection = await open_new(server, label, key=secret)
    else:
        connection = await open_saved(server, label) or await open_new(server, label, code=secret)
    name = connection.player.name
    identities.relabel(server, label, name_key(name))
    connection.listeners.append(partial(_hear_name, connection, name_key(name), False))
    files.remember(f"name {server.key}", name)
    files.remember("server", server.url)
    files.remember(f"adopted {server.key}", connection.player.id)
    return connection


def follow_name(server: Server, label: str, old: str, new: str) -> None:
    """The saved identity and the default name take the new name. The old one still leads to them."""
    identities.relabel(server, label, name_key(new), leave_pointer=True)
    for key in (f"name {server.key}", "name"):
        if name_key(files.setting(key) or old) == name_key(old):
            files.remember(key, new)


def forget(server: Server, label: str, tokens: Collection[str]) -> None:
    """Those tokens, with the default name, or the next command would register it anew."""
    name = name_key(identities.name(server, label))
    for key, value in files.settings().items():
        is_name = key in (f"name {server.key}", "name") and name_key(value) == name
        if is_name or (key.startswith(f"entry {server.key} ") and identities.are_same(server, value, label)):
            files.forget(key)
    identities.drop_tokens(server, label, tokens)
    notices.post("name", "")
