"""What a tournament's chat is to hear of. It follows from the state, so a crash loses none of it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from crescent_server.tournaments.club.repeating import is_due_to_repeat
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.play.diary import START

MOST_INVITATIONS = 20  # in one edition: each new start time or webhook makes another
_MAY_CHANGE_THE_END = ("rerun", "correct", "disqualify", "admit", "cancel", "undo")


class News(NamedTuple):
    kind: Literal["test", "invitation", "round", "end"]
    number: int = 0  # of a round
    version: str = ""  # news that has changed is posted again
    follows_an_end: bool = False  # an earlier one has been posted

    @property
    def key(self) -> str:
        return f"{self.kind} {self.number} {self.version}"


def _latest_cancellation(tournament: Tournament) -> int:
    return next((line.number for line in reversed(tournament.log) if line.act == "cancel"), 0)


def _latest_change_of_the_end(tournament: Tournament) -> int:
    """To undo an appointment changes no table. The detail of an undo is the number of its line."""
    appointments = {str(line.number) for line in tournament.log if not line.is_about_entries}
    changes = (line for line in reversed(tournament.log) if line.act in _MAY_CHANGE_THE_END)
    return next((line.number for line in changes if not (line.act == "undo" and line.detail in appointments)), 0)


def _invitations_sent(tournament: Tournament) -> list[str]:
    return [key for key in tournament.posted if key.startswith("invitation")]


def _invitation(tournament: Tournament, webhook: str) -> News | None:
    """Once the start is near, or at once if it has no time; and whenever the plan has changed."""
    starts_at, is_waiting = tournament.options.starts_at, tournament.step == "registration"
    is_near = not is_waiting or tournament.reminded_of == starts_at
    moves, cancelled_in = tournament.date_moves.get(START, 0), _latest_cancellation(tournament)
    sent = _invitations_sent(tournament)
    if is_waiting:
        is_due = is_near or moves > 0 or bool(sent)
    else:  # a club night's first round is not too late
        was_invited = any(f"{webhook} near" in key for key in sent)
        is_due = tournament.options.drop_in and not tournament.rounds_over and not was_invited
    if tournament.is_over or len(sent) >= MOST_INVITATIONS or not (is_due or cancelled_in):
        return None
    return News("invitation", version=f"{webhook} {'near' if is_near else 'far'} {moves} {cancelled_in} {starts_at}")


def results(tournament: Tournament) -> Iterator[News]:
    """A round that is open is sealed. The end waits until it is known whether there is a next date."""
    for played in tournament.rounds[: tournament.rounds_over]:
        yield News("round", played.number, f"{played.reruns} undone" if played.is_restored else str(played.reruns))
    if tournament.is_over and not is_due_to_repeat(tournament) and not tournament.owes_edition:
        yield News("end", version=str(_latest_change_of_the_end(tournament)))


def _news(tournament: Tournament, webhook: str) -> Iterator[News]:
    if invitation := _invitation(tournament, webhook):
        yield invitation
    yield from results(tournament)
    if tournament.tested_at:
        yield News("test", version=str(tournament.tested_at[-1]))


def due(tournament: Tournament) -> News | None:
    """The earliest that has not been posted."""
    webhook = tournament.webhook
    if webhook is None or webhook.state == "stopped" or not tournament.is_concluded:
        return None
    posted = set(tournament.posted)
    first = next((news for news in _news(tournament, webhook.id) if news.key not in posted), None)
    return first and first._replace(follows_an_end=any(key.startswith("end") for key in posted))


def is_still_true(tournament: Tournament, news: News) -> bool:
    """A post may have waited while its round was made void, or the date was skipped."""
    if news.kind == "invitation":
        is_replaced = news.key in _invitations_sent(tournament)[:-1]
        return not (tournament.is_over or is_replaced) and news.version.endswith(str(tournament.options.starts_at))
    return news.kind == "test" or any(news.key == one.key for one in results(tournament))


def latest(tournament: Tournament) -> News:
    """For somebody who posts by hand."""
    if tournament.is_over:
        return News("end")
    return News("round", tournament.rounds_over) if tournament.rounds_over else News("invitation")
