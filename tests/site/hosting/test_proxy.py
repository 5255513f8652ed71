import asyncio
from ipaddress import ip_network

import pytest
from django.test import Client

from mastermind_site.hosting.proxy import behind_proxy

PUBLIC = "https://play.test"


def client_seen(peer, forwarded, kind="http"):
    seen = []

    async def app(scope, receive, send):
        seen.append(scope["client"][0])

    headers = [(b"x-forwarded-for", forwarded.encode())]
    scope = {"type": kind, "client": (peer, 1), "headers": headers}
    asyncio.run(behind_proxy(app)(scope, None, None))
    return seen[0]


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "client"),
    [
        ("127.0.0.1", "::ffff:127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("::ffff:127.0.0.1", "127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("::ffff:10.0.0.0/104", "10.1.2.3", "192.0.2.1, ::ffff:10.0.0.2", "192.0.2.1"),
        ("::/0", "::ffff:127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.0/8", "10.0.0.1", "192.0.2.1:5678, 10.0.0.2:80", "192.0.2.1"),
        ("::1", "::1", "[2001:db8::1]:5678, [::1]", "2001:db8::1"),
        ("::1", "::1", "2001:db8::1:80", "2001:db8::1:80"),
        ("127.0.0.1", "127.0.0.1", "192.0.2.1, unknown", "unknown"),
        ("127.0.0.1", "::ffff:127.0.0.2", "192.0.2.1", "::ffff:127.0.0.2"),
        ("127.0.0.1", "::127.0.0.1", "192.0.2.1", "::127.0.0.1"),
        ("::/0", "127.0.0.1", "192.0.2.1", "127.0.0.1"),
    ],
)
def test_an_address_is_the_same_however_it_is_written(settings, trusted, peer, forwarded, client):
    settings.TRUSTED_PROXIES = [ip_network(trusted)]
    assert client_seen(peer, forwarded) == client


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("public_url", "peer", "forwarded", "client"),
    [
        (PUBLIC, "127.0.0.1", "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (PUBLIC, "::1", "192.0.2.1", "192.0.2.1"),
        (PUBLIC, "::ffff:127.0.0.1", "192.0.2.1", "192.0.2.1"),
        (PUBLIC, "127.0.0.1", "192.0.2.9, 127.0.0.2", "127.0.0.2"),
        (PUBLIC, "127.0.0.1", "", "127.0.0.1"),
        (PUBLIC, "127.0.0.1", "192.0.2.1, 10.0.0.2", "192.0.2.1"),
        (PUBLIC, "10.0.0.2", "192.0.2.1", "192.0.2.1"),
        (PUBLIC, "10.0.0.3", "192.0.2.1", "10.0.0.3"),
        ("", "127.0.0.1", "192.0.2.1", "127.0.0.1"),
    ],
)
def test_with_a_public_url_loopback_is_a_proxy(settings, kind, public_url, peer, forwarded, client):
    settings.PUBLIC_URL, settings.TRUSTED_PROXIES = public_url, [ip_network("10.0.0.2")]
    assert client_seen(peer, forwarded, kind) == client


@pytest.mark.parametrize(
    ("headers", "secure", "told", "logged"),
    [
        ({"Origin": "https://localhost"}, False, "--public-url", "--public-url"),
        ({"Origin": "https://play.test"}, False, "--public-url", "'https://play.test'"),
        ({"Origin": "null"}, False, "no-referrer", "no-referrer"),
        ({}, True, "no-referrer", "no-referrer"),
        (
            {"Origin": "https://else.test", "Sec-Fetch-Site": "cross-site"},
            False,
            "come from",
            "else",
        ),
        ({"Origin": "http://localhost"}, False, "cookies are off", "cookie"),
    ],
)
def test_a_refused_form_names_the_cause(caplog, headers, secure, told, logged):
    browser = Client(enforce_csrf_checks=True, headers={"Host": "localhost", **headers})
    page = browser.post("/", secure=secure)
    assert page.status_code == 403
    assert told in page.text
    [line] = caplog.records
    assert line.levelname == "WARNING"
    assert logged in line.getMessage()
