import base64

import pytest
from django.core.exceptions import ImproperlyConfigured

from mastermind_site import environment
from notifications import services, vapid
from tests.client import bearer, create, http, seated
from tests.push_service import decoded, encoded, verify
from tests.visitor import Visitor


def endpoints(site, *devices):
    """Those of these devices that the server has, in order of age."""
    stored = site.sql("SELECT endpoint FROM notifications_subscription ORDER BY id")
    known = {device.subscription["endpoint"]: device for device in devices}
    return [known[endpoint] for (endpoint,) in stored if endpoint in known]


@pytest.mark.parametrize(
    "origin",
    [
        "https://fcm.googleapis.com",
        "https://jmt17.google.com",
        "https://updates.push.services.mozilla.com",
        "https://web.push.apple.com",
        "https://wns2-par02p.notify.windows.com",
    ],
)
def test_only_a_known_service_itself_counts(origin):
    """These are only parsed: nothing is sent."""
    host = origin.removeprefix("https://")
    assert services.origin_of(f"{origin}/w/a:b_c-d?token=e%2b=") == origin
    others = [f"http://{host}/a", f"{origin}:8443/a", f"{origin}.example.test/a", f"{origin}/a\n"]
    others += [f"{origin}{sign}@example.test/a" for sign in ("", "\\", "#", "?", ":443", "\t")]
    others += [f"https://example.test/{host}", f"https://example{host.partition('.')[2]}/a"]
    others += [f"{origin}/{'a' * 2048}", f"{origin}/ü", f" {origin}/a", ""]
    assert [other for other in others if services.origin_of(other)] == []


def test_the_operators_origins(monkeypatch):
    monkeypatch.setenv("MASTERMIND_PUSH_ORIGINS", " HTTPS://Push.test:443/, http://127.0.0.1:9 ,")
    assert environment.push_origins() == ["https://push.test", "http://127.0.0.1:9"]
    monkeypatch.setenv("MASTERMIND_PUSH_ORIGINS", "push.test")
    with pytest.raises(ImproperlyConfigured, match=r"not 'push\.test'"):
        environment.push_origins()


@pytest.mark.django_db
@pytest.mark.usefixtures("own_runtime")
@pytest.mark.parametrize(
    ("address", "contact"),
    [
        ("https://play.example.org:8443", "https://play.example.org"),
        ("https://localhost", vapid.NO_CONTACT),
        ("http://192.168.1.5:8000", vapid.NO_CONTACT),
    ],
)
def test_the_contact_is_one_that_apple_takes(address, contact):
    claims, key = verify(vapid.authorization(vapid.key(), "https://web.push.apple.com", address))
    assert (claims["sub"], key) == (contact, vapid.public_key())
    assert len(decoded(key)) == 65


def test_bad_subscriptions_are_refused(site, device):
    match, keys = create(site), device.subscription["keys"]
    point = decoded(keys["p256dh"])

    def status(body, token=match["token"], match_id=match["id"]):
        url = f"{site.url}/api/v1/matches/{match_id}/push"
        return http.post(url, json=body, headers=bearer(token)).status_code

    off_curve, compressed = point[:-1] + bytes([point[-1] ^ 1]), b"\2" + point[1:33]
    wrong = [{"p256dh": bad} for bad in ("", "é", 7, encoded(off_curve), encoded(compressed))]
    wrong += [{"auth": bad} for bad in ("", None, "a" * 21, "a" * 24, "!" * 22, "a" * 5000)]
    bodies = [device.subscription | {"keys": keys | each} for each in wrong]
    bodies += [[], {}, {"keys": keys}, {"endpoint": device.subscription["endpoint"]}]
    assert {status(body) for body in bodies} == {400}
    assert [status(device.subscription, token) for token in (None, "wrong")] == [401, 401]
    assert status(device.subscription, match_id="A" * 12) == 404
    assert endpoints(site, device) == []
    padded = {name: base64.b64encode(decoded(key)).decode() for name, key in keys.items()}
    assert status(device.subscription | {"keys": padded}) == 201


def test_a_token_keeps_its_five_latest_and_a_browser_its_last(site, push_service):
    match, ada = create(site), Visitor(site)
    devices = [push_service.device() for _ in range(8)]
    for device in [*devices[:6], devices[5]]:
        device.subscribe(site, match["id"], match["token"])
    assert ada.subscribe(devices[6]).status_code == 409
    ada.start()
    for device in devices[6:]:
        ada.subscribe(device)
    assert endpoints(site, *devices) == [*devices[1:6], devices[7]]


def test_renewing_follows_the_language_and_endpoint_but_revives_nothing(site, sender, push_service):
    ada, old, new = Visitor(site), push_service.device(), push_service.device()
    match_id = ada.start()
    ada.subscribe(old)
    ada.post("/language", language="sk")
    assert ada.subscribe(new, "renew").json() == {"on": True}
    Visitor(site).accept(match_id)
    assert sender.titles(new) == ["Bo je v hre"]
    ada.post("/push/off")
    assert ada.subscribe(new, "renew").json() == {"on": False}
    assert endpoints(site, old, new) == []


@pytest.mark.sql
def test_a_subscription_ends_with_its_browser_or_its_forgotten_seat(site, push_service):
    devices = laptops, phones, tablets, links, friends, programs = [
        push_service.device() for _ in range(6)
    ]
    laptop, friend = Visitor(site), Visitor(site)
    match_id = laptop.start()
    friend.accept(match_id)
    link = laptop.player_link()
    phone, tablet = Visitor(site).merge(link), Visitor(site).merge(link)
    for visitor, device in (
        (laptop, laptops),
        (phone, phones),
        (tablet, tablets),
        (friend, friends),
    ):
        visitor.subscribe(device)
    program = seated(site)
    programs.subscribe(site, program.id, program.token)

    laptop.post("/player/remove", browser=laptop.browsers()[2][0])
    links.subscribe(site, match_id, laptop.device_link(match_id))
    assert endpoints(site, *devices) == [laptops, phones, friends, programs, links]
    assert "Notifications on 3 devices" in phone.reads("/forget/", sure=1)
    program.do("forget")
    assert endpoints(site, *devices) == [friends]
