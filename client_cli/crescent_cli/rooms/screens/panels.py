"""Drawing a room: its lobby, its rivals and its result."""

from math import ceil

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.results.text import kind_word
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.entrance import invitation_to
from crescent_cli.table.screens.board_view import Area
from crescent_cli.table.text import state_word
from crescent_cli.tournaments.text import tournaments
from crescent_cli.ui.screens.canvas import Canvas, wrapped
from crescent_cli.ui.text.layout import bar
from crescent_shared.figures import clock
from crescent_shared.protocol import replies

RIVAL_WIDTH = 26
PANEL_WIDTH = 36


def connection_words(connection: Connection) -> tuple[str, str]:
    if not connection.online:
        return _("reconnecting…"), "bad"
    if not connection.available:
        return _("waiting for the server"), "bad"
    return (_("watched"), "title") if connection.me and connection.me.watched else (_("online"), "dim")


def _title(room: replies.Room) -> str:
    has_no_invitation = room.kind in ("daily", "challenge", "quick", "practice")
    return kind_word(room.kind) if has_no_invitation else _("Room {code}", code=room.room)


def header(canvas: Canvas, connection: Connection, room: replies.Room) -> None:
    game, event = connection.game, connection.tournament
    if room.phase != "running":
        title = _title(room)
        text = tournaments.headline(event) if event else f"{title} · {rooms.phase_word(room.phase)}"
    elif game and not connection.peek:
        figures = _("Home {home}/96, reshuffles left: {count}", home=game.home, count=game.position.reshuffles)
        text = f"{_('{time} left', time=clock(connection.remaining_ms))}  {figures}"
    else:
        text = f"{_('{time} left', time=clock(connection.remaining_ms))}  {_title(room)}"
    canvas.put(1, 0, text, "title")
    state, role = connection_words(connection)
    canvas.put(canvas.width - len(state) - 2, 0, f" {state} ", role)


def chat_lines(connection: Connection, width: int, rows: int) -> list[str]:
    lines = [part for line in connection.chat[-rows:] for part in wrapped(f"{line.player.name}: {line.text}", width)]
    return lines[-rows:] if rows > 0 else []


def lobby(canvas: Canvas, connection: Connection, room: replies.Room, about: list[str]) -> None:
    y, width, end = 2, canvas.width - 2, canvas.height - 2
    if room.kind == "casual":
        invitation = invitation_to(connection, "r", room.room)
        lines, picture = rooms.invitation_lines(invitation), rooms.qr_lines(invitation.url)
        if picture and len(picture) + 2 <= end and len(lines[1]) < width - len(picture[0]):
            width -= len(picture[0]) + 1
            canvas.lines(width + 2, 2, picture, "qr")
        canvas.put(1, y, lines[0])
        y = canvas.lines(
            1, y + 1, [lines[1][start : start + width] for start in range(0, len(lines[1]), width)], "good"
        )
        y = canvas.lines(1, y, (part for line in lines[2:] for part in wrapped(line, width)), "dim")
    about = [*about, *rooms.attempt_lines(room)]
    y = canvas.lines(1, y, (part for line in about for part in wrapped(line, width)), "good")
    y = canvas.lines(1, y + 1, (part for line in rooms.settings_lines(room) for part in wrapped(line, width)))
    chat = chat_lines(connection, width, max(2, end - y - len(room.players) - 3))
    _titled(canvas, y + 1, rooms.player_lines(room), end - len(chat), width)
    canvas.lines(1, end - len(chat), chat, width=width)


def _titled(canvas: Canvas, y: int, lines: list[str], end: int, width: int | None = None) -> int:
    canvas.put(1, y, lines[0], "dim", width=width)
    return canvas.lines(1, y + 1, lines[1:], end=end, width=width)


def countdown(canvas: Canvas, connection: Connection, room: replies.Room) -> None:
    middle = canvas.height // 2 - 3
    canvas.fill(0, 1, canvas.width, canvas.height - 3, "felt")
    canvas.centre(middle, _("The race starts in"), "felt")
    canvas.centre(middle + 2, f"   {ceil((connection.remaining_ms or 0) / 1000)}   ", "picked")
    names = ", ".join(map(rooms.label, room.players[:6]))
    canvas.centre(middle + 4, rooms.rivals_words(room, connection.player_id) if room.kind == "quick" else names, "felt")


