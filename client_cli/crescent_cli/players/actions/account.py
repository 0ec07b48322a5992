"""A player's own account: the recovery key, the name, other devices, and the data."""

from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, aclosing, asynccontextmanager, contextmanager
from pathlib import Path

from crescent_cli.connection import Connection, ServerError
from crescent_cli.connection.address import Invitation
from crescent_cli.local import files, identities
from crescent_cli.options import _, options
from crescent_cli.players.actions.saved_players import (
    adopt,
    each_sign_in,
    follow_name,
    forget,
    label_of,
    no_name_yet,
    open_usual,
    others_here,
    signed_out,
    usual_labels,
    way_back,
)
from crescent_cli.players.actions.servers import choose_server, connect
from crescent_cli.players.text import key_lines
from crescent_cli.puzzles.actions.kept_progress import KeptProgress, puzzles_file
from crescent_cli.rooms.actions.entrance import server_address
from crescent_cli.ui.actions.notices import notices
from crescent_cli.ui.actions.questions import Agree, Cancelled
from crescent_cli.ui.actions.replacing import write_whole
from crescent_cli.ui.actions.typed_requests import checked
from crescent_cli.ui.text.layout import error_text
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal, Sentences
from crescent_shared.protocol import PROTOCOL, replies, requests

SENDING_SECONDS = 10


@asynccontextmanager
async def own_account(invitation: Invitation | None = None) -> AsyncIterator[Connection]:
    """As the usual player. Nobody is registered in order to look after an account."""
    server = choose_server(invitation)
    if not (labels := usual_labels(server)):
        raise no_name_yet(server)
    if not (connection := await open_usual(server)):
        notices.post("name", "")  # it is said here instead
        raise Refusal.saying(Code.BAD_TOKEN, Sentences([signed_out(server, labels[0]), *way_back(server, labels[0])]))
    try:
        yield connection
    finally:
        await connection.__aexit__()


async def _confirm(agree: Agree | None, warning: str) -> None:
    if agree and not await agree(warning):
        raise Cancelled


def is_time_to_offer_key(connection: Connection) -> bool:
    """True once for each player who has no key, at a result of their own."""
    welcome, result = connection.welcome, connection.result
    if welcome is None or result is None or welcome.has_key:
        return False
    setting = _offer_setting(connection)
    if files.setting(setting) or not connection.seated or connection.me is None or connection.me.bot:
        return False
    files.remember(setting, "yes")
    return True


def _offer_setting(connection: Connection) -> str:
    return f"offered key {connection.server.key} {connection.player.id}"


async def new_key(connection: Connection, agree: Agree | None) -> str:
    assert connection.welcome is not None
    own = await connection.send(requests.Account())
    if own.has_key:
        await _confirm(agree, _("You have a recovery key. A new one makes it stop working."))
    key = (await connection.send(requests.Recovery())).key
    connection.welcome.has_key = True
    return key


async def new_key_lines(connection: Connection, agree: Agree | None) -> list[str]:
    return key_lines(await new_key(connection, agree), connection.player.name, server_address(connection))


async def recover(secret: str) -> str:
    """With a recovery key or a one-time code. Returns what to tell the player."""
    checked(requests.Hello, protocol=PROTOCOL, key=secret)
    connection = await adopt(choose_server(), secret)
    await connection.__aexit__()
    return _("You are now {name}.", name=connection.player.name)


@contextmanager
def _noting_what_is_done() -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError) as error:
        raise Refusal(
            LocalCode.CANNOT_SAVE,
            "The server has done it, but this computer could not note that. {why}",
            why=error_text(error),
        ) from error


async def rename(connection: Connection, name: str) -> str:
    server, label, old = connection.server, label_of(connection), connection.player.name
    new = (await connection.send(checked(requests.Rename, name=name))).player.name
    assert connection.token is not None
    with _noting_what_is_done():
        identities.keep_token(server, label, connection.player.id, new, connection.token)
        follow_name(server, label, old, new)
    notices.post("name", "")  # it is said here instead
    return _("You are now {name}.", name=new)


