"""What somebody with no name sees of a race: on its watch page, on the projector and in an overlay."""

import pytest
import pytest_asyncio

from tests.support.browser import MOVING
from tests.support.events import check_in, create, finish
from tests.support.lines import SEED, known_line, line_to
from tests.support.wire import race

pytestmark = pytest.mark.asyncio(loop_scope="module")
OPEN = {"open_boards": True}


@pytest_asyncio.fixture(loop_scope="module")
async def pair(new_peer, own):
    return [await new_peer(own(name)) for name in ("Анна", "<b>Bob")]


@pytest_asyncio.fixture(loop_scope="module")
async def boss(new_peer, own):
    return await new_peer(own("Boss"))


async def begin_round(boss, players, *roster, **options):
    code = await create(boss, *players, **options)
    if roster:
        await boss.ok("tournament_roster", tournament=code, names=roster)
    await boss.ok("tournament_next", tournament=code)
    await check_in(*players)
    return code


async def see_board_of(tab, player):
    await tab.page.locator(".board", has_text=player.name).locator(".card").first.wait_for()


async def test_a_watcher_sees_the_leaders_board_and_can_choose_another(pair, new_tab):
    anna, bob = pair
    code = await race(anna, bob, seed=SEED, **OPEN)
    await bob.play(known_line(1))
    tab = await (await new_tab()).open(f"/w/{code}")
    await see_board_of(tab, bob)
    await tab.page.locator(".choices button", has_text=anna.name).click()
    await see_board_of(tab, anna)


async def test_an_invitation_tells_of_open_boards(pair, new_tab):
    room = await pair[0].ok("create", settings=OPEN)
    await (await (await new_tab()).open(f"/r/{room['room']}")).see("Open boards: watchers see your cards")


async def test_a_latecomer_sees_who_has_led_and_then_the_change_of_lead(pair, new_tab):
    anna, bob = pair
    code = await race(anna, bob, seed=SEED)
    await anna.play(known_line(1))
    tab = await (await new_tab()).open(f"/w/{code}")
    await tab.see(f"{anna.name} has led from the first card.")
    await bob.play(known_line(2))
    await tab.see(f"{bob.name} took the lead at")
    assert await tab.page.locator(".overtaking").count() == 1


async def parted_runs(anna, bob):
    code = await race(anna, bob, seed=SEED)
    shared = known_line(1)
    for player, moves in ((anna, known_line(3)), (bob, [*shared, "*"])):
        await player.play(moves)
        await player.ok("stop")
    return code, f"Here they parted, at move {len(shared) + 1}. It ended 3 : 1."


async def test_the_best_runs_play_through_and_rest_where_they_parted(pair, new_tab):
    code, parted = await parted_runs(*pair)
    tab = await new_tab(**MOVING)
    await tab.page.clock.install()
    await (await tab.open(f"/w/{code}")).see("The best runs")
    await tab.page.clock.run_for(300)
    await tab.page.clock.fast_forward(30_000)
    await tab.see(parted)


async def test_with_reduced_motion_the_best_runs_wait_to_be_played(pair, new_tab):
    code, parted = await parted_runs(*pair)
    tab = await (await new_tab()).open(f"/w/{code}")
    await tab.see(parted)
    assert await tab.control("Play it through").is_visible()


async def test_the_projector_shows_a_board_and_no_table_of_zeros(boss, pair, new_tab):
    wall = await (await new_tab()).open(f"/p/{await begin_round(boss, pair, settings=OPEN)}")
    await see_board_of(wall, pair[0])
    await wall.see("This round")
    assert await wall.page.locator(".lists :is(.points, .home)").count() == 0


async def test_the_projector_replays_the_best_of_all_rooms(boss, pair, new_peer, own, new_tab):
    players = [*pair, await new_peer(own("Cat")), await new_peer(own("Dan"))]
    code = await begin_round(boss, players, format="knockout")
    wall = await (await new_tab()).open(f"/p/{code}")
    line = line_to(players[0].game, 1)
    best = list({player.room: player for player in players}.values())
    for player in players:
        await player.play(line if player in best else ["*"])
        await player.ok("stop")
    for player in best:
        await see_board_of(wall, player)


async def test_a_disqualified_players_run_is_not_replayed(boss, pair, new_peer, own, new_tab):
    players = [*pair, await new_peer(own("Cat"))]
    code = await begin_round(boss, players)
    wall = await (await new_tab()).open(f"/p/{code}")
    for home, player in enumerate(players, 1):
        await finish(player, home)
    await see_board_of(wall, players[2])
    await boss.ok("tournament_disqualify", tournament=code, player=players[2].id)
    await see_board_of(wall, players[0])


