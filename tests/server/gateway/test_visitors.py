"""Looking without a name."""

import pytest

from tests.support.lines import SEED, known_win
from tests.support.wire import lobby, race


@pytest.fixture
async def visitor(sqlite_site):
    await sqlite_site.start(hello_timeout=1)
    peer = await sqlite_site.connect()
    await peer.ok("visit", protocol=1)
    return peer


async def test_a_visitor_watches_a_race_and_is_shown_no_card_and_no_seed(visitor, sqlite_site):
    ann = await sqlite_site.player("Ann")
    await visitor.ok("watch", room=await race(ann, seed="secret"))
    await ann.play(["*"])
    await visitor.next("progress")
    assert not visitor.of_type("board") and "secret" not in str(visitor.frames)


async def test_a_visitor_may_stay(visitor, sqlite_site):
    silent = await sqlite_site.connect()
    await silent.reading  # it came later, and its time to say hello has run out
    await visitor.ok("rooms")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("create", {}), ("join", {"room": "FFFFFF"}), ("chat", {"text": "hi"}), ("move", {"seq": 1, "move": "*"})],
)
async def test_a_visitor_changes_nothing(visitor, kind, fields):
    assert await visitor.refusal(kind, **fields) == "hello_first"


async def test_without_a_visit_nothing_can_be_read(sqlite_site):
    assert await (await sqlite_site.connect()).refusal("rooms") == "hello_first"


async def test_a_visitor_reads_a_finished_race_its_challenge_and_the_boards(visitor, sqlite_site):
    ann = await sqlite_site.player("Ann")
    await race(ann, seed=SEED)
    await ann.play(known_win()[:5])
    await ann.ok("stop")
    past = (await ann.next("result"))["race"]
    challenge = (await ann.ok("challenge", race=past))["challenge"]
    assert list((await visitor.ok("race", race=past))["curves"]) == [ann.id]
    assert len((await visitor.ok("record", race=past, player=ann.id))["record"]["moves"]) == 5
    assert (await visitor.ok("challenge_info", challenge=challenge))["challenger"]["home"] == ann.game.home
    assert (await visitor.ok("leaderboard", board="rating"))["you"] is None


async def test_a_visitor_follows_a_tournament(visitor, sqlite_site):
    boss = await sqlite_site.player("Boss")
    code = (await boss.ok("tournament_create", name="Cup"))["tournament"]
    await visitor.ok("tournament_watch", tournament=code)
    await boss.ok("tournament_announce", tournament=code, text="Tea")
    await visitor.next("tournament", announcement="Tea")
    await visitor.ok("tournament_report", tournament=code)


async def test_a_visitor_gives_a_name_and_sits_down(visitor, sqlite_site):
    code = await lobby(await sqlite_site.player("Ann"))
    await visitor.ok("watch", room=code)
    await visitor.hello(name="Bob")
    assert [row["name"] for row in (await visitor.ok("join", room=code))["players"]] == ["Ann", "Bob"]
