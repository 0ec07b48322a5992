"""A card is `suit * 13 + rank`, with the ace as rank 0."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
ACE, KING = 0, 12
UNKNOWN = 52  # a card that the server has not shown
FACE_DOWN = 64  # a flag on any of the above

_NAMES = [rank + suit for suit in SUITS for rank in RANKS]
CARD_BY_NAME = {name: card for card, name in enumerate(_NAMES)} | {"??": UNKNOWN | FACE_DOWN}


def suit_of(card: int) -> int:
    return card // 13


def rank_of(card: int) -> int:
    return card % 13


def is_hidden(card: int) -> bool:
    return card >= UNKNOWN


def card_name(card: int) -> str:
    """The spelling that is stored and sent: `TH`."""
    return "??" if is_hidden(card) else _NAMES[card]


def card_label(card: int) -> str:
    """The spelling for sentences: `10♥`."""
    if is_hidden(card):
        return "??"
    return RANKS[rank_of(card)].replace("T", "10") + SUIT_SYMBOLS[suit_of(card)]


def _neighbours(card: int, wrap: bool) -> tuple[int, ...]:
    if card == UNKNOWN:
        return ()
    ranks = (rank_of(card) - 1, rank_of(card) + 1)
    return tuple(suit_of(card) * 13 + rank % 13 for rank in ranks if wrap or ACE <= rank <= KING)


# NEIGHBOURS[wrap][card]: the cards that it may lie on.
NEIGHBOURS = {wrap: [_neighbours(card, wrap) for card in range(UNKNOWN + 1)] for wrap in (False, True)}
