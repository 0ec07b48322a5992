"""A tournament as lines: where it stands, its standings, its bracket and its season."""

from collections.abc import Iterable

from crescent_cli.options import _
from crescent_cli.ui.text.layout import fit, shortened, table, word_for
from crescent_cli.ui.text.times import local_time, span
from crescent_shared.figures import clock, half_points
from crescent_shared.protocol import replies

NAME_WIDTH = 14  # in a bracket
TABLE_NAME_WIDTH = 28


def format_word(format: str) -> str:
    words = {"series": _("series"), "swiss": _("Swiss"), "knockout": _("knockout"), "round_robin": _("round robin")}
    return word_for(format, words)


def merged(rows: Iterable[replies.OwnTournament]) -> list[replies.OwnTournament]:
    """One row for each tournament, from those of several identities. What is owed comes first."""
    by_code: dict[str, replies.OwnTournament] = {}
    for row in rows:
        known = by_code.get(row.tournament, row)
        kept = row if row.plays else known
        by_code[row.tournament] = kept.model_copy(update={"organises": row.organises or known.organises})
    return sorted(by_code.values(), key=lambda row: (not row.to_play, (row.to_play and row.deadline) or ""))


def headline(event: replies.Tournament) -> str:
    steps = {
        "registration": _("not begun") if event.options.starts_at else _("waiting for the organiser to start"),
        "preparing": _("preparing the deal"),
        "check_in": _("check-in"),
        "racing": _("open") if event.options.window else _("racing"),
        "break": _("between rounds"),
        "over": _("cancelled") if event.cancelled else _("finished"),
    }
    kind = _("club night") if event.options.drop_in else format_word(event.format)
    parts = [event.name, kind, *([_("league")] if event.options.window else [])]
    if event.options.repeat:
        parts.append(word_for(event.options.repeat, {"daily": _("every day"), "weekly": _("every week")}))
    if event.settings.open_boards:
        parts.append(_("open boards"))
    if event.round:
        parts.append(_("round {number} of {rounds}", number=event.round, rounds=event.rounds))
    parts.append(_("paused") if event.paused else word_for(event.step, steps))
    return " · ".join(parts)


def announcement_lines(event: replies.Tournament) -> list[str]:
    return [_("Announcement: {text}", text=event.announcement)] if event.announcement else []


def notices(event: replies.Tournament) -> list[str]:
    return [*announcement_lines(event), *event.you.notices]


def situation(event: replies.Tournament) -> object:
    """What the player must be told of as soon as it changes."""
    return event.you.notices, event.paused, event.next_edition


def earlier_edition_lines(event: replies.Tournament) -> list[str]:
    """A lasting code moves on as an edition ends, which is just when its results are asked for."""
    if event.round or not event.editions:
        return []
    return [_("This edition has not begun. The one before has the code {code}.", code=event.editions[-1])]


def schedule_lines(event: replies.Tournament) -> list[str]:
    if event.deadline:
        return [_("Round {number} closes {time}.", number=event.round, time=local_time(event.deadline))]
    is_open = event.settings.open_boards and event.phase != "finished"
    boards = [_("Open boards: watchers see your cards, so the race is not ranked.")] if is_open else []
    if event.options.starts_at and event.phase == "open":
        return [_("It starts {time}.", time=local_time(event.options.starts_at)), *boards]
    return boards


def champion_lines(event: replies.Tournament) -> list[str]:
    names = [row.name for row in event.standings if row.id in event.champions]
    if len(names) > 1:
        return [_("First place is shared: {names}", names=", ".join(names))]
    return [_("Champion: {name}", name=name) for name in names]


def score_lines(event: replies.Tournament) -> list[str]:
    """Of a league's open round."""
    names = {row.id: row.name for row in event.standings}
    rows = [[names.get(score.id, "?"), score.home, clock(score.time_ms, tenths=True)] for score in event.scores]
    return table([_("Played this round"), _("Home"), _("Time")], rows) if rows else []


def longest_line(event: replies.Tournament) -> str:
    spans = event.longest_ms
    if not spans:
        return ""
    if len(set(spans.values())) == 1:
        text = span(max(spans.values()))
    else:
        text = "; ".join(_("{time} with {count} players", time=span(ms), count=count) for count, ms in spans.items())
    return _("The longest it can last, without pauses: {spans}.", spans=text)


def _tie_break_word(name: str) -> str:
    words = {
        "games_won": _("Games won"),
        "cards_home": _("Home"),
        "time_ms": _("Time, ms"),
        "buchholz": _("Buchholz"),
        "sonneborn_berger": _("Sonneborn-Berger"),
    }
    return word_for(name, words)


def _status_note(status: str) -> str:
    notes = {
        "active": "",
        "applied": "",
        "withdrawn": _(" (withdrawn)"),
        "disqualified": _(" (disqualified)"),
        "resting": _(" (sitting out)"),
    }
    return notes.get(status, f" ({word_for(status, {})})")


def _name(row: replies.Placing) -> str:
    return shortened(row.name, TABLE_NAME_WIDTH) + (_(" (bot)") if row.bot else "")


def _round_cell(points: float | None, dropped: bool) -> str:
    if points is None:
        return "·"
    return f"({half_points(points)})" if dropped else half_points(points)


def _legend(standings: list[replies.Placing]) -> list[str]:
    return [_("Points in brackets do not count.")] if any(row.dropped for row in standings) else []


