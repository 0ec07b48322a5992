"""A season's editions share a webhook."""

from datetime import timedelta

import pytest

from tests.server.webhooks.club import nothing_waits, open_club, reaches
from tests.support.chats import Channel
from tests.support.club import FIRST_NIGHT, Club
from tests.support.events import finish


async def test_the_final_table_leads_to_an_edition_that_was_made_by_hand(sqlite_site, service):
    club = await open_club(sqlite_site, service, channel := Channel(service, "discord"))
    starts_at = (FIRST_NIGHT + timedelta(weeks=4)).isoformat()
    following = await club.boss.ok("tournament_create", after=club.code, starts_at=starts_at)
    await club.ok("cancel")
    assert (await channel.next()).endswith(f"/t/{following['tournament']}")


async def test_a_change_to_an_earlier_night_goes_to_the_present_chat_with_its_date(sqlite_site, service):
    club = await open_club(sqlite_site, service, old := Channel(service, "discord"), rounds=1, repeat="weekly")
    first = club.code
    await club.begin(club.ann, club.bob)
    await club.play(1, (club.ann, 2), (club.bob, 1))
    await club.go_to_next_edition()
    while "final table" not in await old.next():
        continue
    await club.ok("configure", webhook=(new := Channel(service, "slack")).url)
    await club.boss.ok("tournament_disqualify", tournament=first, player="Ann")
    assert f"About the edition of <!date^{int(FIRST_NIGHT.timestamp())}^" in await new.next()


@pytest.mark.parametrize(("answer", "state"), [(404, "stopped"), (503, "failing")])
async def test_the_next_editions_new_webhook_gets_the_table_that_was_lost(sqlite_site, service, answer, state):
    club = await open_club(sqlite_site, service, old := Channel(service, "discord"), rounds=1, repeat="weekly")
    await club.begin(club.ann)
    await old.next()
    old.answers = [answer]
    await club.play(1, (club.ann, 1))
    if (await club.go_to_next_edition())["you"]["webhook"]["state"] != state:
        await reaches(club, state)
    await club.ok("configure", webhook=(new := Channel(service, "slack")).url)
    assert "final table" in await new.next()


async def test_a_table_that_arrived_is_not_posted_again_when_a_later_post_fails(sqlite_site, service):
    club = await open_club(sqlite_site, service, old := Channel(service, "discord"), rounds=1, repeat="weekly")
    await club.begin(club.ann)
    await club.play(1, (club.ann, 1))
    await club.go_to_next_edition()
    while "final table" not in await old.next():
        continue
    old.answers = [404]
    await club.ok("webhook_test")
    await reaches(club, "stopped")
    await club.ok("configure", webhook=(new := Channel(service, "slack")).url)
    await club.ok("webhook_test")
    assert "This is a test" in await new.next()
    await nothing_waits(sqlite_site)
    assert not any("final table" in post for post in new.posts)


async def test_a_running_edition_behind_one_that_is_over_posts_to_the_new_chat(sqlite_site, service):
    club = await open_club(sqlite_site, service, Channel(service, "discord"), rounds=1)
    await club.begin(club.ann)
    await club.sit(club.ann, 1)
    second = (await club.boss.ok("tournament_create", after=club.code))["tournament"]
    await club.boss.ok("tournament_cancel", tournament=second)
    await club.boss.ok("tournament_create", after=second, webhook=(new := Channel(service, "slack")).url)
    await finish(club.ann, 1)
    while "final table" not in await new.next():
        continue


async def test_an_edition_that_had_no_webhook_posts_to_that_of_the_next(sqlite_site, service):
    club, channel = await Club(sqlite_site, outbound_hosts=[service.host]).open(), Channel(service, "discord")
    starts_at = (FIRST_NIGHT + timedelta(weeks=4)).isoformat()
    await club.boss.ok("tournament_create", after=club.code, starts_at=starts_at, webhook=channel.url)
    await club.ok("cancel")
    assert "cancelled" in await channel.next()
