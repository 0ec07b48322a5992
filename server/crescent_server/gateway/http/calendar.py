"""A tournament's dates as an iCalendar feed."""

from datetime import datetime, timedelta
from http import HTTPStatus

from fastapi import Response
from icalendar import Alarm, Calendar, Event, Timezone, TimezoneStandard, vText

from crescent_server.gateway.http.reader import Admitted, checked
from crescent_server.gateway.http.responses import respond
from crescent_server.times import in_utc
from crescent_server.tournaments.play.diary import Date
from crescent_server.tournaments.services import participants
from crescent_shared.protocol import requests

REFRESH = timedelta(hours=1)
BEFORE_A_START = (timedelta(minutes=15),)
BEFORE_A_DEADLINE = (timedelta(days=1), timedelta(hours=2))


async def answer(reader: Admitted, code: str, player: str | None = None) -> Response:
    """With `player`, a round that they have played has no alarm."""
    reader.quota.take_made_file()
    code = checked(requests.TournamentWatch, tournament=code).tournament
    name, dates = await participants.dates(reader.node, reader.actor, code, player)
    now = in_utc(reader.node.committer.moment().calendar)
    return respond(HTTPStatus.OK, _feed(name, dates, reader.site, reader.language, now), "text/calendar")


def _feed(name: str, dates: dict[str, list[Date]], site: str, language: str, now: datetime) -> bytes:
    """`dates` are by edition."""
    calendar = Calendar()
    calendar.add("prodid", "-//Crescent Race//Tournament//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", vText(name))
    calendar.add("x-published-ttl", "PT1H")
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    calendar.add_component(_utc())
    for code, own in dates.items():
        for date in own:
            calendar.add_component(_event(code, date, f"{site}/t/{code}", language, now))
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    """A calendar must hold a component, even while it has no date. `Timezone.from_tzid` is too slow beside moves."""
    zone, always = Timezone(), TimezoneStandard()
    zone.add("tzid", "UTC")
    always.add("dtstart", in_utc(0).replace(tzinfo=None))
    always.add("tzoffsetfrom", timedelta())
    always.add("tzoffsetto", timedelta())
    zone.add_component(always)
    return zone


def _event(code: str, date: Date, link: str, language: str, now: datetime) -> Event:
    event, title = Event(), date.title.render(language)
    event.add("uid", f"{code}-{date.key}@crescent-race")
    event.add("sequence", date.moves)
    event.add("dtstamp", now)
    event.add("dtstart", in_utc(date.at))
    event.add("summary", title)
    event.add("description", link)
    event.add("status", "CONFIRMED" if date.is_firm else "TENTATIVE")
    ahead = BEFORE_A_START if date.key == "start" else BEFORE_A_DEADLINE
    for span in ahead if date.is_due else ():
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", title)
        alarm.add("trigger", -span)
        event.add_component(alarm)
    return event
