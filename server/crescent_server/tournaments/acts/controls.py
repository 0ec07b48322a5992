"""An organiser's acts on the event as a whole: its rounds, its clocks and its plan."""

from collections.abc import Iterator

from crescent_server.times import DAY_MS, Moment
from crescent_server.tournaments.acts.base import NO_CHANGE, Act, unfinished_games
from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.formats.series import usual_drop
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.log import WasOn
from crescent_server.tournaments.model.log_sentences import some_names
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.play.registration import require_space_for_orders, require_unfinished
from crescent_server.tournaments.play.round_commands import leg_request
from crescent_server.tournaments.play.schedule import check_plan, check_start_time, why_no_start
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.protocol import requests

LONGEST_EXTENSION_MS = DAY_MS
LATEST_DEADLINE_MS = 62 * DAY_MS  # from now
_CHANGEABLE = {
    "rounds",
    "check_in",
    "auto_advance",
    "registration",
    "window",
    "starts_at",
    "season_best",
    "zone",
    "repeat",
}
_MAY_BE_NONE = {"auto_advance", "starts_at", "season_best", "repeat"}


def open_next(tournament: Tournament, number: int | None) -> Act:
    playing, opened = tournament.open_round, len(tournament.rounds)
    is_repeat = number is not None and number <= opened and tournament.step != "stalled"
    if is_repeat or tournament.step == "preparing":
        return NO_CHANGE
    require_unfinished(tournament)
    if playing and playing.has_open_heat:
        raise Refusal(Code.WRONG_PHASE, "A match of this round is still open.")
    if number is not None and number > opened + 1:
        raise Refusal(Code.WRONG_PHASE, "The next round is number {number}.", number=opened + 1)
    if tournament.main_rounds is None and (refusal := why_no_start(tournament)):
        raise refusal
    warnings = list(_before_the_start(tournament)) if tournament.main_rounds is None else []
    return Act(leg_request(tournament), str(opened if playing else opened + 1), warnings=warnings)


def _before_the_start(tournament: Tournament) -> Iterator[Text]:
    if tournament.options.starts_at:
        yield Text("The tournament starts now, before the time that its players were given.")
        if tournament.is_league:
            yield Text("The deadlines stay as announced. To count them from now, take the start time away first.")
    if invited := [member.name for member in tournament.invited.values()]:
        names = some_names(invited)
        if FORMATS[tournament.format].has_fixed_field:
            yield Text("The draw is for all rounds, and leaves out these, who have not joined: {names}.", names=names)
        else:
            yield Text("These are invited and have not joined, so they miss this round: {names}.", names=names)


def start_now(tournament: Tournament) -> Act:
    if tournament.step == "racing" and not tournament.is_league:
        return NO_CHANGE
    if tournament.step != "check_in":
        raise Refusal(Code.WRONG_PHASE, "No round is waiting for players to check in.")
    if tournament.paused_at is not None:
        raise Refusal(Code.WRONG_PHASE, "The tournament is paused. Resume it first.")
    return Act([e.LegStarted()], str(len(tournament.rounds)))


def close_round(tournament: Tournament, number: int | None) -> Act:
    playing, opened = tournament.open_round, len(tournament.rounds)
    if number is not None and number <= opened - bool(playing):
        return NO_CHANGE
    if tournament.step == "check_in" and number in (None, opened):
        raise Refusal(Code.WRONG_PHASE, "The round is still in its check-in. Start it first.")
    if playing is None or playing.leg is None or tournament.step != "racing" or number not in (None, opened):
        raise Refusal(Code.WRONG_PHASE, "No round is being played.")
    if playing.leg.closed:
        return NO_CHANGE
    stopping = Text("Every run stops now and keeps its score, and whoever has made no move is absent.")
    still_open = Text("Rooms still open: {rooms}.", rooms=len(list(tournament.open_heats())))
    if FORMATS[playing.stage].eliminates:
        then = Text(
            "The absent lose their match, even from ahead. A match that is not decided goes on to its next game."
        )
    else:
        then = Text("Play cannot go on afterwards; the round can only be run again.")
    return Act([e.LegClosed()], str(opened), warnings=[stopping, then], figures=[still_open])


