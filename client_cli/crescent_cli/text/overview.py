"""What is the player's own on a server, in words."""

from typing import Literal, NamedTuple

from crescent_cli.options import _
from crescent_cli.text import challenges, daily
from crescent_cli.text.game import mode_title
from crescent_cli.text.players import kind_word
from crescent_cli.text.races import label, phase_word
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


def _tournament_words(row: replies.OwnTournament) -> str:
    stages = {"open": _("not begun"), "finished": _("finished")}
    stage = stages.get(row.phase, _("round {number}", number=row.round))
    return f"{row.name} · {stage}" + (f" · {_('you organise')}" if row.organises else "")


def items(overview: replies.Overview) -> list[Item]:
    """What waits for the player comes first."""
    seats = [seat for seat in overview.rooms if seat.kind != "practice" and seat.phase != "finished"]
    answered = [state for state in overview.challenges if state.attempt_count]
    return [
        *(Item(_seat_words(seat), "room", seat.room) for seat in seats if not seat.tournament),
        *(Item(challenges.received_words(state), "challenge", state.challenge) for state in overview.challenged),
        *(Item(challenges.sent_words(state), "attempts", state.challenge) for state in answered if state.unseen),
        *(
            Item(_tournament_words(row), "tournament" if row.plays else "watching", row.tournament)
            for row in overview.tournaments
        ),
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
