"""A tournament whose editions each make the next."""

from dataclasses import dataclass
from itertools import count

from crescent_server.commands import Decision, Lane, command
from crescent_server.messages import Message
from crescent_server.times import DAY_MS, Moment, from_iso, iso, utc_words
from crescent_server.tournaments import seasons
from crescent_server.tournaments.acts.base import Act
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.log import REPEATS_NO_MORE
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.model.timetable import later_by_clocks
from crescent_server.tournaments.play.round_commands import noted
from crescent_server.tournaments.standings import took_part
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text

PERIOD_MS = {"daily": DAY_MS, "weekly": 7 * DAY_MS}
MOST_EMPTY = 3


@dataclass(frozen=True)
class Founding(Message):
    """To an edition that may not exist yet."""

    tournament: Tournament


def next_start(tournament: Tournament, now: Moment) -> str:
    """Counted from the time that was given, so that an hour which the clocks skip moves only that one date."""
    options = tournament.options
    assert options.repeat and options.starts_at
    first, period = from_iso(tournament.repeats_from or options.starts_at), PERIOD_MS[options.repeat]
    after = max(now.calendar, from_iso(options.starts_at))
    dates = (later_by_clocks(options, first, number * period) for number in count(max(1, (after - first) // period)))
    return iso(next(date for date in dates if date > after))


def skip(tournament: Tournament, now: Moment) -> Act:
    """Its date or, once a club night has begun, its remaining rounds."""
    if tournament.options.drop_in and tournament.rounds and not tournament.is_over:
        played = len(tournament.rounds)
        return Act(
            [e.CutShort()], warnings=[Text("Round {number} is the last, and its table is final.", number=played)]
        )
    if not tournament.options.repeat or tournament.step != "registration":
        raise Refusal(Code.WRONG_PHASE, "Only a tournament that repeats, and has not begun, can skip a date.")
    starts_at = next_start(tournament, now)
    warning = Text("Nothing is played on this date. The next is {when}.", when=utc_words(starts_at))
    return Act([e.Skipped(starts_at=starts_at)], starts_at, warnings=[warning])


def is_due_to_repeat(tournament: Tournament) -> bool:
    """An organiser who cancels an edition ends the repeating too."""
    has_ended = tournament.is_over and tournament.is_concluded and (tournament.called_off or not tournament.cancelled)
    return has_ended and tournament.options.repeat is not None and tournament.next_edition is None


def _empty_in_a_row(tournament: Tournament) -> int:
    return 0 if took_part(tournament) else tournament.empty_before + 1


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def name_next(tournament: Tournament, now: Moment, code: str, has_organiser: bool) -> Decision:
    if not is_due_to_repeat(tournament):
        return Decision()
    stop = e.Configured(options=tournament.options.model_copy(update={"repeat": None}))
    if _empty_in_a_row(tournament) >= MOST_EMPTY:
        return Decision([stop, noted(tournament, now, REPEATS_NO_MORE)])
    if not has_organiser:
        return Decision([stop, noted(tournament, now, REPEATS_NO_MORE, "no organiser")])
    return Decision([e.Succeeded(next_edition=code, is_owed=True)])


def next_edition(last: Tournament, now: Moment) -> Tournament:
    """As it repeats. Its code is for the caller to give."""
    edition = seasons.following(last)
    edition.options.starts_at, edition.empty_before = next_start(last, now), _empty_in_a_row(last)
    edition.repeats_from = last.repeats_from or last.options.starts_at
    return edition


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def note_made(tournament: Tournament, _now: Moment) -> Decision:
    return Decision([e.EditionMade()] if tournament.owes_edition else [])
