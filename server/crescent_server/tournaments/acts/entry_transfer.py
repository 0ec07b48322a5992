"""Who holds an entry: personal links, and moving an entry to a new holder."""

from collections.abc import Sequence

from crescent_server.race.results import Person
from crescent_server.tournaments.acts.base import NO_CHANGE, Act, act_on, act_on_all, find_member, nobody_called
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.log import HolderWas
from crescent_server.tournaments.model.state import Member, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text

MOST_HOLDERS = 20


def invite_again(tournament: Tournament, who: str) -> Act:
    """For an identity that belongs to the entry, and so gets the new link itself."""
    member = find_member(tournament, who)
    return act_on(
        member,
        [],
        Text("The old link of {name} stops working, and so does any device that has used it.", name=member.name),
    )


def invite_unused(tournament: Tournament, holders: Sequence[Person]) -> Act:
    entries = tournament.entries_by_player()
    unused = [entries[one.id] for one in holders if one.id in entries]
    if not unused:
        return NO_CHANGE
    warning = Text(
        "Links that nobody has used yet stop working, printed ones too. New links: {links}.", links=len(unused)
    )
    return act_on_all(unused, [])._replace(warnings=[warning])


def hand_over(tournament: Tournament, who: str, new_holder: str) -> Act:
    """For an entry held by somebody's own identity, which no link may touch. The link is for `new_holder`."""
    member = find_member(tournament, who)
    if member.erased:
        raise nobody_called(who)
    moved = move(tournament, member, new_holder, from_roster=True)
    warning = Text(
        "The entry of {name}, with its score and board, moves to whoever opens the new link. "
        "Their own identity on the server is not touched, but no longer plays here.",
        name=member.name,
    )
    before = HolderWas(holder=member.holder, from_roster=member.from_roster)
    return act_on(member, moved, warning, before=before)


def claim(tournament: Tournament, made_for: str, holder: str, *, bot: bool) -> Act:
    """Somebody opens a personal link, and keeps the identity that they have."""
    member = tournament.member(made_for)
    if member is None or made_for == holder:
        return NO_CHANGE
    return act_on(member, move(tournament, member, holder, from_roster=False, bot=bot))


def move(tournament: Tournament, entry: Member, holder: str, *, from_roster: bool, bot: bool = False) -> list[e.Event]:
    """Nobody has two entries. One that the new holder made by joining is dropped, if it was never paired."""
    own = tournament.member(holder) if tournament.has_member(holder) else None
    if own and (own is entry or own.id in tournament.seeds or own.from_roster or own.earlier_ids):
        raise Refusal(
            Code.NAME_TAKEN,
            "That player is already in this tournament, as {name}. If that is somebody else's entry, the organiser "
            "can give them a new link for it.",
            name=own.name,
        )
    if holder in tournament.holders() and holder not in entry.earlier_ids and not tournament.rooms_exist:
        raise Refusal(Code.WRONG_PHASE, "Your last seat is still being handed over. Try again in a moment.")
    if len(entry.earlier_ids) >= MOST_HOLDERS and holder not in entry.earlier_ids:
        raise Refusal(Code.LIMIT, "This entry has changed hands too many times.")
    dropped = [e.Removed(player=own.id)] if own else []
    return [*dropped, e.EntryMoved(player=entry.id, to=holder, from_roster=from_roster, bot=bot)]
