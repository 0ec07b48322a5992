"""A round that is over, as lines: its pairings and scores."""

from crescent_cli.options import _
from crescent_cli.ui.text.layout import shortened, table
from crescent_shared.figures import clock, half_points
from crescent_shared.protocol import replies

NAME_WIDTH = 28
LEADERS = 3  # in brief, besides the player


def _remark(match: replies.PastMatch, row: replies.MatchResult) -> str:
    if not match.decided:
        return _("not finished")
    if row.walkover:
        return _("{name} forfeits", name=shortened(row.walkover.name, NAME_WIDTH))
    if match.bye:
        return _("bye") if row.place else _("sits out")
    if not row.place:
        return _("forfeit") if row.forfeit else _("absent")
    return _("corrected") if match.corrected else ""


def _cells(match: replies.PastMatch, row: replies.MatchResult) -> list[object]:
    return [
        "" if match.bye else row.place,
        shortened(row.name, NAME_WIDTH),
        half_points(row.points),
        ", ".join(str(game.home) if game else "-" for game in row.games),
        ", ".join(clock(game.time_ms, tenths=True) if game and game.time_ms else "-" for game in row.games),
        _remark(match, row),
    ]


def _titled(past: replies.PastRound, rows: list[list[object]]) -> list[str]:
    header = ["#", _("Player"), _("Points"), _("Home"), _("Time"), ""]
    return [_("Results of round {number}", number=past.round), *table(header, rows, widest=200)]


def round_lines(past: replies.PastRound) -> list[str]:
    """An empty line parts the matches."""
    rows: list[list[object]] = []
    for match in past.matches:
        rows += [*(_cells(match, row) for row in match.players), [""]]
    return _titled(past, rows[:-1])


def own_match_lines(past: replies.PastRound, player: str) -> list[str]:
    """Nothing if the player had no part in it."""
    rows = [
        _cells(match, row)
        for match in past.matches
        if any(row.id == player for row in match.players)
        for index, row in enumerate(match.players)
        if index < LEADERS or row.id == player
    ]
    return _titled(past, rows) if rows else []
