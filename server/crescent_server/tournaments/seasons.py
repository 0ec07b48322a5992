"""Editions of one event, and the table that adds them up."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crescent_server.tournaments.acts.base import Act
from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.formats.base import renumbered
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.state import LASTING, Member, Tournament
from crescent_server.tournaments.standings import champions, counted_points, standings, took_part
from crescent_server.tournaments.views.tournament_views import whole
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies
from crescent_shared.protocol.settings import MOST_SEATS

MOST_EDITIONS = 100


class Known(NamedTuple):
    """A member. A season keeps thousands, so it is no model."""

    id: str
    holder: str
    name: str
    earlier_ids: tuple[str, ...]
    bot: bool


class Edition(NamedTuple):
    """What the season needs of one."""

    code: str
    name: str
    members: list[Known]
    leavers: list[str]  # who gave up an entry of their own, as for one that they claimed
    points: dict[str, float] | None  # None unless it was played to its end
    starts_at: str | None = None
    winners: Sequence[Known] = ()
    earlier_season: str | None = None


def not_the_latest(code: str) -> Refusal:
    return Refusal(Code.WRONG_PHASE, "That tournament has a next edition already: {code}.", code=code)


def succeed(tournament: Tournament, code: str) -> Act:
    if tournament.next_edition:
        raise not_the_latest(tournament.next_edition)
    return Act([e.Succeeded(next_edition=code)], code)


def members(tournament: Tournament) -> list[Member]:
    """Whom its next edition invites. Where no organiser makes that, nobody whom they have sent off."""
    entrants = [one for one in tournament.entrants.values() if one.status != "applied"]
    if tournament.options.repeat:
        entrants = [one for one in entrants if not tournament.was_sent_off(one)]
    kept = (one for one in (*entrants, *tournament.invited.values()) if not one.erased)
    return [Member.model_validate(dict(one)).model_copy(deep=True) for one in kept]


def following(last: Tournament) -> Tournament:
    """With no code and no start time yet. After a full season it begins another."""
    is_full = len(last.editions_so_far) >= MOST_EDITIONS
    return Tournament(
        code="",
        name=last.name,
        format=last.format,
        options=last.options.model_copy(update={"starts_at": None}),
        settings=last.settings,
        organisers=[person.model_copy() for person in last.organisers],
        invited={member.id: member for member in members(last)[:MOST_SEATS]},
        webhook=last.webhook,
        editions=[] if is_full else last.editions_so_far,
        first_edition=last.lasting_code.removesuffix(LASTING),
        earlier_season=last.code if is_full else last.earlier_season,
    )


def edition(tournament: Tournament) -> Edition:
    """It scores like a round of a series. Whoever never came to a game, or was disqualified, was absent."""
    points, firsts = None, []
    if tournament.is_over and not tournament.cancelled:
        came, rows = took_part(tournament), standings(tournament)
        firsts = champions(tournament, rows)
        places = {row.id: row.place if row.id in came and row.status != "disqualified" else None for row in rows}
        points = FORMATS["series"].points(renumbered(places))
    bots = {one.id for one in tournament.entrants.values() if one.bot}
    known = [
        Known(one.id, one.holder, one.name, tuple(one.earlier_ids), one.id in bots) for one in tournament.members()
    ]
    leavers, winners = [one.holder for one in tournament.left.values()], [one for one in known if one.id in firsts]
    return Edition(
        tournament.code,
        tournament.name,
        known,
        leavers,
        points,
        tournament.options.starts_at,
        winners,
        tournament.earlier_season,
    )


def _scores(editions: Sequence[Edition]) -> Iterator[tuple[Known, int, float]]:
    """Each score with its edition, and whose it is now: a player has every entry that has come to them."""
    leavers = {player for one in editions for player in one.leavers}
    by_entry: dict[str, Known] = {}
    by_player: dict[str, Known] = {}
    for index, one in reversed(list(enumerate(editions))):
        for member in one.members:
            latest = by_entry.setdefault(member.id, by_player.get(member.holder, member))
            if latest.holder == member.holder or member.holder not in leavers:  # or they had it only for a while
                by_player.setdefault(member.holder, latest)
        have_scored: set[str] = set()
        for member in sorted(one.members, key=lambda member: by_entry[member.id].holder != member.holder):
            latest = by_entry[member.id]
            for earlier in set(member.earlier_ids) - leavers:  # the entry may have been claimed by mistake
                by_player.setdefault(earlier, latest)
            if one.points and (points := one.points.get(member.id)) is not None:
                # Two entries that both scored in one edition were two people, whoever holds them now.
                yield member if points and latest.holder in have_scored else latest, index, points
                if points:
                    have_scored.add(latest.holder)


def season_view(editions: Sequence[Edition], best: int | None) -> replies.Season:
    people: dict[str, Known] = {}
    scores: dict[str, list[float | None]] = {}
    for player, index, points in _scores(editions):
        people.setdefault(player.holder, player)
        own_scores = scores.setdefault(player.holder, [None] * len(editions))
        own_scores[index] = max(own_scores[index] or 0, points)
    totals = {player: counted_points(own, best or len(editions)) for player, own in scores.items()}
    ordered = sorted(-points for points, _ in totals.values())
    rows = [
        replies.Placing(
            place=bisect_left(ordered, -points) + 1,
            id=player,
            name=people[player].name,
            bot=people[player].bot,
            points=whole(points),
            rounds=[None if own is None else whole(own) for own in scores[player]],
            dropped=[number for number in dropped if scores[player][number - 1] is not None],
        )
        for player, (points, dropped) in totals.items()
    ]
    return replies.Season(
        editions=[one.code for one in editions],
        names=[one.name for one in editions],
        starts=[one.starts_at for one in editions],
        winners=[[replies.Person(id=won.holder, name=won.name) for won in one.winners] for one in editions],
        earlier_season=editions[-1].earlier_season,
        best=best,
        standings=sorted(rows, key=lambda row: (row.place, row.name.casefold())),
    )
