"""What is said of a player's puzzles."""

from crescent_cli.options import _, options
from crescent_shared.puzzles.progress import Progress, Try

MOST_MARKS = 5


def progress_words(progress: Progress, change: int | None) -> str:
    rating = _("Rating {rating}", rating=progress.rating) + ("" if change is None else f" ({change:+})")
    return f"{rating}, {_('{run} in a row', run=progress.run)}" if progress.run > 1 else rating


def line_to_share(outcome: Try, site: str) -> str:
    """It tells of no card and no move."""
    wrong, hint, solved, not_solved = "x?+-" if options.ascii else "🟥💡🟩⬛"
    marks = wrong * min(outcome.wrong, MOST_MARKS) + hint * min(outcome.hints, MOST_MARKS)
    marks += solved if outcome.solved else not_solved
    words = _("Solved at the first try") if outcome.is_clean else _("Solved") if outcome.solved else _("Not solved")
    return f"{_('Crescent puzzle {day}:', day=outcome.day)} {marks} {words}. {site}/puzzle?day={outcome.day}"
