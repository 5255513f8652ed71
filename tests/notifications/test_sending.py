"""A push service that fails, and a server that dies."""

import sys
import time
from contextlib import closing
from email.utils import formatdate

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec

from tests.client import CODE, bearer, eventually, http, lobby
from tests.notifications.outbox import away_breaker, goes_away, make_due, notices, settled
from tests.push_service import HANG, PushService, decoded, decrypt, verify
from tests.server import Server

IMPATIENT = (
    "from mastermind_site.cli import main; from games import runtime\n"
    "def shorten():\n"
    "    from notifications import web_push; web_push.TIMEOUT_SECONDS = 0.5\n"
    "start = runtime.start; runtime.start = lambda: (shorten(), start()); main()"
)


def after_failure(server, match_id, tries):
    """When the next try is due."""
    eventually(lambda: notices(server, match_id, "tries, claimed_until") == [(tries, 0)])
    return notices(server, match_id, "due_at")[0][0]


def subscribed(server, device):
    endpoints = server.sql("SELECT endpoint FROM notifications_subscription")
    return (device.subscription["endpoint"],) in endpoints


def test_the_stand_in_reads_the_examples_of_the_rfcs():
    key = int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAm"
        "S6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_"
        "Qulcy4a-fN"
    )
    key, auth = ec.derive_private_key(key, ec.SECP256R1()), decoded("BTBZMqHH6r4Tts7J_aSIgg")
    assert decrypt(body, key, auth) == b"When I grow up, I want to be a watermelon"  # RFC 8291
    header = (
        "vapid t=eyJ0eXAiOiJKV1QiLCJhbGciOiJFUzI1NiJ9.eyJhdWQiOiJodHRwczovL3B1c2guZXhhbXBsZS5uZXQ"
        "iLCJleHAiOjE0NTM1MjM3NjgsInN1YiI6Im1haWx0bzpwdXNoQGV4YW1wbGUuY29tIn0.i3CYb7t4xfxCDquptFOep"
        "C9GAu_HLGkMlMuCGSK2rpiUfnK9ojFwDXb1JrErtmysazNjjvW2L9OkSSHzvoD1oA, k=BA1Hxzyi1RUM1b5wjxs"
        "n7nGxAszw2u61m164i3MrAIxHF6YK5h4SDYic-dRuU_RCPCfA5aq9ojSwk5Y2EmClBPs"
    )
    assert verify(header)[0]["aud"] == "https://push.example.net"  # RFC 8292
    with pytest.raises(InvalidSignature):
        verify(header.replace(".i3CY", ".i4CY"))


def test_a_failure_is_retried_soon_then_less_often_and_at_last_given_up(server, device):
    maker, _ = away_breaker(server, device)
    device.answers.extend([500, 429, 502, 500])
    maker.do("set_code", round=1, code=CODE)
    waits = []
    for tries in (1, 2, 3):
        failed_at = device.next().at
        waits.append(after_failure(server, maker.id, tries) - failed_at)
        if tries == 3:
            server.sql(f"UPDATE notifications_notice SET tries = 9 WHERE match_id = '{maker.id}'")
        make_due(server, maker.id)
    assert 1 < waits[0] < 20 < waits[1] < waits[2]
    device.next()
    settled(server, maker.id, device)
    assert subscribed(server, device)


@pytest.mark.parametrize("form", ["seconds", "date"])
def test_retry_after_holds_for_later_notices_too(server, push_service, device, form):
    maker, breaker = away_breaker(server, device)
    until = time.time() + 600
    asked = "600" if form == "seconds" else formatdate(until, usegmt=True)
    device.answers.append((429, {"Retry-After": asked}))
    maker.do("set_code", round=1, code=CODE)
    device.next()
    after_failure(server, maker.id, 1)
    own = f"endpoint = '{device.subscription['endpoint']}'"
    [(quiet_until,)] = server.sql(f"SELECT quiet_until FROM notifications_subscription WHERE {own}")
    assert until - 1 <= quiet_until < until + 60
    witness = push_service.device().subscribe(server, breaker.id, breaker.token)
    maker.do("resign")
    witness.next()
    eventually(lambda: notices(server, maker.id) == [("result",)])
    assert device.requests.empty()
    make_due(server, maker.id)
    assert device.next().says[0] == "You win!"  # in place of "Your move"
    settled(server, maker.id, device)


@pytest.mark.parametrize(("status", "stays"), [(404, False), (410, False), (403, True)])
def test_a_final_answer_is_not_retried(server, device, status, stays):
    maker, _ = away_breaker(server, device)
    device.answers.append(status)
    maker.do("set_code", round=1, code=CODE)
    device.next()
    settled(server, maker.id, device)
    assert subscribed(server, device) == stays


def test_nothing_reaches_a_service_that_is_not_on_the_list(server, device):
    with closing(PushService()) as unlisted:
        stranger = unlisted.device()
        maker, breaker = away_breaker(server, device)
        url, headers = f"{server.url}/api/v1/matches/{maker.id}/push", bearer(breaker.token)
        reply = http.post(url, json=stranger.subscription, headers=headers)
        assert (reply.status_code, reply.json()["code"]) == (400, "bad_message")
        device.answers.append((307, {"Location": stranger.subscription["endpoint"]}))
        maker.do("set_code", round=1, code=CODE)
        device.next()
        settled(server, maker.id, device)
        # As if the operator had taken it off the list since.
        old, new = device.subscription["endpoint"], stranger.subscription["endpoint"]
        server.sql(
            f"UPDATE notifications_subscription SET endpoint = '{new}' WHERE endpoint = '{old}'"
        )
        maker.do("resign")
        settled(server, maker.id, device)
        assert unlisted.connections == 0


def test_a_hanging_service_holds_up_no_move_and_no_other_device(server, push_service, device):
    maker, breaker = away_breaker(server, device)
    device.answers.append(HANG)
    maker.do("set_code", round=1, code=CODE)
    device.next()
    other = push_service.device().subscribe(server, breaker.id, breaker.token)
    maker.do("resign")
    assert other.next().says[0] == "You win!"
    assert device.requests.empty()  # the later message must not overtake the earlier
    device.released.set()
    assert device.next().says[0] == "You win!"
    settled(server, maker.id, device, other)


def test_a_notice_outlives_a_timeout_and_the_server(own_server, push_service, device):
    command = (sys.executable, "-c", IMPATIENT)
    server = own_server(command=command, MASTERMIND_PUSH_ORIGINS=push_service.origin)
    host, guest = lobby(server)
    device.subscribe(server, host.id, host.token)
    goes_away(host, guest)
    device.answers.extend([HANG, HANG])
    guest.do("propose", proposal=1, preset="easy")
    first = device.next()
    after_failure(server, host.id, 1)
    assert "TimeoutError" in server.log
    make_due(server, host.id)
    device.next()
    server.kill()
    [(claimed_until,)] = notices(server, host.id, "claimed_until")
    assert claimed_until < time.time() + 25
    make_due(server, host.id)
    server.command = Server.command
    server.start()
    last = device.next()
    assert (last.message, last.key) == (first.message, first.key)
    settled(server, host.id, device)
