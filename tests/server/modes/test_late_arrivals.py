from tests.support.wire import finished_race


async def test_whoever_comes_to_the_rematch_has_been_shown_the_last_deal(sqlite_site):
    ann, cat = await sqlite_site.players("Ann", "Cat")
    race = await finished_race((ann, 2))
    room = await ann.ok("rematch")
    assert (await cat.ok("join", room=room["room"]))["last_result"]["seed"]
    code = (await ann.ok("challenge", race=race))["challenge"]
    assert (await cat.ok("accept", challenge=code))["retry"]
