"""Notifications, and the site as an app. The service worker is the real one.

No push service can be reached from a test, so a subscription is the stand-in's, and what that
receives is handed to the worker through the DevTools protocol.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.client import CODE, Socket, eventually, guessing, http, join, playing
from tests.push_service import encoded

OFFER = "Tell me when it’s my move"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Mobile Safari/604.1"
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
    whole = chromium.launch(playwright, headless_shell=False)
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


def test_from_the_offer_to_a_tap_on_the_notification(secure, server, device):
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
    secure.page.goto(f"{secure.origin}/rules/")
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

    secure.page.goto(secure.origin)
    secure.page.wait_for_function("() => self.badge === 1")
    secure.open(invitation).press("Leave")
    secure.settled()
    secure.press("Cancel it")
    friend.until(lambda view: view["ending"])
    set_hidden(secure, True)
    secure.page.wait_for_function("() => self.badge === 0")


def test_a_hidden_page_is_told_and_its_return_clears_the_notification(secure, server, device):
    maker, breaker = playing(server)
    secure.sit(breaker).settings()
    breaker.close()
    secure("#push").click()
    secure.is_told("You’ll be told")
    set_hidden(secure, True)
    maker.next("presence", hidden=[breaker.seat])
    maker.do("set_code", round=1, code=CODE)
    deliver(secure, device.next())
    worker = worker_of(secure)
    eventually(lambda: worker.evaluate(SHOWN))
    set_hidden(secure, False)
    eventually(lambda: not worker.evaluate(SHOWN))

    secure.page.reload()
    secure.settings()
    expect(secure("#push")).to_be_checked()
    with secure.page.expect_response("**/push/off"):
        secure("#push").click()
    endpoints = server.sql("SELECT endpoint FROM notifications_subscription")
    assert (device.subscription["endpoint"],) not in endpoints


def test_the_offer_comes_when_the_friend_has_gone_and_can_be_turned_down(secure, server):
    maker, breaker = guessing(server)
    secure.sit(maker)
    expect(secure("#push")).to_be_enabled()
    expect(secure("#push-offer")).to_be_hidden()
    breaker.close()
    expect(secure("#dock").get_by_role("button", name=OFFER)).to_be_visible()
    expect(secure("#main-button")).to_contain_text("Nudge")
    secure.press("No, thanks")
    expect(secure("#dock-reactions")).to_be_visible()


def test_where_push_cannot_work_a_line_says_why(visitor, server):
    maker, breaker = playing(server)
    maker.close()
    plain, iphone = visitor(), visitor(at=server.url, user_agent=IPHONE)
    for player, cause in ((plain, "need https"), (iphone, "home screen")):
        expect(player.sit(breaker)("#push-offer")).to_be_visible()
        expect(player("#push-offer p")).to_contain_text(cause)
        expect(player("#push-offer .button")).to_be_hidden()
        expect(player("#main-button")).to_contain_text("Nudge")
    iphone("#push-offer a").click()
    expect(iphone("#install-steps")).to_be_in_viewport()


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
    player.page.evaluate("dispatchEvent(new Event('online'))")
    expect(player("body")).to_have_attribute("data-you", breaker.seat)
