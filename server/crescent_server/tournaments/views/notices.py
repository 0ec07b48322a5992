"""What each person is told of their own part in a tournament."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from crescent_server.tournaments.formats import FORMATS, scorer
from crescent_server.tournaments.formats.knockout import match_score
from crescent_server.tournaments.model.log import HELD, NOT_STARTED, PlaceWas
from crescent_server.tournaments.model.log_sentences import sentence, some_names, with_reason
from crescent_server.tournaments.model.rows import StandingRow
from crescent_server.tournaments.model.state import Heat, Pairing, Tournament
from crescent_server.tournaments.model.webhook import Webhook
from crescent_server.tournaments.play.registration import ENTRY_MOVED
from crescent_server.tournaments.play.schedule import why_no_late_place
from crescent_server.tournaments.standings import champions
from crescent_server.tournaments.views.exits import due_in_final, losers_of_level_matches, rounds_of_exit
from crescent_server.tournaments.views.news import RECENT_LINES, news_of
from crescent_server.webhooks.status import failures, webhook_view
from crescent_shared.language import Text
from crescent_shared.protocol import replies
from crescent_shared.protocol.given_names import guest_name, shown_name

CORRECTIONS_TOLD = 3
STRANGER = ""


@dataclass
class Told:
    notices: list[Text] = field(default_factory=list)
    news: Sequence[Text] = ()
    may_join: bool = False
    may_withdraw: bool = False
    to_play: bool = False
    room: str | None = None  # their latest in the latest round
    sees_scores: bool = False  # of a league's open round
    webhook: Webhook | None = None

    def part(self, language: str) -> replies.OwnPart:
        return replies.OwnPart(
            notices=[notice.render(language) for notice in self.notices],
            news=[line.render(language) for line in self.news],
            may_join=self.may_join,
            may_withdraw=self.may_withdraw,
            to_play=self.to_play,
            webhook=webhook_view(self.webhook, language) if self.webhook else None,
        )


def told_to_each(tournament: Tournament, rows: list[StandingRow]) -> dict[str, Told]:
    """By player. Anybody else is told what STRANGER is."""
    teller = _Teller(tournament, rows)
    told = {row.entrant.holder: teller.entrant(row) for row in rows}
    outsiders = [*(person.id for person in tournament.people()), *teller.holders, STRANGER]
    told |= {player: teller.outsider(player) for player in outsiders if player not in told}
    news = list(news_of(tournament))
    aside = list(_set_aside(rows))
    for own in told.values():
        own.news, notices = [*news, *own.news], [*own.notices, *aside]
        own.notices = [*own.news, *notices] if own.to_play else [*notices, *own.news]
    for organiser in tournament.organisers:
        told[organiser.id].notices += _for_organisers(tournament)
        told[organiser.id].webhook = tournament.webhook
    return told


class _Teller:
    def __init__(self, tournament: Tournament, rows: list[StandingRow]) -> None:
        self._tournament, self._rows = tournament, rows
        self.holders, self._champions = tournament.holders(), champions(tournament, rows)
        self._entries = {entry.holder: entry.id for entry in reversed(tournament.entries())}
        self._no_place = why_no_late_place(tournament, 1)
        self._lines = [line for line in tournament.log[-RECENT_LINES:] if not line.undone]
        self._removals = {
            line.people[0].id: line
            for line in tournament.log
            if line.act in ("withdraw", "disqualify") and line.people and not line.undone
        }
        self._corrections, self._went_out = self._recent_corrections(), rounds_of_exit(tournament)
        self._out_by_seed, self._finalists = set(losers_of_level_matches(tournament)), due_in_final(tournament, rows)
        latest = tournament.latest_round
        self._walkovers = scorer(tournament, latest.stage).walkovers(tournament, latest) if latest else {}
        self._pairings = {player: one for one in (latest.pairings if latest else ()) for player in one.players}
        self._heats: dict[str, Heat] = {
            player: heat
            for pairing, heat in (latest.heats() if latest else ())
            if not heat.void
            for player in pairing.players_in(heat)
        }

    def _recent_corrections(self) -> dict[str, list[Text]]:
        """Those made or undone in this round and the one before, for everyone whose match it was."""
        tournament, told = self._tournament, defaultdict(list)
        undone = {str(line.number): line.before for line in tournament.log[-RECENT_LINES:] if line.undone}
        recent = [
            (line, was)
            for line in self._lines
            if isinstance(was := undone.get(line.detail) if line.act == "undo" else line.before, PlaceWas)
            and line.round >= len(tournament.rounds) - 1
        ]
        for line, was in recent[-CORRECTIONS_TOLD:]:
            text = with_reason(sentence(tournament, line), line)
            for pairing in tournament.rounds[was.round - 1].pairings:
                for player in pairing.players if line.people[0].id in pairing.players else ():
                    told[player].append(text)
        return told

    def _because(self, text: Text, player: str) -> Text:
        line = self._removals.get(player)
        return with_reason(text, line) if line else text

    def _was_removed(self, entry: str) -> bool:
        line = self._removals.get(entry)
        return line is not None and self._entries.get(line.by_id or "") != entry

    def outsider(self, player: str) -> Told:
        tournament, entry = self._tournament, self._entries.get(player, STRANGER)
        has_applied = entry in tournament.entrants
        if player in self.holders:
            return Told([ENTRY_MOVED])
        if tournament.is_over:
            return Told([Text("The tournament ended before you were admitted.")] if has_applied else [])
        if self._no_place:
            if has_applied or entry in tournament.invited:
                return Told([Text("You cannot be admitted."), self._no_place.text])
            return Told([] if tournament.is_organiser(player) else [self._no_place.text])
        if has_applied:
            return Told([Text("Registration is closed. The organiser has been asked to admit you.")], may_withdraw=True)
        if entry in tournament.invited and tournament.options.repeat:
            return Told([Text("You are a member. Join to play this time.")], may_join=True, may_withdraw=True)
        if entry in tournament.invited:
            return Told([Text("The organiser has invited you. Join to enter.")], may_join=True)
        if entry in tournament.left and self._was_removed(entry):
            return Told([self._because(Text("The organiser has taken you off the list."), entry)], may_join=True)
        is_on = tournament.options.drop_in and tournament.options.registration and tournament.rounds
        told = [Text("It has begun, and you can join at any moment.")] if is_on else []
        if is_on and tournament.settings.open_boards:
            told.append(Text("If you watch a round first, you play from the next one."))
        return Told(told, may_join=True)

    def entrant(self, row: StandingRow) -> Told:
        tournament, heat = self._tournament, self._heats.get(row.id)
        is_in = row.entrant.status == "active" and not tournament.is_over and row.id not in self._went_out
        may_return = tournament.options.drop_in and not tournament.is_over
        return Told(
            notices=[*self._standing(row, heat), *self._corrections.get(row.id, ()), *_as_guest(row, is_in)],
            news=list(self._score_so_far(row.id)) if is_in else (),
            may_join=(is_in and row.status == "resting")
            or (may_return and row.status == "withdrawn" and not self._was_removed(row.id)),
            may_withdraw=is_in,
            to_play=row.entrant.status == "active" and heat is not None and heat.is_open,
            room=heat.room if heat else None,
            sees_scores=bool(tournament.open_round and heat and heat.player and heat.counts),
        )

    def _open_match(self, player: str) -> Pairing | None:
        """Of a bracket."""
        playing, pairing = self._tournament.open_round, self._pairings.get(player)
        is_open = playing and FORMATS[playing.stage].eliminates and pairing and pairing.ranking is None
        return pairing if is_open and pairing and len(pairing.players) == 2 else None

    def _score_so_far(self, player: str) -> Iterator[Text]:
        if (pairing := self._open_match(player)) and pairing.outcomes:
            won, lost = match_score(pairing, player)
            yield Text("You have won {won} and lost {lost}.", won=won, lost=lost)

    def _standing(self, row: StandingRow, heat: Heat | None) -> Iterator[Text]:
        tournament = self._tournament
        if row.status == "disqualified":
            yield self._because(Text("You are disqualified."), row.id)
        elif tournament.called_off:
            yield Text("It could not start within half an hour of its time, so it was called off.")
        elif tournament.cancelled:
            yield Text("The tournament is cancelled.")
        elif row.id in self._champions:
            yield Text("You are the champion!") if len(self._champions) == 1 else Text("You share first place!")
        elif tournament.is_over:
            yield Text("Your final place: {place} of {players}.", place=row.place, players=len(self._rows))
        elif row.status == "withdrawn" and self._was_removed(row.id):
            yield self._because(Text("The organiser has withdrawn you."), row.id)
        elif row.status in ("withdrawn", "resting") and tournament.options.drop_in:
            yield Text("You are sitting out, and keep your points. Join again whenever you like.")
        elif row.status == "withdrawn":
            yield Text("You have withdrawn. The organiser can take you back.")
        elif row.id in self._went_out:
            yield Text("You went out in round {number}. You can stay and watch.", number=self._went_out[row.id])
        elif row.status == "resting":
            yield Text("You missed two rounds. Join again to be paired.")
        else:
            yield self._this_round(row, self._pairings.get(row.id), heat)
        if row.id in self._out_by_seed and row.id in self._went_out:
            yield Text("Your match ended level, so the higher seed went on.")

    def _this_round(self, row: StandingRow, pairing: Pairing | None, heat: Heat | None) -> Text:
        tournament = self._tournament
        playing = tournament.open_round
        if playing is None and self._finalists is not None and row.id not in self._finalists:
            return Text("As the table stands, you are not in the final. You can stay and watch.")
        if playing is None:
            return Text("You are in. Your round will find you when it opens.")
        if pairing is None and row.entrant.sits_out == playing.number:
            return Text("You have seen a board of this round, so you play from the next one.")
        if pairing is None:
            return Text(
                "You are in, but this round was drawn without you. You play from the next one, if there is one."
            )
        if FORMATS[playing.stage].is_bye(pairing.players):
            beaten = self._walkovers.get(row.id)
            if beaten and playing.number not in row.dropped:
                return Text("You win this round, since {name} forfeits.", name=tournament.entrants[beaten].name)
            sits_out = beaten or (not FORMATS[playing.stage].eliminates and row.rounds[-1] is None)
            return Text("You sit this round out.") if sits_out else Text("You have a bye this round.")
        if (heat is None or not heat.is_open) and self._open_match(row.id):
            return Text("Your match goes on. Stay: its next game opens once the other games are over.")
        if heat is None or not heat.is_open:
            return Text("You have played this round. The others are not done yet.")
        # A room reports only as it closes, so these must also be true for somebody whose run is over.
        if len(pairing.players) != 2 or playing.drop_in:
            return Text("You are in round {number}.", number=playing.number)
        (rival,) = (tournament.entrants[player].name for player in pairing.players if player != row.id)
        return Text("You are in round {number}, against {name}.", number=playing.number, name=rival)


def _as_guest(row: StandingRow, is_in: bool) -> Iterator[Text]:
    """A roster's player, in a tournament other than that roster's."""
    entrant = row.entrant
    if is_in and entrant.name == guest_name(entrant.holder):
        name = shown_name(entrant.holder, entrant.name)
        yield Text("Here you are {name}. To be known by your own name, choose it in your account.", name=name)


def _set_aside(rows: list[StandingRow]) -> Iterator[Text]:
    if names := [row.entrant.name for row in rows if row.set_aside and row.dropped]:
        yield Text(
            "Out of play before half of their games, which so count for nobody: {names}", names=some_names(names)
        )


def _for_organisers(tournament: Tournament) -> Iterator[Text]:
    yield from failures(tournament.webhook)
    held = [line for line in tournament.log[-RECENT_LINES:] if line.act == HELD]
    if names := list(dict.fromkeys(line.worded for line in held if line.round >= len(tournament.rounds) - 1)):
        yield Text(
            "Runs were held, and their places are yours to decide: {names}. See the log.", names=some_names(names)
        )
    banned, entrants = tournament.banned_players(), tournament.entrants.values()
    if names := [one.name for one in entrants if one.holder in banned and one.status == "active" and not one.erased]:
        yield Text(
            "Banned by the server's operator: {names}. They keep their places until you withdraw or disqualify them.",
            names=some_names(names),
        )
    if tournament.is_over:
        return
    if applicants := [one.name for one in tournament.entrants.values() if one.status == "applied"]:
        yield Text("Asking to be admitted: {names}", names=some_names(applicants))
    invited = [one.name for one in tournament.invited.values()]
    if invited and not tournament.options.repeat and not why_no_late_place(tournament, 1):
        yield Text("Invited, and in once they join with the tournament's link: {names}", names=some_names(invited))
    if tournament.step == "stalled":
        yield Text("No winnable deal was found in time. Open the round again to go on looking.")
    if tournament.main_rounds is None and not tournament.options.starts_at:
        missed = [line for line in tournament.log[-RECENT_LINES:] if line.act == NOT_STARTED]
        yield from (sentence(tournament, line) for line in missed[-1:])
