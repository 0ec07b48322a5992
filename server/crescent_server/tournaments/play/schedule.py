"""How many rounds a tournament has, and who meets whom in the next. A final follows the main rounds."""

from functools import partial

from crescent_server.race.settings import Settings
from crescent_server.times import Moment, from_iso
from crescent_server.tournaments.formats import FINAL, FORMATS, scorer
from crescent_server.tournaments.formats.base import Draw, Field
from crescent_server.tournaments.model.attendance import pairable
from crescent_server.tournaments.model.rows import StandingRow
from crescent_server.tournaments.model.state import Options, Tournament
from crescent_server.tournaments.model.timetable import check_zone
from crescent_server.tournaments.standings import standings
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.vocabulary import FormatName


def check_plan(format: FormatName, options: Options, settings: Settings) -> None:
    if settings.seed is not None:
        raise Refusal(Code.BAD_SETTINGS, "A tournament cannot have a chosen seed.")
    FORMATS[format].check_options(options)
    check_zone(options.zone)
    if options.best_of > 1 and not FORMATS[format].eliminates and not options.finalists:
        raise Refusal(Code.BAD_SETTINGS, "Only knockout matches can be best of several games.")
    if options.window and (FORMATS[format].eliminates or options.finalists):
        raise Refusal(Code.BAD_SETTINGS, "A league cannot be a knockout, or end in one.")
    if options.window and settings.open_boards:
        raise Refusal(Code.BAD_SETTINGS, "A league cannot have open boards: its players race at different times.")
    if options.drop_in and (format != "series" or options.window or options.finalists):
        raise Refusal(Code.BAD_SETTINGS, "A club night is a series that is played live, with no final.")
    if options.repeat and not options.starts_at:
        raise Refusal(Code.BAD_SETTINGS, "A tournament that repeats needs a start time.")


def check_start_time(starts_at: str | None, now: Moment) -> None:
    if starts_at and from_iso(starts_at) < now.calendar:
        raise Refusal(Code.BAD_SETTINGS, "That start time has passed.")


def why_no_start(tournament: Tournament) -> Refusal | None:
    players = len(starters(tournament))
    if tournament.options.drop_in:
        return None if players else Refusal(Code.NOT_READY, "Nobody has entered yet.")
    if players < 2:
        return Refusal(Code.NOT_READY, "A tournament needs at least two players.")
    return FORMATS[tournament.format].why_no_start(tournament.options, players)


def starters(tournament: Tournament) -> list[str]:
    """By seed."""
    entrants = [entrant for entrant in tournament.entrants.values() if entrant.status == "active"]
    if tournament.options.seeding == "rating":
        entrants.sort(key=lambda entrant: -entrant.rating)
    return [entrant.id for entrant in entrants]


def why_no_late_place(tournament: Tournament, newcomers: int) -> Refusal | None:
    if tournament.main_rounds is None:
        return None
    is_in_final = len(tournament.rounds) > tournament.main_rounds
    return (FINAL if is_in_final else FORMATS[tournament.format]).why_no_late_place(tournament, newcomers)


def _main_rounds(tournament: Tournament, players: int) -> int:
    return tournament.main_rounds or FORMATS[tournament.format].rounds(tournament.options, players)


def finalists(tournament: Tournament, rows: list[StandingRow]) -> list[str]:
    able = pairable(tournament)
    qualified = [row.id for row in rows if row.points and row.id in able]
    return qualified[: tournament.options.finalists]


def total_rounds(tournament: Tournament) -> int:
    if tournament.final:
        return tournament.final.rounds
    options, played = tournament.options, tournament.rounds
    if options.drop_in and tournament.is_over and not tournament.cancelled:
        return len(played)  # everybody may have gone home early
    entered = sum(1 for entrant in tournament.entrants.values() if entrant.status == "active")
    main = _main_rounds(tournament, entered)
    if not options.finalists:
        return main
    if len(played) > main:
        in_final = 2 * len(played[main].pairings)
    elif len(played) == main and not tournament.open_round:
        in_final = len(finalists(tournament, standings(tournament)))
    else:
        in_final = min(options.finalists, entered)
    return main + FINAL.rounds(options, in_final)


def longest_ms(tournament: Tournament, players: int) -> int:
    """With every check-in and clock run out and every tie replayed. Pauses and breaks by hand come on top."""
    options, settings = tournament.options, tournament.settings
    main, final = _main_rounds(tournament, players), FINAL.rounds(options, min(options.finalists, players))
    legs = main * FORMATS[tournament.format].most_legs(options) + final * FINAL.most_legs(options)
    breaks = max(0, main + final - 1) * (options.auto_advance or 0)
    leg_seconds = options.window or options.check_in + settings.countdown + settings.time_limit
    return 1000 * (legs * leg_seconds + breaks)


def next_draw(tournament: Tournament) -> Draw:
    main, played = tournament.main_rounds, tournament.rounds
    assert main is not None
    field = Field(tournament.seeds, pairable(tournament), played, main, partial(standings, tournament))
    if len(played) < main:
        return scorer(tournament, tournament.format).draw(field)
    return FINAL.draw(field._replace(seeds=finalists(tournament, standings(tournament)), played=played[main:]))
