"""Drawing each stage of a room but the race itself."""

from collections.abc import Iterable
from math import ceil

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.results.text import kind_word
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.entrance import invitation_to
from crescent_cli.rooms.actions.rivals import is_nearly_over
from crescent_cli.rooms.screens.rivals import chat_lines, draw_field
from crescent_cli.table.text import figures_line
from crescent_cli.tournaments.text import tournaments
from crescent_cli.ui.screens.canvas import Canvas, paragraphs
from crescent_shared.figures import clock
from crescent_shared.protocol import replies


def connection_words(connection: Connection) -> tuple[str, str]:
    if not connection.online:
        return _("disconnected") if connection.failure else _("reconnecting…"), "bad"
    if not connection.available:
        return _("waiting for the server"), "bad"
    return (_("watched"), "title") if connection.me and connection.me.watched else (_("online"), "dim")


def _title(room: replies.Room) -> str:
    has_no_invitation = room.kind in ("daily", "challenge", "quick", "practice")
    return kind_word(room.kind) if has_no_invitation else _("Room {code}", code=room.room)


def header(canvas: Canvas, connection: Connection, room: replies.Room) -> None:
    game, event = connection.game, connection.tournament
    if connection.unseated:  # nothing more is heard of the room
        canvas.put(1, 0, tournaments.headline(event) if event else _title(room), "title")
    elif room.phase != "running":
        phase = rooms.phase_word("finished" if room.you.stage == "result" else room.phase)
        canvas.put(1, 0, tournaments.headline(event) if event else f"{_title(room)} · {phase}", "title")
    else:
        left = _("{time} left", time=clock(connection.remaining_ms))
        x = canvas.put(0, 0, f" {left} ", "alarm" if is_nearly_over(connection) else "title")
        figures = game and figures_line(game.position, game.target)
        canvas.put(x + 1, 0, figures if figures and not connection.peek else _title(room), "title")
    state, role = connection_words(connection)
    canvas.put(canvas.width - len(state) - 2, 0, f" {state} ", role)


def _text(canvas: Canvas, y: int, lines: Iterable[str], role: str = "", width: int | None = None) -> int:
    return canvas.lines(1, y, paragraphs(lines, width or canvas.width - 2), role, end=canvas.footer_top)


def _told(canvas: Canvas, y: int, you: replies.You) -> int:
    return _text(canvas, _text(canvas, y, filter(None, [you.headline]), "good"), you.notes, "")


def _titled(canvas: Canvas, y: int, lines: list[str], end: int, width: int | None = None) -> int:
    return canvas.lines(1, canvas.lines(1, y, lines[:1], "dim", end=end, width=width), lines[1:], end=end, width=width)


def lobby(canvas: Canvas, connection: Connection, room: replies.Room, about: list[str]) -> None:
    width, end = canvas.width - 2, canvas.footer_top
    y = _told(canvas, 1, room.you)
    if "invite" in room.you.offers:
        invitation = invitation_to(connection, "r", room.room)
        lines, picture = rooms.invitation_lines(invitation), rooms.qr_lines(invitation.url)
        if picture and y + len(picture) <= end and len(lines[1]) < width - len(picture[0]):
            width -= len(picture[0]) + 1
            canvas.lines(width + 2, y, picture, "qr")
        canvas.put(1, y, lines[0])
        y = canvas.lines(
            1, y + 1, [lines[1][start : start + width] for start in range(0, len(lines[1]), width)], "good"
        )
        y = _text(canvas, y, lines[2:3], "dim", width)
    y = _text(canvas, y, [*about, *rooms.attempt_lines(room)], "title", width)
    y = _text(canvas, y + 1, rooms.settings_lines(room), "", width)
    chat = chat_lines(connection, width, max(2, end - y - len(room.players) - 3))
    players = rooms.player_lines(room, connection.player_id, end - len(chat) - y - 2)
    _titled(canvas, y + 1, players, end - len(chat), width)
    canvas.lines(1, end - len(chat), chat, width=width)


def countdown(canvas: Canvas, connection: Connection, room: replies.Room) -> None:
    middle, you = canvas.height // 2 - 6, room.you
    canvas.fill(0, 1, canvas.width, canvas.height - 3, "felt")
    canvas.centre(middle, you.headline, "letter")
    canvas.centre(middle + 2, f"   {ceil((connection.remaining_ms or 0) / 1000)}   ", "picked")
    lines = [*rooms.against_lines(room, connection.player_id), "", *you.notes, *you.terms]
    for y, line in enumerate(paragraphs(lines, canvas.width - 4), middle + 4):
        canvas.centre(y, line, "felt")


def progress(canvas: Canvas, connection: Connection, room: replies.Room) -> None:
    chat = chat_lines(connection, canvas.width - 2, 4)
    end = canvas.footer_top - len(chat)
    draw_field(canvas, connection, room, _told(canvas, 2, room.you) + 1, end)
    canvas.lines(1, end, chat)


def result(
    canvas: Canvas, connection: Connection, room: replies.Room, outcome: replies.Result, about: list[str]
) -> None:
    chat, event = chat_lines(connection, canvas.width - 2, 3), connection.tournament
    if event and any(row.id == connection.player_id for row in outcome.standings):
        canvas.put(1, 1, _("Your last race"), "dim")  # the heading may be of a later round
    about = paragraphs(about, canvas.width - 2)
    end, y = canvas.footer_top - len(chat), _told(canvas, 2, room.you) + 1
    most = max(3, min(6 if event else end, end - y - len(about) - 2))
    y = _titled(canvas, y, rooms.result_lines(outcome, room, connection.player_id, most), end)
    if about:
        y = canvas.lines(1, y + 1, about, end=end)
    if event and y + 3 < end:
        y = canvas.lines(1, y + 1, tournaments.champion_lines(event), "good")
        _titled(canvas, y, tournaments.score_lines(event) or tournaments.standings_lines(event), end)
    canvas.lines(1, end, chat)
