"""An organiser's link moves an entry, and touches nobody's own identity."""

import pytest

from tests.support.events import Event, check_in, create, export, finish, table
from tests.support.lines import line_to
from tests.support.wire import finished_race


@pytest.fixture
async def racing(sqlite_site):
    """Ann, who joined with her own identity, has a card home."""
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    night = Event(boss, await create(boss, ann, bob, rounds=2))
    night.ann, night.bob = ann, bob
    await night.ok("next")
    await check_in(ann, bob)
    await ann.play(line_to(ann.game, 1))
    return night


@pytest.fixture
async def listed(sqlite_site):
    """Anna and Boris are on the roster, and have not opened their links."""
    boss = await sqlite_site.player("Boss")
    night = Event(boss, await create(boss))
    night.anna, night.boris = (await night.ok("roster", names=["Anna", "Boris"]))["invitations"]
    return night


async def new_link(night, player):
    (invitation,) = (await night.ok("invite", player=player))["invitations"]
    return invitation["code"]


async def take_board(night, peer):
    await peer.ok("join", room=(await night.until(peer))["room"])
    await peer.board()


@pytest.mark.parametrize("with_own_identity", [False, True])
async def test_an_entry_moves_in_mid_race_with_its_board(sqlite_site, racing, with_own_identity):
    code = await new_link(racing, "Ann")
    await racing.ann.next("unseated", reason="moved")
    phone = await (sqlite_site.player("Spare") if with_own_identity else sqlite_site.player(code=code))
    await racing.ok("claim", phone, code=code)
    await take_board(racing, phone)
    assert phone.game.position == racing.ann.game.position and phone.id != racing.ann.id
    await finish(phone, 2)
    await finish(racing.bob, 1)
    assert table(await racing.until(step="break")) == [("Ann", 2), ("Bob", 1)]


async def test_the_old_holder_keeps_their_identity_and_cannot_enter_again(sqlite_site, racing):
    await sqlite_site.player(code=await new_link(racing, "Ann"))
    ann = await sqlite_site.player(token=racing.ann.token)
    assert (ann.id, ann.name) == (racing.ann.id, "Ann")
    assert "Your entry has moved" in (await racing.ask("join", ann))["message"]


async def test_a_move_can_be_undone(racing):
    await new_link(racing, "Ann")
    await racing.ok("undo")
    position = racing.ann.game.position
    await take_board(racing, racing.ann)
    assert racing.ann.game.position == position and await racing.ann.play(["*"])


async def test_the_export_has_the_runs_of_an_earlier_holder(sqlite_site, racing):
    await racing.ok("close")
    phone = await sqlite_site.player(code=await new_link(racing, "Ann"))
    (run,) = [run for run in (await export(racing.boss, racing.code))["runs"] if run["player"] == phone.id]
    assert run["standing"]["home"] == 1 and run["record"]["moves"]


async def test_somebody_who_joined_and_then_claims_their_link_is_entered_once(sqlite_site, listed):
    own = await sqlite_site.player("Anna")
    assert (await listed.ask("join", own, ask_first=True))["code"] == "confirm"
    await listed.ok("join", own)
    event = await listed.ok("claim", own, code=listed.anna["code"])
    assert [(row["name"], row["id"]) for row in event["standings"]] == [("Anna", own.id), ("Boris", listed.boris["id"])]


async def test_a_roster_identity_that_has_raced_elsewhere_is_its_players_own(sqlite_site, listed):
    anna = await sqlite_site.player(code=listed.anna["code"])
    await finished_race((anna, 1))
    holder = await sqlite_site.player(code=await new_link(listed, "Anna"))
    assert holder.id != (await sqlite_site.player(token=anna.token)).id == anna.id


async def test_a_roster_identity_that_has_raced_only_here_gets_the_new_link(sqlite_site, listed):
    players = [await sqlite_site.player(code=row["code"]) for row in (listed.anna, listed.boris)]
    for player in players:
        await listed.ok("join", player)
    await listed.ok("next")
    await check_in(*players)
    await listed.ok("close")
    assert (await sqlite_site.player(code=await new_link(listed, "Anna"))).id == listed.anna["id"]


async def test_a_claimed_link_is_spent(sqlite_site, listed):
    own, other = await sqlite_site.players("Own", "Other")
    await listed.ok("claim", own, code=listed.anna["code"])
    assert (await listed.ask("claim", other, code=listed.anna["code"]))["code"] == "bad_token"
    assert await (await sqlite_site.connect()).refusal("hello", protocol=1, code=listed.anna["code"]) == "bad_token"


