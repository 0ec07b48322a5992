"""Rooms, results and leaderboards as lines."""

import io
from functools import lru_cache
from math import inf

from crescent_cli.connection.address import Invitation, Server
from crescent_cli.options import _, options
from crescent_cli.table.text import mode_line, mode_title, move_words, rules_words, state_word
from crescent_cli.ui.text.layout import table, word_for
from crescent_cli.ui.text.times import local_time
from crescent_shared.codes import Code
from crescent_shared.figures import clock
from crescent_shared.game.modes import MODES, mode_of
from crescent_shared.game.position import ALL_HOME, Position
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies

NAMES_SHOWN = 5


def invitation_lines(invitation: Invitation) -> list[str]:
    assert invitation.server is not None
    reach = {"computer": _(" (this computer only)"), "network": _(" (this network only)"), "anywhere": ""}
    return [
        _("Invitation{reach}:", reach=reach[invitation.server.reach]),
        "  " + invitation.url,
        _("Open it in a browser: there is nothing to install."),
        _("In a terminal, give it to: crescent join"),
    ]


def is_worth_scanning(url: str) -> bool:
    """A phone can do nothing with a link that works only on this computer."""
    return Server.parse(url).reach != "computer"


@lru_cache(maxsize=4)
def qr_lines(url: str) -> list[str]:
    """To be drawn light on dark. None in ASCII, which has no half blocks."""
    if options.ascii or not is_worth_scanning(url):
        return []
    import segno

    picture = io.StringIO()
    segno.make(url, error="l", micro=False).terminal(picture, border=1, compact=True)
    return picture.getvalue().splitlines()


def is_ghost(person: replies.Person) -> bool:
    return person.id.startswith("ghost:")


def label(person: replies.Person) -> str:
    if is_ghost(person):
        return person.name + _(" (ghost)")
    return person.name + _(" (bot)") if getattr(person, "bot", False) else person.name


def against_lines(room: replies.Room, own: str) -> list[str]:
    names = [label(row) for row in room.players if row.id != own][:NAMES_SHOWN]
    more = ["…"] if room.player_count - 1 > len(names) else []
    return [_("Against {names}.", names=", ".join([*names, *more]))] if names else []


def run_word(row: replies.Player) -> str:
    """Whoever has reached the target may not have won, and a run that the close ended was not too slow."""
    if row.state == "won":
        return _("all home") if row.best == ALL_HOME else _("{home} home", home=row.best)
    return _("finished") if row.state == "timed_out" else state_word(row.state)


def phase_word(phase: str) -> str:
    words = {"lobby": _("in the lobby"), "countdown": _("starting"), "running": _("racing"), "finished": _("finished")}
    return word_for(phase, words)


def settings_lines(room: replies.Room) -> list[str]:
    return [
        *(mode_line(mode) for mode in MODES if mode == room.mode),
        _("Rules: {rules}", rules=rules_words(room.settings.rules)),
        " ".join(room.you.terms),
    ]


def attempt_lines(room: replies.Room) -> list[str]:
    """Before a league's attempt."""
    if not (room.tournament and room.deadline):
        return []
    return [_("You have one attempt, when you like. It must end by {time}.", time=local_time(room.deadline))]


def player_status(room: replies.Room, player: replies.Player) -> str:
    if room.phase != "lobby":
        parts = [run_word(player)]
    elif room.tournament and room.deadline:  # a league's player hosts their room only in order to start it
        parts = [_("yet to play")]
    elif player.id == room.host:
        parts = [_("host")]
    else:
        parts = [_("ready") if player.ready else _("not ready")]
    if not player.connected:
        parts.append(_("away"))
    if player.id in room.muted:
        parts.append(_("muted"))
    if player.id in room.flagged:
        parts.append(_("too fast"))
    return ", ".join(parts)


def player_lines(room: replies.Room, own: str = "", most: int | None = None) -> list[str]:
    """A lobby of more than `most` begins with the player's own row."""
    shown = room.players
    if room.phase == "lobby":
        if most is not None and room.player_count > most:
            shown = sorted(shown, key=lambda row: row.id != own)[: max(1, most - 1)]
        lines = table(
            [_("Player"), _("Score"), _("State")],
            ([label(row), row.score, player_status(room, row)] for row in shown),
        )
    else:
        rows = ([label(row), row.home, row.moves, player_status(room, row)] for row in by_progress(room))
        lines = table([_("Player"), _("Home"), _("Moves"), _("State")], rows)
    if room.player_count > len(shown):
        lines.append(_("…and {count} more", count=room.player_count - len(shown)))
    if room.latecomers:
        few = ", ".join(person.name for person in room.latecomers[:NAMES_SHOWN])
        names = _("{names} and others", names=few) if len(room.latecomers) > NAMES_SHOWN else few
        lines.append(_("Seated at the rematch: {names}", names=names))
    return lines


def progress_key(row: replies.Player) -> tuple[int, float]:
    """The lowest leads. A best with no time has only just been reached."""
    return -row.best, inf if row.best_ms is None else row.best_ms


def by_progress(room: replies.Room) -> list[replies.Player]:
    return sorted(room.players, key=progress_key)


