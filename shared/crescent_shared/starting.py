"""What a program does before it loads its libraries."""

import atexit
import gc


def collect_seldom() -> None:
    """Loading makes many objects and no garbage. By default, walking them takes a quarter of a short run."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
