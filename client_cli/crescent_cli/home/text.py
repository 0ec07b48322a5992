"""What is the player's own on a server, in words."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from crescent_cli.modes.text import challenges, daily
from crescent_cli.options import _
from crescent_cli.results.text import kind_word
from crescent_cli.rooms.text import label
from crescent_cli.table.text import mode_title
from crescent_cli.ui.text.layout import table
from crescent_cli.ui.text.times import local_time
from crescent_shared.game.modes import MODES
from crescent_shared.protocol import replies

Destination = Literal[
    "room", "tournament", "watching", "attempts", "challenge", "answered", "daily", "quick", "profile"
]


class Item(NamedTuple):
    words: str
    leads_to: Destination
    code: str = ""
    call: replies.Call | None = None


def crowd_words(overview: replies.Overview) -> str:
    figures = overview.model_dump(include={"online", "waiting", "racing"})
    return _("Online: {online} · waiting: {waiting} · racing: {racing}", **figures)


def _seat_words(seat: replies.HeldSeat) -> str:
    what = _("Room {code}", code=seat.room) if seat.kind == "casual" else kind_word(seat.kind)
    rivals = ", ".join(map(label, seat.rivals))
    return " · ".join(filter(None, [what, mode_title(seat.mode), rivals]))


def _stage_words(row: replies.OwnTournament) -> str:
    stages = {"open": _("not begun"), "finished": _("cancelled") if row.cancelled else _("finished")}
    parts = [stages.get(row.phase, _("round {number}", number=row.round))]
    if row.paused:
        parts.append(_("paused"))
    elif row.to_play:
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


def call_words(call: replies.Call, overview: replies.Overview) -> str:
    """With what tells it from others of its kind."""
    details = {
        **{("r", seat.room): _seat_words(seat) for seat in overview.rooms},
        **{("t", row.tournament): row.name for row in overview.tournaments if row.name not in call.text},
        **{("c", state.challenge): f"{state.challenger.home}/{state.target}" for state in overview.challenged},
        **{("c", state.challenge): challenges.sent_words(state) for state in overview.challenges},
    }
    deadline = call.deadline and _("play by {time}", time=local_time(call.deadline))
    return " · ".join(filter(None, [call.text, details.get((call.page, call.code)), deadline]))


def _called_to(overview: replies.Overview) -> Iterator[Item]:
    pages: dict[str, Destination] = {"r": "room", "t": "tournament", "c": "challenge", "u": "profile"}
    for call in overview.calls:
        if leads_to := "attempts" if call.kind == "answer" else pages.get(call.page):
            yield Item(call_words(call, overview), leads_to, call.code, call)


def awaited(overview: replies.Overview) -> list[Item]:
    """The ways to play that somebody is waiting for, the most wanted first."""
    modes = sorted(filter(overview.waiting_for.get, MODES), key=lambda mode: -overview.waiting_for[mode])
    return [Item(_("Somebody is waiting to play {mode}", mode=mode_title(mode)), "quick", mode) for mode in modes]


def items(overview: replies.Overview) -> list[Item]:
    """What waits for the player comes first."""
    calls = list(_called_to(overview))
    tried = [state for state in overview.challenges if state.attempt_count]
    others = [
        *map(_tournament_item, overview.tournaments),
        Item(daily.summary(overview.daily), "daily"),
        *(Item(challenges.answered_words(state), "answered", state.challenge) for state in overview.answered),
        *(Item(challenges.sent_words(state), "attempts", state.challenge) for state in tried),
    ]
    return [*calls, *(item for item in others if all(item.code != call.code for call in calls))]


def overview_lines(overview: replies.Overview) -> list[str]:
    commands = {
        "room": "join",
        "challenge": "join",
        "tournament": "tournament join",
        "watching": "tournament watch",
        "attempts": "challenges",
        "answered": "challenges",
        "daily": "daily",
        "profile": "profile",
        "quick": "quick --mode",
    }
    own = (*awaited(overview), *items(overview))
    lines = [f"{item.words}  (crescent {f'{commands[item.leads_to]} {item.code}'.strip()})" for item in own]
    return [crowd_words(overview), *lines]
