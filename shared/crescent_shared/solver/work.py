"""Seconds of work: a budget that counts positions, so that a busy machine gives a later answer and not a worse one."""

POSITIONS_A_SECOND = 250_000  # about what one free core expands
SECONDS_A_SEARCH = 0.001  # even one that expands nothing, so that a budget for many searches runs out


def positions_in(seconds: float) -> int:
    return round(seconds * POSITIONS_A_SECOND)


def seconds_of(expanded: int) -> float:
    """What a search cost."""
    return SECONDS_A_SEARCH + expanded / POSITIONS_A_SECOND
