"""The two clocks that deadlines are set by."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple


class Moment(NamedTuple):
    service: int  # milliseconds on the store's clock, which stands still in an outage
    calendar: int  # milliseconds since 1970 UTC, which wait for nothing

    @property
    def day(self) -> str:
        return self._utc.date().isoformat()

    @property
    def for_people(self) -> str:
        return self._utc.isoformat(timespec="seconds")

    @property
    def _utc(self) -> datetime:
        return datetime.fromtimestamp(self.calendar / 1000, UTC)


def calendar_ms(when: datetime) -> int:
    return int(when.timestamp() * 1000)


def end_of_day(day: str) -> int:
    return calendar_ms(datetime.combine(date.fromisoformat(day) + timedelta(days=1), time(), UTC))
