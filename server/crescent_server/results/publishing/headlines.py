"""A thing's title, and its state in a sentence or two."""

from collections.abc import Sequence
from typing import NamedTuple

from crescent_server.times import utc_words
from crescent_shared.figures import clock
from crescent_shared.game.modes import MODES, mode_called
from crescent_shared.language import Joined, Sentences, Text
from crescent_shared.protocol import replies
from crescent_shared.protocol.given_names import isolated, shown_name

NAMES_SHOWN = 3
BOARDS = {
    "rating": Text("Rating"),
    "wins": Text("Wins"),
    "fastest": Text("Fastest"),
    "daily": Text("Daily deal"),
    "best": Text("Best runs"),
}
_ROOM_PHASES = {
    "lobby": Text("Waiting for the host to start."),
    "countdown": Text("The race is on."),
    "running": Text("The race is on."),
    "finished": Text("That race is over."),
}


class Headline(NamedTuple):
    title: Text
    state: Text


def _verbatim(name: str) -> Text:
    return Text("{message}", message=isolated(name))


def _names(people: Sequence[replies.Person]) -> Text:
    names = [shown_name(one.id, one.name) for one in people[:NAMES_SHOWN]]
    return Joined([*names, *["…"] * (len(people) > NAMES_SHOWN)], ", ")


def _players(count: int) -> Text:
    return Text("Players: {number}.", number=count)


def _leaders(standings: Sequence[replies.Placing]) -> list[Text]:
    first = [row for row in standings if row.place == 1 and row.points]
    return [Text("In the lead: {names}.", names=_names(first))] if first else []


def _progress(event: replies.Tournament) -> list[Text]:
    if event.cancelled:
        return [Text("The tournament is cancelled.")]
    if event.phase == "finished":
        champions = [row for row in event.standings if row.id in event.champions]
        first = [Text("First place: {names}.", names=_names(champions))] if champions else []
        return [Text("The tournament is over."), *first]
    if event.phase == "open":
        entry = Text("Registration is open.") if event.options.registration else Text("Registration is closed.")
        starts = event.options.starts_at
        return [entry, *([Text("It starts at {when}.", when=utc_words(starts))] if starts else [])]
    if event.step == "break":
        said = [Text("After round {number} of {total}.", number=event.round, total=event.rounds)]
    else:
        said = [Text("Round {number} of {total}.", number=event.round, total=event.rounds)]
    if event.deadline:
        said.append(Text("It closes at {when}.", when=utc_words(event.deadline)))
    return [*said, *_leaders(event.standings)]


def tournament(event: replies.Tournament) -> Headline:
    return Headline(_verbatim(event.name), Sentences([*_progress(event), _players(len(event.standings))]))


def season(table: replies.Season) -> Headline:
    said = [Text("Editions: {number}.", number=len(table.editions)), *_leaders(table.standings)]
    if not table.standings:
        said.append(Text("No edition has finished yet."))
    elif table.best:
        said.append(Text("Editions that count: the best {best}.", best=table.best))
    return Headline(Text("{name}: the season", name=isolated(table.names[-1])), Sentences(said))


def race(reply: replies.Race) -> Headline:
    rows, absent = reply.result.standings, set(reply.result.absent)
    first = [row for row in rows if row.place == 1 and row.id not in absent and (row.home or reply.result.corrected)]
    said = [Text("That race is over.")]
    if reply.result.void:
        said = [Text("That race is void.")]
    elif first and len(rows) == 1:  # there was nobody to come ahead of
        said = [_score(first[0], reply.result.target)]
    elif first:
        said = [Text("First place: {names}.", names=_names(first)), _score(first[0], reply.result.target)]
        said += [Text("An organiser has corrected the places.")] if reply.result.corrected else []
    if reply.struck:
        said.append(Text("The operator has struck this race, so it counts for no board or rating."))
    return Headline(Text("A race: {names}", names=_names(rows)), Sentences([*said, _players(len(rows))]))


def _score(run: replies.Standing, target: int) -> Text:
    return Text("Cards home: {home} of {target}, in {time}.", home=run.home, target=target, time=clock(run.time_ms))


def player(stats: replies.Stats) -> Headline:
    said = [Text("Races: {races}. Wins: {wins}.", races=stats.races, wins=stats.wins)]
    if stats.rating is not None:
        said.append(Text("Rating: {rating}.", rating=round(stats.rating)))
    return Headline(_verbatim(stats.player.name), Sentences(said))


def past_races(person: replies.Person) -> Headline:
    return Headline(_verbatim(person.name), Text("Recent races"))


def leaderboard(board: replies.Leaderboard) -> Headline:
    title = BOARDS[board.board]
    if mode := mode_called(board.mode):
        title = Joined([title, MODES[mode].title], ": ")
    if board.preset and board.preset != "standard":
        title = Joined([title, board.preset], ": ")
    state = _verbatim(board.day or "") if board.rows else Text("{board}: nobody is on this board yet.", board=title)
    return Headline(title, state)


def invitation(room: replies.Room) -> Headline:
    host = next((one for one in room.players if one.id == room.host), None)
    title = (
        Text("{name} invites you to a race", name=isolated(host.name)) if host else Text("You are invited to a race")
    )
    return watched(room)._replace(title=title)


def watched(room: replies.Room) -> Headline:
    title = Text("A race: {names}", names=_names(room.players)) if room.players else Text("Race")
    return Headline(title, Sentences([_ROOM_PHASES[room.phase], _players(room.player_count)]))


def challenge(info: replies.ChallengeInfo) -> Headline:
    run = info.challenger
    return Headline(
        Text("{name} challenges you", name=isolated(run.name)),
        Text("To beat: {count} cards home in {time}.", count=run.home, time=clock(run.time_ms)),
    )


def daily(info: replies.DailyInfo) -> Headline:
    said = Text("One deal and one attempt for everyone.") if info.day == info.today else Text("That day is over.")
    return Headline(Text("The daily deal of {day}", day=info.day), Sentences([said, _players(info.players)]))
