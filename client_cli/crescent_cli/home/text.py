"""What is the player's own on a server, in words."""

from typing import Literal, NamedTuple

from crescent_cli.modes.text import challenges, daily
from crescent_cli.options import _
from crescent_cli.results.text import kind_word
from crescent_cli.rooms.text import label, phase_word
from crescent_cli.table.text import mode_title
from crescent_cli.ui.text.layout import table
from crescent_cli.ui.text.times import local_time
from crescent_shared.protocol import replies


class Item(NamedTuple):
    words: str
    leads_to: Literal["room", "tournament", "watching", "attempts", "challenge", "daily"]
    code: str = ""


def crowd_words(overview: replies.Overview) -> str:
    figures = overview.model_dump(include={"online", "waiting", "racing"})
    return _("Online: {online} · waiting: {waiting} · racing: {racing}", **figures)


def _seat_words(seat: replies.HeldSeat) -> str:
    what = _("Room {code}", code=seat.room) if seat.kind == "casual" else kind_word(seat.kind)
    rivals = ", ".join(map(label, seat.rivals))
    return " · ".join(filter(None, [phase_word(seat.phase).capitalize(), what, mode_title(seat.mode), rivals]))


def _stage_words(row: replies.OwnTournament) -> str:
    stages = {"open": _("not begun"), "finished": _("finished")}
    parts = [stages.get(row.phase, _("round {number}", number=row.round))]
    if row.to_play:
        parts.append(_("play by {time}", time=local_time(row.deadline)) if row.deadline else _("play now"))
    elif row.deadline:
        parts.append(_("closes {time}", time=local_time(row.deadline)))
    if row.starts_at:
        parts.append(_("starts {time}", time=local_time(row.starts_at)))
    if row.invited:
        parts.append(_("you are invited"))
    if row.organises:
        parts.append(_("you organise"))
    return " · ".join(parts)


def _tournament_item(row: replies.OwnTournament) -> Item:
    return Item(f"{row.name} · {_stage_words(row)}", "tournament" if row.plays else "watching", row.tournament)


def tournament_lines(reply: replies.Tournaments) -> list[str]:
    rows = [[row.tournament, row.name, _stage_words(row)] for row in reply.tournaments]
    return table([_("Code"), _("Tournament"), _("State")], rows, 24) if rows else [_("You have no tournaments here.")]


def items(overview: replies.Overview) -> list[Item]:
    """What waits for the player comes first."""
    seats = [seat for seat in overview.rooms if seat.kind != "practice" and seat.phase != "finished"]
    answered = [state for state in overview.challenges if state.attempt_count]
    return [
        *(_tournament_item(row) for row in overview.tournaments if row.to_play),
        *(Item(_seat_words(seat), "room", seat.room) for seat in seats if not seat.tournament),
        *(Item(challenges.received_words(state), "challenge", state.challenge) for state in overview.challenged),
        *(Item(challenges.sent_words(state), "attempts", state.challenge) for state in answered if state.unseen),
        *(_tournament_item(row) for row in overview.tournaments if not row.to_play),
        Item(daily.summary(overview.daily), "daily"),
        *(Item(challenges.sent_words(state), "attempts", state.challenge) for state in answered if not state.unseen),
    ]


def overview_lines(overview: replies.Overview) -> list[str]:
    commands = {
        "room": "join",
        "challenge": "join",
        "tournament": "tournament join",
        "watching": "tournament watch",
        "attempts": "challenges",
        "daily": "daily",
    }
    own = [f"{words}  (crescent {f'{commands[leads_to]} {code}'.strip()})" for words, leads_to, code in items(overview)]
    return [crowd_words(overview), *own]
