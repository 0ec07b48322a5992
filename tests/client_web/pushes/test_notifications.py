"""Asking for pushes, and showing them. The browser's own push service is never reached: a script stands in for it."""

import json
import re

import pytest
import pytest_asyncio

from tests.support.browser import PHONE, POCKET
from tests.support.programs import Server, eventually
from tests.support.pushes import PushService
from tests.support.wire import lobby, until_reply

pytestmark = pytest.mark.asyncio(loop_scope="module")

STAND_IN = """({endpoint, p256dh, auth}) => {
  const kept = () => localStorage.subscribed && {
    endpoint,
    options: {applicationServerKey: Uint8Array.from(JSON.parse(localStorage.subscribed)).buffer},
    toJSON: () => ({endpoint, keys: {p256dh, auth}}),
    unsubscribe: async () => delete localStorage.subscribed,
  };
  PushManager.prototype.getSubscription = async () => kept() || null;
  PushManager.prototype.subscribe = async ({applicationServerKey}) => {
    localStorage.subscribed = JSON.stringify([...applicationServerKey]);
    return kept();
  };
  Object.defineProperty(Notification, "permission", {get: () => localStorage.permission ?? "default"});
  Notification.requestPermission = async () => (localStorage.permission = localStorage.answer ?? "granted");
}"""
# A headless shell has no tray to put a notification in, so what the worker hands to the browser is read on its way.
WATCH_NOTIFICATIONS = """() => {
  const show = registration.showNotification.bind(registration);
  self.shown = new Promise((resolve) => {
    registration.showNotification = (title, options) => show(title, options).finally(() => resolve(options));
  });
}"""
# Only a real tap lets a worker focus a window, so that last step fails here.
TAP = """(data) => {
  const [notification, waitUntil] = [{data, close() {}}, (done) => done.catch(() => {})];
  dispatchEvent(Object.assign(new Event("notificationclick"), {notification, waitUntil}));
}"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def service():
    async with PushService() as started:
        yield started


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    with Server(tmp_path_factory.mktemp("server"), None, "--outbound-hosts", service.host) as started:
        yield started
    assert "Traceback" not in started.log.read_text()


@pytest.fixture
def phone(new_tab, new_peer, own, service):
    """A tab, its player's other connection, which is not looking, and what the stand-in gets for it."""

    async def new(path="/account"):
        player, device = await new_peer(own("Ann"), looking=False), service.device()
        tab = await new_tab(PHONE, player=player, permissions=["notifications"], **POCKET)
        await tab.page.context.add_init_script(f"({STAND_IN})({json.dumps(device.fields)})")
        return await tab.open(path), player, device

    return new


async def has_devices(player, count):
    await until_reply(player, "pushes", lambda reply: reply["devices"] == count)


async def subscribed(phone):
    tab, player, device = await phone()
    await tab.press("Turn on here")
    await tab.see("They are on here")
    return tab, player, device


async def deliver(tab, push):
    """As the browser's push service would."""
    (worker,) = tab.page.context.service_workers
    await worker.evaluate(WATCH_NOTIFICATIONS)
    session, registrations = await tab.page.context.new_cdp_session(tab.page), []
    session.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    await session.send("ServiceWorker.enable")
    await eventually(lambda: registrations)
    fields = {"origin": tab.url, "registrationId": registrations[0]["registrationId"], "data": json.dumps(push)}
    await session.send("ServiceWorker.deliverPushMessage", fields)
    return await worker.evaluate("shown")


async def test_a_hidden_tab_is_called_to_its_league_and_a_tap_opens_that(phone, new_peer, own):
    boss = await new_peer(own("Boss"))
    about = {
        "tournament": (await boss.ok("tournament_create", name="Cup", format="series", window=86_400))["tournament"]
    }
    await boss.ok("tournament_join", **about)
    tab, _, device = await phone(path := f"/t/{about['tournament']}")
    await tab.press("Enter the tournament")
    await tab.see("Notify me of my rounds")
    assert await tab.page.evaluate("Notification.permission") == "default"
    await tab.press("Notify me of my rounds")
    await tab.see("Notifications are on")
    await tab.press("Rules")
    await tab.hide()
    await eventually(lambda: "looking" in tab.sent)
    await boss.ok("tournament_next", **about)
    shown = await deliver(tab, await device.next())
    assert re.fullmatch(r"Cup: round 1 is yours to play · open until \w+ \d+, \d{4}.*", shown["body"])
    assert shown["tag"] and shown["renotify"]
    await tab.page.context.service_workers[0].evaluate(TAP, shown["data"])
    await tab.page.wait_for_url(tab.url + path)


async def test_a_page_in_view_is_not_called(phone, service, new_peer, own):
    _, player, device = await subscribed(phone)
    await lobby(player, await new_peer(own("Bob")))
    witness = await new_peer(own("Cat"))
    later = await service.subscribe(witness)
    await lobby(witness, await new_peer(own("Dan")))
    await later.next()
    assert device.tries == []


async def test_a_switch_turns_its_kind_off(phone):
    tab, player, _ = await subscribed(phone)
    await tab.page.get_by_label("You are challenged").uncheck()
    await until_reply(player, "pushes", lambda reply: reply["off"] == ["challenge"])


async def test_a_switch_leaves_what_another_device_has_chosen(phone):
    tab, player, _ = await subscribed(phone)
    await tab.page.get_by_label("You are challenged").uncheck()
    await until_reply(player, "pushes", lambda reply: reply["off"] == ["challenge"])
    await player.ok("pushes", turn_off="league")
    await tab.page.get_by_label("You are challenged").check()
    await until_reply(player, "pushes", lambda reply: reply["off"] == ["league"])


async def test_turning_them_off_ends_the_subscription_on_both_sides(phone):
    tab, player, _ = await subscribed(phone)
    await tab.press("Turn off here")
    await has_devices(player, 0)
    assert await tab.page.evaluate("localStorage.subscribed") is None


async def test_signing_out_ends_the_browsers_subscription(phone):
    tab, _, _ = await subscribed(phone)
    await tab.press("Sign out of this browser")
    await tab.press("Sign out")
    await tab.page.wait_for_function("() => !localStorage.subscribed")


async def test_becoming_another_player_ends_it_too(phone, new_peer, own):
    tab, _, _ = await subscribed(phone)
    code = (await (await new_peer(own("Bob"))).ok("link"))["code"]
    await tab.open("/link")
    await tab.page.locator("input[name=code]").fill(code)
    await tab.page.keyboard.press("Enter")
    await tab.press("Replace")
    await tab.page.wait_for_function("() => !localStorage.subscribed")


async def test_a_subscription_that_the_server_has_lost_is_sent_again_at_the_next_visit(phone):
    tab, player, device = await subscribed(phone)
    await player.ok("push_unsubscribe", endpoint=device.endpoint)
    await tab.open("/")
    await has_devices(player, 1)


async def test_a_refusal_is_explained_and_nothing_more_is_offered(phone):
    tab, _, _ = await phone()
    await tab.page.evaluate("localStorage.answer = 'denied'")
    await tab.press("Turn on here")
    await tab.see("This browser blocks notifications")
    await tab.see_no("Turn on here")


async def test_nothing_is_offered_without_a_service_worker(new_tab, new_peer, own):
    tab = await (await new_tab(player=await new_peer(own("Ann")))).open("/account")
    await tab.see("Blocked players")
    await eventually(lambda: "pushes" in tab.sent)
    assert await tab.text("Notifications").count() == 0
