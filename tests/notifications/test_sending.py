"""A push service that fails, and a server that dies."""

import socket
from contextlib import closing
from email.utils import formatdate

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec

from notifications import outbox, web_push
from notifications.models import Notice, Subscription
from tests.client import CODE, TIMEOUT, bearer, http, scrape
from tests.notifications.outbox import away_breaker
from tests.push_service import HANG, PushService, decoded, decrypt, verify


@pytest.fixture
def hanging(device, monkeypatch):
    """A device whose service doesn't answer its first request until it is released."""
    monkeypatch.setattr(web_push, "TIMEOUT_SECONDS", 2 * TIMEOUT)
    device.answers.append(HANG)
    yield device
    device.released.set()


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


def test_a_failure_is_retried_soon_then_less_often_and_at_last_given_up(
    site, sender, device, caplog
):
    maker, _ = away_breaker(site, device)
    device.answers.extend([500, 429, 502, 408, 406] * 2)
    maker.do("set_code", round=1, code=CODE)
    waits = []
    while device.answers:
        assert sender.titles(device) == ["Your move"]
        for notice in Notice.objects.all():
            waits.append(notice.due_at - site.now)
            site.now = notice.due_at - 1
            assert sender.titles(device) == []
            site.now += 1
    assert (len(waits), waits) == (9, sorted(set(waits)))
    assert 1 < waits[0] < 20 <= waits[1]
    assert sender.has_nothing_for(device)
    assert Subscription.objects.exists()
    assert "no notification through" in caplog.text
    assert device.path not in caplog.text


@pytest.mark.parametrize("form", [pytest.param("seconds", marks=pytest.mark.sql), "date"])
def test_retry_after_holds_for_later_notices_too(site, sender, push_service, device, form):
    maker, breaker = away_breaker(site, device)
    until = site.now + 600
    asked = "600" if form == "seconds" else formatdate(until, usegmt=True)
    device.answers.append((429, {"Retry-After": asked}))
    maker.do("set_code", round=1, code=CODE)
    assert sender.titles(device) == ["Your move"]
    other = push_service.device().subscribe(site, breaker.id, breaker.token)
    maker.do("resign")
    site.now = until - 1
    assert (sender.titles(other), sender.titles(device)) == (["You win!"], [])
    site.now = until
    assert sender.titles(device) == ["You win!"]  # in place of "Your move"
    assert sender.has_nothing_for(device)


@pytest.mark.parametrize(("status", "stays"), [(404, False), (410, False), (403, True)])
def test_a_final_answer_is_not_retried(site, sender, device, status, stays):
    maker, _ = away_breaker(site, device)
    device.answers.append(status)
    maker.do("set_code", round=1, code=CODE)
    assert sender.titles(device) == ["Your move"]
    assert sender.has_nothing_for(device)
    assert Subscription.objects.exists() == stays


def test_nothing_reaches_a_service_that_is_not_on_the_list(site, sender, device):
    with closing(PushService()) as unlisted:
        stranger = unlisted.device()
        maker, breaker = away_breaker(site, device)
        url, headers = f"{site.url}/api/v1/matches/{maker.id}/push", bearer(breaker.token)
        reply = http.post(url, json=stranger.subscription, headers=headers)
        assert (reply.status_code, reply.json()["code"]) == (400, "bad_message")
        device.answers.append((307, {"Location": stranger.subscription["endpoint"]}))
        maker.do("set_code", round=1, code=CODE)
        assert sender.titles(device) == ["Your move"]
        assert sender.has_nothing_for(device)
        # As if the operator had taken it off the list since.
        Subscription.objects.update(endpoint=stranger.subscription["endpoint"])
        maker.do("resign")
        assert Notice.objects.exists()
        assert sender.has_nothing_for(device)
        assert unlisted.connections == 0


@pytest.mark.sql
def test_a_hanging_service_holds_up_no_move_and_no_other_device(
    site, sender, push_service, hanging
):
    maker, breaker = away_breaker(site, hanging)
    maker.do("set_code", round=1, code=CODE)
    stuck = Notice.objects.get().id
    sender.start()
    assert hanging.next().says[0] == "Your move"
    other = push_service.device().subscribe(site, breaker.id, breaker.token)
    maker.do("resign")
    sender.start()
    sender.finish(but=[stuck])
    assert other.next().says[0] == "You win!"
    assert hanging.requests.empty()  # the later message must not overtake the earlier
    hanging.released.set()
    sender.finish()
    assert sender.titles(hanging) == ["You win!"]
    assert sender.has_nothing_for(hanging, other)


def test_a_notice_outlives_a_timeout(site, sender, device, settings, monkeypatch, caplog):
    maker, _ = away_breaker(site, device)
    maker.do("set_code", round=1, code=CODE)
    with socket.create_server(("127.0.0.1", 0)) as silent, monkeypatch.context() as patch:
        origin = f"http://127.0.0.1:{silent.getsockname()[1]}"
        settings.PUSH_ORIGINS = [*settings.PUSH_ORIGINS, origin]
        Subscription.objects.update(endpoint=origin + device.path)
        patch.setattr(web_push, "TIMEOUT_SECONDS", 0.05)
        assert sender.titles(device) == []
    assert "TimeoutError" in caplog.text
    Subscription.objects.update(endpoint=device.subscription["endpoint"])
    site.now += outbox.RETRY_SECONDS[0]
    assert sender.titles(device) == ["Your move"]
    assert sender.has_nothing_for(device)


def test_a_notice_outlives_the_process_that_was_sending_it(site, sender, hanging):
    maker, _ = away_breaker(site, hanging)
    maker.do("set_code", round=1, code=CODE)
    sender.start()
    first = hanging.next()
    site.restart()
    assert sender.pushes(hanging) == []  # for all that this process knows, the other still sends
    site.now += 25
    [last] = sender.pushes(hanging)
    assert (last.message, last.key) == (first.message, first.key)
    assert sender.has_nothing_for(hanging)


def test_the_metrics_count_what_is_owed_and_what_failed(site, sender, device):
    maker, _ = away_breaker(site, device)
    device.answers.append(500)
    maker.do("set_code", round=1, code=CODE)
    names = ("owed", "failed_total", "sent_total")
    sender.pushes(device)
    assert [scrape(site)[f"notifications_{name}"] for name in names] == [1, 1, 0]
    site.now += outbox.RETRY_SECONDS[0]
    sender.pushes(device)
    assert [scrape(site)[f"notifications_{name}"] for name in names] == [0, 1, 1]
