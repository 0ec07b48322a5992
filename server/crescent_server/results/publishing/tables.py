"""Tables worded for people, to be shown as Markdown or as a page."""

from itertools import pairwise
from typing import NamedTuple

from crescent_server.results.publishing import headlines
from crescent_server.results.publishing.headlines import Headline
from crescent_server.times import utc_words
from crescent_shared.figures import clock, half_points
from crescent_shared.language import Joined, Sentences, Text
from crescent_shared.protocol import replies
from crescent_shared.protocol.given_names import isolated, shown_name


class Column(NamedTuple):
    heading: Text
    is_figure: bool = True
    is_detail: bool = False  # a narrow page leaves it out


class Table(NamedTuple):
    headline: Headline
    columns: list[Column]
    rows: list[list[str | Text]]

    def cells(self, language: str) -> list[list[str]]:
        return [[cell if isinstance(cell, str) else cell.render(language) for cell in row] for row in self.rows]


_PLACE, _PLAYER = Column(Text("Place")), Column(Text("Player"), is_figure=False)
_HOME, _TIME = Column(Text("Cards home")), Column(Text("Time"))
_NO_PLACE = {"absent": Text("absent"), "void": Text("void")}


def _named(racer: replies.Placing | replies.Standing) -> Text:
    name = shown_name(racer.id, racer.name)
    return Joined([name, Text(" (bot)")]) if racer.bot else name


def _with_status(name: Text, status: str) -> Text:
    if status == "resting":
        return Text("{name} (sitting out)", name=name)
    if status == "withdrawn":
        return Text("{name} (withdrawn)", name=name)
    return Text("{name} (disqualified)", name=name) if status == "disqualified" else name


def _noting(headline: Headline, note: Text) -> Headline:
    return headline._replace(state=Sentences([headline.state, note]))


def _placings(headline: Headline, standings: list[replies.Placing], rounds: list[Text]) -> Table:
    if any(row.dropped for row in standings):
        headline = _noting(headline, Text("Points in brackets do not count."))

    def cells(row: replies.Placing) -> list[str | Text]:
        points = ["" if own is None else half_points(own) for own in row.rounds]
        return [
            str(row.place),
            _with_status(_named(row), row.status),
            half_points(row.points),
            *(f"({own})" if own and number in row.dropped else own for number, own in enumerate(points, 1)),
        ]

    columns = [_PLACE, _PLAYER, Column(Text("Points")), *(Column(one, is_detail=True) for one in rounds)]
    return Table(headline, columns, [cells(row) for row in standings])


def tournament(event: replies.Tournament) -> Table:
    played = len(event.standings[0].rounds) if event.standings else 0
    rounds = [Text("R{number}", number=number) for number in range(1, played + 1)]
    headline, rows = headlines.tournament(event), [row for row in event.standings if row.status != "disqualified"]
    goes_by_points = event.format != "knockout" and not event.options.finalists
    if goes_by_points and any(one.points == other.points and one.place != other.place for one, other in pairwise(rows)):
        headline = _noting(headline, Text("Equal points are ordered by tie-breaks."))
    return _placings(headline, event.standings, rounds)


def season(table: replies.Season) -> Table:
    editions = [Text("No. {number}", number=number) for number in range(1, len(table.editions) + 1)]
    return _placings(headlines.season(table), table.standings, editions)


def leaderboard(board: replies.Leaderboard) -> Table:
    def figures(row: replies.Rank) -> list[str]:
        if board.board == "fastest":
            return [clock(int(row.value), tenths=True)]
        return [str(row.value), clock(row.time_ms)] if board.board in ("daily", "best") else [str(row.value)]

    def named(row: replies.Rank) -> str | Text:
        return Text("{name} (provisional)", name=isolated(row.name)) if row.provisional else isolated(row.name)

    columns = {"fastest": [_TIME], "daily": [_HOME, _TIME], "best": [_HOME, _TIME]}.get(
        board.board, [Column(headlines.BOARDS[board.board])]
    )
    return Table(
        headlines.leaderboard(board),
        [_PLACE, _PLAYER, *columns],
        [[str(row.rank), named(row), *figures(row)] for row in board.rows],
    )


def race(reply: replies.Race) -> Table:
    absent = set(reply.result.absent)

    def cells(row: replies.Standing) -> list[str | Text]:
        place = _NO_PLACE["absent"] if row.id in absent else str(row.place)
        name = Text("{name} (held)", name=_named(row)) if row.held else _named(row)
        return [
            _NO_PLACE["void"] if reply.result.void else place,
            name,
            str(row.home),
            clock(row.time_ms),
            str(row.moves),
        ]

    columns = [_PLACE, _PLAYER, _HOME, _TIME, Column(Text("Moves"))]
    return Table(headlines.race(reply), columns, [cells(row) for row in reply.result.standings])


def past_races(person: replies.Person, history: replies.History) -> Table:
    def cells(past: replies.PastRace) -> list[str | Text]:
        own = past.standing
        place = _NO_PLACE.get(past.outcome) or str(own.place)
        return [utc_words(past.finished), place, str(past.player_count), str(own.home), clock(own.time_ms)]

    columns = [Column(Text("When"), is_figure=False), _PLACE, Column(Text("Players")), _HOME, _TIME]
    return Table(headlines.past_races(person), columns, [cells(past) for past in history.races])


def rooms(listed: replies.Rooms) -> Table:
    return Table(
        Headline(Text("Open rooms"), Sentences([] if listed.rooms else [Text("No rooms are open.")])),
        [Column(Text("Code"), is_figure=False), Column(Text("Host"), is_figure=False), Column(Text("Players"))],
        [[row.room, isolated(row.host), str(row.player_count)] for row in listed.rooms],
    )
