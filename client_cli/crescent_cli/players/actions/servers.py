"""Which server is meant, and opening a connection to it."""

from dataclasses import replace
from functools import partial
from socket import gaierror
from ssl import SSLCertVerificationError

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation, Server
from crescent_cli.local import files, identities
from crescent_cli.options import _, options
from crescent_cli.ui.actions.notices import notices
from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal, Text
from crescent_shared.protocol import replies


def choose_server(invitation: Invitation | None = None) -> Server:
    server = invitation.server if invitation else None
    server = server or Server.parse(options.server or files.setting("server") or "localhost")
    if server.without_tls:
        identities.carry_over(server.without_tls, server)
    return server


def server_to_enter(invitation: Invitation | None) -> Server:
    """With the hint that leads to the room's node. A bare code is most often a room's."""
    is_room = invitation is not None and invitation.kind in ("r", "")
    return replace(choose_server(invitation), hint=invitation.code if invitation and is_room else None)


def _pass_notice_on(server: Server, message: replies.Reply | None) -> None:
    if isinstance(message, replies.Notice):
        text = message.text and _("From the server's operator: {text}", text=message.text)
        notices.post(("operator", server.key), text, (message.number, text))


def _cause_of(error: BaseException) -> BaseException:
    while isinstance(error, ConnectionError) and error.__cause__:
        error = error.__cause__
    return error


def _why_unreachable(error: BaseException) -> Text | str:
    """The system's own words for the usual causes are in English, and say little."""
    if isinstance(error, gaierror):
        return Text("its name was not found")
    if type(error) in (OSError, ConnectionRefusedError):
        return Text("no connection could be made")
    return Text("it does not answer") if isinstance(error, TimeoutError) or not str(error) else str(error)


async def connect(server: Server, *, bot: bool = False, visit: bool = False, **who: str | None) -> Connection:
    """The caller closes it."""
    connection = Connection(
        server.url, room=server.hint, bot=bot, visit=visit, language=options.lang, start_attempts=bot, **who
    )
    connection.listeners.append(partial(_pass_notice_on, server))
    try:
        return await connection.__aenter__()
    except ConnectionError as error:
        if isinstance(cause := _cause_of(error), SSLCertVerificationError):
            raise Refusal(
                LocalCode.UNREACHABLE,
                "The certificate of {server} is not trusted: {why}. "
                "If it comes from your own authority, set SSL_CERT_FILE to that authority's certificate.",
                server=server.url,
                why=cause.verify_message.rstrip("."),
            ) from error
        if server.without_tls:
            raise Refusal(
                LocalCode.UNREACHABLE,
                "Cannot reach {server}: {why}. If it has no TLS, write {plain} instead. "
                "Others on the way can then read your token.",
                server=server.url,
                why=_why_unreachable(cause),
                plain=server.without_tls.url,
            ) from error
        raise Refusal(
            LocalCode.UNREACHABLE,
            "Cannot reach {server}: {why}. Is the server running? --server names another.",
            server=server.url,
            why=_why_unreachable(cause),
        ) from error
