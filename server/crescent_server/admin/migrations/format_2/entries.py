"""In format 2 an entry took the id of each new holder. Now it keeps one, so later events must go by that."""

from typing import Any

Json = dict[str, Any]
_ABOUT_PLAYERS = ("organiser", "organiser_removed", "organiser_remove")  # kinds of event, and acts
_PLAYERS_IDS = ("by_id", "holder", "earlier_ids", "to")
_TEXT = ("name", "by", "detail", "reason", "text")  # a name may be somebody's id


class Entries:
    """Of one tournament. Give it the events in order."""

    def __init__(self) -> None:
        self.people: set[str] = set()  # who have, or have had, an entry or the organiser's tools
        self._by_holder: dict[str, str] = {}  # where the two ids differ

    def with_lasting_ids(self, event: Json) -> Json:
        if event["kind"] == "opened":
            self._by_holder = {}
        self._note_people(event)
        renumbered: Json = self._renumbered(event) if self._by_holder else event
        if event["kind"] == "entry_moved":
            self._by_holder[event["to"]] = renumbered["player"]
        return renumbered

    def _note_people(self, event: Json) -> None:
        match event:
            case {"kind": "opened", "tournament": state}:
                entries = [*state["entrants"].values(), *state.get("invited", {}).values()]
                self.people = {one["id"] for one in (*entries, *state["organisers"])}
            case {"kind": "entered", "entrants": entrants}:
                self.people |= {one["id"] for one in entrants}
            case {"kind": "invited" | "organiser", "person": person}:
                self.people.add(person["id"])
            case {"kind": "entry_moved", "to": holder}:
                self.people.add(holder)

    def _renumbered(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._by_holder.get(value, value)
        if isinstance(value, list):
            return [self._renumbered(item) for item in value]
        if not isinstance(value, dict) or value.get("act", value.get("kind")) in _ABOUT_PLAYERS:
            return value
        if "earlier_ids" in value:  # an entry
            value = {"holder": value["id"]} | value
        kept = (*_PLAYERS_IDS, *_TEXT)
        return {self._renumbered(key): item if key in kept else self._renumbered(item) for key, item in value.items()}
