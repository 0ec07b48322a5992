"""An organiser's act falls on the person meant, and on nobody who did not ask."""

import json

import pytest

from tests.support.admin import admin
from tests.support.events import check_in, create, finish
from tests.support.lines import line_to


def ids(people):
    return [person["id"] for person in people]


@pytest.fixture
async def namesakes(sqlite_site):
    """The organiser, the code, the id of the roster's Ann, and the server's Ann."""
    boss, stranger = await sqlite_site.players("Boss", "Ann")
    code = await create(boss)
    (invitation,) = (await boss.ok("tournament_roster", tournament=code, names=["Ann"]))["invitations"]
    return boss, code, invitation["id"], stranger


async def test_the_entrant_is_made_organiser_and_not_a_namesake(namesakes):
    boss, code, entrant, _ = namesakes
    assert ids((await boss.ok("tournament_organiser", tournament=code, player="ann"))["organisers"]) == [
        boss.id,
        entrant,
    ]


async def test_a_withdrawn_entrant_is_admitted_again_and_not_a_namesake(namesakes):
    boss, code, entrant, _ = namesakes
    await boss.ok("tournament_withdraw", tournament=code, player="Ann")
    event = await boss.ok("tournament_admit", tournament=code, player="Ann")
    assert (ids(event["standings"]), event["invited"]) == ([entrant], [])


async def test_a_namesake_who_joins_gets_a_name_that_is_free(namesakes):
    boss, code, _, stranger = namesakes
    await boss.ok("tournament_roster", tournament=code, names=["Ann (2)"])
    assert (await stranger.ok("tournament_join", tournament=code))["standings"][-1]["name"] == "Ann (3)"


async def test_a_name_that_is_another_entrants_id_is_refused_with_the_choices(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    mimic = await sqlite_site.player(ann.id)
    code = await create(boss, ann, mimic)
    error = await boss.ask("tournament_disqualify", tournament=code, player=ann.id)
    assert error["code"] == "ambiguous" and f"id:{ann.id} (Ann), id:{mimic.id} ({ann.id})" in error["message"]


@pytest.mark.parametrize(("prefix", "stays"), [("id:", 1), ("name:", 0)])
async def test_a_prefix_says_which_is_meant(sqlite_site, prefix, stays):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    entrants = [ann, await sqlite_site.player(ann.id)]
    code = await create(boss, *entrants)
    event = await boss.ok("tournament_withdraw", tournament=code, player=prefix + ann.id)
    assert ids(event["standings"]) == [entrants[stays].id]


async def test_a_mimic_cannot_keep_a_player_from_withdrawing(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    mimic = await sqlite_site.player(ann.id)
    code = await create(boss, ann, mimic)
    assert ids((await ann.ok("tournament_withdraw", tournament=code))["standings"]) == [mimic.id]


async def test_somebody_who_never_asked_is_only_invited(sqlite_site):
    boss, ann, bob, cat = await sqlite_site.players("Boss", "Ann", "Bob", "Cat")
    code = await create(boss, ann, bob)
    await boss.ok("tournament_admit", tournament=code, player="Cat")
    event = await boss.ok("tournament_next", tournament=code)
    assert (ids(event["invited"]), event["matches"][0]["players"]) == ([cat.id], [ann.id, bob.id])


async def test_an_invited_player_enters_by_joining_though_registration_is_closed(sqlite_site):
    boss, cat = await sqlite_site.players("Boss", "Cat")
    code = await create(boss, registration=False)
    await boss.ok("tournament_admit", tournament=code, player="Cat")
    event = await cat.ok("tournament_join", tournament=code)
    assert (ids(event["standings"]), event["invited"]) == ([cat.id], [])


async def test_withdrawing_an_invited_player_ends_the_invitation(sqlite_site):
    boss, cat = await sqlite_site.players("Boss", "Cat")
    code = await create(boss, registration=False)
    await boss.ok("tournament_admit", tournament=code, player="Cat")
    await boss.ok("tournament_withdraw", tournament=code, player="Cat")
    assert await cat.refusal("tournament_join", tournament=code) == "wrong_phase"


async def test_a_tournaments_room_uses_no_seat_of_the_allowance(sqlite_site):
    await sqlite_site.start(rooms_per_player=1)
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    await boss.ok("tournament_next", tournament=await create(boss, ann, bob))
    await ann.ok("create")
    assert await ann.refusal("create") == "limit"


async def test_a_reissued_invitation_stops_the_old_connections_moves_on_another_node(cluster):
    boss, bob = await cluster.players("Boss", "Bob")
    code = await create(boss, bob)
    (invitation,) = (await boss.ok("tournament_roster", tournament=code, names=["Ann"]))["invitations"]
    ann = await cluster.player(code=invitation["code"], node=1)
    await ann.ok("tournament_join", tournament=code)
    await boss.ok("tournament_next", tournament=code)
    await check_in(ann, bob)
    await boss.ok("tournament_invite", tournament=code, player="Ann")
    assert await ann.refusal("move", seq=1, move=line_to(ann.game, 1)[0]) == "not_seated"
    assert (await ann.next("unseated"))["reason"] == "replaced"
    await finish(bob, 1)


async def invited_again(site, request=None, **fields):
    """Whoever opened the first link and made that request, and the data of whoever opens the second."""
    boss = await site.player("Boss")
    code = await create(boss)
    (first,) = (await boss.ok("tournament_roster", tournament=code, names=["Sam"]))["invitations"]
    sam = await site.player(code=first["code"])
    await site.nodes[0].ledger.addresses.note(sam.id, "192.0.2.7", site.nodes[0].committer.moment().calendar)
    if request:
        await sam.ok(request, **{key: value or boss.id for key, value in fields.items()})
    (second,) = (await boss.ok("tournament_invite", tournament=code, player="Sam"))["invitations"]
    return sam, json.loads((await (await site.player(code=second["code"])).ok("own_data", part=0))["text"])


@pytest.mark.parametrize(
    "asked, fields", [("recovery", {}), ("block", {"player": None}), ("report", {"player": None}), ("practice", {})]
)
async def test_a_new_link_leaves_an_identity_with_anything_of_its_own_to_its_player(sqlite_site, asked, fields):
    sam, theirs = await invited_again(sqlite_site, asked, **fields)
    assert theirs["player"]["id"] != sam.id and (await sam.ok("account"))["player"]["id"] == sam.id


async def test_a_new_link_gives_away_no_address(sqlite_site):
    sam, theirs = await invited_again(sqlite_site)
    assert theirs["player"]["id"] == sam.id and "192.0.2.7" not in theirs["addresses"]


async def test_a_new_link_leaves_a_banned_identity_and_its_addresses_alone(sqlite_site):
    boss, ledger = await sqlite_site.player("Boss"), sqlite_site.nodes[0].ledger
    code = await create(boss)
    (first,) = (await boss.ok("tournament_roster", tournament=code, names=["Sam"]))["invitations"]
    await ledger.addresses.note(first["id"], "192.0.2.7", sqlite_site.nodes[0].committer.moment().calendar)
    await admin(sqlite_site, "ban", first["id"])
    (second,) = (await boss.ok("tournament_invite", tournament=code, player="Sam"))["invitations"]
    assert second["id"] != first["id"] and await ledger.addresses.of(first["id"]) == ["192.0.2.7"]