def _rival(
    canvas: Canvas, x: int, y: int, width: int, row: replies.Player, own: bool = False, notes: bool = True
) -> None:
    name_width = min(24, width // 2 - 3)
    role = "own" if own else ""
    end = canvas.put(x, y, rooms.label(row), role if row.connected else "dim", width=name_width)
    end, room_for_bar = canvas.put(end, y, f" {row.home:>2} ", "title"), width - name_width - 5
    if notes and (row.state != "playing" or not row.connected):
        canvas.put(end, y, state_word(row.state) if row.state != "playing" else _("away"), "title", width=room_for_bar)
    else:
        canvas.put(end, y, bar(row.home, room_for_bar), "bar")


def rivals(canvas: Canvas, connection: Connection, room: replies.Room) -> Area:
    """Beside the table where there is room, or else above it. Returns what is left for the table."""
    rows, own = rooms.by_progress(room), connection.player_id
    if canvas.width >= 96 + PANEL_WIDTH:
        x, shown = canvas.width - PANEL_WIDTH + 1, rows[: canvas.height // 2]
        for y, row in enumerate(shown, 2):
            _rival(canvas, x, y, PANEL_WIDTH - 1, row, row.id == own)
        chat = chat_lines(connection, PANEL_WIDTH - 2, canvas.height - len(shown) - 6)
        canvas.lines(x, canvas.height - 2 - len(chat), chat)
        return Area(0, 1, canvas.width - PANEL_WIDTH, canvas.height - 3)
    across = canvas.width // RIVAL_WIDTH
    others = [row for row in rows if row.id != own][: across * max(2, (canvas.height - 20) // 4)]
    width = (canvas.width - 1) // max(2, min(across, len(others)))
    for index, row in enumerate(others):
        _rival(canvas, 1 + index % across * width, 1 + index // across, width, row)
    used = ceil(len(others) / across)
    return Area(0, 1 + used, canvas.width, canvas.height - 3 - used)


def progress(canvas: Canvas, connection: Connection, room: replies.Room) -> None:
    """For a spectator, and for a player whose run is over."""
    chat, width = chat_lines(connection, canvas.width - 2, 4), min(110, canvas.width - 2) - 30
    for y, row in enumerate(rooms.by_progress(room)[: canvas.height - 5 - len(chat)], 2):
        _rival(canvas, 1, y, width, row, row.id == connection.player_id, notes=False)
        canvas.put(width + 1, y, rooms.player_status(room, row))
    canvas.lines(1, canvas.height - 2 - len(chat), chat)


def _own_result(canvas: Canvas, room: replies.Room, outcome: replies.Result, player: str) -> None:
    own = next((row for row in outcome.standings if row.id == player and not rooms.was_absent(row, room)), None)
    # In a tournament, a place in the room would be taken for the place in the event.
    if own and (len(outcome.standings) == 1 or room.tournament):
        canvas.put(1, 2, _("{count} cards home", count=own.home), "good")
    elif own:
        canvas.put(
            1,
            2,
            _(
                "Your place: {place} of {count}. Cards home: {home}.",
                place=own.place,
                count=len(outcome.standings),
                home=own.home,
            ),
            "good",
        )


def result(
    canvas: Canvas, connection: Connection, room: replies.Room, outcome: replies.Result, about: list[str]
) -> None:
    chat = chat_lines(connection, canvas.width - 2, 3)
    end = canvas.height - 2 - len(chat)
    leaders = outcome.model_copy(update={"standings": outcome.standings[: 8 if connection.tournament else end - 8]})
    if void := tournaments.void_lines(connection.tournament, room, connection.player_id):
        y = canvas.lines(1, 2, void, "bad")
    else:
        _own_result(canvas, room, outcome, connection.player_id)
        y = _titled(canvas, 4, rooms.result_lines(leaders, room), end)
    if about:
        y = canvas.lines(1, y + 1, (part for line in about for part in wrapped(line, canvas.width - 2)), end=end)
    if connection.tournament and y + 3 < end:
        event = connection.tournament
        y = canvas.lines(1, y + 1, tournaments.champion_lines(event), "good")
        _titled(canvas, y, tournaments.score_lines(event) or tournaments.standings_lines(event), end)
    canvas.lines(1, end, chat)
