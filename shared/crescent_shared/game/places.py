"""Places are numbered: piles 0 to 15, foundations 16 to 19 (up) and 20 to 23 (down). A move is its text."""

from crescent_shared.game.cards import ACE, KING, SUITS, rank_of, suit_of

PILE_COUNT = 16
FIRST_UP, FIRST_DOWN = 16, 20
PLACES = (*"abcdefghijklmnop", *(sign + suit for sign in "+-" for suit in SUITS))
PILES = range(PILE_COUNT)
FOUNDATIONS = range(FIRST_UP, len(PLACES))
RESHUFFLE, UNDO = "*", "undo"

MOVES = tuple(tuple(f"{source}>{target}" for target in PLACES) for source in PLACES)
ENDS = {move: (source, target) for source, row in enumerate(MOVES) for target, move in enumerate(row)}


def foundations_of(card: int) -> tuple[int, int]:
    return FIRST_UP + suit_of(card), FIRST_DOWN + suit_of(card)


def first_card(foundation: int) -> int:
    return foundation % 4 * 13 + (ACE if foundation < FIRST_DOWN else KING)


def next_card(foundation: int, top: int) -> int | None:
    """What the foundation takes next; None when it is complete."""
    if foundation < FIRST_DOWN:
        return top + 1 if rank_of(top) < KING else None
    return top - 1 if rank_of(top) > ACE else None


def reverse_of(move: str) -> str | None:
    """The move that would put the card back. It need not be legal."""
    return MOVES[ENDS[move][1]][ENDS[move][0]] if move in ENDS else None


def goes_home(move: str) -> bool:
    if move not in ENDS:
        return False
    source, target = ENDS[move]
    return source in PILES and target in FOUNDATIONS
