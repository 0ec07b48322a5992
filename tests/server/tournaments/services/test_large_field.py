"""What the followers of a large tournament are sent."""

import pytest

from crescent_cli.connection import Connection
from tests.support.events import check_in, create, finish
from tests.support.programs import eventually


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


async def test_a_visitor_that_names_no_revision_gets_whole_lists(sqlite_site):
    _, about = await with_field(sqlite_site, 65)
    await (visitor := await sqlite_site.connect()).ok("visit", protocol=1)
    await visitor.ok("tournament_watch", **about)
    await (await sqlite_site.player("Bob")).ok("tournament_join", **about)
    event = await visitor.next("tournament", lambda event: any(row["name"] == "Bob" for row in event["standings"]))
    assert len(event["standings"]) == 66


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


async def test_every_follower_is_told_of_results_that_came_while_others_were_being_told(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.tournaments.hosted.followers.BYTES_AT_ONCE", 0)
    monkeypatch.setattr("crescent_server.tournaments.hosted.followers.BYTES_A_SECOND", 300_000)
    await sqlite_site.start(names_per_address=100, connections_per_address=100)
    boss, *players = await sqlite_site.players("Boss", *(f"Player {number}" for number in range(34)))
    code = await create(boss, *players, format="swiss")
    await boss.ok("tournament_next", tournament=code)
    await check_in(*players)
    still_racing = players[0].room
    for home, player in enumerate(players):
        if player.room != still_racing:
            await finish(player, 1 + home % 2)

    def decided(peer):
        return [sum(match["finished"] for match in event["matches"]) for event in peer.of_type("tournament")]

    await eventually(lambda: all(decided(player)[-1] == 16 for player in players))
    assert all(decided(player) == sorted(decided(player)) for player in players)