@pytest.mark.parametrize("format", ["series", "swiss"])
@pytest.mark.parametrize("page, leaders", [("o", ".leaders"), ("p", ".legends")])
async def test_a_leader_who_is_disqualified_leads_no_more(boss, pair, new_tab, format, page, leaders):
    code = await begin_round(boss, pair, format=format)
    listed = (await (await new_tab()).open(f"/{page}/{code}")).page.locator(leaders)
    for home, player in enumerate(pair, 1):
        await player.play(line_to(player.game, home))
        await listed.get_by_text(player.name).wait_for()
    await boss.ok("tournament_disqualify", tournament=code, player=pair[1].id)
    await listed.get_by_text(pair[1].name).wait_for(state="detached")
    await listed.get_by_text(pair[0].name).wait_for()


async def test_a_races_link_tells_of_a_disqualification(boss, pair, new_tab):
    code = await begin_round(boss, pair)
    for home, player in enumerate(pair, 1):
        await finish(player, home)
    await pair[0].next("result")
    await boss.ok("tournament_disqualify", tournament=code, player=pair[1].id)
    await (await (await new_tab()).open(f"/v/{pair[0].race}")).see("is disqualified from the tournament")


@pytest.mark.parametrize("page", "pw")
async def test_a_replay_follows_a_new_name_and_a_deletion(boss, pair, own, new_tab, page):
    anna, bob = pair
    code = await begin_round(boss, pair, rounds=1)
    tab = await (await new_tab()).open(f"/p/{code}" if page == "p" else f"/w/{anna.room}")
    for home, player in enumerate(pair, 1):
        await finish(player, home)
    await see_board_of(tab, bob)
    await anna.ok("rename", name=(name := own("Fay")))
    await bob.ok("erase", player=bob.id)
    await tab.page.locator(".board", has_text=bob.name).wait_for(state="detached")
    await tab.page.locator(".board", has_text=name).wait_for()


async def test_a_chosen_board_outlasts_a_pause(boss, pair, new_tab):
    code = await begin_round(boss, pair, settings=OPEN)
    await pair[1].play(line_to(pair[1].game, 1))
    tab = await (await new_tab()).open(f"/w/{pair[0].room}")
    await tab.page.locator(".choices button", has_text=pair[0].name).click()
    await boss.ok("tournament_pause", tournament=code, paused=True)
    await tab.page.locator(".board").wait_for(state="detached")
    await boss.ok("tournament_pause", tournament=code, paused=False)
    await see_board_of(tab, pair[0])


async def test_the_watch_page_shows_no_table_of_zeros(pair, new_tab):
    tab = await (await new_tab()).open(f"/w/{await race(*pair, seed=SEED)}")
    await tab.see("No card is home yet.")
    assert await tab.page.locator(".rivals progress").count() == 0
    await pair[0].play(known_line(1))
    await tab.page.locator(".rivals progress").first.wait_for()


async def test_a_matchs_runs_are_replayed_only_once_its_round_has_closed(boss, pair, new_peer, own, new_tab):
    players = [*pair, await new_peer(own("Cat")), await new_peer(own("Dan"))]
    await begin_round(boss, players, format="knockout")
    winner, *others = sorted(players, key=lambda player: player.room)
    tab = await (await new_tab()).open(f"/w/{winner.room}")
    await tab.see("The race is on")
    await finish(winner, 1)
    await others[0].ok("stop")
    await tab.see(f"{winner.name} wins")
    assert await tab.page.locator(".highlights").count() == 0
    for player in others[1:]:
        await finish(player, 1)
    await see_board_of(tab, winner)


async def test_the_leaders_are_on_every_page(boss, pair, new_tab):
    code = await begin_round(boss, pair, *(f"Player {number}" for number in range(40)), check_in=2)
    await pair[1].play(line_to(pair[1].game, 1))
    wall = await new_tab()
    await wall.page.clock.install()
    panel = (await wall.open(f"/p/{code}")).page.locator(".panel", has_text="This round")
    await panel.locator("li:first-child", has_text=pair[1].name).wait_for()
    await wall.page.clock.run_for(200)
    await wall.page.clock.fast_forward(8000)
    await panel.locator(".page-mark", has_text="2 /").wait_for()
    assert await panel.locator("bdi").first.inner_text() == pair[1].name


