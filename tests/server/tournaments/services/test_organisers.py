"""What an organiser does in the middle of a round, on each store."""

from types import SimpleNamespace

import pytest

from crescent_shared.protocol.requests import REQUESTS, Act
from tests.support.events import check_in, create, finish
from tests.support.lines import line_to


@pytest.fixture
async def night(site):
    """Ann and Bob are racing in the first round."""
    boss, ann, bob = await site.players("Boss", "Ann", "Bob")
    code = await create(boss, ann, bob, settings={"time_limit": 100})

    async def act(name, by=boss, **fields):
        return await by.ok(f"tournament_{name}", tournament=code, **fields)

    await act("next")
    await check_in(ann, bob)
    return SimpleNamespace(boss=boss, ann=ann, bob=bob, code=code, act=act)


async def test_a_pause_refuses_moves(night):
    await night.act("pause")
    await night.ann.next("room", paused=True)
    assert await night.ann.refusal("move", seq=1, move="*") == "wrong_phase"


async def test_a_paused_race_shows_no_board_until_it_resumes(night):
    await night.act("pause")
    await night.ann.next("room", paused=True)
    await night.ann.ok("join", room=night.ann.room)
    await night.ann.ok("stats")
    assert len(night.ann.of_type("board")) == 1
    await night.act("pause", paused=False)
    await night.ann.board()
    assert await night.ann.play(["*"])


async def test_an_extension_adds_to_the_clock(night):
    await night.act("pause")
    paused = await night.ann.next("room", paused=True)
    await night.act("extend", seconds=60)
    await night.ann.next("room", remaining_ms=paused["remaining_ms"] + 60_000)


async def test_a_rerun_voids_the_race_and_deals_again(night):
    ann, bob = night.ann, night.bob
    await ann.play(line_to(ann.game, 1))
    await bob.play(line_to(bob.game, 2))
    old = ann.game.position
    await night.act("rerun")
    assert not (await ann.next("result"))["ranked"]
    await check_in(ann, bob)
    assert ann.game.home == 0 and ann.game.position.piles[:4] != old.piles[:4]


async def test_a_latecomer_applies_and_is_admitted(site, night):
    late = await site.player("Late")
    assert await late.refusal("tournament_join", tournament=night.code) == "wrong_phase"
    await night.boss.next("tournament", applicants=[{"id": late.id, "name": "Late"}])
    event = await night.act("admit", player="late")
    assert (event["applicants"], event["standings"][-1]["name"]) == ([], "Late")


async def test_somebody_disqualified_in_mid_race_scores_nothing(night):
    await night.bob.play(line_to(night.bob.game, 3))
    await night.act("disqualify", player=night.bob.id)
    await finish(night.ann, 1)
    event = await night.boss.next("tournament", step="break")
    assert [(row["name"], row["points"]) for row in event["standings"]] == [("Ann", 2), ("Bob", 0)]


async def test_a_second_organiser_can_announce(night):
    await night.act("organiser", player="Ann")
    await night.act("announce", by=night.ann, text="Closing")
    await night.bob.next("tournament", announcement="Closing")


async def test_cancelling_ends_the_tournament_and_its_race(night):
    event = await night.act("cancel")
    assert (event["cancelled"], event["phase"]) == (True, "finished")
    assert not (await night.ann.next("result"))["ranked"]


async def test_the_log_has_each_act_with_who_did_it_and_why(night):
    await night.act("pause", reason="fire drill")
    await night.act("pause", paused=False)
    await night.act("organiser", player="Ann")
    await night.act("cancel", by=night.ann)
    log = (await night.act("report", by=night.bob))["log"]
    assert [(line["act"], line["by"], line["reason"]) for line in log] == [
        ("next", "Boss", ""),
        ("pause", "Boss", "fire drill"),
        ("resume", "Boss", ""),
        ("organiser", "Boss", ""),
        ("cancel", "Ann", ""),
    ]


async def test_only_organisers_act(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    code = await create(boss, ann)
    fields = {"tournament": code, "player": boss.id, "round": 1, "place": 1, "seconds": 1, "text": "x", "names": ["X"]}
    for act in [request for request in REQUESTS.values() if issubclass(request, Act)]:
        assert await ann.refusal(act.wire_type(), **fields) == "not_host"
    assert (await ann.ok("tournament_withdraw", tournament=code))["standings"] == []


@pytest.mark.parametrize(
    "fields", [{"settings": {"seed": "x"}}, {"format": "ladder"}, {"rounds": 0}, {"format": "swiss", "drop": 1}]
)
async def test_bad_plans_are_refused(sqlite_site, fields):
    assert (
        await (await sqlite_site.player("Boss")).refusal("tournament_create", **{"name": "X"} | fields)
        == "bad_settings"
    )
