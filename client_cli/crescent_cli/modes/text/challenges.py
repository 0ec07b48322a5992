"""Challenges, in words."""

from crescent_cli.options import _
from crescent_cli.table.text import mode_title
from crescent_cli.ui.text.layout import table
from crescent_shared.figures import clock
from crescent_shared.protocol import replies


def _score(standing: replies.Standing, target: int) -> str:
    return f"{standing.home}/{target}, {clock(standing.time_ms)}"


def room_lines(state: replies.ChallengeState, *, is_retry: bool, is_over: bool) -> list[str]:
    challenger, lines = state.challenger, [] if is_over else [received_words(state)]
    if is_retry and state.own:
        lines.append(_("Your first attempt: {score}.", score=_score(state.own, state.target)))
    elif is_over and not is_retry:
        lines.append(_("{name} will see your result.", name=challenger.name))
    return lines


def sent_words(state: replies.ChallengeState) -> str:
    figures = {"home": state.challenger.home, "target": state.target, "tries": state.attempt_count}
    words = _("Your challenge of {home}/{target}. Attempts: {tries}", **figures)
    return words + (_(", new: {unseen}", unseen=state.unseen) if state.unseen else "")


def received_words(state: replies.ChallengeState) -> str:
    return _("To beat: {score}, by {name}.", score=_score(state.challenger, state.target), name=state.challenger.name)


def answered_words(state: replies.ChallengeState) -> str:
    figures = {"name": state.challenger.name, "theirs": state.challenger.home, "own": state.own and state.own.home}
    return _("The challenge from {name}: your {own} to their {theirs}", **figures)


def may_challenge_back(state: replies.ChallengeState) -> bool:
    return state.own is not None and not state.challenged_back


def attempt_lines(state: replies.ChallengeState) -> list[str]:
    rows = [
        [
            row.name,
            _score(row, state.target),
            _("beat it") if _beat(row, state.challenger) else _("did not beat it"),
            row.race,
        ]
        for row in state.attempts
    ]
    return table([_("Player"), _("Home"), _("Result"), _("Race")], rows) if rows else [_("Nobody has tried it yet.")]


def _beat(attempt: replies.Standing, challenger: replies.Standing) -> bool:
    return (attempt.home, -(attempt.time_ms or 0)) > (challenger.home, -(challenger.time_ms or 0))


def challenge_lines(state: replies.ChallengeState, reader: str) -> list[str]:
    if state.challenger.id == reader:
        about = [state.challenge, _("To {name}", name=state.to.name) if state.to else "", mode_title(state.mode)]
        return [f"{' · '.join(filter(None, about))}: {sent_words(state)}", *attempt_lines(state)]
    lines = [f"{state.challenge}: {received_words(state)}", *(attempt_lines(state) if state.own else ())]
    if may_challenge_back(state):
        lines.append(_("To challenge back, run: crescent challenge --back {code}", code=state.challenge))
    return lines


def sent_run_words(result: replies.Result) -> str:
    if result.standings[0].home:
        return _("Your run has gone to your rival as a challenge.")
    return _("No card came home, so nothing was sent. Challenge them again for another try.")
