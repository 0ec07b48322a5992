"""Format 2 to format 3, in which a name is stored once. It works on plain JSON, so no change to a model alters it."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

from crescent_server.admin.migrations.format_2 import results
from crescent_server.admin.migrations.format_2.entries import Entries
from crescent_server.admin.migrations.format_2.rulings import Rulings
from crescent_server.store.interface import Row

log = logging.getLogger(__name__)
Json = dict[str, Any]
_WITH_CODE = re.compile(r".* \[[0-9A-Z]{6}\]( \(\d+\))*")  # how a roster's player showed outside their tournament
_MAKES_LINKS = ("roster", "invite", "invite_unused")


def reshaped(rows: Iterable[Row]) -> Iterator[Row]:
    """What each row needs by itself. Format 1 takes the same step, and it is safe to take twice."""
    for row in rows:
        try:
            yield from _reshaped(row)
        except (ValueError, KeyError, TypeError):  # one row must not cost all the others
            log.warning("%s cannot be read, and is kept as it is.", row[1])
            yield row


def _reshaped(row: Row) -> list[Row]:
    match row:
        case ["doc", "queue", _]:  # nothing in it outlives its connections
            return []
        case ["score", str(name), *_] if name.startswith("ghosted:"):  # it led to copies of a name
            return []
        case ["doc", str(key), doc] if key.startswith("race:"):
            return [["doc", key, _text(json.loads(doc, object_hook=_without_name))]]
        case ["doc", str(key), doc] if key.startswith("report:"):
            return [["doc", key, _text(json.loads(doc) | {"id": key.removeprefix("report:")})]]
        case ["doc", str(key), doc] if key.startswith("player:"):
            account = json.loads(doc)
            return [["doc", key, _text(account | {"tokens": dict.fromkeys(account["tokens"], 0)})]]
        case ["entry", str(name), *place, body] if name.startswith("room:"):
            events = [event for event in json.loads(body, object_hook=_without_name) if event["kind"] != "renamed"]
            return [["entry", name, *place, _text(events)]] if events else []
    return [row]


def _without_name(item: Json) -> Json:
    if isinstance(item.get("player"), dict) and "text" in item:  # a line of chat
        return item | {"player": item["player"]["id"]}
    if "id" in item and "name" in item:
        name = item.pop("name")
        return item | {"label": name} if item["id"].startswith("bot:") else item
    return item


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def upgraded(rows: Iterable[Row]) -> Iterator[Row]:
    """A backup has its accounts before its logs."""
    known = _Known()
    for row in results.upgraded(reshaped(rows)):
        try:
            yield from known.take(row)
        except (ValueError, KeyError, TypeError):
            yield row
    yield from known.last_rows()


class _Known:
    """What some rows need of others."""

    def __init__(self) -> None:
        self._players: set[str] = set()
        self._racers: set[str] = set()
        self._dealt: list[tuple[str, str]] = []
        self._roster_players: set[str] = set()
        self._with_unused_link: list[Json] = []
        self._link_makers: dict[str, set[str]] = defaultdict(set)  # by tournament
        self._organisers: dict[str, list[Json]] = {}  # likewise
        self._rulings: dict[str, Rulings] = defaultdict(Rulings)  # by log
        self._entries: dict[str, Entries] = defaultdict(Entries)  # likewise

    def take(self, row: Row) -> list[Row]:
        match row:
            case ["doc", str(key), _] if key.startswith("stats:"):
                self._racers.add(key.removeprefix("stats:"))
            case ["doc", str(key), doc] if key.startswith("race:"):
                result = json.loads(doc)["result"]
                seed = sha256(result["seed"].encode()).hexdigest()[:16]
                self._dealt += [(row["id"], seed) for row in result["standings"]]
            case ["doc", str(key), doc] if key.startswith("player:"):
                self._players.add(key.removeprefix("player:"))
                if (account := json.loads(doc))["tournament"]:
                    self._roster_players.add(account["id"])
                if _has_unused_link(account):
                    self._with_unused_link.append(account)
                    return []
            case ["entry", str(name), *place, body] if name.startswith("tournament:"):
                events = json.loads(body, object_hook=self._without_code)
                self._note_link_maker(code := name.removeprefix("tournament:"), events)
                events = [self._entries[code].with_lasting_ids(event) for event in events]
                self._rulings[name].note(place, events)
                return [["entry", name, *place, _text(events)]]
        return [row]

    def _without_code(self, item: Json) -> Json:
        """Another tournament's code, in the name of one of its players."""
        if "name" in item and item.get("id") in self._roster_players and _WITH_CODE.fullmatch(item["name"]):
            return item | {"name": f"Guest {item['id'][:4].upper()}"}
        return item

    def _note_link_maker(self, code: str, events: list[Json]) -> None:
        """Format 2 does not say who made which link, and format 1 not who made any."""
        for event in events:
            lines = [event["line"]] if event["kind"] == "logged" else []
            if event["kind"] == "opened":
                self._organisers[code], lines = event["tournament"]["organisers"], event["tournament"]["log"]
            self._link_makers[code] |= {
                one["by_id"] for one in lines if one["act"] in _MAKES_LINKS and one.get("by_id")
            }

    def last_rows(self) -> Iterator[Row]:
        for account in self._with_unused_link:
            if organisers := self._organisers.get(code := account["tournament"]):
                makers = self._link_makers[code] or {organiser["id"] for organiser in organisers}
                account["code"]["terms"] = {"makers": sorted(makers), "event": code, "needs_trust": False}
            yield ["doc", f"player:{account['id']}", _text(account)]
        for name, rulings in self._rulings.items():
            yield from rulings.rows(name)
        # Format 1 did not note who had seen a deal, and left erased players in their tournaments.
        yield from (["doc", f"bulk:dealt:{one}:{seed}", "1"] for one, seed in self._dealt if one in self._players)
        gone = self._racers - self._players  # both formats kept an erased player's figures
        for code, entries in self._entries.items():
            for player in sorted(entries.people - self._players):
                gone.add(player)
                yield ["score", f"entered:{player}", code, 0]
        for player in sorted(gone):
            yield from (["doc", f"deleted:{player}", "{}"], ["score", "chores", f"erase {player} ", 0])


def _has_unused_link(account: Json) -> bool:
    """The operator's code comes with a token."""
    code = account["code"]
    is_unused = code is not None and code["used_at"] is None and code["expires_at"] is None
    return bool(is_unused and account["tournament"] and not account["tokens"])
