"""What an organiser looks at, as lines: the rooms of a round, the log, the organisers and unused links."""

from collections import Counter

from crescent_cli.options import _
from crescent_cli.ui.text.layout import table, word_for
from crescent_cli.ui.text.times import local_time, span
from crescent_shared.protocol import replies


def _presence_word(presence: str) -> str:
    words = {
        "expected": _("yet to play"),
        "absent": _("absent"),
        "checked_in": _("checked in"),
        "playing": _("playing"),
        "away": _("away"),
        "finished": _("has played"),
        "out": _("out of the tournament"),
    }
    return word_for(presence, words)


def room_lines(reply: replies.RoundRooms) -> list[str]:
    """The open rooms come first, and in each room those who are missing."""
    if not reply.rooms:
        return [_("This round has no rooms.") if reply.round else _("No round has been opened yet.")]
    rows: list[list[object]] = []
    for room in sorted(reply.rooms, key=lambda room: not room.open):
        left = "" if room.remaining_ms is None else span(room.remaining_ms)
        heading = [room.room, left if room.open else _("finished")]
        for player in sorted(room.players, key=lambda player: player.presence not in ("absent", "away")):
            rows.append([*heading, player.name, player.home, _presence_word(player.presence)])
            heading = ["", ""]
    counts = Counter(player.presence for room in reply.rooms for player in room.players)
    summary = [f"{_presence_word(presence)}: {count}" for presence, count in counts.items()]
    return [
        " · ".join([_("round {number}", number=reply.round).capitalize(), *summary]),
        *table([_("Room"), _("Time"), _("Player"), _("Home"), _("State")], rows, widest=26),
    ]


def log_sentence(line: replies.LogLine) -> str:
    text = line.text
    if line.reason:
        stop = "" if text.endswith((".", "!", "?", "…")) else "."  # an announcement ends as its author left it
        text += stop + " " + _("The reason: {reason}", reason=line.reason)
    return text + " " + _("(undone)") if line.undone else text


def log_lines(report: replies.Report) -> list[str]:
    return [
        f"{line.number:>3}. {local_time(line.when)}  {log_sentence(line)}"
        + (" " + _("(can be undone)") if line.may_undo else "")
        for line in report.log
    ] or [_("The log is empty.")]


def organiser_lines(event: replies.Tournament) -> list[str]:
    return [_("Organisers:"), *(f"  {person.name}" for person in event.organisers)]


def unused_link_lines(reply: replies.Links) -> list[str]:
    if not reply.unused:
        return [_("No personal link is unused.")]
    return [_("Have not used their link:"), *(f"  {person.name}" for person in reply.unused)]
