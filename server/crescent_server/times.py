"""The two clocks that deadlines are set by."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

DAY_MS = 86_400_000


class Moment(NamedTuple):
    service: int  # milliseconds on the store's clock, which stands still in an outage
    calendar: int  # milliseconds since 1970 UTC, which wait for nothing

    @property
    def day(self) -> str:
        return in_utc(self.calendar).date().isoformat()

    @property
    def for_people(self) -> str:
        return iso(self.calendar)


NO_TIME = Moment(0, 0)  # for a view that is kept, and gets its time left when it is sent


def in_utc(calendar: int) -> datetime:
    return datetime.fromtimestamp(calendar / 1000, UTC)


def utc_words(instant: str) -> str:
    """For a sentence whose reader's zone is not known."""
    return f"{datetime.fromisoformat(instant).astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def iso(calendar: int) -> str:
    return in_utc(calendar).isoformat(timespec="seconds")


def calendar_ms(when: datetime) -> int:
    return int(when.timestamp() * 1000)


def from_iso(text: str) -> int:
    return calendar_ms(datetime.fromisoformat(text))


def end_of_day(day: str) -> int:
    return calendar_ms(datetime.combine(date.fromisoformat(day) + timedelta(days=1), time(), UTC))
