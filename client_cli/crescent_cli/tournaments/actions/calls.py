"""A player's tournaments, and the call to a round that opens while they are elsewhere."""

from collections.abc import Callable
from contextlib import aclosing, suppress

from crescent_cli.home.actions import followed_overviews
from crescent_cli.home.text import call_words
from crescent_cli.players.actions.visits import for_each_identity
from crescent_cli.tournaments.text.tournaments import merged
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests


async def own_tournaments() -> list[replies.OwnTournament]:
    """Those of the usual player, and of the roster entries on this computer."""
    return merged(row for reply in await for_each_identity(requests.Tournaments()) for row in reply.tournaments)


def _call_to_round(overview: replies.Overview) -> str:
    """Empty unless a live round waits for the player. A league's can wait for days."""
    for call in overview.calls:
        if call.page == "t" and call.urgent and call.kind != "result":
            return f"{call_words(call, overview)}: crescent tournament join {call.code}"
    return ""


async def listen_for_calls(heard: Callable[[str], object]) -> None:
    """Passes on each change of the call. It ends when no live tournament is left to call the player."""
    call = ""
    with suppress(Refusal):  # solo works without a server
        async with aclosing(followed_overviews(may_visit=False)) as overviews:
            async for overview in overviews:
                if overview is None:
                    continue
                if call != (call := _call_to_round(overview)):
                    heard(call)
                if not any(row.plays and not row.league and row.phase != "finished" for row in overview.tournaments):
                    return
