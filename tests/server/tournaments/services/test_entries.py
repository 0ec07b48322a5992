"""An entry is the same entry, whoever holds it."""

import pytest

from tests.support.admin import admin
from tests.support.events import Event, check_in, create, finish, table


async def play_round(event, *runs, round=1):
    await event.ok("next")
    await check_in(*(player for player, _ in runs), round=round)
    for player, home in runs:
        await finish(player, home)
    return await event.until(where=lambda frame: frame["step"] in ("break", "over"), round=round)


async def links(event, *names):
    return [link["code"] for link in (await event.ok("roster", names=names))["invitations"]]


async def test_a_move_changes_no_stored_result_and_the_wire_shows_the_holder(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, ann, bob, format="swiss", rounds=1))
    await play_round(event, (ann, 2), (bob, 1))
    state = sqlite_site.nodes[0].tournament(event.code)
    stored = state.current.model_dump(include={"rounds", "final", "seeds"})
    (link,) = (await event.ok("invite", player="Ann"))["invitations"]
    assert state.current.model_dump(include={"rounds", "final", "seeds"}) == stored
    report = await event.ok("report")
    assert report["tournament"]["champions"] == [link["id"]] and ann.id not in str(report)


async def test_an_earlier_holders_new_name_leaves_the_entry_alone(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    event = Event(boss, await create(boss, ann))
    await event.ok("invite", player="Ann")
    await ann.ok("rename", name="Nan")
    assert table(await event.ok("watch")) == [("Ann", 0)]


async def test_claiming_an_entry_that_never_played_costs_no_points_of_the_season(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    first = Event(boss, await create(boss, ann, bob, rounds=1, check_in=1))
    (link,) = await links(first, "Ann Smith")
    await first.ok("next")
    await check_in(ann, bob)
    await finish(ann, 2)
    await finish(bob, 1)
    await first.ok("close")
    second = Event(boss, (await boss.ok("tournament_create", after=first.code))["tournament"])
    await second.ok("claim", by=ann, code=link)
    rows = (await second.ok("season"))["standings"]
    assert [(row["id"], row["points"]) for row in rows] == [(ann.id, 3), (bob.id, 2)]


@pytest.mark.parametrize("private", [False, True])
async def test_a_link_says_whose_it_is_and_is_not_spent_by_that(sqlite_site, private):
    boss = await sqlite_site.player("Boss")
    (link,) = await links(Event(boss, await create(boss)), "Ann Smith")
    await admin(sqlite_site, "trust", "Boss")
    await sqlite_site.restart(private=private)
    visitor = await sqlite_site.connect()
    await visitor.ok("visit", protocol=1)
    assert (await visitor.ok("personal_link", code=link))["name"] == "Ann Smith"
    await sqlite_site.player(code=link)
    assert await visitor.refusal("personal_link", code=link) == "bad_token"


async def test_whoever_took_a_swapped_slip_gets_their_own_entry_in_mid_round(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "ann99")
    event = Event(boss, await create(boss))
    anns, bobs = await links(event, "Ann", "Bob")
    await event.ok("claim", by=ann, code=bobs)
    await event.ok("next")
    assert "new link" in (await event.ask("claim", by=ann, code=anns))["message"]
    bob = await sqlite_site.player(code=(await event.ok("invite", player="Bob"))["invitations"][0]["code"])
    await event.ok("claim", by=ann, code=anns)
    await bob.send("tournament_watch", tournament=event.code)
    await ann.send("tournament_watch", tournament=event.code)
    await check_in(ann, bob)
    await finish(ann, 2)
    await finish(bob, 1)
    assert table(await event.until(step="break")) == [("Ann", 2), ("Bob", 1)]


@pytest.mark.parametrize("act", ["invite", "organiser_remove"])
async def test_an_undo_hands_nothing_to_a_deleted_account(sqlite_site, act):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    event = Event(boss, await create(boss, ann))
    await event.ok("organiser", player="Ann")
    await event.ok(act, player="Ann")
    await ann.ok("erase", player=ann.id)
    assert (await event.ask("undo"))["code"] == "wrong_phase"


async def test_an_invited_member_who_is_taken_off_and_back_keeps_their_holder(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    event = Event(boss, await create(boss))
    await event.ok("admit", player="Ann")
    (link,) = (await event.ok("invite", player="Ann"))["invitations"]
    await event.ok("withdraw", player="Ann")
    assert (await event.ok("undo"))["invited"] == [{"id": link["id"], "name": "Ann"}] and link["id"] != ann.id


async def test_the_only_organiser_must_hand_over_before_deleting_their_account(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    event = Event(boss, await create(boss, ann))
    assert event.code in (await boss.ask("erase", player=boss.id))["message"]
    await event.ok("organiser", player="Ann")
    await boss.ok("erase", player=boss.id)
    assert (await event.ok("watch", by=ann))["organisers"] == [{"id": ann.id, "name": "Ann"}]


async def test_the_operator_cancels_before_erasing_an_only_organiser(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    code = await create(boss, ann)
    assert code in await admin(sqlite_site, "erase", "Boss", status=1)
    await admin(sqlite_site, "cancel", code)
    await admin(sqlite_site, "erase", "Boss")


async def test_a_tournament_that_nobody_has_entered_ends_with_its_organiser(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    code = await create(boss)
    await boss.ok("erase", player=boss.id)
    assert (await ann.ok("tournament_watch", tournament=code))["cancelled"]


async def test_a_slip_claimed_by_mistake_costs_neither_the_season_nor_the_way_back(sqlite_site):
    boss, ann, cat = await sqlite_site.players("Boss", "Ann", "Cat")
    first = Event(boss, await create(boss, ann, cat, rounds=1))
    await play_round(first, (ann, 2), (cat, 1))
    second = Event(boss, (await boss.ok("tournament_create", after=first.code))["tournament"])
    await second.ok("claim", by=ann, code=(await links(second, "Bob Brown"))[0])
    await second.ok("invite", player="Bob Brown")
    assert table(await second.ok("season")) == [("Ann", 2), ("Cat", 1)]
    assert {row["name"] for row in (await second.ok("join", by=ann))["standings"]} == {"Ann", "Bob Brown"}


async def test_a_rivals_entry_that_was_held_for_a_while_takes_no_points_away(sqlite_site):
    boss, ann, cat = await sqlite_site.players("Boss", "Ann", "Cat")
    first = Event(boss, await create(boss, ann, cat, rounds=1))
    await play_round(first, (ann, 2), (cat, 1))
    second = Event(boss, (await boss.ok("tournament_create", after=first.code))["tournament"])
    (link,) = (await second.ok("invite", player="Cat"))["invitations"]
    await second.ok("claim", by=ann, code=link["code"])
    await second.ok("cancel")
    third = Event(boss, (await boss.ok("tournament_create", after=second.code))["tournament"])
    await third.ok("invite", player="Cat")
    assert table(await third.ok("season")) == [("Ann", 2), ("Cat", 1)]


async def test_a_claim_that_a_later_edition_refuses_takes_no_entry_in_an_earlier(sqlite_site):
    boss, ann, bob, cat = await sqlite_site.players("Boss", "Ann", "Bob", "Cat")
    first = Event(boss, await create(boss, ann, bob, rounds=1))
    (link,) = await links(first, "Dora")
    second = Event(boss, (await boss.ok("tournament_create", after=first.code))["tournament"])
    for player in (ann, cat):
        await second.ok("join", by=player)
    await second.ok("next")
    assert (await first.ask("claim", by=cat, code=link))["code"] == "name_taken"
    assert cat.id not in [row["id"] for row in (await first.ok("watch"))["standings"]]


async def test_a_claim_takes_no_points_from_a_rival_of_an_earlier_edition(sqlite_site):
    boss, ann, cat = await sqlite_site.players("Boss", "Ann", "Cat")
    first = Event(boss, await create(boss, ann, cat, rounds=1))
    await play_round(first, (ann, 2), (cat, 1))
    second = Event(boss, (await boss.ok("tournament_create", after=first.code))["tournament"])
    await second.ok("claim", by=cat, code=(await second.ok("invite", player="Ann"))["invitations"][0]["code"])
    assert [(row["id"], row["points"]) for row in (await second.ok("season"))["standings"]] == [
        (ann.id, 2),
        (cat.id, 1),
    ]


async def test_removing_an_organiser_says_that_their_links_go_on_working(sqlite_site):
    boss, wes = await sqlite_site.players("Boss", "Wes")
    event = Event(boss, await create(boss))
    await event.ok("organiser", player="Wes")
    await event.ok("roster", by=wes, names=["Zed"])
    assert (
        "Any personal links that they made"
        in (await event.ask("organiser_remove", player="Wes", ask_first=True))["message"]
    )