def result_lines(result: replies.Result, room: replies.Room, own: str = "", most: int | None = None) -> list[str]:
    """At most so many rows. The last counts those left out, and the one before may give way to the player's own."""
    if result.void:
        return []
    has_scores = not room.tournament and any(row.score for row in room.players)
    scores, absent = {row.id: row.score for row in room.players if has_scores}, set(result.absent)

    def cells(row: replies.Standing) -> list[object]:
        if row.id in absent:
            return [None, label(row), _("absent"), None, None]
        return [row.place, label(row), row.home, clock(row.time_ms, tenths=True), row.moves]

    standings = sorted(result.standings, key=lambda row: row.id in absent)
    if most and len(standings) > most:
        *first, last = standings[: most - 1]
        standings = [*first, next((row for row in standings[most - 1 :] if row.id == own), last)]
    header = ["#", _("Player"), _("Home"), _("Time"), _("Moves"), *([_("Score")] if scores else [])]
    lines = table(header, ([*cells(row), *([scores.get(row.id)] if scores else [])] for row in standings), widest=26)
    if len(result.standings) > len(standings):
        lines.append(_("…and {count} more", count=len(result.standings) - len(standings)))
    if held := [row.name for row in result.standings if row.held]:
        lines.append(_("Held: {names}", names=", ".join(held)))
    if flagged := [row.name for row in result.standings if row.id in room.flagged and not row.held]:
        lines.append(_("Faster than a person can play: {names}", names=", ".join(flagged)))
    return lines


def own_step_words(run: replies.OwnRun, step: int) -> str:
    time = clock(run.times[step - 1] if step else 0)
    where = _("{name}: move {step} of {moves}, {time}", name=_("Your game"), step=step, moves=len(run.moves), time=time)
    if step == len(run.moves):
        return where
    return where + _(". Next: {move}", move=move_words(Position.from_json(run.positions[step]), run.moves[step]))


def lapsed_day(room: replies.Room | None, unseated: str | None) -> str | None:
    """The server closes a daily lobby when its day ends."""
    return room.day if room and unseated == "closed" and room.phase == "lobby" else None


def failure_words(failure: Refusal) -> str:
    if failure.code == Code.BAD_TOKEN:
        return _("You have been signed out. To sign in again, quit, and use your recovery key or a one-time code.")
    return failure.text.render(options.lang)


def unseated_words(reason: str) -> str:
    return {
        "replaced": _("You are now playing somewhere else, so this window has let go of the seat."),
        "kicked": _("The host has removed you from this room."),
        "banned": _("The server's operator has banned you."),
        "closed": _("The room has closed."),
        "moved": _("Your entry has moved to another device, with its score and board."),
    }.get(reason, _("You are no longer in this room."))


def lost_line_words(remaining_ms: int | None) -> str:
    """For somebody who is racing."""
    if remaining_ms == 0:
        return _("Connection lost, and time may be up. Further moves may not count.")
    return _("Connection lost. Play on: your moves are kept.")


def held_words(count: int) -> str:
    return _("{count} moves made here are not sent yet. Play here to send them.", count=count)


def missed_words(count: int, why: str) -> str:
    if why == "late":
        return _("Your last {count} moves did not reach the server in time, and were not counted.", count=count)
    return _("The game went on elsewhere, so {count} unsent moves were dropped.", count=count)


def _game_words(settings: replies.RoomSettings) -> str:
    if settings.target == ALL_HOME:
        return settings.rules.preset or rules_words(settings.rules)
    return mode_of(settings.rules, settings.time_limit, settings.target) or rules_words(settings.rules, settings.target)


def rooms_lines(rooms: replies.Rooms) -> list[str]:
    rows = [
        [
            room.room,
            room.host,
            f"{room.player_count}/{room.settings.max_players}",
            phase_word(room.phase),
            _game_words(room.settings),
        ]
        for room in rooms.rooms
    ]
    return (
        table([_("Code"), _("Host"), _("Players"), _("State"), _("Rules")], rows) if rows else [_("No rooms are open.")]
    )


def is_check_in(room: replies.Room) -> bool:
    return room.you.stage == "lobby" and room.tournament is not None and not room.deadline


def board_title(board: str) -> str:
    return word_for(
        board,
        {
            "rating": _("Rating"),
            "wins": _("Wins"),
            "fastest": _("Fastest"),
            "daily": _("Daily deal"),
            "best": _("Best runs"),
        },
    )


def leaderboard_lines(board: replies.Leaderboard) -> list[str]:
    def value(row: replies.Rank) -> str:
        if row.provisional:
            return f"{row.value} ({_('provisional')})"
        if board.board == "daily":
            return f"{row.value}/96"
        return clock(int(row.value), tenths=True) if board.board == "fastest" else str(row.value)

    rows = [*board.rows, board.you] if board.you and board.you not in board.rows else board.rows
    title = ": ".join(filter(None, [board_title(board.board), mode_title(board.mode)]))
    if not rows:
        return [_("{board}: nobody is on this board yet.", board=title)]
    columns = 4 if board.board in ("best", "daily") else 3
    cells = ([row.rank, row.name, value(row), clock(row.time_ms, tenths=True)][:columns] for row in rows)
    return table(["#", _("Player"), title, _("Time")][:columns], cells)
