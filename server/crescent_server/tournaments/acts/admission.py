"""An organiser's acts on who plays."""

from collections.abc import Iterator, Sequence

from crescent_server.race.results import Person
from crescent_server.tournaments.acts.base import (
    NO_CHANGE,
    Act,
    act_on,
    act_on_all,
    already_in,
    find_anyone,
    find_entrant,
    find_member,
)
from crescent_server.tournaments.formats import FORMATS, scorer
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.attendance import resting, yet_to_play
from crescent_server.tournaments.model.log import Status, StatusWas, WasUnlisted
from crescent_server.tournaments.model.log_sentences import some_names
from crescent_server.tournaments.model.state import Entrant, Member, Tournament
from crescent_server.tournaments.play.registration import (
    free_name,
    readmission,
    require_space_for,
    require_space_for_orders,
    require_unfinished,
    status_change,
    too_many_players,
)
from crescent_server.tournaments.play.schedule import why_no_late_place
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.names.typed import name_key


def _require_late_places(tournament: Tournament, count: int) -> None:
    if refusal := why_no_late_place(tournament, count):
        raise refusal


def require_place_for(tournament: Tournament, player: str) -> None:
    """Somebody who was seeded keeps their place."""
    if player not in tournament.seeds:
        require_unfinished(tournament)
        _require_late_places(tournament, 1)


def _missed_games(tournament: Tournament, entrants: Sequence[Entrant]) -> list[Text]:
    late = [entrant.name for entrant in entrants if entrant.status == "active" and entrant.id not in tournament.seeds]
    if not (late and tournament.rounds and scorer(tournament, tournament.format).sets_leavers_aside):
        return []
    warnings = [Text("{name} forfeits the rounds so far, so whoever sat one out gains a point.", name=late[0])]
    if resting(tournament) or any(tournament.entrants[player].status != "active" for player in tournament.seeds):
        warnings.append(Text("Everybody has one more game, so those of somebody who has gone may be set aside."))
    return warnings


def unlisted(tournament: Tournament, names: Sequence[str]) -> tuple[list[str], list[Text]]:
    """Those of a roster's names that are new, and a warning of the rest. An updated one brings back no leaver."""
    taken = {name_key(member.name) for member in tournament.members()}
    if taken.isdisjoint(map(name_key, names)):
        return list(names), []
    taken.update(name_key(leaver.name) for leaver in tournament.left.values() if not leaver.struck_off)
    new, known = ([name for name in names if (name_key(name) in taken) == is_known] for is_known in (False, True))
    if not new:
        raise _listed_already(known)
    return new, [
        Text("On the list already, or taken off it, and so left out: {names}.", names=some_names(known)),
        Text("To be added: {names}.", names=some_names(new)),
    ]


def _listed_already(names: list[str]) -> Refusal:
    return Refusal(
        Code.NAME_TAKEN, "On the list already, or taken off it: {names}. Nobody was added.", names=some_names(names)
    )


def add_roster(tournament: Tournament, entrants: Sequence[Entrant], capacity: int) -> Act:
    marked = [entrant.model_copy(update={"imported_in": tournament.lines_logged + 1}) for entrant in entrants]
    return add_entrants(tournament, marked, capacity)._replace(before=WasUnlisted())


def add_entrants(tournament: Tournament, entrants: Sequence[Entrant], capacity: int) -> Act:
    require_space_for(tournament, entrants, capacity)
    _require_late_places(tournament, len(entrants))
    own = {entrant.id for entrant in entrants}
    taken = {name_key(member.name) for member in tournament.members() if member.id not in own}
    if twice := [entrant.name for entrant in entrants if name_key(entrant.name) in taken]:
        raise _listed_already(twice)
    added = act_on_all(entrants, [e.Entered(entrants=list(entrants))])
    return added._replace(warnings=_missed_games(tournament, entrants))


def admit(tournament: Tournament, who: str, outsiders: Sequence[Person], capacity: int) -> Act:
    """Somebody who applied, withdrew or was disqualified is entered. Somebody who never asked is only invited."""
    require_space_for_orders(tournament)
    person = find_anyone(tournament, who, outsiders)
    member = tournament.member(person.id)
    require_place_for(tournament, member.id if member else person.id)
    if member is None and (holder := tournament.holders().get(person.id)):
        raise already_in(tournament, holder)
    if member is None:
        return invite(tournament, Member(id=person.id, name=person.name, is_stranger=True), capacity)
    if entrant := tournament.entrants.get(member.id):
        return act_on(entrant, readmission(tournament, entrant), *_on_admitting(tournament, entrant))
    if leaver := tournament.left.get(member.id):
        return take_back(tournament, leaver, "active", capacity)
    return NO_CHANGE


