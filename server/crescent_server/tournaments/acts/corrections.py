"""An organiser's acts on results: correcting one, and voiding a round."""

from crescent_server.tournaments.acts.base import NO_CHANGE, Act, find_entrant, unfinished_games
from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.formats.base import renumbered
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.log import NAMES, PlaceWas, RoundWas
from crescent_server.tournaments.model.log_sentences import place_words
from crescent_server.tournaments.model.state import Correction, Corrections, Entrant, Ranking, Round, Tournament
from crescent_server.tournaments.play.outcomes import match_decided
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text

RERUNS_A_ROUND = 10
CORRECTIONS_A_MATCH = 100


def correct(tournament: Tournament, number: int, who: str, place: int | None, tied: bool) -> Act:
    entrant = find_entrant(tournament, who)
    played, index, old = _finished_match(tournament, entrant, number)
    if tied and FORMATS[played.stage].eliminates:
        raise Refusal(Code.BAD_SETTINGS, "A knockout match cannot be tied.")
    new, was = with_place(old, entrant.id, place, tied), old[entrant.id]
    if new == old:
        return NO_CHANGE
    was_tied = was is not None and list(old.values()).count(was) > 1
    before = PlaceWas(round=number, place=was, tied=was_tied, is_listed=True)
    change = Text(
        "In round {number}, {name} goes from {old} to {new}.",
        number=number,
        name=entrant.name,
        old=place_words(was, before.tied),
        new=place_words(new[entrant.id], tied),
    )
    detail = f"{number}: {NAMES} {was or '-'} -> {new[entrant.id] or '-'}{'=' if tied else ''}"
    warnings = [change, *_contradictions(tournament, played, old, new)]
    so_far = played.pairings[index].corrections or Corrections(as_played=old, made=[])
    if len(so_far.made) >= CORRECTIONS_A_MATCH:
        raise Refusal(Code.LIMIT, "This result has been corrected too many times. Undo a correction first.")
    made = Correction(line=tournament.lines_logged + 1, player=entrant.id, place=place, tied=tied)
    decided = _decided_by(played, index, so_far.model_copy(update={"made": [*so_far.made, made]}))
    return Act([decided], detail, [entrant], warnings, before)


def without_correction(played: Round, line: int) -> e.MatchDecided | None:
    """The match as played, with the other corrections that stand. None if that line is not among them."""
    for index, pairing in enumerate(played.pairings):
        if (corrections := pairing.corrections) and any(one.line == line for one in corrections.made):
            others = [one for one in corrections.made if one.line != line]
            return _decided_by(played, index, corrections.model_copy(update={"made": others}))
    return None


def _decided_by(played: Round, index: int, corrections: Corrections) -> e.MatchDecided:
    ranking = corrections.as_played
    for one in corrections.made:
        ranking = with_place(ranking, one.player, one.place, one.tied)
    decided = match_decided(played, index, ranking, corrected=bool(corrections.made))
    return decided.model_copy(update={"corrections": corrections if corrections.made else None})


def _contradictions(tournament: Tournament, played: Round, old: Ranking, new: Ranking) -> list[Text]:
    later = tournament.rounds[played.number :]
    if FORMATS[played.stage].eliminates:
        went_on = [
            player for one in later[:1] for pairing in one.pairings for player in pairing.players if player in old
        ]
        if later and went_on != [player for player, place in new.items() if place == 1]:
            return [
                Text(
                    "This contradicts round {number}, which was drawn from the old result and stays as it is.",
                    number=later[0].number,
                )
            ]
    elif any(FORMATS[one.stage].eliminates for one in later):
        return [Text("This may contradict the final, which was drawn from the old standings and stays as it is.")]
    return []


def _finished_match(tournament: Tournament, entrant: Entrant, number: int) -> tuple[Round, int, Ranking]:
    if number <= len(tournament.rounds):
        played = tournament.rounds[number - 1]
        for index, pairing in enumerate(played.pairings):
            if pairing.ranking and entrant.id in pairing.players and not FORMATS[played.stage].is_bye(pairing.players):
                return played, index, pairing.ranking
    if tournament.is_league and tournament.is_sealed(number):
        raise Refusal(Code.WRONG_PHASE, "A league's results can be corrected once their round has closed.")
    raise Refusal(Code.WRONG_PHASE, "{name} has no finished match in round {number}.", name=entrant.name, number=number)


def with_place(ranking: Ranking, player: str, place: int | None, tied: bool) -> Ranking:
    """The others keep their order."""
    others = renumbered({**ranking, player: None})
    if place is None:
        return others
    if place > len(ranking):
        raise Refusal(Code.BAD_SETTINGS, "That match has no place {place}.", place=place)
    places = sorted(other for other in others.values() if other is not None)
    if place > (len(places) if tied else len(places) + 1):
        raise Refusal(Code.BAD_SETTINGS, "Too few others took part for that place. Correct the absent player first.")
    just_ahead = place - 0.5
    return renumbered({**others, player: places[place - 1] if tied else just_ahead})


def rerun(tournament: Tournament) -> Act:
    latest = tournament.latest_round
    if latest is None or tournament.cancelled:
        raise Refusal(Code.WRONG_PHASE, "There is no round to run again.")
    if latest.reruns >= RERUNS_A_ROUND:
        raise Refusal(Code.LIMIT, "A round can be run again at most {count} times.", count=RERUNS_A_ROUND)
    warnings = [Text("Every result of round {number} is void, and it opens again on a new deal.", number=latest.number)]
    if tournament.is_league and tournament.options.auto_advance is not None:
        warnings.append(Text("If less than half of its window is left, it and each later round close one date later."))
    has_results = any(pairing.outcomes for pairing in latest.pairings)
    warnings += unfinished_games(tournament) if has_results or tournament.is_league else []
    warnings += [] if has_results else [Text("No match is over, so this cannot be undone.")]
    before = RoundWas(voided_in=tournament.revision + 1) if has_results else None
    return Act(voiding(tournament), str(latest.number), warnings=warnings, before=before)


def voiding(tournament: Tournament) -> list[e.Event]:
    """Whoever is no longer active forfeits the rerun."""
    events: list[e.Event] = [e.Voided()]
    for index, pairing in enumerate(tournament.rounds[-1].pairings):
        if gone := [player for player in pairing.players if tournament.entrants[player].status != "active"]:
            events.append(e.Forfeited(pairing=index, players=gone))
    return [*events, e.LegRequested()]