async def sign_out(connection: Connection, agree: Agree | None) -> str:
    """A token is forgotten only once the server has voided it."""
    assert connection.welcome is not None
    name, label, void = connection.player.name, label_of(connection), []
    if connection.welcome.has_key:
        warning = _("A recovery key or a one-time code signs you in again.")
    else:
        warning = _("You have no recovery key. Unless another device is signed in, you will lose {name}.", name=name)
    if (puzzles := KeptProgress()).has_unsent:
        await puzzles.send(SENDING_SECONDS)
    if identities.unsent_files(connection.player_id) or puzzles.has_unsent:
        warning += " " + _("Some of what you played here has not reached the server. Signing out deletes it.")
    await _confirm(agree, warning)
    async with aclosing(each_sign_in(connection)) as sign_ins:
        async for one in sign_ins:
            await _void(one)
            void.append(one.token or "")
    with _noting_what_is_done():
        forget(connection.server, label, void)
    puzzles_file(connection.server, connection.player.id).unlink(missing_ok=True)
    done, others = _("{name} is signed out of this computer.", name=name), others_here(connection.server)
    return f"{done} {others.render(options.lang)}" if others else done


async def _void(connection: Connection) -> None:
    try:
        await connection.send(requests.SignOut())
    except ServerError as error:
        if error.code != Code.BAD_TOKEN:  # which is the answer when only the first reply was lost
            raise


async def sign_out_others(connection: Connection, agree: Agree | None) -> str:
    """Somebody may hold a copy of this computer's token, so it goes too, and with it the connection.

    The fresh token is saved first, so that no lost reply can cost the name.
    """
    server, label = connection.server, label_of(connection)
    with ExitStack() as stack:
        is_playing = not identities.claim(server, label, stack)
    also = " " + _("In the terminal where you are playing, quit and join again.") if is_playing else ""
    await _confirm(agree, _("Every other device will be signed out, and your recovery key will stop working.") + also)
    fresh = await connect(server, code=(await connection.send(requests.Link())).code)
    try:
        assert fresh.token is not None
        identities.keep_token(server, label, fresh.player.id, fresh.player.name, fresh.token)
        await fresh.send(requests.SignOutOthers())
    finally:
        await fresh.__aexit__()
    identities.drop_tokens(server, label, [connection.token or ""])
    return _("Only this computer is signed in now, and you have no recovery key.") + also


async def own_data(connection: Connection) -> str:
    parts: list[replies.OwnData] = []
    while not parts or parts[-1].more:
        parts.append(await connection.send(requests.OwnData(part=len(parts))))
    return "".join(part.text for part in parts)


async def download(connection: Connection, path: Path) -> str:
    write_whole(path, await own_data(connection), 0o600)
    return _("Saved {path}.", path=path)


async def delete(connection: Connection, agree: Agree | None) -> str:
    name, label = connection.player.name, label_of(connection)
    await _confirm(agree, _("This deletes {name} from the server for good, with the rating and the races.", name=name))
    tokens = [one.token or "" async for one in each_sign_in(connection)]
    await connection.send(checked(requests.Erase, player=connection.player.id))
    with _noting_what_is_done():
        forget(connection.server, label, tokens)
        files.forget(_offer_setting(connection))
    puzzles_file(connection.server, connection.player.id).unlink(missing_ok=True)
    return _("{name} is deleted, on the server and on this computer.", name=name)


async def forget_signed_out(agree: Agree | None) -> str:
    """All that is left to delete of a player whom the server no longer knows."""
    server = choose_server()
    label = usual_labels(server)[0]
    name = identities.name(server, label)
    await _confirm(agree, _("{name} is signed out, so only what this computer saved can be deleted.", name=name))
    forget(server, label, identities.tokens(server, label))
    return _("This computer has forgotten {name}. Nothing was deleted on the server.", name=name)
