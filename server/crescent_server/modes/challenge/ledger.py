"""Challenges, and the first attempts at them."""

from collections.abc import Sequence
from typing import NamedTuple

from crescent_server.race.results import Standing, player_behind_ghost
from crescent_server.randomness import OWN_CODE_LENGTH, new_code
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.store import keys
from crescent_server.store.documents import put_once
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store

CODE_LENGTH = 10
FIRST_GOES_TAKEN = 50


class ChallengedRun(NamedTuple):
    race: str
    player: str


class WayBack(NamedTuple):
    room: str  # where the run is made
    challenge: str  # what it then becomes


def note_challenges(change: Change, race: PastRace, own: Standing) -> None:
    """Part of the write that counts the race."""
    race_id, seed, latest = race.result.race, race.result.seed, -race.order
    if race.is_first_go:
        change.put[keys.first_go(own.id, seed)] = race_id
    if race.is_first_go and not race.challenge:
        change.scores.append((keys.first_goes_in_race_now(seed), f"{race_id} {own.id}", race.order))
    if race.challenge and not race.retry:
        change.put[keys.first_attempt(race.challenge, own.id)] = race_id
        change.put[keys.unseen_attempt(race.challenge)] = race_id
        change.scores.append((keys.challenges_answered(own.id), race.challenge, latest))
        for challenger in filter(None, (player_behind_ghost(row.id) for row in race.result.standings)):
            change.scores.append((keys.challenges_by(challenger), race.challenge, latest))
    if race.challenge:
        change.scores.append((keys.challenges_to(own.id), race.challenge, None))
    if race.sent_back and own.home:
        code, to = race.sent_back
        change.put[keys.challenge(code)] = f"{race_id} {own.id}"
        change.put[keys.challenge_of_run(race_id, own.id)] = code
        change.put[keys.challenged_deal(seed)] = "1"
        change.scores += [(keys.challenges_by(own.id), code, latest), (keys.challenges_to(to), code, latest)]


class Challenges:
    def __init__(self, store: Store) -> None:
        self._store = store

    def sent_by(self, player: str) -> Index:
        """The one with the latest news first."""
        return Index(self._store, keys.challenges_by(player))

    def sent_to(self, player: str) -> Index:
        return Index(self._store, keys.challenges_to(player))

    def answered_by(self, player: str) -> Index:
        return Index(self._store, keys.challenges_answered(player))

    def attempts(self, code: str) -> Index:
        """Their races, the best first."""
        return Index(self._store, keys.attempts(code))

    async def code_for(self, run: ChallengedRun, seed: str, now: int) -> str:
        """Always the same for one run."""
        await put_once(self._store, keys.challenged_deal(seed), "1")
        code = await put_once(self._store, keys.challenge_of_run(*run), new_code(CODE_LENGTH))
        await put_once(self._store, keys.challenge(code), f"{run.race} {run.player}")
        await self.sent_by(run.player).add(code, -now)
        return code

    async def has_deal(self, seed: str) -> bool:
        return await self._store.get(keys.challenged_deal(seed)) != [None]

    async def run_behind(self, code: str) -> ChallengedRun | None:
        (doc,) = await self._store.get(keys.challenge(code))
        return ChallengedRun(*doc.split()) if doc else None

    async def first_attempt(self, code: str, player: str) -> str | None:
        """Its race, once that is counted."""
        return (await self._store.get(keys.first_attempt(code, player)))[0]

    async def listed_attempts(self, code: str, players: Sequence[str]) -> list[str]:
        """The races of those players that stand among its attempts."""
        if not (players and await self.attempts(code).count()):
            return []
        firsts = await self._store.get(*(keys.first_attempt(code, player) for player in players))
        return [race for race in firsts if race and await self.attempts(code).has(race)]

    async def uncounted_first_goes(self, code: str, seed: str, challenger: str, reader: str | None) -> list[str]:
        """Races against a ghost on the challenge's deal: those of Race now, and the reader's at another challenge."""
        goes = await self._store.members(keys.first_goes_in_race_now(seed), FIRST_GOES_TAKEN)
        races = {player: race for race, player in (go.split() for go, _ in goes)}
        if reader and (own := (await self._store.get(keys.first_go(reader, seed)))[0]):
            races[reader] = own
        races.pop(challenger, None)
        counted = await self._store.get(*(keys.first_attempt(code, player) for player in races)) if races else []
        return [race for race, attempt in zip(races.values(), counted, strict=True) if attempt is None]

    async def room_for_first_attempt(self, code: str, player: str) -> str:
        """Always the same, so that asking twice cannot give two."""
        return await put_once(self._store, keys.attempt_room(code, player), new_code(OWN_CODE_LENGTH))

    async def way_back(self, code: str, player: str) -> WayBack:
        """Always the same, so that each challenge is sent back once."""
        codes = f"{new_code(OWN_CODE_LENGTH)} {new_code(CODE_LENGTH)}"
        return WayBack(*(await put_once(self._store, keys.challenge_back(code, player), codes)).split())

    async def new_way_back(self, code: str, player: str, spent: WayBack) -> WayBack:
        key = keys.challenge_back(code, player)
        await self._store.write(Change(expect={key: " ".join(spent)}, put={key: None}))
        return await self.way_back(code, player)

    async def was_sent_back(self, code: str, player: str) -> bool:
        (doc,) = await self._store.get(keys.challenge_back(code, player))
        return doc is not None and await self.run_behind(WayBack(*doc.split()).challenge) is not None

    async def unseen(self, code: str, count: int, hidden: Sequence[str]) -> int:
        """Of that many attempts. The count alone would miss one that has come in place of a deleted one."""
        seen, latest = await self._store.get(keys.attempts_seen(code), keys.unseen_attempt(code))
        is_news = latest is not None and latest not in hidden and await self.attempts(code).has(latest)
        return max(count - int(seen or 0), int(is_news))

    async def note_seen(self, code: str, count: int) -> None:
        await self._store.write(Change(put={keys.attempts_seen(code): str(count), keys.unseen_attempt(code): None}))
