"""Moments in the reader's own zone, and spans that may last for weeks."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from tzlocal import get_localzone_name

from crescent_cli.options import options
from crescent_shared.codes import Code
from crescent_shared.durations import DAY, duration_words
from crescent_shared.figures import clock
from crescent_shared.language import Refusal

_SPELLINGS = (
    "monday mon понедельник пн",
    "tuesday tue tues вторник вт",
    "wednesday wed среда среду ср",
    "thursday thu thur thurs четверг чт",
    "friday fri пятница пятницу пт",
    "saturday sat суббота субботу сб",
    "sunday sun воскресенье вс",
)
_WEEKDAYS = {word: number for number, words in enumerate(_SPELLINGS) for word in words.split()}
_TYPED = re.compile(
    rf"""(?: (?P<date>\d{{4}}-\d\d-\d\d) [ T] | (?:(?:on|во?)\ )? (?P<weekday>{"|".join(_WEEKDAYS)}) [.,]?\ )?
    (?:(?:at|в)\ )? (?P<hour>\d\d?) (?: :(?P<minutes>\d\d(?::\d\d(?:\.\d+)?)?) )? \ ?(?P<half>[ap]m\b)?
    \ ?(?P<label>.*)""",
    re.VERBOSE | re.IGNORECASE,
)


def local_time(instant: str) -> str:
    try:
        return datetime.fromisoformat(instant).astimezone().strftime("%Y-%m-%d %H:%M %Z").strip()
    except (ValueError, OverflowError, OSError):
        return instant


def read_start(text: str, now: datetime | None = None) -> dict[str, str]:
    """A request's `starts_at`, and its `zone` if the text names one. Otherwise the time is this computer's."""
    try:
        if not (found := _TYPED.fullmatch(" ".join(text.split()))):
            raise ValueError(text)
        hour, label = _time_of_day(found), found["label"]
        if found["date"]:
            start = _readings(datetime.combine(date.fromisoformat(found["date"]), hour), label)[0]
        else:
            start = _next(hour, found["weekday"], label, now or datetime.now(UTC))
    except (ValueError, LookupError, OverflowError, OSError):
        raise Refusal(
            Code.BAD_SETTINGS,
            "Give a time such as 19:00, thursday 19:00 or 2030-05-01 19:00."
            " A zone may follow: +02:00 or Europe/Berlin.",
        ) from None
    return {"starts_at": start.isoformat()} | ({"zone": start.tzinfo.key} if isinstance(start.tzinfo, ZoneInfo) else {})


def _time_of_day(found: re.Match[str]) -> time:
    hour, half = int(found["hour"]), (found["half"] or "").lower()
    if not (1 <= hour <= 12 if half else found["minutes"]):
        raise ValueError("neither 7pm nor 19:00")
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    return time.fromisoformat(f"{hour:02}:{found['minutes'] or '00'}")


def _next(hour: time, weekday: str | None, label: str, now: datetime) -> datetime:
    """Days are counted on the calendar, since one on which the clocks change has not 24 hours."""
    for offset in range(-2, 10):  # the zone's date may be on either side of ours
        day = now.date() + timedelta(days=offset)
        if weekday is None or _WEEKDAYS[weekday.lower()] == day.weekday():
            with suppress(ZoneInfoNotFoundError):  # such as CEST, before the summer has begun
                for start in _readings(datetime.combine(day, hour), label):
                    if start.timestamp() > now.timestamp():
                        return start
    raise ValueError(label)


def _readings(when: datetime, label: str) -> list[datetime]:
    """An hour comes twice when the clocks go back, and the label that `local_time` prints tells the two apart."""
    both = [when, when.replace(fold=1)]
    # By way of a timestamp, an hour that the clocks skip is read as the one after it, as in a named zone.
    here = [datetime.fromtimestamp(one.timestamp(), UTC).astimezone() for one in both]
    if fitting := [one for one in here if label.casefold() in ("", (one.tzname() or "").casefold())]:
        return fitting
    if label[0] in "+-":
        return [datetime.fromisoformat(when.isoformat() + label)]
    zone = ZoneInfo("UTC" if label.upper() in ("Z", "UTC") else label)
    return [one.replace(tzinfo=zone) for one in both]


def own_zone() -> dict[str, str]:
    """A request's `zone`, if this computer's has a name."""
    try:
        zone = get_localzone_name()
    except (LookupError, ValueError, OSError):
        return {}
    return {"zone": zone} if zone else {}


def span(ms: int) -> str:
    return clock(ms) if ms < DAY * 1000 else duration_words(ms // 1000).render(options.lang)
