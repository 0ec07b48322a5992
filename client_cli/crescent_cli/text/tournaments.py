"""A tournament as lines: where it stands, its standings, its bracket and its log."""

from crescent_cli.options import _
from crescent_cli.text.layout import fit, table
from crescent_shared.figures import clock, half_points
from crescent_shared.protocol import replies

NAME_WIDTH = 14


def format_word(format: str) -> str:
    return {"series": _("series"), "swiss": _("Swiss"), "knockout": _("knockout"), "round_robin": _("round robin")}[
        format
    ]


def headline(event: replies.Tournament) -> str:
    step = {
        "registration": _("waiting for the organiser to start"),
        "preparing": _("preparing the deal"),
        "check_in": _("check-in"),
        "racing": _("racing"),
        "break": _("between rounds"),
        "over": _("cancelled") if event.cancelled else _("finished"),
    }[event.step]
    number = _("round {number} of {rounds}", number=event.round, rounds=event.rounds)
    return " · ".join(
        [event.name, format_word(event.format), *[number] * bool(event.round), _("paused") if event.paused else step]
    )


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
    fields = event.longest_ms if len(set(event.longest_ms.values())) > 1 else {}
    spans = [_("{time} with {count} players", time=clock(ms), count=count) for count, ms in fields.items()]
    return _(
        "The longest it can last, without pauses: {spans}.",
        spans="; ".join(spans) or clock(max(event.longest_ms.values())),
    )


def _tie_break_word(name: str) -> str:
    return {
        "games_won": _("Games won"),
        "cards_home": _("Home"),
        "time_ms": _("Time, ms"),
        "buchholz": _("Buchholz"),
        "sonneborn_berger": _("Sonneborn-Berger"),
    }[name]


def standings_lines(
    event: replies.Tournament, tie_breaks: dict[str, list[replies.TieBreak]] | None = None
) -> list[str]:
    if not event.standings:
        return [_("Nobody has entered yet.")]
    status = {"withdrawn": _(" (withdrawn)"), "disqualified": _(" (disqualified)"), "resting": _(" (not paired)")}
    ties, first = tie_breaks or {}, event.standings[0]

    def cells(row: replies.Placing) -> list[object]:
        rounds = [
            "·" if points is None else f"({half_points(points)})" if number in row.dropped else half_points(points)
            for number, points in enumerate(row.rounds, 1)
        ]
        figures = [half_points(tie.value) for tie in ties.get(row.id, [])]
        return [
            row.place if event.round else "",
            row.name + status.get(row.status, ""),
            half_points(row.points),
            *rounds,
            *figures,
        ]

    rounds = [_("R{number}", number=number) for number in range(1, len(first.rounds) + 1)]
    header = ["#", _("Player"), _("Points"), *rounds, *(_tie_break_word(tie.name) for tie in ties.get(first.id, []))]
    return table(header, map(cells, event.standings))


def arithmetic_lines(report: replies.Report) -> list[str]:
    lines = []
    for row in report.tournament.standings if report.tournament.round else ():
        ties = report.tie_breaks[row.id]
        lines += [row.name] * bool(ties) + [
            f"  {_tie_break_word(tie.name)}: {tie.working} = {half_points(tie.value)}" for tie in ties
        ]
    return lines + [_("(*) A bye counts as a win against the player's own score.")] * any(
        "(*)" in line for line in lines
    )


def match_lines(event: replies.Tournament) -> list[str]:
    names = {row.id: row.name for row in event.standings}

    def state(match: replies.Match) -> str:
        return (
            _("bye")
            if match.room is None
            else _("void")
            if match.void
            else _("finished")
            if match.finished
            else _("open")
        )

    def who(match: replies.Match) -> str:
        return " — ".join(names[player] for player in match.players) if len(match.players) <= 2 else _("everyone")

    rows = [[match.room, who(match), state(match)] for match in event.matches if match.round == event.round]
    return table([_("Room"), _("Players"), _("State")], rows, widest=50) if rows else []


def bracket_lines(event: replies.Tournament) -> list[str]:
    """A tree from left to right. Later rounds are filled in as their feeders are decided."""
    matches = {(match.round, match.slot): match for match in event.matches if match.slot is not None}
    if not matches:
        return []
    names, first = {row.id: row.name for row in event.standings}, min(number for number, _slot in matches)
    depth = event.rounds - first + 1

    def branch(level: int, index: int) -> tuple[list[str], int]:
        """The lines that lead to one name, and the line that the name is on."""
        if level == 0:
            match = matches.get((first, index // 2))
            players = match.players if match else []
            return [fit(names[players[index % 2]] if index % 2 < len(players) else _("bye"), NAME_WIDTH)], 0
        (upper, top), (lower, bottom) = branch(level - 1, 2 * index), branch(level - 1, 2 * index + 1)
        match = matches.get((first + level - 1, index))
        winner = names[match.winner] if match and match.winner else "-" if match and match.finished else "?"
        middle, bottom = len(upper), bottom + len(upper) + 1
        joints = {top: " ┐ ", bottom: " ┘ ", middle: " ├ "}
        lines = [
            line + joints.get(row, " │ " if top < row < bottom else "   ") + fit(winner * (row == middle), NAME_WIDTH)
            for row, line in enumerate([*upper, " " * (level * (NAME_WIDTH + 3) - 3), *lower])
        ]
        return lines, middle

    return [line.rstrip() for line in branch(depth, 0)[0]]


def log_lines(report: replies.Report) -> list[str]:
    rows = ([line.when[11:16], line.round, line.by, line.act, line.detail, line.reason] for line in report.log)
    return table([_("UTC"), _("Round"), _("Who"), _("Act"), _("What"), _("Why")], rows, widest=50)
