"""`crescent-admin`, against a server that keeps running."""

import gzip

from tests.support.admin import admin, beat, board, listed


async def test_striking_a_race_leaves_the_boards_as_if_it_had_not_been_run(site):
    ann, bob, cat, dan = await site.players("Ann", "Bob", "Cat", "Dan")
    struck = await beat(bob, ann)
    await beat(ann, bob)
    await beat(cat, dan)
    await admin(site, "strike", struck)
    ratings = dict(await board(ann, "rating"))
    assert (ratings["Ann"], ratings["Bob"]) == (ratings["Cat"], ratings["Dan"]) and dict(await board(ann, "wins")) == {
        "Ann": 1,
        "Cat": 1,
    }
    assert [past["ranked"] for past in (await ann.ok("history"))["races"]] == [True, False]


async def test_token_rename_ban_and_erase(site, tmp_path):
    rude, bob = await site.players("Rude", "Bob")
    finished = await beat(rude, bob)
    code = (await rude.ok("tournament_create", name="Cup"))["tournament"]
    await rude.ok("tournament_join", tournament=code)
    await rude.ok("tournament_announce", tournament=code, text="hi")
    assert "Another player has that name" in await admin(site, "rename", "rude", "BOB", status=1)
    await admin(site, "rename", "rude", "Politeness")
    assert await board(bob, "wins") == [("Politeness", 1)]
    *_, link, _, _, _, token = (await admin(site, "token", rude.id)).split()
    assert await rude.refusal("stats") == "bad_token"
    back = await site.player(token=token)
    assert (await site.player(code=link)).id == back.id == rude.id
    await admin(site, "ban", rude.id)
    assert await back.refusal("create") == "banned"
    assert "Done" in await admin(site, "unban", rude.id)
    assert "was not banned" in await admin(site, "unban", rude.id)
    await back.ok("stats")
    await admin(site, "erase", "politeness")
    assert (
        await board(bob, "wins") == []
        and await bob.refusal("record", race=finished, player=rude.id) == "no_such_player"
    )
    assert (await bob.ok("tournament_watch", tournament=code))["standings"][0]["name"] == "(erased)"
    await admin(site, "backup", tmp_path / "backup")
    kept = [
        line
        for line in gzip.decompress((tmp_path / "backup").read_bytes()).decode().splitlines()
        if '"room:' not in line
    ]
    assert not [line for line in kept if "rude" in line.lower() or "politeness" in line.lower()]


async def test_a_store_named_after_the_command_overrides_one_named_before_it(sqlite_site, tmp_path):
    await sqlite_site.player("Ann")
    assert "There is no data" in await admin(sqlite_site, "players", "--data", tmp_path / "other", status=1)


async def test_an_act_that_changes_nothing_is_not_logged(sqlite_site):
    race = await beat(*await sqlite_site.players("Ann", "Bob"))
    for words in (("unban", "Ann"), ("strike", race), ("strike", race)):
        await admin(sqlite_site, *words)
    assert [row["act"] for row in await listed(sqlite_site, "log")] == ["strike"]
