"""Race now, answered challenges, the daily deal and profiles, from both players' sides."""

import pytest

from crescent_shared.game.modes import MODES
from tests.client_web.scenes import is_in_view, offers
from tests.support.browser import PHONE
from tests.support.lines import SEED, known_win
from tests.support.wire import finish, finish_elsewhere, finished_race, lobby, race, until_reply

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_visitor_sees_who_waits_and_one_press_makes_the_race_even_across_a_lost_line(new_tab, own, line):
    first = await (await new_tab(line=line)).open()
    await first.press("Race now")
    await first.give_name(own("Ann"))
    await first.press("Practise meanwhile")
    await first.labels()
    await first.page.reload()
    await first.see("Waiting for a person")
    line.cut()
    second = await (await new_tab(PHONE)).open()
    await second.see("waiting: 1")
    await second.press("Race now")
    await second.give_name(own("Bob"))
    for tab, rival in ((first, "Bob"), (second, "Ann")):
        await tab.see(own(rival))
        await tab.see("Reshuffle (9)")
        await tab.see("Make your first move within a minute")
        await tab.stop_run()
    await second.press("Race again")
    await second.see("Looking for a rival at Easy")
    await second.control("Cancel").click()
    await second.see("Host a race")


async def test_with_nobody_about_the_rival_is_a_labelled_ghost(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await finished_race((ann, 12), (bob, 1), time_limit=300)
    tab = await (await new_tab(player=await new_peer(own("Cat")))).open()
    await tab.page.locator("[value=sprint]").check()
    for label in ("Race now", "Wait for a person", "Race a ghost or a bot"):
        await tab.press(label)
    await tab.see("Not ranked")
    await tab.stop_run()
    await tab.see(f"The ghost of {ann.name} wins")


async def test_a_results_link_asks_before_it_costs_a_first_attempt(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    code = (await ann.ok("challenge", race=(played := await finished_race((ann, 2)))))["challenge"]
    tab = await (await new_tab(player=bob)).open(f"/v/{played}")
    await tab.see("you can only practise")
    assert not (await bob.ok("accept", challenge=code))["retry"]
    await tab.press("Continue")
    await tab.see("2 cards home")
    assert (await bob.ok("accept", challenge=code))["retry"]


async def test_a_challenge_is_answered_compared_and_sent_back(new_tab, new_peer, own):
    ann = await new_peer(own("Ann"))
    code = (await ann.ok("challenge", race=await finished_race((ann, 2))))["challenge"]
    bob = await new_peer(own("Bob"))
    friend = await (await new_tab(player=bob)).open(f"/c/{code}")
    await friend.see("Only your first attempt counts")
    await friend.see("To beat: 2 cards home")
    assert await offers(friend) == ["start", "leave"]
    await friend.press("Start")
    await friend.stop_run()
    await friend.see("will see your result")
    await friend.open(f"/c/{code}")
    await friend.see("You did not beat it")
    await friend.press("Challenge back")
    await friend.stop_run()
    await friend.see("nothing was sent")
    await friend.open(f"/c/{code}")
    await friend.press("Challenge back")
    await friend.labels()
    await finish_elsewhere(bob, "challenge_back", challenge=code)
    await friend.page.reload()
    await friend.see("Your run has gone to your rival")
    sender = await (await new_tab(player=ann)).open()
    await sender.see(f"{own('Bob')} challenges you")
    await sender.see("Attempts: 1, new: 1")
    await sender.press("Your challenge")
    await sender.press("Compare")
    await sender.page.locator(".beside .table").nth(1).wait_for()
    await sender.page.get_by_role("slider").press("End")
    await sender.see("2/96")


async def test_the_daily_gives_a_place_among_the_days_players_and_lines_to_share(new_tab, new_peer, own):
    bob = await new_peer(own("Bob"))
    await bob.ok("daily")
    await bob.ok("start")
    tab = await (await new_tab(player=await new_peer(own("Ann")))).open()
    await tab.press("Daily deal")
    await tab.see("You have one attempt")
    assert await offers(tab) == ["start", "leave"]
    await tab.press("Start")
    await bob.board()
    await finish((bob, 2))
    await tab.stop_run()
    await tab.see("Place 2 of 2, streak: 1")
    await tab.see("the review opens then")
    await tab.open()
    await tab.see("0/96 · Place 2 of 2")
    await tab.press("Daily deal")
    await tab.see(bob.name)
    await tab.press("The day before")
    await tab.see("Nobody played that day")


async def test_the_first_page_lists_ones_own_lobby_and_tournament(new_tab, new_peer, own):
    ann = await new_peer(own("Ann"))
    code = await lobby(ann, await new_peer(own("Bob")))
    await ann.ok("tournament_create", name="Winter Cup")
    tab = await (await new_tab(player=ann)).open()
    await tab.see("not begun · you organise")
    await tab.see(f"in the lobby · Standard · {own('Bob')}")
    await tab.press(f"Room {code}")
    await tab.see("Invite friends")


async def test_a_leaderboard_leads_to_a_profile_with_the_score_and_the_races(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await finished_race((ann, 3), (bob, 2))
    tab = await (await new_tab(player=bob)).open("/leaderboards?board=wins")
    await tab.press(ann.name)
    await tab.see("won 0, lost 1, tied 0")
    await tab.see(f"Against {bob.name}")
    await tab.page.go_back()
    await tab.page.locator(".tabs [aria-current]", has_text="Wins").wait_for()


@pytest.fixture
def after_race_now(new_tab, new_peer, own):
    """A tab whose run in Race now is over, and its rival, who plays on."""

    async def stop():
        player, rival = await new_peer(own("Ann")), await new_peer(own("Bob"))
        for peer in (player, rival):
            await peer.ok("quick", mode="standard", wait=None)
        code = (await player.next("room"))["room"]
        for peer in (player, rival):
            await peer.board()
        await player.ok("stop")
        return await (await new_tab(player=player)).open(f"/r/{code}"), rival

    return stop


async def test_race_now_has_a_rematch(after_race_now):
    tab, rival = await after_race_now()
    await tab.see("Practise meanwhile")
    await rival.ok("stop")
    await tab.press("Rematch")
    await tab.see(f"Waiting for {rival.name} to accept the rematch")
    await rival.ok("rematch")
    await tab.see("0/96")


async def test_an_old_rivals_rematch_takes_nobody_out_of_the_queue(after_race_now):
    tab, rival = await after_race_now()
    await tab.press("Race again")
    await tab.press("Wait for a person")
    await rival.ok("stop")
    await rival.next("result")
    await rival.ok("rematch")
    await rival.ok("quick", mode="standard", wait=None)
    room = await rival.next("room", phase="countdown", where=lambda room: room["race"] != rival.race)
    await tab.page.wait_for_url(f"**/r/{room['room']}")


async def test_a_rival_is_challenged_from_their_seat(hosting):
    tab, player, rival, _ = await hosting()
    await tab.press(f"More about {rival.name}")
    await tab.press("Challenge")
    await tab.see("This run goes to your rival as a challenge")
    await player.ok("challenge_player", player=rival.id, mode="easy")
    await finish_elsewhere(player, "start")
    await until_reply(rival, "overview", lambda overview: overview["challenged"])


async def test_a_challenge_is_declined_in_its_lobby(hosting):
    tab, player, rival, _ = await hosting()
    await rival.ok("challenge_player", player=player.id, mode="easy")
    await finish_elsewhere(rival, "start")
    (state,) = (await until_reply(player, "overview", lambda overview: overview["challenged"]))["challenged"]
    await tab.open(f"/c/{state['challenge']}")
    await tab.press("Decline")
    await tab.see("Race now")
    overview = await player.ok("overview")
    assert (overview["challenged"], [seat for seat in overview["rooms"] if seat["kind"] == "challenge"]) == ([], [])


async def test_a_phone_explains_every_way_to_play(new_tab):
    tab = await (await new_tab(PHONE)).open()
    for mode in MODES.values():
        await tab.see(mode.promise.render("en"))
    assert await is_in_view(tab.control("Race now"))


@pytest.mark.parametrize(("on_server", "raced"), [(None, "steady"), ("hard", "hard")])
async def test_the_rung_that_a_browser_kept_counts_only_until_the_server_has_one(
    new_tab, new_peer, own, on_server, raced
):
    player = await new_peer(own("Ann"))
    if on_server:
        await lobby(player)
        await player.ok("add_bot", level=on_server)
    tab = await (await new_tab(player=player)).open()
    await tab.page.evaluate("localStorage.setItem('crescent:bot', 'steady')")
    await tab.press("Race now")
    await tab.see("Looking for a rival")
    assert (await player.ok("overview"))["bot_level"] == raced


async def test_restart_after_trying_again_returns_to_that_move(new_tab, new_peer, own):
    player = await new_peer(own("Ann"))
    await race(player, seed=SEED)
    await player.play(known_win()[:12])
    await player.ok("stop")
    await player.next("result")
    await player.ok("practice_again", race=player.race, moves=12)
    tab = await (await new_tab(player=player)).open("/practice")
    table = await tab.labels()
    await tab.play(known_win()[12:13])
    for label in ("Menu", "Restart", "Restart"):
        await tab.press(label)
    await tab.page.locator("dialog").first.wait_for(state="detached")
    assert await tab.labels() == table


@pytest.fixture
def past_the_question(new_tab, new_peer, own):
    """Bob opens that page of the room whose deal Ann has sent as a challenge. Gives his tab, and Ann."""

    async def go_on(page):
        ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
        code = (await ann.ok("challenge", race=await finished_race((ann, 2))))["challenge"]
        tab = await (await new_tab(player=bob)).open(f"/{page}/{ann.of_type('result')[-1]['room']}")
        await tab.see("you can only practise")
        assert not (await bob.ok("accept", challenge=code))["retry"]
        await tab.press("Continue")
        return tab, ann

    return go_on


@pytest.mark.parametrize("page", ["r", "w"])
async def test_a_rooms_link_asks_before_it_costs_a_first_attempt(past_the_question, page):
    tab, _ = await past_the_question(page)
    await tab.see("2 cards home")


async def test_an_overlay_asks_before_it_costs_a_first_attempt(past_the_question):
    tab, ann = await past_the_question("o")
    await tab.page.locator(".overlay", has_text=ann.name).wait_for()


async def test_the_replay_of_a_deleted_player_shows_nobody_elses_run(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    played = await finished_race((ann, 2), (bob, 1))
    await bob.ok("erase", player=bob.id)
    await (await (await new_tab()).open(f"/v/{played}?player={bob.id}")).see("no run in that race")