def configure(tournament: Tournament, request: requests.TournamentConfigure, now: Moment) -> Act:
    given = request.model_dump(include=_CHANGEABLE, exclude_unset=True)
    change = {key: value for key, value in given.items() if value is not None or key in _MAY_BE_NONE}
    if not change and "webhook" not in request.model_fields_set:
        return NO_CHANGE
    if change.keys() - {"season_best", "repeat"} or (tournament.next_edition and "repeat" in change):
        require_unfinished(tournament)
    has_started = tournament.main_rounds is not None
    if has_started and "rounds" in change:
        raise Refusal(Code.WRONG_PHASE, "The number of rounds is fixed once the first has opened.")
    if has_started and (change.get("starts_at") or ("window" in change and not tournament.is_league)):
        raise Refusal(Code.WRONG_PHASE, "The tournament has already started.")
    if change.get("repeat") and tournament.cancelled and not tournament.called_off:
        raise Refusal(Code.WRONG_PHASE, "It was cancelled. Make a next edition, which can repeat.")
    options = tournament.options.model_copy(update=change)
    if options.starts_at != tournament.options.starts_at:
        check_start_time(options.starts_at, now)
    if options.drop_in and options.rounds and options.rounds != tournament.options.rounds:
        options.drop = usual_drop(options.rounds)
    check_plan(tournament.format, options, tournament.settings)
    changed = {key: value for key, value in change.items() if value != getattr(tournament.options, key)}
    return Act(
        [e.Configured(options=options)], ", ".join(f"{key}={value}" for key, value in (changed or change).items())
    )


def pause(tournament: Tournament, paused: bool) -> Act:
    require_unfinished(tournament)
    if paused == (tournament.paused_at is not None):
        return NO_CHANGE
    if not paused:
        return Act([e.Paused(paused=False)])
    require_space_for_orders(tournament)
    warning = Text("Nobody can play until you resume. The deadline moves only if it falls in the pause.")
    return Act([e.Paused(paused=True)], warnings=[warning] if tournament.deadline else [])


def extend(tournament: Tournament, seconds: int, room: str | None, now: Moment) -> Act:
    heats, ms = list(tournament.open_heats()), seconds * 1000
    if not any(room in (None, heat.room) for heat in heats) or (tournament.is_league and not tournament.deadline):
        raise Refusal(Code.WRONG_PHASE, "No such clock is running.")
    if tournament.deadline and room:
        raise Refusal(Code.BAD_SETTINGS, "A league's deadline is the same for everyone.")
    if tournament.deadline and tournament.deadline + ms > now.calendar + LATEST_DEADLINE_MS:
        raise Refusal(Code.LIMIT, "A deadline can be two months away at most.")
    if not tournament.deadline and max(heat.extra_ms for heat in heats) + ms > LONGEST_EXTENSION_MS:
        raise Refusal(Code.LIMIT, "A clock can be extended by a day at most.")
    require_space_for_orders(tournament)
    return Act([e.Extended(ms=ms, room=room)], f"+{seconds} s {room or ''}".strip())


def announce(tournament: Tournament, text: str) -> Act:
    return Act([e.Announced(text=text.strip())], text.strip())


def cancel(tournament: Tournament) -> Act:
    if tournament.cancelled:
        return NO_CHANGE
    require_unfinished(tournament)
    warnings = [Text("The tournament ends now, with no champion."), *unfinished_games(tournament)]
    playing = tournament.open_round
    if tournament.is_league and playing and any(pairing.outcomes for pairing in playing.pairings):
        warnings.append(Text("The finished matches of the open round do not count either, unless you undo this."))
    if tournament.options.repeat:
        warnings.append(Text("It repeats no more. To leave out one date only, skip it."))
    return Act([e.Cancelled()], warnings=warnings, before=WasOn())
