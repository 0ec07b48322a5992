"""The deal, version 1. A seed gives the same cards in every release and in any language."""

import hashlib
import unicodedata

from crescent_shared.codes import Code
from crescent_shared.game.cards import ACE, KING, rank_of
from crescent_shared.language import Refusal
from crescent_shared.names.normal_form import composed

MAX_SEED = 64
PACK = (*range(52), *(card for card in range(52) if rank_of(card) not in (ACE, KING)))


def clean_seed(text: str) -> str:
    seed = composed(text.strip(" \t\r\n"), MAX_SEED)
    if not seed:
        raise Refusal(Code.BAD_SETTINGS, "A seed has 1 to 64 characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in seed):
        raise Refusal(Code.BAD_SETTINGS, "A seed cannot hold control characters or broken text.")
    return seed


def deal(seed: str) -> tuple[bytes, ...]:
    """The 16 piles of a seed."""
    prefix = f"crescent/1/{clean_seed(seed)}/"
    order = sorted(range(len(PACK)), key=lambda index: hashlib.sha256(f"{prefix}{index}".encode()).digest())
    cards = bytes(PACK[index] for index in order)
    return tuple(cards[start : start + 6] for start in range(0, len(cards), 6))
