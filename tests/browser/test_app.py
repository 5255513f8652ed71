"""Notifications, and the site as an app. The service worker is the real one.

No push service can be reached from a test, so a subscription is the stand-in's, and what that
receives is handed to the worker through the DevTools protocol.
"""

import json

import pytest

from tests.browser import chromium
from tests.browser.waiting import expect
from tests.client import CODE, Socket, eventually, guessing, http, join, playing
from tests.push_service import encoded

OFFER = "Tell me when it’s my move"
SUBSCRIBING = """{
    const unsubscribe = async () => delete localStorage.serverKey;
    const subscription = {toJSON: () => (%s), unsubscribe};
    PushManager.prototype.getSubscription = async () => localStorage.serverKey && subscription;
    PushManager.prototype.subscribe = async ({applicationServerKey}) => {
        localStorage.serverKey = JSON.stringify([...applicationServerKey]);
        return subscription;
    };
}"""
BADGE = "navigator.setAppBadge = async (count) => { self.badge = count }"
SHOWN = "async () => (await registration.getNotifications()).map((n) => [n.title, n.body])"


@pytest.fixture(scope="module")
def browser(playwright):
    whole = chromium.launch(playwright, headless_shell=False, seen=False)
    yield whole
    whole.close()


@pytest.fixture
def secure(visitor, server, device):
    """A browser on loopback, which counts as https."""
    player = visitor(at=server.url, permissions=["notifications"])
    player.context.add_init_script(SUBSCRIBING % json.dumps(device.subscription))
    return player


def worker_of(player):
    player.page.wait_for_function("() => navigator.serviceWorker.controller")
    return player.context.service_workers[-1]


def deliver(player, push):
    devtools, found = player.context.new_cdp_session(player.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: player.page.evaluate("true") and found)
    message = {"origin": player.origin, "data": json.dumps(push.message)}
    message["registrationId"] = found[0]["registrationId"]
    devtools.send("ServiceWorker.deliverPushMessage", message)


def set_hidden(player, hidden):
    player.page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", {value, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def from_the_offer_to_a_tap_on_the_notification(secure, server, device):
    invitation = secure.start()
    match_id = invitation.split("/")[-2]
    assert secure.page.evaluate("localStorage.serverKey") is None  # nothing is asked unbidden
    secure.press(OFFER)
    secure.is_told("You’ll be told")
    expect(secure("#push-offer")).to_be_hidden()
    key = encoded(bytes(json.loads(secure.page.evaluate("localStorage.serverKey"))))
    assert key == http.get(f"{server.url}/api/v1/push").json()["key"]

    worker = worker_of(secure)
    secure.context.add_init_script(BADGE)
    worker.evaluate(
        f"{{ {BADGE}; clients.openWindow = async (url) => {{ self.opened = url }} }}; 0"
    )
    watcher = Socket(server, match_id)
    secure.go("/rules/")
    watcher.next("presence", online=[])
    friend = Socket(server, match_id, join(server, match_id, "Bo")["token"])
    for shown in (
        ["Bo has joined", "They are looking at the rules."],
        ["Your move", "Bo suggests other rules."],
    ):
        deliver(secure, device.next())
        eventually(lambda shown=shown: worker.evaluate(SHOWN) == [shown])
        friend.do("propose", proposal=1, preset="easy")
    eventually(lambda: worker.evaluate("self.badge") == 1)
    worker.evaluate("""async () => {
        const [notification] = await registration.getNotifications();
        const tap = new NotificationEvent("notificationclick", {notification});
        dispatchEvent(Object.assign(tap, {waitUntil() {}}));
    }""")
    eventually(lambda: worker.evaluate("self.opened") == invitation)

    secure.go()
    secure.page.wait_for_function("() => self.badge === 1")
    secure.open(invitation).press("Leave")
    secure.press("Cancel it")
    expect(secure("#verdict")).to_have_text("The invitation was cancelled")
    friend.until(lambda view: view["ending"] == "cancelled")
    set_hidden(secure, True)
    secure.page.wait_for_function("() => self.badge === 0")


def the_offer_comes_when_the_friend_has_gone_and_can_be_turned_down(secure, server):
    maker, breaker = guessing(server)
    secure.sit(maker)
    expect(secure("#push")).to_be_enabled()
    expect(secure("#push-offer")).to_be_hidden()
    breaker.close()
    expect(secure("#dock").get_by_role("button", name=OFFER)).to_be_visible()
    expect(secure("#main-button")).to_contain_text("Nudge")
    secure.press("No, thanks")
    expect(secure("#dock-reactions")).to_be_visible()


def a_hidden_page_is_told_until_they_are_switched_off(secure, server, device):
    maker, breaker = playing(server)
    secure.sit(breaker).settings()
    breaker.close()
    secure.click("#push")
    secure.is_told("You’ll be told")
    set_hidden(secure, True)
    maker.next("presence", hidden=[breaker.seat])
    maker.do("set_code", round=1, code=CODE)
    deliver(secure, device.next())
    worker = worker_of(secure)
    eventually(lambda: worker.evaluate(SHOWN))
    set_hidden(secure, False)  # which clears it
    eventually(lambda: not worker.evaluate(SHOWN))

    secure.page.reload()
    secure.settings()
    expect(secure("#push")).to_be_checked()
    with secure.page.expect_response("**/push/off"):
        secure.click("#push")
    endpoints = server.sql("SELECT endpoint FROM notifications_subscription")
    assert (device.subscription["endpoint"],) not in endpoints


def test_notifications_are_declined_switched_on_and_off_and_lead_to_the_match(
    secure, server, device
):
    the_offer_comes_when_the_friend_has_gone_and_can_be_turned_down(secure, server)
    a_hidden_page_is_told_until_they_are_switched_off(secure, server, device)
    from_the_offer_to_a_tap_on_the_notification(secure.clear_data(), server, device)


def test_it_is_installable_and_offline_shows_a_page_of_its_own(visitor, server, relay):
    line = relay.forward_to(server.port)
    _, breaker = guessing(server)
    player = visitor(at=f"http://127.0.0.1:{line.port}", locale="cs").sit(breaker)
    worker = worker_of(player)
    found = player.context.new_cdp_session(player.page).send("Page.getInstallabilityErrors")
    assert [error["errorId"] for error in found["installabilityErrors"]] == ["in-incognito"]
    player.page.reload()
    player.connected()
    assert worker.evaluate("caches.keys()") == []
    line.cut()
    player.page.reload()
    expect(player("h1")).to_have_text("Jsi offline")
    assert breaker.id not in player.page.content()
    line.recover()
    player.goes_online()
    expect(player("body")).to_have_attribute("data-you", breaker.seat)
