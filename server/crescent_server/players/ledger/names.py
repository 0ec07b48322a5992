"""Who holds which name, and the names that look like it."""

import re

from crescent_server.randomness import new_code
from crescent_server.store import keys
from crescent_server.store.interface import Change, Store
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Sentences, Text
from crescent_shared.names.look_alikes import looks_like_operator
from crescent_shared.names.typed import MAX_NAME, name_key

_GUEST = re.compile("guest [0-9a-f]{4}")


class NameTaken(Refusal):
    def __init__(self, why: Text, suggestion: str) -> None:
        sentences = [
            why,
            Text("{free} is free.", free=suggestion),
            Text("If it is yours, get it back with your recovery key, a code from your other device, or the operator."),
        ]
        super().__init__(Code.NAME_TAKEN, "{message}", message=Sentences(sentences))
        self.suggestion = suggestion


def require_unofficial(name: str) -> None:
    if looks_like_operator(name):
        raise Refusal(Code.NAME_TAKEN, "The name {name} could pass for the server's operator.", name=name)
    if _GUEST.fullmatch(name_key(name)):
        raise Refusal(Code.NAME_TAKEN, "A name such as {name} is for those who have not chosen one.", name=name)


def _claims(name: str | None) -> list[str]:
    """Each of these documents lists its holders. Only look-alikes from format 1 share one."""
    return [keys.owner_of_name(name), *keys.owners_of_look(name)] if name else []


class Names:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def exchange(self, change: Change, player: str, old: str | None, new: str | None) -> None:
        """Adds to the change that the player gives up one name and takes the other. Raises `NameTaken`."""
        held, wanted = _claims(old), _claims(new)
        changing = [claim for claim in (*wanted, *held) if (claim in wanted) != (claim in held)]
        for claim, doc in zip(changing, await self._store.get(*changing) if changing else (), strict=True):
            others = [holder for holder in (doc or "").split() if holder != player]
            if new and claim in wanted and others:
                raise NameTaken(_why_taken(new, is_the_same=claim == wanted[0]), await self._free_name_like(new))
            change.expect[claim] = doc
            change.put[claim] = player if claim in wanted else " ".join(others) or None

    async def _free_name_like(self, name: str) -> str:
        *likely, last_resort = (f"{name[: MAX_NAME - len(str(end))]}{end}" for end in (*range(2, 20), new_code(4)))
        claims = [claim for candidate in likely for claim in _claims(candidate)]
        holders = dict(zip(claims, await self._store.get(*claims), strict=True))
        return next((one for one in likely if not any(holders[claim] for claim in _claims(one))), last_resort)


def _why_taken(name: str, *, is_the_same: bool) -> Text:
    if is_the_same:
        return Text("The name {name} is taken.", name=name)
    return Text("The name {name} looks too much like one that is taken.", name=name)
