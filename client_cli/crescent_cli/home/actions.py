"""The overview as the server pushes it, for every player that this computer is."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack

from crescent_cli.connection import Connection
from crescent_cli.players.actions.visits import each_identity, looking
from crescent_cli.rooms.actions.move_keeper import MoveSender
from crescent_cli.tournaments.text.tournaments import merged
from crescent_shared.protocol import replies, requests


async def followed_overviews(*, may_visit: bool) -> AsyncGenerator[replies.Overview | None, None]:
    """One at each change, and None while the line is down. Raises a Refusal if the server says no, or is not there."""
    async with AsyncExitStack() as stack:
        connections = await stack.enter_async_context(each_identity())
        if may_visit and not connections:
            connections = [await stack.enter_async_context(looking())]
        changed, senders = asyncio.Event(), [MoveSender(connection) for connection in connections]
        for connection, sender in zip(connections, senders, strict=True):
            connection.listeners += [sender.hear, lambda _message: changed.set()]
            await connection.send(requests.Overview(follow=True))
        while connections:
            changed.clear()
            if failure := next((one.failure for one in connections if one.failure), None):
                raise failure
            for sender in senders:
                await sender.send_saved()
            yield _together(connections)
            await changed.wait()


def _together(connections: list[Connection]) -> replies.Overview | None:
    """The usual player's, with the calls and the tournaments of the roster entries."""
    overviews = [one.overview for one in connections if one.overview and one.online]
    if not overviews:
        return None
    calls = {(call.page, call.code): call for overview in overviews for call in overview.calls}
    tournaments = merged(row for overview in overviews for row in overview.tournaments)
    urgent_first = sorted(calls.values(), key=lambda call: not call.urgent)
    return overviews[0].model_copy(update={"calls": urgent_first, "tournaments": tournaments})