async def test_a_rooms_overlay_has_the_leaders_and_a_board_on_a_clear_background(pair, new_tab):
    code = await race(*pair, seed=SEED, **OPEN)
    await pair[1].play(known_line(1))
    tab = await (await new_tab(color_scheme="dark")).open(f"/o/{code}")
    await see_board_of(tab, pair[1])
    assert await tab.page.locator(".leaders bdi").all_inner_texts() == [pair[1].name]
    style = "root => ['backgroundColor', 'colorScheme'].map((name) => getComputedStyle(root)[name])"
    assert await tab.page.locator("html").evaluate(style) == ["rgba(0, 0, 0, 0)", "normal"]


@pytest.mark.parametrize("page", "po")
async def test_a_screen_goes_on_to_the_next_edition_after_the_final_table(boss, pair, new_tab, page):
    code = await begin_round(boss, pair, rounds=1)
    tab = await new_tab()
    await tab.page.clock.install()
    await (await tab.open(f"/{page}/{code}")).see("racing")
    await finish(pair[0], 1)
    await pair[1].ok("stop")
    await tab.see("Standings")
    await boss.ok("tournament_create", after=code, name="Next week")
    while not await tab.text("Next week").count():  # its timer is set once it has heard
        await tab.page.clock.fast_forward("05:00")


@pytest.mark.parametrize("page, format, rows", [("o", "swiss", ".leaders bdi"), ("p", "series", ".lists li bdi")])
async def test_of_equal_counts_the_earlier_leads(boss, pair, new_peer, own, new_tab, page, format, rows):
    players = [*pair, await new_peer(own("Cat")), await new_peer(own("Dan"))]
    code = await begin_round(boss, players, format=format, seeding="roster")
    order = players[2::-1]
    for player in order:
        await finish(player, 1)
    listed = (await (await new_tab()).open(f"/{page}/{code}")).page.locator(rows)
    await listed.nth(2).wait_for()
    assert (await listed.all_inner_texts())[:3] == [player.name for player in order]


@pytest_asyncio.fixture(loop_scope="module")
async def third_game(boss, pair, new_peer, own):
    """Of the semi-final between the first and the last. The second has won the other, with more cards."""
    players = first, *_, last = [*pair, await new_peer(own("Cat")), await new_peer(own("Dan"))]
    code = await begin_round(boss, players, format="knockout", best_of=3, seeding="roster")
    for homes, playing_on in (((2, 3, 1, 1), players), ((1, 3, 1, 2), [first, last])):
        for player, home in zip(players, homes, strict=True):
            await finish(player, home)
        await check_in(*playing_on)
    return code, first, last


@pytest.mark.parametrize("page", "wo")
async def test_a_watcher_sees_the_score_of_a_match(third_game, new_tab, page):
    code, first, last = third_game
    tab = await (await new_tab()).open(f"/w/{first.room}" if page == "w" else f"/o/{code}")
    await tab.see(f"{first.name} 1–1 {last.name}")


async def test_the_bracket_has_the_games_won(third_game, new_tab):
    wall = await (await new_tab()).open(f"/p/{third_game[0]}")
    await third_game[1].play(line_to(third_game[1].game, 1))
    await wall.page.locator(".bracket .home").first.wait_for()
    assert await wall.page.locator(".bracket .tag").all_inner_texts() == ["1", "1", "2", "0"]


async def test_the_overlay_ranks_only_the_game_that_is_on(third_game, new_tab):
    code, first, _ = third_game
    await first.play(line_to(first.game, 1))
    listed = (await (await new_tab()).open(f"/o/{code}")).page.locator(".leaders", has_text="Cards home").locator("bdi")
    await listed.first.wait_for()
    assert await listed.all_inner_texts() == [first.name]


async def test_the_projector_replays_the_rounds_last_game(third_game, new_tab):
    code, first, last = third_game
    wall = await (await new_tab()).open(f"/p/{code}")
    await finish(first, 2)
    await finish(last, 1)
    await wall.page.locator(".highlights .board", has_text=last.name).wait_for()
    await see_board_of(wall, first)


async def test_the_overlay_names_the_champion(boss, pair, new_tab):
    tab = await (await new_tab()).open(f"/o/{await begin_round(boss, pair, rounds=1)}")
    for home, player in enumerate(pair, 1):
        await finish(player, home)
    await tab.see(f"Champion: {pair[1].name}")
