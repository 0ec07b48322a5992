"""A tournament as lines: where it stands, its standings, its bracket and its log."""

from crescent_cli.options import _
from crescent_cli.text.layout import fit, table
from crescent_cli.text.words import word_for
from crescent_shared.figures import clock, half_points
from crescent_shared.protocol import replies

NAME_WIDTH = 14


def format_word(format: str) -> str:
    words = {"series": _("series"), "swiss": _("Swiss"), "knockout": _("knockout"), "round_robin": _("round robin")}
    return word_for(format, words)


def headline(event: replies.Tournament) -> str:
    steps = {
        "registration": _("waiting for the organiser to start"),
        "preparing": _("preparing the deal"),
        "check_in": _("check-in"),
        "racing": _("racing"),
        "break": _("between rounds"),
        "over": _("cancelled") if event.cancelled else _("finished"),
    }
    parts = [event.name, format_word(event.format)]
    if event.round:
        parts.append(_("round {number} of {rounds}", number=event.round, rounds=event.rounds))
    parts.append(_("paused") if event.paused else word_for(event.step, steps))
    return " · ".join(parts)


def notices(event: replies.Tournament, player: str) -> list[str]:
    lines = [_("Announcement: {text}", text=event.announcement)] if event.announcement else []
    if any(person.id == player for person in event.applicants):
        lines.append(_("Registration is closed. The organiser has been asked to admit you."))
    elif event.applicants and any(person.id == player for person in event.organisers):
        lines.append(_("Asking to be admitted: {names}", names=", ".join(person.name for person in event.applicants)))
    if any(person.id == player for person in event.invited):
        lines.append(_("The organiser has invited you. Join to enter."))
    elif event.invited and any(person.id == player for person in event.organisers):
        names = ", ".join(person.name for person in event.invited)
        lines.append(_("Invited, and in once they join with the tournament's link: {names}", names=names))
    if event.stalled:
        lines.append(_("No winnable deal was found in time. Open the round again to go on looking."))
    if any(row.id == player and row.status == "resting" for row in event.standings):
        lines.append(_("You missed two rounds. Join again to be paired."))
    if any(match.round == event.round and match.room is None and match.players == [player] for match in event.matches):
        lines.append(_("You have a bye this round."))
    return lines


def longest_line(event: replies.Tournament) -> str:
    spans = event.longest_ms
    if not spans:
        return ""
    if len(set(spans.values())) == 1:
        text = clock(max(spans.values()))
    else:
        text = "; ".join(_("{time} with {count} players", time=clock(ms), count=count) for count, ms in spans.items())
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
        "resting": _(" (not paired)"),
    }
    return notes.get(status, f" ({word_for(status, {})})")


def _round_cell(points: float | None, dropped: bool) -> str:
    if points is None:
        return "·"
    return f"({half_points(points)})" if dropped else half_points(points)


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
            row.name + _status_note(row.status),
            half_points(row.points),
            *rounds,
            *figures,
        ]

    rounds = [_("R{number}", number=number) for number in range(1, len(first.rounds) + 1)]
    header = ["#", _("Player"), _("Points"), *rounds, *(_tie_break_word(tie.name) for tie in ties.get(first.id, []))]
    return table(header, map(cells, event.standings))


def arithmetic_lines(report: replies.Report) -> list[str]:
    if not report.tournament.round:
        return []
    lines = []
    for row in report.tournament.standings:
        if ties := report.tie_breaks.get(row.id):
            lines.append(row.name)
            lines += [f"  {_tie_break_word(tie.name)}: {tie.working} = {half_points(tie.value)}" for tie in ties]
    if any("(*)" in line for line in lines):
        lines.append(_("(*) A bye counts as a win against the player's own score."))
    return lines


def match_lines(event: replies.Tournament) -> list[str]:
    names = {row.id: row.name for row in event.standings}

    def state(match: replies.Match) -> str:
        if match.room is None:
            return _("bye")
        if match.void:
            return _("void")
        return _("finished") if match.finished else _("open")

    def who(match: replies.Match) -> str:
        if len(match.players) > 2:
            return _("everyone")
        return " — ".join(names.get(player, "?") for player in match.players)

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
    return [line.rstrip() for line in lines]


def log_lines(report: replies.Report) -> list[str]:
    rows = ([line.when[11:16], line.round, line.by, line.act, line.detail, line.reason] for line in report.log)
    return table([_("UTC"), _("Round"), _("Who"), _("Act"), _("What"), _("Why")], rows, widest=50)
