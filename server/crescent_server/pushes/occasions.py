"""What a player may be called for, and in what words. None holds a score or a seed, so no seal covers them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel

from crescent_server.race.results import Result, has_account
from crescent_server.race.state import Room
from crescent_server.times import DAY_MS, from_iso, iso
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.model.timetable import window_ms
from crescent_shared.language import Text
from crescent_shared.protocol.vocabulary import PushKind

MINUTE_MS = 60_000
WORTH_MS = {  # how long each is worth telling. A league's is, until its deadline
    "race": MINUTE_MS,
    "lobby": 10 * MINUTE_MS,
    "round": 10 * MINUTE_MS,
    "result": DAY_MS,
    "end": 3 * DAY_MS,
    "challenge": 3 * DAY_MS,
    "answer": 3 * DAY_MS,
}


class Occasion(BaseModel):
    """It holds only ids. Names and the rest are looked up when its turn comes."""

    kind: Literal["race", "lobby", "start", "round", "league", "deadline", "end", "challenge", "answer", "result"]
    code: str  # of a room, a tournament, a challenge or a race
    detail: str = ""  # tells it from others of that kind and code
    at: int  # on the calendar
    to: str = ""  # where it is for one player
    by: str = ""  # where a player has caused it

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.code}:{self.detail}"

    def must_not_come_again(self, *, was_posted: bool) -> bool:
        """As it might from a chore that is repeated, or from a guest who comes and goes."""
        return self.kind in ("start", "round", "league", "deadline", "end") or (self.kind == "lobby" and was_posted)


class News(NamedTuple):
    kind: PushKind
    players: list[str]
    text: Text
    path: str
    expires_at: int
    deadline: str | None = None
    organisers: Sequence[str] = ()  # of the tournament that it is about


def of_leg(tournament: Tournament, now: int) -> Occasion:
    """`rooms_made` rises with each leg, so it tells them apart."""
    detail = str(tournament.rooms_made)
    return Occasion(kind="league" if tournament.is_league else "round", code=tournament.code, detail=detail, at=now)


def of_deadline(tournament: Tournament, now: int) -> Occasion | None:
    """One that moves is worth a new reminder."""
    detail = f"{tournament.rooms_made}-{tournament.deadline}"
    return Occasion(kind="deadline", code=tournament.code, detail=detail, at=now) if tournament.deadline else None


def of_start(tournament: Tournament, now: int) -> Occasion:
    return Occasion(kind="start", code=tournament.code, detail=str(from_iso(tournament.reminded_of or "")), at=now)


def of_end(tournament: Tournament, now: int) -> Occasion:
    """Of a league, whose players are seldom there to see it."""
    return Occasion(kind="end", code=tournament.code, detail=str(tournament.rooms_made), at=now)


def of_standings(occasion: Occasion, tournament: Tournament) -> News | None:
    if not tournament.is_over or tournament.cancelled:
        return None
    players = [entrant.holder for entrant in tournament.entrants.values() if entrant.status == "active"]
    text = Text("{name} is over. See the standings", name=tournament.name)
    return _news("result", occasion, players, text, f"/t/{tournament.code}")


def for_members(occasion: Occasion, tournament: Tournament) -> News | None:
    """Unless it has begun meanwhile, or has moved."""
    starts_at = from_iso(tournament.options.starts_at) if tournament.options.starts_at else None
    if tournament.step != "registration" or starts_at is None or str(starts_at) != occasion.detail:
        return None
    entered = (entrant for entrant in tournament.entrants.values() if entrant.status == "active")
    players = [member.holder for member in (*entered, *tournament.invited.values()) if not member.is_stranger]
    return News("round", players, Text("{name} starts soon", name=tournament.name), f"/t/{tournament.code}", starts_at)


def of_guest(room: Room, guest: str, now: int) -> Occasion | None:
    """A lobby's host is called once."""
    record = room.record
    if room.phase != "lobby" or record.host is None or record.host == guest:
        return None
    return Occasion(kind="lobby", code=record.code, detail=record.deal.race, at=now, to=record.host, by=guest)


def _news(kind: PushKind, occasion: Occasion, players: list[str], text: Text, path: str) -> News:
    return News(kind, players, text, path, occasion.at + WORTH_MS[occasion.kind])


def between_players(occasion: Occasion, name: Text) -> News:
    """`name` is that of whoever caused it."""
    to, code = [occasion.to], occasion.code
    if occasion.kind == "lobby":
        return _news("rival", occasion, to, Text("{name} is waiting in your lobby", name=name), f"/r/{code}")
    if occasion.kind == "challenge":
        return _news("challenge", occasion, to, Text("{name} challenges you", name=name), f"/c/{code}")
    return _news("answer", occasion, to, Text("{name} has answered your challenge", name=name), f"/c/{code}")


def of_race(occasion: Occasion, room: Room) -> News | None:
    if room.phase != "lobby" and not room.has_open_run(occasion.to):
        return None
    return _news("rival", occasion, [occasion.to], Text("You have a rival. Go to the race"), f"/r/{occasion.code}")


def of_result(occasion: Occasion, result: Result, tournament: str | None, room: Room | None) -> News:
    """For those who have not seen it. The link is the lasting one, since the room may soon be gone."""
    seen = {seat.id for seat in room.record.seats.values() if not seat.has_news} if room else set()
    players = [row.id for row in result.standings if row.moves and has_account(row.id) and row.id not in seen]
    path = f"/t/{tournament}" if tournament else f"/v/{result.race}"
    return _news("result", occasion, players, Text("The result is in. See it"), path)


def is_of_open_leg(occasion: Occasion, tournament: Tournament) -> bool:
    present = (of_deadline if occasion.kind == "deadline" else of_leg)(tournament, occasion.at)
    return occasion == present and tournament.step in ("check_in", "racing")


def reminder_at(tournament: Tournament, deadline: int) -> int:
    """A day before, or with a quarter of a shorter round left."""
    return deadline - min(DAY_MS, (window_ms(tournament.options) or 0) // 4)


def of_round(occasion: Occasion, tournament: Tournament) -> News:
    """For those who still owe their game."""
    owing = (
        tournament.entrants[entry]
        for pairing, heat in tournament.round_heats()
        if heat.is_open
        for entry in pairing.players_in(heat)
    )
    players = list({entrant.holder for entrant in owing if entrant.status == "active"})
    path, words = f"/t/{tournament.code}", {"name": tournament.name, "number": len(tournament.rounds)}
    if occasion.kind == "round":
        soon = Text("{name}: round {number} is about to start", **words)
        text = soon if tournament.step == "check_in" else Text("{name}: round {number} has started", **words)
        return _news("round", occasion, players, text, path)
    deadline = tournament.deadline or 0
    if occasion.kind == "league":
        text = Text("{name}: round {number} is yours to play", **words)
        return News("league", players, text, path, deadline, iso(deadline))
    text = Text("{name}: round {number} closes soon, and you have not played", **words)
    return News("deadline", players, text, path, deadline, iso(deadline))