def _on_admitting(tournament: Tournament, entrant: Entrant) -> Iterator[Text]:
    if entrant.status == "active":
        return
    if bracket_has_passed(tournament, entrant.id):
        yield Text("The bracket has gone on without {name}, who stays out of it.", name=entrant.name)
    if tournament.is_over and not tournament.cancelled:
        yield Text("The tournament is over, and this may change its final table.")
    yield from _missed_games(tournament, [entrant.model_copy(update={"status": "active"})])


def invite(tournament: Tournament, member: Member, capacity: int) -> Act:
    if len(tournament.entrants) + len(tournament.invited) >= capacity:
        raise too_many_players(capacity)
    return act_on(member, [e.Invited(person=member)])


def take_back(tournament: Tournament, leaver: Entrant, status: Status, capacity: int) -> Act:
    if tournament.has_member(leaver.holder):
        raise already_in(tournament, leaver.holder)
    if leaver.never_joined:
        return invite(tournament, Member.model_validate(dict(leaver)), capacity)
    name = free_name(tournament, leaver.name)
    back = leaver.model_copy(update={"status": status, "name": name, "struck_off": False})
    return add_entrants(tournament, [back], capacity)


def bracket_has_passed(tournament: Tournament, entry: str) -> bool:
    """The latest round is one of a bracket, and was drawn without them."""
    latest = tournament.latest_round
    if latest is None or not FORMATS[latest.stage].eliminates:
        return False
    return all(entry not in pairing.players for pairing in latest.pairings)


def _with_what_is_lost(tournament: Tournament, leaver: Member, act: Act) -> Act:
    if not tournament.owes_a_game(leaver.holder):
        return act
    is_last = all(one.id == leaver.id for one in yet_to_play(tournament))
    closes = tournament.is_league and is_last and tournament.paused_at is None
    lost = [Text("Even after an undo, a run that was stopped cannot go on.")]
    if closes:
        lost.append(Text("Nobody else has yet to play, so the round closes now, and no undo opens it again."))
    return act._replace(warnings=[*act.warnings, *lost], promises_undo=not closes)


def _for_others(tournament: Tournament) -> list[Text]:
    """What somebody's going does to those whom they have played."""
    sets_aside = scorer(tournament, tournament.format).sets_leavers_aside
    return [Text("If they have played less than half of their games, those count for nobody.")] if sets_aside else []


def withdraw(tournament: Tournament, who: str, *, is_own: bool = False) -> Act:
    require_unfinished(tournament)
    member = find_member(tournament, who)
    status = member.status if isinstance(member, Entrant) else None
    if status in ("withdrawn", "disqualified"):
        return NO_CHANGE
    before, name = StatusWas(status=status), member.name
    if is_own and status == "active" and tournament.options.repeat and member.id not in tournament.seeds:
        return act_on(member, [e.Removed(player=member.id), e.Invited(person=Member.model_validate(dict(member)))])
    if member.id not in tournament.seeds:
        return act_on(
            member, [e.Removed(player=member.id)], Text("{name} is taken off the list.", name=name), before=before
        )
    warnings = [
        Text("{name} is not paired again, and any run of theirs stops now.", name=name),
        *_for_others(tournament),
    ]
    events = status_change(tournament, member.id, "withdrawn")
    return _with_what_is_lost(tournament, member, act_on(member, events, *warnings, before=before))


def disqualify(tournament: Tournament, player: str) -> Act:
    entrant = find_entrant(tournament, player)
    if entrant.status == "disqualified":
        return NO_CHANGE
    warning = Text("{name} loses all points and comes last, and any run of theirs stops now.", name=entrant.name)
    events = status_change(tournament, entrant.id, "disqualified")
    act = act_on(entrant, events, warning, *_for_others(tournament), before=StatusWas(status=entrant.status))
    return _with_what_is_lost(tournament, entrant, act)
