"""The lines of a tournament's log as sentences."""

import re

from crescent_server.name_lists import few_names
from crescent_server.race.doubts import REASONS
from crescent_server.times import utc_words
from crescent_server.tournaments.model import log
from crescent_server.tournaments.model.log import LogLine
from crescent_server.tournaments.model.state import Tournament
from crescent_shared.durations import duration_words
from crescent_shared.language import Joined, Sentences, Text

NAMES_TOLD = 10
CORRECTION = re.compile(r"(?P<round>\d+): (?P<name>.*) (?P<old>\S+) -> (?P<new>\d+|-)(?P<tied>=?)")
_EXTENSION = re.compile(r"\+(\d+) s ?(.*)")


def place_words(place: int | None, tied: bool) -> Text:
    if place is None:
        return Text("absent")
    return Text("shared place {place}", place=place) if tied else Text("place {place}", place=place)


def some_names(names: list[str]) -> Text:
    return few_names(names, str, NAMES_TOLD)


def with_reason(text: Text, line: LogLine) -> Text:
    return Sentences([text, Text("The reason: {reason}", reason=line.reason)]) if line.reason else text


def sentence(tournament: Tournament, line: LogLine) -> Text:
    by, detail = line.by, line.worded
    match line.act:
        case "next" if not by:
            return Text("The first round opened at its time.")
        case log.NOT_STARTED:
            return Text("The start time came, but too few players had entered. The organiser starts it by hand.")
        case log.CALLED_OFF:
            return Text("It could not start within half an hour of its time, so it was called off.")
        case log.ORPHANED:
            return Text("Its only organiser has left this server for good, so it was cancelled.")
        case log.REPEATS_NO_MORE if detail:
            return Text("None of its organisers could sign in, so it repeats no more.")
        case log.REPEATS_NO_MORE:
            return Text("Nobody came three times in a row, so it repeats no more.")
        case "skip" if not detail:
            return Text("{by} made round {number} the last.", by=by, number=line.round)
        case "skip":
            return Text("{by} skipped a date. It starts at {when}.", by=by, when=utc_words(detail))
        case log.TIME_GIVEN_BACK:
            return Text(
                "The deadline fell in a pause or an outage, so round {number} got the lost time back: until {when}.",
                number=line.round,
                when=utc_words(detail),
            )
        case log.HELD:
            return Text(
                "The run of {name} was held for the server's operator: {reasons}. Its place here stands unless you "
                "correct it. Its race is {race}, whose replay opens when the round is over.",
                name=detail,
                reasons=Joined([REASONS[doubt] for doubt in line.doubts], "; "),
                race=line.race,
            )
        case log.BANNED:
            return Text("The server's operator has banned {name}.", name=detail)
        case log.UNBANNED:
            return Text("The server's operator has lifted the ban on {name}.", name=detail)
        case log.FLAGGED:
            return Text("Faster than a person can play: {names}.", names=detail)
        case "next":
            return Text("{by} opened round {number}.", by=by, number=detail)
        case "start":
            return Text("{by} started round {number} without waiting.", by=by, number=detail)
        case "close":
            return Text("{by} closed round {number}.", by=by, number=detail)
        case "rerun":
            return Text("{by} made round {number} void, to be run again.", by=by, number=detail)
        case "pause":
            return Text("{by} paused the tournament.", by=by)
        case "resume":
            return Text("{by} resumed the tournament.", by=by)
        case "cancel":
            return Text("{by} cancelled the tournament.", by=by)
        case "edition":
            return Text("{by} made the next edition.", by=by)
        case "announce" if detail:
            return Text("{by} announced: {text}", by=by, text=detail)
        case "announce":
            return Text("{by} took the announcement down.", by=by)
        case "configure":
            changes = [_change(*part.split("=", 1)) for part in detail.split(", ") if "=" in part]
            return Sentences([Text("{by} changed the plan.", by=by), *changes])
        case "extend" if found := _EXTENSION.fullmatch(detail):
            time = duration_words(int(found[1]))
            if found[2]:
                return Text("{by} gave room {room} more time: {time}.", by=by, room=found[2], time=time)
            return Text("{by} gave everyone more time: {time}.", by=by, time=time)
        case "correct" if found := CORRECTION.fullmatch(detail):
            old, new = (None if place == "-" else int(place) for place in (found["old"], found["new"]))
            was_tied = isinstance(line.before, log.PlaceWas) and line.before.tied
            places = {"old": place_words(old, was_tied), "new": place_words(new, bool(found["tied"]))}
            return Text(
                "{by} corrected round {number}: {name} goes from {old} to {new}.",
                by=by,
                number=found["round"],
                name=found["name"],
                **places,
            )
        case "undo":
            undone = next((other for other in tournament.log if str(other.number) == line.detail), None)
            return Text("{by} undid this: {act}", by=by, act=sentence(tournament, undone) if undone else "…")
    return _about_people(tournament, line)


def _holder(tournament: Tournament, line: LogLine) -> str:
    entry = tournament.entry(line.people[0].id)
    return entry.holder if entry else line.people[0].id


def _about_people(tournament: Tournament, line: LogLine) -> Text:
    by, names = line.by, line.worded
    match line.act:
        case "roster":
            return Text("{by} entered {names}.", by=by, names=names)
        case "admit":
            return Text("{by} admitted {names}.", by=by, names=names)
        case "withdraw" if by == names or (line.people and line.by_id == _holder(tournament, line)):
            return Text("{names} withdrew.", names=names)
        case "withdraw":
            return Text("{by} withdrew {names}.", by=by, names=names)
        case "disqualify":
            return Text("{by} disqualified {names}.", by=by, names=names)
        case "invite" | "invite_unused":
            return Text("{by} issued a new personal link for {names}.", by=by, names=names)
        case "claim":
            return Text("{by} took the entry of {names}, with its personal link.", by=by, names=names)
        case "organiser":
            return Text("{by} made {names} an organiser.", by=by, names=names)
        case "organiser_remove":
            return Text("{by} took {names} off the organisers.", by=by, names=names)
    return Text("{by} did this: {act} {detail}", by=by, act=line.act, detail=names)


def _change(option: str, value: str) -> Text:
    match option, value:
        case "registration", "True":
            return Text("Registration is open.")
        case "registration", _:
            return Text("Registration is closed.")
        case "auto_advance", "None":
            return Text("Each round is opened by hand.")
        case "auto_advance", _:
            return Text("The break between rounds: {time}.", time=duration_words(int(value)))
        case "check_in", _:
            return Text("The time to check in: {time}.", time=duration_words(int(value)))
        case "window", _:
            return Text("The time that a round stays open: {time}.", time=duration_words(int(value)))
        case "starts_at", "None":
            return Text("It is started by hand.")
        case "starts_at", _:
            return Text("It starts at {when}.", when=utc_words(value))
        case "repeat", "None":
            return Text("It repeats no more.")
        case "repeat", _:
            return Text("It repeats every day.") if value == "daily" else Text("It repeats every week.")
        case "webhook", "None":
            return Text("Nothing more is posted to a chat.")
        case "webhook", _:
            return Text("Its results are posted to a chat.")
        case "zone", _:
            return Text("Its dates follow the clocks of {zone}.", zone=value)
        case "season_best", "None":
            return Text("Every edition counts in the season.")
        case "season_best", _:
            return Text("Editions that count in the season: {number}.", number=value)
    return Text("The number of rounds: {number}.", number=value)
