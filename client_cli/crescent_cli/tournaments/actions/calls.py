"""A player's tournaments, and the call to a round that opens while they are elsewhere."""

import asyncio
from collections.abc import Callable, Iterable

from crescent_cli.options import _
from crescent_cli.players.actions.visits import for_each_identity
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

LOOK_SECONDS = 10


async def own_tournaments() -> list[replies.OwnTournament]:
    """Those of the usual player, and of the roster entries on this computer. What is owed comes first."""
    rows: dict[str, replies.OwnTournament] = {}
    for reply in await for_each_identity(requests.Tournaments()):
        for row in reply.tournaments:
            known = rows.get(row.tournament, row)
            row.organises |= known.organises
            rows[row.tournament] = row if row.plays else known
    return sorted(rows.values(), key=lambda row: (not row.to_play, (row.to_play and row.deadline) or ""))


def call_to(rows: Iterable[replies.OwnTournament]) -> str:
    """Empty unless a live round waits for the player. A league's can wait for days."""
    for row in rows:
        if row.to_play and not row.league:
            return _(
                "Round {number} of {name} is open: crescent tournament join {code}",
                number=row.round,
                name=row.name,
                code=row.tournament,
            )
    return ""


async def listen_for_calls(heard: Callable[[str], object]) -> None:
    """Passes on each change of the call. It ends when no live tournament is left to call the player."""
    call, is_entered = "", False
    while True:
        try:
            async with asyncio.timeout(LOOK_SECONDS):
                rows = await own_tournaments()
        except (Refusal, TimeoutError):
            pass  # solo works without a server
        else:
            is_entered = any(row.plays and not row.league and row.phase != "finished" for row in rows)
            if call != (call := call_to(rows)):
                heard(call)
        if not is_entered:
            return
        await asyncio.sleep(LOOK_SECONDS)
