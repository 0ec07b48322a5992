"""The overview as the server pushes it, for every player that this computer is."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.players.actions.visits import each_identity, looking
from crescent_cli.rooms.actions.move_keeper import has_unsent_moves
from crescent_cli.tournaments.text.tournaments import merged
from crescent_shared.protocol import replies, requests


async def followed_overviews(*, may_visit: bool) -> AsyncGenerator[replies.Overview | None, None]:
    """One at each change, and None while the line is down. Raises a Refusal if the server says no, or is not there."""
    async with AsyncExitStack() as stack:
        connections = await stack.enter_async_context(each_identity())
        if may_visit and not connections:
            connections = [await stack.enter_async_context(looking())]
        changed = asyncio.Event()
        for connection in connections:
            connection.listeners.append(lambda _message: changed.set())
            await connection.send(requests.Overview(follow=True))
        while connections:
            changed.clear()
            if failure := next((one.failure for one in connections if one.failure), None):
                raise failure
            yield _together(connections)
            await changed.wait()


def _with_unsent_moves(overview: replies.Overview, player: str) -> replies.Overview:
    """Only the player takes a seat: sending them unasked could unseat a window that is playing."""
    codes = {seat.tournament or seat.room for seat in overview.rooms if has_unsent_moves(player, seat)}
    unsent = {"text": _("Your last moves are not sent yet. Go back to send them"), "urgent": True}
    calls = [
        call.model_copy(update=unsent) if call.kind == "race" and call.code in codes else call
        for call in overview.calls
    ]
    return overview.model_copy(update={"calls": calls})


def _together(connections: list[Connection]) -> replies.Overview | None:
    """The usual player's, with the calls and the tournaments of the roster entries."""
    overviews = [_with_unsent_moves(one.overview, one.player_id) for one in connections if one.overview and one.online]
    if not overviews:
        return None
    calls = {(call.page, call.code): call for overview in overviews for call in overview.calls}
    tournaments = merged(row for overview in overviews for row in overview.tournaments)
    urgent_first = sorted(calls.values(), key=lambda call: not call.urgent)
    return overviews[0].model_copy(update={"calls": urgent_first, "tournaments": tournaments})
