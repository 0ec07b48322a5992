"""Drawing the rivals: on one track with the player, and in a list."""

from rich.cells import cell_len

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.rivals import Placed, around, chief_rival, gap_words, reshuffle_words
from crescent_cli.table.screens.board_view import Area
from crescent_cli.ui.screens.canvas import Canvas, wrapped
from crescent_cli.ui.text.layout import bar, shortened
from crescent_shared.game.position import ALL_HOME
from crescent_shared.protocol import replies

PANEL_WIDTH, CELL_WIDTH, NAME_WIDTH = 36, 19, 16
OWN_MARK, RIVAL_MARK = "●", "○"


def _remark(row: replies.Player) -> str:
    """Empty while all is as one would expect."""
    if row.state != "playing":
        return rooms.run_word(row)
    return "" if row.connected else _("away")


def _track(canvas: Canvas, y: int, width: int, me: replies.Player, rival: replies.Player, target: int) -> None:
    """Its parts have fixed widths, so that nothing jumps as the figures change."""
    name = shortened(rooms.label(rival), NAME_WIDTH)
    gap_width = max(cell_len(_("you lead by {gap}", gap=ALL_HOME)), cell_len(_("you trail by {gap}", gap=ALL_HOME)))
    remark_width = cell_len(_("reshuffles: {count}", count=10))
    x = canvas.put(1, y, f"{OWN_MARK} {_('You')} {me.best:>2} ", "good")
    length = width - x - cell_len(name) - gap_width - remark_width - 12
    own, other = (row.best * (length - 1) // target for row in (me, rival))
    if own == other:  # both stay in view, and in their order
        own, other = (own, own + 1) if rival.best > me.best else (own + 1, own)
    end = canvas.put(x, y, "─" * (length + 1), "dim")
    canvas.put(x + other, y, RIVAL_MARK, "title")
    canvas.put(x + own, y, OWN_MARK, "good")
    remark = _remark(rival) or reshuffle_words(rival)
    end = canvas.put(end, y, f" {RIVAL_MARK} {name} {rival.best:>2} {'·' if remark else ' '} ", "title")
    end = canvas.put(end, y, remark, width=remark_width + 1)
    canvas.put(end, y, gap_words(me, rival), "bad" if rival.best > me.best else "good")


def _name(canvas: Canvas, x: int, y: int, width: int, row: Placed, own: str) -> int:
    """With the place and the cards home."""
    player = row.player
    role = "good" if player.id == own else "" if player.connected else "dim"
    name = f"{row.place}. {rooms.label(player)}" if row.place else rooms.label(player)
    return canvas.put(canvas.put(x, y, name, role, width=width - 4), y, f" {player.best:>2} ", "title")


def draw_rivals(canvas: Canvas, connection: Connection, room: replies.Room) -> Area:
    """The list is beside the table where there is room, or else above it. Returns what is left for the table."""
    is_wide, own, y = canvas.width >= 96 + PANEL_WIDTH, connection.player_id, 1
    width = canvas.width - PANEL_WIDTH if is_wide else canvas.width
    if (me := connection.me) and (rival := chief_rival(connection)):
        _track(canvas, y, width, me, rival, room.settings.target)
        y += 1
    if is_wide:
        _panel(canvas, width + 1, connection, room.settings.target)
    elif room.player_count > 2 or not me:
        across = (width - 1) // CELL_WIDTH
        rows = around(connection, across * max(1, (canvas.height - 24) // 4))
        for index, row in enumerate(rows):
            _name(canvas, 1 + index % across * CELL_WIDTH, y + index // across, CELL_WIDTH - 1, row, own)
        y += -(-len(rows) // across)
    return Area(0, y, width, canvas.height - 2 - y)


def _panel(canvas: Canvas, x: int, connection: Connection, target: int) -> None:
    rows, bar_width = around(connection, canvas.height // 2), 12
    for y, row in enumerate(rows, 2):
        end = _name(canvas, x, y, PANEL_WIDTH - 2 - bar_width, row, connection.player_id)
        if remark := _remark(row.player):
            canvas.put(end, y, remark, "title", width=bar_width)
        else:
            canvas.put(end, y, bar(row.player.best, bar_width, target), "bar")
    chat = chat_lines(connection, PANEL_WIDTH - 2, canvas.height - len(rows) - 6)
    canvas.lines(x, canvas.height - 2 - len(chat), chat)


def draw_field(canvas: Canvas, connection: Connection, room: replies.Room, top: int, end: int) -> None:
    """For a spectator, and for a player whose run is over."""
    width = min(110, canvas.width - 2) - 24
    for y, row in enumerate(around(connection, max(4, end - top)), top):
        x = _name(canvas, 1, y, 30, row, connection.player_id)
        canvas.put(x, y, bar(row.player.best, width - x, room.settings.target), "bar")
        canvas.put(width + 1, y, rooms.player_status(room, row.player))


def chat_lines(connection: Connection, width: int, rows: int) -> list[str]:
    lines = [part for line in connection.chat[-rows:] for part in wrapped(f"{line.player.name}: {line.text}", width)]
    return lines[-rows:] if rows > 0 else []
