"""Numbers as people read them."""


def half_points(points: float) -> str:
    """2.5 as 2½. Sonneborn-Berger scores also come in quarters."""
    whole, quarters = divmod(round(points * 4), 4)
    fraction = ("", "¼", "½", "¾")[quarters]
    return fraction if fraction and whole == 0 else f"{whole}{fraction}"


def clock(ms: int | None, *, tenths: bool = False) -> str:
    if ms is None:
        return "-"
    minutes, seconds = divmod(ms // 1000, 60)
    text = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    return f"{text}.{ms % 1000 // 100}" if tenths else text


def average(total: int, count: int) -> int:
    """A half goes up, as on the page."""
    return (2 * total + count) // (2 * count)
