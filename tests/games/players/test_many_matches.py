"""What a browser asks for takes no query, and builds no object, for each match that it has."""

from collections import Counter

import pytest
from django.db.backends.utils import CursorWrapper
from django.db.models.signals import post_init

from games import models, signals
from games.play import forgetting
from games.players import credentials, identity
from games.storage import store
from games.storage.database import async_to_sync
from tests.games.series import stored_series

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_runtime")]
HOLDERS = {"blue": "b" * 32, "red": "r" * 32}
MANY = 120


@pytest.fixture
def work(monkeypatch):
    """Counts on every thread, which Django's own counter of queries doesn't."""
    done, execute = Counter(), CursorWrapper._execute_with_wrappers

    def counting(*args, **kwargs):
        done["queries"] += 1
        return execute(*args, **kwargs)

    def built(**_):
        done["objects"] += 1

    monkeypatch.setattr(CursorWrapper, "_execute_with_wrappers", counting)
    post_init.connect(built)
    yield done
    post_init.disconnect(built)


@pytest.mark.sql
@pytest.mark.parametrize("linked", [True, False], ids=["rematches", "separate"])
def test_forgetting_works_in_batches(client, monkeypatch, work, linked):
    monkeypatch.setattr(store.in_batches, "__defaults__", (100,))
    monkeypatch.setattr(forgetting, "PUBLISHED", 2)
    ids = stored_series(MANY, HOLDERS, linked=linked)
    models.Message.objects.bulk_create(
        models.Message(match_id=match_id, number=number, seat=seat, text=seat)
        for match_id in ids[::2]
        for number, seat in enumerate(HOLDERS)
    )
    assert store.load(ids[60]).names["blue"] == "Blue"  # and now it is cached
    client.cookies[identity.COOKIE] = HOLDERS["blue"]
    for most in (MANY * 2 // 3, 35):  # the second time, nothing is left
        work.clear()
        assert client.post("/forget/").status_code == 200
        assert work["queries"] <= most
    assert set(models.Seat.objects.values_list("name", flat=True)) == {"", "Red"}
    assert set(models.Message.objects.values_list("text", flat=True)) == {"", "red"}
    versions = set(models.Match.objects.values_list("version", "chat_version"))
    assert versions == ({(2, 1), (2, 2)} if linked else {(2, 0), (2, 1)})  # a chat goes on
    assert store.load(ids[60]).names == {"blue": "", "red": "Red"}


def test_other_apps_hear_of_the_latest_matches_that_lose_a_name(receive):
    """But not as of a move, or a host's command would start a solver and play the computer."""
    ids, moves, changed = stored_series(forgetting.PUBLISHED + 2, HOLDERS), [], []
    receive(signals.match_saved, lambda old, new: moves.append(new))
    receive(signals.match_changed, lambda state: moves.append(state))
    receive(signals.name_removed, lambda state: changed.append(state))
    async_to_sync(forgetting.forget)([(ids[0], "red")])
    latest = models.Match.objects.order_by("-changed_at", "-id")[: forgetting.PUBLISHED]
    assert (moves, changed) == ([], [store.load(match.id) for match in latest])
    assert {state.names["red"] for state in changed} == {""}


@pytest.mark.sql
def test_a_page_reads_only_the_matches_that_it_shows(client, work):
    ids = stored_series(MANY, HOLDERS)
    stored_series(MANY, {"blue": HOLDERS["blue"]}, "a", kind="solo")
    for device in "123":
        for seat in HOLDERS:
            credentials.admit(ids[0], seat, credentials.Holder(seat + device))
    client.cookies[identity.COOKIE] = HOLDERS["blue"]
    ceilings = {"/": 25, "/?page=30": 25, f"/friends/{ids[0]}/": 25, "/new/": 15, "/solo/": 15}
    for path, ceiling in (ceilings | {f"/m/{ids[-1]}/rivalry": 20}).items():
        work.clear()
        page = client.get(path)
        assert page.status_code == 200
        assert work["queries"] < ceiling, path
        assert work["objects"] < 50, path
    own, theirs = page.context["rivalry"].own, page.context["rivalry"].theirs
    assert (own.wins, own.codes, own.mean_rows, theirs.wins) == (MANY, MANY, 13, 0)


@pytest.mark.sql
def test_the_home_page_takes_as_many_queries_for_200_friends_as_for_one(client, work):
    client.cookies[identity.COOKIE], queries = HOLDERS["blue"], []
    for numbers in (range(1), range(1, 200)):
        for number in numbers:
            holders = HOLDERS | {"red": f"friend {number}"}
            stored_series(1, holders, f"{number:03}")
        work.clear()
        assert len(client.get("/").context["friends"]) == numbers.stop
        queries.append(work["queries"])
    assert queries[0] == queries[1]
