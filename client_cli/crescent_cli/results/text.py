"""A player's figures, past races and profile, as lines."""

from collections.abc import Sequence
from statistics import fmean

from crescent_cli.options import _, options
from crescent_cli.rooms.text import label
from crescent_cli.table.text import mode_title
from crescent_cli.ui.text.layout import table, word_for
from crescent_shared.figures import average, clock
from crescent_shared.protocol import replies

POINTS_SHOWN = 50


def stats_lines(stats: replies.Stats) -> list[str]:
    rows: list[list[object]] = [
        [_("Provisional rating") if stats.provisional else _("Rating"), stats.rating],
        [_("Rank"), stats.rank],
        [_("Races"), stats.races],
        [_("Ranked"), stats.ranked],
        [_("Ranked wins"), stats.wins],
        [_("Games solved"), stats.solved],
        [_("Cards home, on average"), average(stats.cards_home, stats.races) if stats.races else None],
        [_("Best time"), clock(stats.best_time_ms, tenths=True)],
    ]
    return table([_("Player"), stats.player.name], rows)


def kind_word(kind: str) -> str:
    words = {
        "casual": _("Room"),
        "quick": _("Race now"),
        "daily": _("Daily deal"),
        "challenge": _("Challenge"),
        "tournament": _("Tournament"),
        "practice": _("Practice"),
    }
    return word_for(kind, words)


def _what(race: replies.PastRace) -> str:
    if race.title:
        return f"{race.title}, {_('round {number}', number=race.round)}"
    kind = _("Challenge, practice") if race.retry else kind_word(race.kind)
    return ", ".join(filter(None, [kind, race.day or mode_title(race.mode)]))


def _against(race: replies.PastRace) -> str:
    others = race.player_count - 1 - len(race.rivals[:1])
    return "".join(map(label, race.rivals[:1])) + (f" +{others}" if others else "") or "-"


def _ending(race: replies.PastRace) -> str:
    if race.outcome == "absent":
        return _("absent")
    words = {"won": _("won"), "tied": _("tied"), "lost": _("lost"), "alone": "", "void": _("void")}
    change = f"{race.rating.after - race.rating.before:+}" if race.rating else ""
    place = f"{race.standing.place}/{race.player_count}" if race.player_count > 1 else "-"
    return " ".join(
        filter(None, [place, word_for(race.outcome, words), _("corrected") if race.corrected else "", change])
    )


def race_lines(races: list[replies.PastRace], width: int | None = None) -> list[str]:
    """A screen gives its `width`, and has no room for the races' ids."""
    columns = 5 if width else 6
    rows = [
        [
            race.finished[5:16].replace("T", " "),
            _what(race),
            _against(race),
            _ending(race),
            race.standing.home,
            race.race,
        ][:columns]
        for race in races
    ]
    header = [_("When (UTC)"), _("What"), _("Rivals"), _("Place"), _("Home"), _("Race")][:columns]
    return table(header, rows, 24, width) if rows else [_("You have not finished a race yet.")]


def history_lines(history: replies.History) -> list[str]:
    return race_lines(history.races)


def _curve(figures: Sequence[float]) -> str:
    low, span, marks = min(figures), max(figures) - min(figures) or 1, "_.-=^" if options.ascii else "▁▂▃▄▅▆▇█"
    return "".join(marks[int((figure - low) * (len(marks) - 1) / span)] for figure in figures)


def _rating_line(points: list[replies.RatingPoint]) -> str:
    ratings = [point.rating for point in points[::-1][:: -(-len(points) // POINTS_SHOWN)]][::-1]
    curve = f"{ratings[0]} {_curve(ratings)} {ratings[-1]}"
    return _("Rating since {day}: {curve}", day=points[0].when[:10], curve=curve)


def _trend(figures: Sequence[float]) -> str:
    """The earlier half of the games, each game, and the later half."""
    if half := len(figures) // 2:
        return f"{fmean(figures[:half]):.1f} {_curve(figures)} {fmean(figures[half:]):.1f}"
    return f"{figures[0]:.1f}" if figures else "-"


def _progress_lines(own: replies.ModeProgress) -> list[str]:
    best = _("Your best: {home} home in {time}", home=own.best_home, time=clock(own.best_ms, tenths=True))
    trends: dict[str, Sequence[float]] = {
        _("Cards home"): [game.home for game in own.games],
        _("Seconds a card"): [game.time_ms / game.home / 1000 for game in own.games],
        _("Cards lost"): [game.lost for game in own.games if game.lost is not None],
    }
    return ["", f"{mode_title(own.mode)}. {best}", *(f"  {title}: {_trend(one)}" for title, one in trends.items())]


def profile_lines(profile: replies.Profile, width: int | None = None) -> list[str]:
    lines = stats_lines(profile.stats)
    if profile.ratings:
        lines += ["", _rating_line(profile.ratings)]
    lines += [line for own in profile.progress for line in _progress_lines(own)]
    if (score := profile.score) and score.wins + score.losses + score.ties:
        lines.append(_("Your score against them: won {wins}, lost {losses}, tied {ties}.", **score.model_dump()))
    if profile.modes:
        header = [_("Way to play"), _("Races"), _("Ranked wins"), _("Games solved"), _("Average"), _("Best")]
        rows = [
            [
                mode_title(row.mode) or _("Other"),
                row.races,
                row.wins,
                row.solved,
                average(row.cards_home, row.races),
                row.best,
            ]
            for row in profile.modes
        ]
        lines += ["", *table(header, rows, width=width)]
    return [*lines, "", *race_lines(profile.races, width)] if profile.races else lines
