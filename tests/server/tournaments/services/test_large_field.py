"""What the followers of a large tournament are sent."""

import pytest

from crescent_cli.connection import Connection
from tests.support.events import create


async def with_field(site, size):
    boss = await site.player("Boss")
    code = await create(boss, format="swiss")
    await boss.ok("tournament_roster", tournament=code, names=[f"Player {number}" for number in range(size)])
    return boss, {"tournament": code}


@pytest.mark.parametrize(("revision", "size", "rows"), [(2, 65, 1), (1, 65, 66), (2, 63, 64)])
async def test_a_newcomers_row_comes_alone_only_in_a_large_field_at_revision_2(sqlite_site, revision, size, rows):
    _, about = await with_field(sqlite_site, size)
    follower = await sqlite_site.player("Ann", revision=revision)
    await follower.ok("tournament_watch", **about)
    await (await sqlite_site.player("Bob")).ok("tournament_join", **about)
    event = await follower.next("tournament", lambda event: any(row["name"] == "Bob" for row in event["standings"]))
    assert len(event["standings"]) == rows


async def test_the_librarys_standings_stay_whole_even_if_its_user_sorts_them(sqlite_site):
    boss, about = await with_field(sqlite_site, 70)
    async with Connection(sqlite_site.url, name="Ann") as ann:
        await ann.request("tournament_watch", **about)
        await boss.ok("tournament_next", **about)
        await ann.until(lambda: ann.tournament.matches)
        ann.tournament.standings.reverse()
        await boss.ok("tournament_disqualify", player="Player 3", **about)
        await ann.until(lambda: any(row.status == "disqualified" for row in ann.tournament.standings))
        whole = await boss.ok("tournament_watch", **about)
        assert [row.model_dump() for row in ann.tournament.standings] == whole["standings"]
