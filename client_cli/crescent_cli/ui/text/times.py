"""Moments in the reader's own zone, and spans that may last for weeks."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from tzlocal import get_localzone_name

from crescent_cli.options import options
from crescent_shared.codes import Code
from crescent_shared.durations import DAY, duration_words
from crescent_shared.figures import clock
from crescent_shared.language import Refusal

_TYPED = re.compile(r"(\d{4}-\d\d-\d\d)[ T]+(\d\d?):(\d\d(?::\d\d(?:\.\d+)?)?) *(.*)")


def local_time(instant: str) -> str:
    try:
        return datetime.fromisoformat(instant).astimezone().strftime("%Y-%m-%d %H:%M %Z").strip()
    except (ValueError, OverflowError, OSError):
        return instant


def read_start(text: str) -> dict[str, str]:
    """A request's `starts_at`, and its `zone` if the text names one. Otherwise the time is this computer's."""
    try:
        if not (found := _TYPED.fullmatch(text.strip())):
            raise ValueError(text)
        day, hour, rest, label = found.groups()
        return _placed(f"{day}T{hour:0>2}:{rest}", label)
    except (ValueError, KeyError, OverflowError, OSError):
        raise Refusal(
            Code.BAD_SETTINGS, "Give a time such as 2030-05-01 19:00. A zone may follow: +02:00 or Europe/Berlin."
        ) from None


def _placed(typed: str, label: str) -> dict[str, str]:
    when = datetime.fromisoformat(typed)
    # An hour comes twice when the clocks go back, and the label that `local_time` prints tells the two apart.
    for here in (when.astimezone(), when.replace(fold=1).astimezone()):
        if label.casefold() in ("", (here.tzname() or "").casefold()):
            return {"starts_at": here.isoformat()}
    if label[0] in "+-":
        return {"starts_at": datetime.fromisoformat(typed + label).isoformat()}
    zone = "UTC" if label.upper() in ("Z", "UTC") else label
    return {"starts_at": when.replace(tzinfo=ZoneInfo(zone)).isoformat(), "zone": zone}


def own_zone() -> dict[str, str]:
    """A request's `zone`, if this computer's has a name."""
    try:
        zone = get_localzone_name()
    except (LookupError, ValueError, OSError):
        return {}
    return {"zone": zone} if zone else {}


def span(ms: int) -> str:
    return clock(ms) if ms < DAY * 1000 else duration_words(ms // 1000).render(options.lang)