def standings_lines(
    event: replies.Tournament, tie_breaks: dict[str, list[replies.TieBreak]] | None = None
) -> list[str]:
    if not event.standings:
        return [_("Nobody has entered yet.")]
    ties, first = tie_breaks or {}, event.standings[0]

    def cells(row: replies.Placing) -> list[object]:
        rounds = [_round_cell(points, number in row.dropped) for number, points in enumerate(row.rounds, 1)]
        figures = [half_points(tie.value) for tie in ties.get(row.id, [])]
        return [
            row.place if event.round else "",
            _name(row) + _status_note(row.status),
            half_points(row.points),
            *rounds,
            *figures,
        ]

    rounds = [_("R{number}", number=number) for number in range(1, len(first.rounds) + 1)]
    header = ["#", _("Player"), _("Points"), *rounds, *(_tie_break_word(tie.name) for tie in ties.get(first.id, []))]
    return [*table(header, map(cells, event.standings), widest=2 * TABLE_NAME_WIDTH), *_legend(event.standings)]


def arithmetic_lines(report: replies.Report) -> list[str]:
    if not report.tournament.round:
        return []
    lines = []
    for row in report.tournament.standings:
        if ties := report.tie_breaks.get(row.id):
            lines.append(row.name)
            lines += [f"  {_tie_break_word(tie.name)}: {tie.working} = {half_points(tie.value)}" for tie in ties]
            lines += [f"  {note}" for note in report.tie_break_notes.get(row.id, [])]
    return lines


def match_lines(event: replies.Tournament) -> list[str]:
    names = {row.id: row.name for row in event.standings}
    alone = {"bye": _("bye"), "walkover": _("wins without a game"), "rest": _("sits out")}

    def state(match: replies.Match) -> str:
        if match.alone:
            return alone[match.alone]
        if match.void:
            return _("void")
        if match.finished and match.winner:
            return _("won by {name}", name=shortened(names.get(match.winner, "?"), 20))
        if match.extra_ms:
            return _("open, with {time} more", time=span(match.extra_ms))
        return _("finished") if match.finished else _("open")

    def who(match: replies.Match) -> str:
        if len(match.players) > 2:
            return _("everyone")
        return f" {'–'.join(map(str, match.wins)) or '—'} ".join(
            shortened(names.get(player, "?"), 19) for player in match.players
        )

    rows = [[match.room, who(match), state(match)] for match in event.matches if match.round == event.round]
    return table([_("Room"), _("Players"), _("State")], rows, widest=50) if rows else []


def bracket_lines(event: replies.Tournament) -> list[str]:
    """A tree from left to right. Later rounds are filled in as their feeders are decided."""
    matches = {(match.round, match.slot): match for match in event.matches if match.slot is not None}
    if not matches:
        return []
    names, first = {row.id: row.name for row in event.standings}, min(number for number, _slot in matches)
    depth = event.rounds - first + 1
    if depth not in range(len(names).bit_length() + 1):
        return []  # a later format, whose field does not halve in each round

    def starter(index: int) -> str:
        slot, side = divmod(index, 2)
        match = matches.get((first, slot))
        return names.get(match.players[side], "?") if match and side < len(match.players) else _("bye")

    def winner(match: replies.Match | None) -> str:
        if match and match.winner:
            return names.get(match.winner, "?")
        return "-" if match and match.finished else "?"

    def branch(level: int, index: int) -> tuple[list[str], int]:
        """The lines that lead to one name, and the line that the name is on."""
        if level == 0:
            return [fit(starter(index), NAME_WIDTH)], 0
        (upper, top), (lower, bottom) = branch(level - 1, 2 * index), branch(level - 1, 2 * index + 1)
        name = winner(matches.get((first + level - 1, index)))
        middle, bottom = len(upper), bottom + len(upper) + 1
        joints = dict.fromkeys(range(top, bottom), " │ ") | {top: " ┐ ", bottom: " ┘ ", middle: " ├ "}
        gap = " " * (level * (NAME_WIDTH + 3) - 3)
        lines = [
            line + joints.get(row, "   ") + fit(name if row == middle else "", NAME_WIDTH)
            for row, line in enumerate([*upper, gap, *lower])
        ]
        return lines, middle

    lines, _row = branch(depth, 0)
    out = [row.name for row in event.standings if row.status == "disqualified"]
    return [line.rstrip() for line in lines] + [_("{name} is disqualified.", name=name) for name in out]


def season_lines(season: replies.Season) -> list[str]:
    def cells(row: replies.Placing) -> list[object]:
        editions = [_round_cell(points, number in row.dropped) for number, points in enumerate(row.rounds, 1)]
        return [row.place, _name(row), half_points(row.points), *editions]

    if not season.standings:
        return [_("No edition has finished yet.")]
    numbers = [str(number) for number in range(1, len(season.standings[0].rounds) + 1)]
    winners = [", ".join(one.name for one in won) for won in season.winners]
    editions = zip(numbers, season.names, season.editions, winners, strict=False)
    return [
        *table(["#", _("Player"), _("Points"), *numbers], map(cells, season.standings), 2 * TABLE_NAME_WIDTH),
        *_legend(season.standings),
        "",
        *(
            f"{number}: {name} ({code})" + (" · " + _("won by {name}", name=won) if won else "")
            for number, name, code, won in editions
        ),
        *([_("Editions that count: the best {best}.", best=season.best)] if season.best else []),
    ]
