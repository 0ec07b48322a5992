"""Who is in a tournament."""

from collections.abc import Sequence
from itertools import chain, count

from crescent_server.commands import Decision, Lane, command
from crescent_server.times import Moment
from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.attendance import resting
from crescent_server.tournaments.model.log import ORPHANED, Status
from crescent_server.tournaments.model.rulings import overruled_by
from crescent_server.tournaments.model.state import Entrant, Tournament
from crescent_server.tournaments.play.round_commands import noted
from crescent_server.tournaments.play.schedule import why_no_late_place
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.names.look_alikes import look_keys
from crescent_shared.names.typed import LONGEST_KEY, name_key

ORDERS_A_LEG = 500
ENTRY_MOVED = Text(
    "Your entry has moved to a personal link. To play here again, open it, or ask the organiser for a new one."
)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal(Code.WRONG_PHASE, "The tournament is over.")


def require_space_for_orders(tournament: Tournament) -> None:
    """Each change of orders is an entry in every room's log."""
    leg = tournament.open_round.leg if tournament.open_round else None
    if leg and tournament.revision - leg.revision > ORDERS_A_LEG + len(tournament.entrants):
        raise Refusal(Code.LIMIT, "This round has been changed too many times. Let it finish.")


def too_many_players(capacity: int) -> Refusal:
    return Refusal(Code.LIMIT, "A tournament on this server takes at most {count} players.", count=capacity)


def require_space_for(tournament: Tournament, entrants: Sequence[Entrant], capacity: int) -> None:
    require_unfinished(tournament)
    if len(tournament.entrants) + len(entrants) > capacity:
        raise too_many_players(capacity)


def free_name(tournament: Tournament, name: str, *, bearer: str | None = None) -> str:
    """A roster reserves no name on the server, so somebody else may come with one of its names, or a look-alike."""
    others = (entrant for entrant in tournament.entrants.values() if entrant.holder != bearer)
    taken = {look for entrant in others for look in look_keys(entrant.name)}
    stem = name[: LONGEST_KEY // 2]  # numbers can pile up, and one beyond the key would never tell the name apart
    spellings = chain([name], (f"{stem} ({number})" for number in count(2)))
    return next(spelling for spelling in spellings if taken.isdisjoint(look_keys(spelling)))


def status_change(tournament: Tournament, player: str, status: Status) -> list[e.Event]:
    events: list[e.Event] = [e.StatusSet(player=player, status=status)]
    playing = tournament.open_round
    if status == "active":
        events.append(e.Forgiven(player=player, through_round=tournament.rounds_over))
    # Someone who withdraws keeps what they have played, but nobody who is out may advance.
    elif playing and (status == "disqualified" or FORMATS[playing.stage].eliminates):
        for index, pairing in enumerate(playing.pairings):
            if player in pairing.players and pairing.ranking is None:
                events.append(e.Forfeited(pairing=index, players=[player]))
    return events


def readmission(tournament: Tournament, entrant: Entrant) -> list[e.Event]:
    """Their game in the latest round counts again, unless its result has been set by hand."""
    events, latest = status_change(tournament, entrant.id, "active"), tournament.latest_round
    if latest and entrant.status != "active" and not tournament.cancelled:
        for index, pairing in enumerate(latest.pairings):
            was_cut_off = pairing.ranking is None or (entrant.id in pairing.forfeits and not pairing.corrected)
            if entrant.id in pairing.players and was_cut_off:
                events.append(e.Reinstated(pairing=index, player=entrant.id))
    return events


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def join(tournament: Tournament, _now: Moment, entrant: Entrant, capacity: int, ask_first: bool = False) -> Decision:
    """The value is the entrant's status afterwards."""
    if known := tournament.entrant(entrant.holder):
        events = _return(tournament, known, entrant.sits_out)
        return Decision(events, value="active" if events else known.status)
    require_space_for(tournament, [entrant], capacity)
    if entrant.holder in tournament.holders():
        raise Refusal.saying(Code.WRONG_PHASE, ENTRY_MOVED)
    if refusal := why_no_late_place(tournament, 1):
        raise refusal
    if member := tournament.member(entrant.holder):
        kept = {"id", "from_roster", "earlier_ids"} | (set() if member.struck_off else {"name", "imported_in"})
        entrant = entrant.model_copy(update=member.model_dump(include=kept))
    elif ask_first:
        _warn_of_namesake(tournament, entrant.name)
    is_welcome = tournament.options.registration or tournament.is_organiser(entrant.holder)
    is_open = is_welcome and (tournament.main_rounds is None or tournament.options.drop_in)
    status = "active" if is_open or entrant.id in tournament.invited else "applied"
    entrant = entrant.model_copy(update={"status": status, "name": free_name(tournament, entrant.name)})
    return Decision([e.Entered(entrants=[entrant])], value=status)


def _return(tournament: Tournament, known: Entrant, sits_out: int) -> list[e.Event]:
    """After missed rounds. At a club night, also after withdrawing."""
    is_resting = known.status == "active" and known.id in resting(tournament)
    has_left = known.status == "withdrawn" and tournament.options.drop_in and not tournament.was_sent_off(known)
    if tournament.is_over or not (is_resting or has_left):
        return []
    require_space_for_orders(tournament)
    has_looked = [e.SitsOut(player=known.id, round=sits_out)] if sits_out else []
    return [*has_looked, *readmission(tournament, known)]


def _warn_of_namesake(tournament: Tournament, name: str) -> None:
    if any(member.from_roster and name_key(member.name) == name_key(name) for member in tournament.members()):
        raise Refusal(
            Code.CONFIRM,
            "{name} is already on the organiser's list. If that is you, open your personal link, or ask the organiser "
            "for a new one. Go on only if you are somebody else.",
            name=name,
        )


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def remove_for_good(tournament: Tournament, now: Moment, player: str) -> Decision:
    """For a player who is being erased. A tournament that nobody else organises is cancelled."""
    events = [] if tournament.is_over else _leaving(tournament, player)
    if tournament.is_organiser(player) and len(tournament.organisers) > 1:
        events.append(e.OrganiserRemoved(player=player))
    elif tournament.is_organiser(player) and not tournament.is_over:
        events += [e.Cancelled(), *overruled_by(tournament, [e.Cancelled()]), noted(tournament, now, ORPHANED)]
    return Decision(events)


def _leaving(tournament: Tournament, player: str) -> list[e.Event]:
    member, entrant = tournament.member(player), tournament.entrant(player)
    if entrant and entrant.status == "active":
        return status_change(tournament, entrant.id, "withdrawn")
    if member and (member.id in tournament.invited or (entrant and entrant.status == "applied")):
        return [e.Removed(player=member.id)]
    return []
