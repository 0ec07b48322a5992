"""The words of a post. They are made from what any visitor is shown, so they hold nothing that is sealed."""

from collections.abc import Sequence
from typing import NamedTuple

from crescent_server.times import NO_TIME
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.views.past_rounds import past_round
from crescent_server.tournaments.views.tournament_views import tournament_view
from crescent_server.webhooks.chats import as_code, fits, time_in
from crescent_server.webhooks.news import News
from crescent_shared.figures import clock, half_points
from crescent_shared.language import Joined, Sentences, Text
from crescent_shared.protocol import replies
from crescent_shared.protocol.given_names import isolated, shown_name
from crescent_shared.protocol.vocabulary import ChatService

PODIUM = 3
MOST_ROWS = 20


class Readers(NamedTuple):
    chat: ChatService | None
    language: str
    site: str


class Draft(NamedTuple):
    heading: Text
    rows: Sequence[Text] = ()  # names stand only here, in a code block
    closing: Sequence[Text] = ()


def worded(tournament: Tournament, news: News, readers: Readers, next_start: str | None) -> str | None:
    """None for a round that nobody played."""
    event = tournament_view(tournament, NO_TIME)
    link, lasting = (f"{readers.site}/t/{code}" for code in (event.tournament, event.lasting or event.tournament))

    def when(instant: str | None) -> str | None:
        return instant and time_in(instant, event.options.zone, readers.chat)

    match news.kind:
        case "test":
            said = Text("This is a test. The invitation and the results will be posted here.")
            draft = Draft(said, closing=[Text("Link: {link}", link=lasting)])
        case "invitation":
            draft = _invitation(event, when(event.options.starts_at), lasting)
        case "round":
            played = tournament.rounds[news.number - 1]
            draft = _round(event, past_round(tournament, news.number), link, is_one_race=played.stage == "series")
            if played.reruns:
                why = Text("Its rerun was undone.") if played.is_restored else Text("It was played again.")
                draft = draft._replace(heading=Sentences([draft.heading, why]))
        case "end":
            following = f"{readers.site}/t/{event.lasting or event.next_edition}"
            draft = _end(event, link, when(next_start), following)
            if draft.rows and news.follows_an_end:
                draft = draft._replace(heading=Sentences([draft.heading, Text("It replaces any earlier table.")]))
    if news.follows_an_end and event.next_edition and (held := when(event.options.starts_at)):
        draft = draft._replace(heading=Sentences([Text("About the edition of {when}.", when=held), draft.heading]))
    return None if news.kind == "round" and not draft.rows else _laid_out(event.name, draft, readers)


def _invitation(event: replies.Tournament, starts: str | None, link: str) -> Draft:
    if event.round:
        heading = Text("It has begun, and you can join at any moment.") if event.options.drop_in else _so_far(event)
    else:
        heading = Text("It starts at {when}.", when=starts) if starts else Text("It starts when the organiser says.")
    is_open = event.options.registration and (event.options.drop_in or not event.round)
    return Draft(heading, closing=[Text("Join: {link}", link=link) if is_open else Text("Link: {link}", link=link)])


def _so_far(event: replies.Tournament) -> Text:
    return Text("It is under way. Rounds played: {count} of {total}.", count=event.rounds_over, total=event.rounds)


def _round(event: replies.Tournament, played: replies.PastRound, link: str, is_one_race: bool) -> Draft:
    """One race has a podium. A round of matches has their scores."""
    matches = [one.players for one in played.matches if one.decided and not one.bye and one.players[0].place]
    heading = Text("Round {number} of {total}.", number=played.round, total=event.rounds)
    if is_one_race and matches:
        rows = [_podium_row(one) for one in matches[0] if one.place and one.place <= PODIUM]
        heading = Sentences([heading, Text("Place, cards home and time.")])
    else:
        rows = [_match_row(*match) for match in matches]
    return Draft(heading, rows, [Text("Standings: {link}", link=link)])


def _match_row(one: replies.MatchResult, other: replies.MatchResult) -> Text:
    score = f"{half_points(one.points)} : {half_points(other.points)}"
    return Joined([shown_name(one.id, one.name), score, shown_name(other.id, other.name)], "  ")


def _row(name: str, player: str, figures: str) -> Text:
    return Joined([figures, shown_name(player, name)], "  ")


def _podium_row(result: replies.MatchResult) -> Text:
    game = result.games[-1] if result.games else None
    score = f"{game.home:>2}  {clock(game.time_ms):>5}" if game else " " * 9
    return _row(result.name, result.id, f"{result.place}.  {score}")


def _end(event: replies.Tournament, link: str, next_start: str | None, following: str) -> Draft:
    closing = [Text("Next time: {when}. Join: {link}", when=next_start, link=following)] if next_start else []
    if event.cancelled:
        return Draft(Text("The tournament is cancelled."), closing=closing)
    width = max((len(half_points(row.points)) for row in event.standings), default=0)
    rows = [
        _row(row.name, row.id, f"{row.place:>2}.  {half_points(row.points):>{width}}")
        for row in event.standings
        if row.status != "disqualified"
    ]
    return Draft(Text("The final table, in points."), rows, [Text("Standings: {link}", link=link), *closing])


def _laid_out(title: str, draft: Draft, readers: Readers) -> str:
    """With as many rows as fit."""
    chat, language, _ = readers
    heading = f"`{as_code(isolated(title), chat)}` · {draft.heading.render(language)}"
    closing = [line.render(language) for line in draft.closing]
    rows = [as_code(row.render(language), chat) for row in draft.rows[:MOST_ROWS]]
    while True:
        more = [f"… +{len(draft.rows) - len(rows)}"] if len(rows) < len(draft.rows) else []
        text = "\n".join([heading, *(["```", *rows, *more, "```"] if rows else []), *closing])
        if fits(text) or not rows:
            return text
        rows.pop()
