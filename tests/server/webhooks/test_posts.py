"""What a chat is told, and what its answers do."""

import asyncio
import json
import logging
from datetime import timedelta

import pytest

from crescent_server.outbound.hosted import client
from tests.server.webhooks.club import nothing_waits, open_club, reaches
from tests.support.admin import admin
from tests.support.chats import Channel
from tests.support.club import FIRST_NIGHT, Club
from tests.support.events import Event, check_in, create, export, finish
from tests.support.pushes import HANG, until


async def tried_again(club, channel):
    """The calendar stands still, so it is turned until the pause is over."""

    async def has_come():
        club.now += timedelta(seconds=5)
        return channel.posts

    await until(has_come)


@pytest.mark.parametrize(("chat", "mark"), [("discord", "<t:{}:F>"), ("slack", "<!date^{}^")])
async def test_every_post_of_three_weekly_nights_comes_once_across_a_restart(sqlite_site, service, chat, mark):
    site, channel = sqlite_site, Channel(service, chat)
    club = await open_club(site, service, channel, rounds=1, repeat="weekly")
    # The clocks go back after the first.
    starts = [FIRST_NIGHT, *(FIRST_NIGHT + timedelta(weeks=weeks, hours=1) for weeks in (1, 2, 3))]
    link = f"{site.url}/t/{club.lasting}"
    for week in range(3):
        club.now = starts[week] - timedelta(minutes=20)
        invitation = await channel.next()
        assert mark.format(int(starts[week].timestamp())) in invitation and invitation.endswith(link)
        await club.begin(club.ann, club.bob)
        if week == 1:
            channel.answers = [503]
        await club.play(1, (club.ann, 2), (club.bob, 1))
        await club.go_to_next_edition()
        if week == 1:
            await reaches(club, "failing")
            await club.restart(down_for=timedelta(minutes=1))
        podium, table = (await channel.next()).splitlines(), await channel.next()
        assert podium[0].startswith("`Thursdays` · Round 1 of 1.")
        assert [row[-3:] for row in podium[2:4]] == [
            "Ann",
            "Bob",
        ]
        assert " 1.  2  Ann\n 2.  1  Bob" in table and mark.format(int(starts[week + 1].timestamp())) in table
    await nothing_waits(site)
    assert len(channel.posts) == 9


async def test_two_nodes_make_each_post_once_and_in_order(redis_site, service):
    for _ in range(2):
        await redis_site.start(outbound_hosts=[service.host])
    channel, (boss, ann) = Channel(service, "discord"), await redis_site.players("Boss", "Ann")
    event = Event(boss, await create(boss, boss, ann, rounds=1, webhook=channel.url))
    assert "Join:" in await channel.next()
    await boss.send("tournament_next", tournament=event.code)
    await check_in(boss, ann)
    await asyncio.gather(finish(boss, 1), finish(ann, 2))
    assert "Round 1 of 1" in await channel.next() and "final table" in await channel.next()
    await nothing_waits(redis_site)
    assert len(channel.tries) == 3


async def test_a_post_waits_as_long_as_the_chat_asks(sqlite_site, service):
    channel = Channel(service, "slack", (429, {"Retry-After": "600"}))
    club = await open_club(sqlite_site, service, channel)
    asked_at = club.now
    await club.ok("webhook_test")
    assert "busy (429)" in (await reaches(club, "failing"))["you"]["webhook"]["text"]
    club.now += timedelta(seconds=590)
    await tried_again(club, channel)
    assert club.now - asked_at >= timedelta(seconds=600) and len(channel.tries) == 2


async def test_play_goes_on_while_the_chat_hangs(sqlite_site, service):
    channel = Channel(service, "discord", HANG)
    club = await open_club(sqlite_site, service, channel, rounds=1)
    await club.ok("webhook_test")
    await club.begin(club.ann)
    await club.play(1, (club.ann, 1))
    await club.until(phase="finished")
    assert channel.posts == []