async def test_only_unused_links_are_issued_again(sqlite_site, listed):
    anna = await sqlite_site.player(code=listed.anna["code"])
    assert [link["tag"] for link in (await listed.ok("links"))["unused"]] == [listed.boris["tag"]]
    assert (await listed.ask("invite_unused", ask_first=True))["code"] == "confirm"
    (again,) = (await listed.ok("invite_unused"))["invitations"]
    assert await (await sqlite_site.connect()).refusal("hello", protocol=1, code=listed.boris["code"]) == "bad_token"
    assert (await sqlite_site.player(code=again["code"])).id == listed.boris["id"]
    assert (await sqlite_site.player(token=anna.token)).id == anna.id


async def test_only_an_organiser_sees_the_unused_links(sqlite_site, listed):
    assert (await listed.ask("links", await sqlite_site.player("Eve")))["code"] == "not_host"


async def test_a_roster_name_may_have_64_characters(sqlite_site, listed):
    name = "Ф" * 64
    (row,) = (await listed.ok("roster", names=[name]))["invitations"]
    event = await listed.ok("join", await sqlite_site.player(code=row["code"]))
    assert event["standings"][-1]["name"] == name
    assert (await listed.ask("roster", names=["Я" * 65]))["code"] == "bad_roster"


async def test_undoing_a_moved_entry_gives_it_back_in_the_later_editions_too(sqlite_site):
    boss, cat = await sqlite_site.players("Boss", "Cat")
    first = await create(boss, cat)
    second = (await boss.ok("tournament_create", after=first))["tournament"]
    await cat.ok("tournament_join", tournament=second)
    await boss.ok("tournament_invite", tournament=first, player="Cat")
    await boss.ok("tournament_undo", tournament=first)
    assert [row["id"] for row in (await boss.ok("tournament_watch", tournament=second))["standings"]] == [cat.id]


async def hello_refusal(site, code):
    return await (await site.connect()).refusal("hello", protocol=1, code=code)


async def test_the_links_of_an_undone_import_stop_working(sqlite_site, listed):
    await listed.ok("undo")
    assert await hello_refusal(sqlite_site, listed.anna["code"]) == "bad_token"


async def test_the_names_of_an_undone_import_can_be_imported_again(sqlite_site, listed):
    await sqlite_site.player(code=listed.anna["code"])
    await listed.ok("undo")
    (again,) = (await listed.ok("roster", names=["Anna"]))["invitations"]
    event = await listed.ok("join", await sqlite_site.player(code=again["code"]))
    assert [(row["name"], row["id"]) for row in event["standings"]] == [("Anna", again["id"])]


async def test_somebody_who_claimed_an_entry_of_an_undone_import_can_claim_a_new_one(sqlite_site, listed):
    own = await sqlite_site.player("Own")
    await listed.ok("claim", own, code=listed.anna["code"])
    assert (await listed.ok("undo"))["standings"] == []
    (again,) = (await listed.ok("roster", names=["Anna Berg"]))["invitations"]
    event = await listed.ok("claim", own, code=again["code"])
    assert [(row["name"], row["id"]) for row in event["standings"]] == [("Anna Berg", own.id)]


async def test_somebody_who_claimed_an_entry_of_an_undone_import_joins_under_their_own_name(sqlite_site, listed):
    own = await sqlite_site.player("Own")
    await listed.ok("claim", own, code=listed.anna["code"])
    await listed.ok("undo")
    assert [row["name"] for row in (await listed.ok("join", own))["standings"]] == ["Own"]


async def test_a_link_that_moved_an_entry_stops_working_with_its_import(sqlite_site, listed):
    await listed.ok("claim", await sqlite_site.player("Own"), code=listed.anna["code"])
    code = await new_link(listed, "Anna")
    await listed.ok("undo", line=1)
    assert await hello_refusal(sqlite_site, code) == "bad_token"


async def test_an_import_stays_once_the_next_edition_has_invited_its_players(listed):
    await listed.boss.ok("tournament_create", after=listed.code)
    assert "next edition" in (await listed.ask("undo", line=1))["message"]


async def test_a_rosters_player_signs_the_next_editions_log_with_the_rosters_name(sqlite_site, listed):
    anna = await sqlite_site.player(code=listed.anna["code"])
    await listed.ok("join", anna)
    later = Event(listed.boss, (await listed.boss.ok("tournament_create", after=listed.code))["tournament"])
    await later.ok("join", anna)
    await later.ok("withdraw", anna)
    assert (await later.ok("report"))["log"][-1]["by"] == "Anna"


async def test_an_organisers_tools_go_to_whoever_claims_their_link(sqlite_site, listed):
    await listed.ok("organiser", player="Anna")
    own = await sqlite_site.player("Annie")
    event = await listed.ok("claim", by=own, code=listed.anna["code"])
    assert [person["id"] for person in event["organisers"]] == [listed.boss.id, own.id]
