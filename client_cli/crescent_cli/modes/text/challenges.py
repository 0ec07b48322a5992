"""Challenges, in words."""

from crescent_cli.options import _
from crescent_cli.ui.text.layout import table
from crescent_shared.figures import clock
from crescent_shared.protocol import replies


def _score(standing: replies.Standing) -> str:
    return f"{standing.home}/96, {clock(standing.time_ms)}"


def room_lines(state: replies.ChallengeState, *, is_retry: bool, is_over: bool) -> list[str]:
    challenger = state.challenger
    lines = [] if is_over else [_("To beat: {score}, by {name}.", score=_score(challenger), name=challenger.name)]
    if not is_retry:
        told = _("{name} will see your result.", name=challenger.name)
        return [*lines, told if is_over else _("Only your first attempt counts.")]
    first = [_("Your first attempt, which counts: {score}.", score=_score(state.own))] if state.own else []
    return [*lines, *first, _("You have seen this deal, so this attempt is practice.")]


def sent_words(state: replies.ChallengeState) -> str:
    words = _("Your challenge of {home}/96. Attempts: {tries}", home=state.challenger.home, tries=state.attempt_count)
    return words + (_(", new: {unseen}", unseen=state.unseen) if state.unseen else "")


def received_words(state: replies.ChallengeState) -> str:
    return _("{name} challenges you back: {score}", name=state.challenger.name, score=_score(state.challenger))


def attempt_lines(state: replies.ChallengeState) -> list[str]:
    rows = [
        [row.name, _score(row), _("beat it") if _beat(row, state.challenger) else _("did not beat it"), row.race]
        for row in state.attempts
    ]
    return table([_("Player"), _("Home"), _("Result"), _("Race")], rows) if rows else [_("Nobody has tried it yet.")]


def _beat(attempt: replies.Standing, challenger: replies.Standing) -> bool:
    return (attempt.home, -(attempt.time_ms or 0)) > (challenger.home, -(challenger.time_ms or 0))


def challenge_lines(state: replies.ChallengeState, reader: str) -> list[str]:
    if state.challenger.id == reader:
        return [f"{state.challenge}: {sent_words(state)}", *attempt_lines(state)]
    to_beat = _("To beat: {score}, by {name}.", score=_score(state.challenger), name=state.challenger.name)
    return [f"{state.challenge}: {to_beat}", *(attempt_lines(state) if state.own else ())]


def way_back_words(result: replies.Result | None) -> str:
    if result is None:
        return _("This run will be your challenge back.")
    if result.standings[0].home:
        return _("Your run has gone to your challenger.")
    return _("No card came home, so nothing was sent. Open the challenge again for another try.")
