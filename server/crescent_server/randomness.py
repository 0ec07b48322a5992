"""Everything random that the server hands out."""

import hashlib
import secrets

from crescent_shared.names.typed import CODE_ALPHABET


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


def new_id() -> str:
    return secrets.token_hex(6)


def new_seed() -> str:
    return secrets.token_hex(16)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


OWN_CODE_LENGTH = 16  # of a room that nobody is invited to: never typed, and too long to meet another room's