async def test_a_post_that_got_no_answer_is_made_again(sqlite_site, service, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE_SECONDS", 0.5)
    channel = Channel(service, "discord", HANG)
    club = await open_club(sqlite_site, service, channel)
    await club.ok("webhook_test")
    assert "does not answer" in (await reaches(club, "failing"))["you"]["notices"][-1]
    await tried_again(club, channel)
    assert (await reaches(club, "working"))["you"]["notices"] == []


async def test_only_organisers_are_told_of_a_refusal_and_nobody_the_url(sqlite_site, service, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.INFO, "websockets")  # the test's own client
    channel = Channel(service, "discord", 401)
    club = await open_club(sqlite_site, service, channel)
    await club.ok("configure", webhook=channel.url)
    await club.ok("webhook_test")
    assert "refused (401)" in (await reaches(club, "failing"))["you"]["notices"][-1]
    you = (await club.ok("watch", by=club.ann))["you"]
    assert you["webhook"] is None and you["notices"] == []
    assert "posted to a chat" in (await export(club.boss, club.code))["log"][-1]["text"]
    await club.boss.ok("own_data")
    assert channel.secret not in json.dumps(club.boss.frames) + caplog.text


async def test_a_404_stops_it_for_good(sqlite_site, service):
    channel = Channel(service, "discord", 404)
    club = await open_club(sqlite_site, service, channel, rounds=1, repeat="weekly")
    await club.ok("webhook_test")
    await reaches(club, "stopped")
    await club.begin(club.ann)
    await club.play(1, (club.ann, 1))
    assert "no longer knows" in (await club.go_to_next_edition())["you"]["notices"][-1]
    await nothing_waits(sqlite_site)
    assert len(channel.tries) == 1


async def test_a_removed_webhook_is_deleted(sqlite_site, service):
    club = await open_club(sqlite_site, service, Channel(service, "slack"))
    node = sqlite_site.nodes[0]
    webhook = node.tournament(club.code).current.webhook
    assert (await club.ok("configure", webhook=None))["you"]["webhook"] is None
    assert await node.ledger.webhooks.url(webhook.id) is None


@pytest.mark.parametrize("is_giver", [True, False])
async def test_a_webhook_goes_with_the_account_of_whoever_gave_it(sqlite_site, service, is_giver):
    club = await open_club(sqlite_site, service, channel := Channel(service, "slack"))
    await club.ok("join", by=club.ann)
    await club.ok("organiser", player=club.ann.name)
    if not is_giver:
        await club.ok("configure", by=club.ann, webhook=channel.url)
    node = sqlite_site.nodes[0]
    webhook = node.tournament(club.code).current.webhook
    await club.boss.ok("erase", player=club.boss.id)
    assert await node.ledger.webhooks.url(webhook.id) == (None if is_giver else channel.url)
    assert ((await club.ok("watch", by=club.ann))["you"]["webhook"]["state"] == "stopped") == is_giver


async def test_a_new_chat_hears_of_no_earlier_round_and_in_its_organisers_language(sqlite_site, service):
    club, channel = await Club(sqlite_site, outbound_hosts=[service.host]).open(rounds=2), Channel(service, "slack")
    await club.begin(club.ann)
    await club.play(1, (club.ann, 1))
    await club.until(rounds_over=1)
    await club.ok("configure", by=await sqlite_site.player(token=club.boss.token, language="ru"), webhook=channel.url)
    await club.play(2, (club.ann, 1))
    assert "2 из 2" in await channel.next()


async def test_a_host_that_is_not_listed_is_refused_when_given(sqlite_site, service):
    await sqlite_site.start(outbound_hosts=[])
    channel = Channel(service, "discord")
    reply = await (await sqlite_site.player("Boss")).ask("tournament_create", name="Cup", webhook=channel.url)
    assert reply["code"] == "bad_settings" and channel.secret not in reply["message"]


async def test_a_host_that_has_left_the_list_gets_nothing(sqlite_site, service):
    channel = Channel(service, "discord")
    club = await open_club(sqlite_site, service, channel)
    club.settings = {"outbound_hosts": []}
    await club.restart()
    await club.ok("webhook_test")
    await reaches(club, "failing")
    assert channel.tries == []


async def test_only_an_organiser_sends_tests_and_only_a_few(sqlite_site, service):
    club = await open_club(sqlite_site, service, Channel(service, "discord"))
    assert (await club.ask("webhook_test", by=club.ann))["code"] == "not_host"
    assert [(await club.ask("webhook_test")).get("code") for _ in range(6)] == [*[None] * 5, "limit"]


async def test_on_a_private_server_only_a_trusted_member_posts(sqlite_site, service):
    club, channel = await Club(sqlite_site, outbound_hosts=[service.host]).open(), Channel(service, "discord")
    club.settings["private"] = True
    await club.restart()
    assert (await club.ask("configure", webhook=channel.url))["code"] == "not_host"
    await admin(sqlite_site, "trust", "Boss")
    await club.ok("configure", webhook=channel.url)
    await admin(sqlite_site, "untrust", "Boss")
    await club.ok("webhook_test")
    await reaches(club, "stopped")
    assert channel.tries == []


async def test_the_text_to_copy_is_the_post(sqlite_site, service):
    channel = Channel(service, "discord")
    club = await open_club(sqlite_site, service, channel, rounds=2)
    assert "2030-10-24 19:00 Europe/Berlin" in (await club.ok("post", by=club.ann))["text"]
    club.now = FIRST_NIGHT - timedelta(minutes=20)
    await channel.next()
    await club.begin(club.ann)
    await club.play(1, (club.ann, 1))
    assert await channel.next() == (await club.ok("post", by=club.ann))["text"]


async def test_a_round_of_matches_is_posted_as_their_scores(sqlite_site):
    players = await sqlite_site.players("Boss", "Ann", "Bob", "Cat")
    event = Event(players[0], await create(players[0], *players, format="round_robin", seeding="roster"))
    await event.boss.send("tournament_next", tournament=event.code)
    await check_in(*players)
    for home, player in enumerate(players, 1):
        await finish(player, home)
    await event.until(rounds_over=1)
    assert sorted((await event.ok("post"))["text"].splitlines()[2:4]) == ["Bob  1 : 0  Ann", "Cat  1 : 0  Boss"]


async def test_a_waiting_podium_is_dropped_when_its_round_is_run_again(sqlite_site, service):
    channel = Channel(service, "discord")
    club = await open_club(sqlite_site, service, channel, rounds=2, auto_advance=None)
    await club.begin(club.ann)
    await channel.next()
    channel.answers = [503]
    await club.play(1, (club.ann, 1))
    await reaches(club, "failing")
    await club.ok("rerun")
    club.now += timedelta(minutes=1)
    await nothing_waits(sqlite_site)
    assert len(channel.posts) == 1


async def one_round_won_by_ann(site, service, channel, *podiums_answers):
    club = await open_club(site, service, channel, rounds=1)
    await club.begin(club.ann, club.bob)
    await channel.next()
    channel.answers = list(podiums_answers)
    await club.play(1, (club.ann, 2), (club.bob, 1))
    return club


async def test_a_final_table_that_changes_is_posted_again(sqlite_site, service):
    club = await one_round_won_by_ann(sqlite_site, service, channel := Channel(service, "discord"))
    await channel.next()
    assert " 1.  2  Ann" in (first := await channel.next()) and "replaces" not in first
    await club.ok("disqualify", player="Ann")
    assert "Ann" not in (again := await channel.next()) and "It replaces any" in again
    await club.ok("undo")
    assert " 1.  2  Ann" in await channel.next()


async def test_an_undone_change_of_organisers_repeats_no_table(sqlite_site, service):
    club = await one_round_won_by_ann(sqlite_site, service, channel := Channel(service, "discord"))
    await channel.next(), await channel.next()
    await club.ok("organiser", player="Ann")
    await club.ok("organiser_remove", player="Ann")
    await club.ok("undo")
    await club.ok("webhook_test")  # which is posted after any table
    assert "Ann" not in await channel.next()


async def test_a_round_that_was_played_again_says_so_and_brings_a_new_table(sqlite_site, service):
    club = await one_round_won_by_ann(sqlite_site, service, channel := Channel(service, "discord"))
    assert "played again" not in await channel.next() + await channel.next()
    await club.ok("rerun")
    await club.play(1, (club.ann, 1), (club.bob, 2))
    assert "played again" in await channel.next() and " 1.  2  Bob" in await channel.next()


async def test_a_rerun_that_is_undone_brings_the_first_podium_back(sqlite_site, service):
    club = await one_round_won_by_ann(sqlite_site, service, channel := Channel(service, "discord"))
    first, _ = await channel.next(), await channel.next()
    await club.ok("rerun")
    await club.play(1, (club.ann, 1), (club.bob, 2))
    await channel.next(), await channel.next()
    await club.ok("undo")
    heading, *podium = (await channel.next()).splitlines()
    assert heading.endswith("Its rerun was undone.") and podium == first.splitlines()[1:]


async def test_the_chat_hears_of_a_skipped_date_and_of_its_return(sqlite_site, service):
    club = await open_club(sqlite_site, service, channel := Channel(service, "discord"), repeat="weekly")
    club.now = FIRST_NIGHT - timedelta(minutes=20)
    invitation = await channel.next()
    await club.ok("skip")
    assert str(int((FIRST_NIGHT + timedelta(weeks=1, hours=1)).timestamp())) in await channel.next()
    await club.ok("configure", starts_at=FIRST_NIGHT.isoformat())
    assert await channel.next() == invitation


async def test_the_chat_hears_that_a_cancellation_was_undone(sqlite_site, service):
    club = await open_club(sqlite_site, service, channel := Channel(service, "discord"))
    await club.ok("cancel")
    assert "cancelled" in await channel.next()
    await club.ok("undo")
    assert "It starts at" in await channel.next()


async def test_a_refused_post_stays_among_the_notices_until_a_test(sqlite_site, service):
    club = await one_round_won_by_ann(sqlite_site, service, channel := Channel(service, "discord"), 400)
    assert "final table" in await channel.next()
    await nothing_waits(sqlite_site)
    assert "did not reach Discord" in (await reaches(club, "working"))["you"]["notices"][-1]
    assert not any("did not reach" in notice for notice in (await club.ok("webhook_test"))["you"]["notices"])


@pytest.mark.parametrize(("answer", "state"), [(404, "stopped"), (503, "failing")])
async def test_a_webhook_that_replaces_a_broken_one_gets_the_latest_result(sqlite_site, service, answer, state):
    club = await one_round_won_by_ann(sqlite_site, service, Channel(service, "discord"), answer)
    await reaches(club, state)
    await club.ok("configure", webhook=(channel := Channel(service, "slack")).url)
    assert "final table" in await channel.next()


@pytest.mark.parametrize("answer", [429, 503])
async def test_organisers_are_told_of_a_post_that_went_stale(sqlite_site, service, answer):
    club = await one_round_won_by_ann(sqlite_site, service, channel := Channel(service, "discord"), answer)

    async def is_waiting():
        return len(channel.tries) == 2 and len(sqlite_site.nodes[0].tournament(club.code).current.posted) == 3

    await until(is_waiting)
    club.now += timedelta(hours=25)
    await club.until(where=lambda event: "so it was dropped" in event["you"]["webhook"]["text"])
    assert len(channel.posts) == 1


async def test_a_start_that_is_moved_to_soon_is_told_once(sqlite_site, service):
    club = await open_club(sqlite_site, service, channel := Channel(service, "discord"))
    await club.ok("configure", starts_at=(club.now + timedelta(minutes=20)).isoformat())
    assert "It starts at" in await channel.next()
    await club.ok("webhook_test")
    assert "This is a test" in await channel.next()


async def test_a_waiting_invitation_gives_way_to_a_later_one(sqlite_site, service):
    club = await open_club(sqlite_site, service, channel := Channel(service, "discord", 503))
    club.now = FIRST_NIGHT - timedelta(minutes=20)
    await reaches(club, "failing")
    await club.ok("cancel")
    await club.ok("undo")
    await club.ok("webhook_test")
    await tried_again(club, channel)
    assert "It starts at" in await channel.next() and "This is a test" in await channel.next()


async def test_the_chat_hears_of_a_first_date(sqlite_site, service):
    channel = Channel(service, "discord")
    club = await open_club(sqlite_site, service, channel, starts_at=None, drop_in=False)
    assert "when the organiser says" in await channel.next()
    await club.ok("configure", starts_at=FIRST_NIGHT.isoformat())
    assert str(int(FIRST_NIGHT.timestamp())) in await channel.next()


async def test_a_restore_brings_back_no_webhook_that_was_removed(sqlite_site, service, tmp_path):
    club = await open_club(sqlite_site, service, channel := Channel(service, "discord"))
    await admin(sqlite_site, "backup", tmp_path / "copy")
    await club.ok("configure", webhook=None)
    await sqlite_site.stack.aclose()
    for _ in range(2):
        await admin(sqlite_site, "restore", tmp_path / "copy", "--replace")
    await club.restart()
    assert (await club.ok("watch"))["you"]["webhook"]["state"] == "stopped"
    assert (await club.ask("webhook_test"))["code"] == "wrong_phase"
    assert channel.tries == []
