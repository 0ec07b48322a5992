"""The solver and the bots. They need Numba, which some systems cannot have: ask here before importing them."""

from functools import cache
from importlib.util import find_spec

from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal


@cache
def has_solver() -> bool:
    """Cheap: it looks for Numba without loading it."""
    return find_spec("numba") is not None


def require_solver() -> None:
    if not has_solver():
        raise Refusal(LocalCode.NO_SOLVER, "This needs the solver, which cannot run here: Numba is not installed.")
