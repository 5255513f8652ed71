import pytest
from django.test import Client

from games import models
from games.play import writer
from games.players import credentials, identity
from games.players.credentials import Holder, Kind
from games.protocol import incoming
from games.storage.database import async_to_sync
from tests.games.series import stored_series

pytestmark = pytest.mark.usefixtures("site")
HOLDERS = {"blue": "b" * 32, "red": "r" * 32}


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(credentials, "MOST_LINKS", 3)
    monkeypatch.setattr(credentials, "MOST_DEVICES", 4)


def browser(secret):
    client = Client()
    client.cookies[identity.COOKIE] = secret
    return client


def link(match_id, secret=HOLDERS["blue"]):
    return browser(secret).post(f"/m/{match_id}/device").json()["url"].partition("#seat=")[2]


def take(match_id, token, secret):
    return browser(secret).post(f"/m/{match_id}/seat", {"token": token}).status_code


def rematch_of(match_id):
    states = [async_to_sync(writer.play)(match_id, seat, incoming.Rematch()) for seat in HOLDERS]
    return states[-1].rematch


@pytest.mark.sql
def test_a_new_link_replaces_the_oldest_that_nobody_has_used():
    first, second = stored_series(2, HOLDERS)
    bookmark, bots, *unused = [link(first) for _ in range(3)]
    theirs = link(first, HOLDERS["red"])
    assert take(first, bookmark, "1" * 32) == 200
    assert credentials.seat_of(first, bots) == "blue"
    unused += [link(first) for _ in range(3)]
    third = rematch_of(second)
    unused.append(link(third))
    for match_id, kept in ((first, unused[1:4]), (second, unused[1:4]), (third, unused[2:])):
        blue = models.Credential.objects.filter(match=match_id, seat__colour="blue")
        expected = [HOLDERS["blue"], bookmark, bots, "1" * 32, *kept]
        assert set(blue.values_list("digest", flat=True)) == set(map(identity.digest, expected))
        assert credentials.seat_of(match_id, theirs) == "red"


def test_a_full_seat_refuses_a_new_browser_and_keeps_all_that_it_has():
    [match_id] = stored_series(1, HOLDERS)
    token, browsers = link(match_id), [digit * 32 for digit in "12345"]
    assert [take(match_id, token, secret) for secret in browsers] == [200, 200, 200, 409, 409]
    assert take(match_id, token, browsers[0]) == 200
    assert take(match_id, link(match_id, HOLDERS["red"]), browsers[4]) == 200
    for holder in (HOLDERS["blue"], token, *browsers[:3]):
        assert credentials.seat_of(match_id, holder) == "blue"


def test_no_order_of_asking_gets_a_seat_past_its_limits():
    ids = stored_series(3, HOLDERS)
    for match_id in reversed(ids):
        for _ in range(6):
            take(match_id, link(match_id), identity.new_secret())
        assert take(match_id, HOLDERS["blue"], identity.new_secret()) == 409
    for seat in models.Seat.objects.filter(colour="blue"):
        assert seat.credentials.count() == 1 + 3 + 4


@pytest.mark.sql
def test_admitting_to_a_long_series_takes_no_query_for_each_match(django_assert_max_num_queries):
    ids = stored_series(200, HOLDERS)
    for kind in Kind:
        with django_assert_max_num_queries(8):
            credentials.admit(ids[1], "red", Holder(identity.digest(f"new {kind}"), kind))
        held = models.Credential.objects.filter(digest=identity.digest(f"new {kind}"))
        assert sorted(held.values_list("match", "seat__match", "seat__colour")) == [
            (match_id, match_id, "red") for match_id in ids[1:]
        ]
