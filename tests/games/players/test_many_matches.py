"""What a browser asks for takes no query, and builds no object, for each match that it has."""

from collections import Counter

import pytest
from asgiref.sync import async_to_sync
from django.db.backends.utils import CursorWrapper
from django.db.models.signals import post_init

from games import models
from games.play import forgetting, hooks
from games.players import credentials, identity
from games.storage import store
from tests.games.series import stored_series

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_runtime")]
HOLDERS = {"blue": "b" * 32, "red": "r" * 32}
MANY = 600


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


@pytest.mark.parametrize("linked", [True, False], ids=["rematches", "separate"])
def test_forgetting(client, work, linked):
    ids = stored_series(MANY, HOLDERS, linked=linked)
    models.Message.objects.bulk_create(
        models.Message(match_id=match_id, number=number, seat=seat, text=seat)
        for match_id in ids[::2]
        for number, seat in enumerate(HOLDERS)
    )
    assert store.load(ids[300]).names["blue"] == "Blue"  # and now it is cached
    client.cookies[identity.COOKIE] = HOLDERS["blue"]
    for most in (MANY // 3, 30):  # the second time, nothing is left
        work.clear()
        assert client.post("/forget/").status_code == 200
        assert work["queries"] <= most
    assert set(models.Seat.objects.values_list("name", flat=True)) == {"", "Red"}
    assert set(models.Message.objects.values_list("text", flat=True)) == {"", "red"}
    assert set(models.Match.objects.values_list("version", "chat_version")) == {(2, 0), (2, 1)}
    assert store.load(ids[300]).names == {"blue": "", "red": "Red"}


def test_another_apps_hook_sees_each_name_go(monkeypatch):
    ids, seen = stored_series(12, HOLDERS), []
    monkeypatch.setattr(hooks, "in_transaction", [lambda old, new: seen.append((old, new))])
    monkeypatch.setattr(hooks, "after_change", [(told := []).append])
    before = list(map(store.load, ids))
    async_to_sync(forgetting.forget)([(ids[0], "red")])
    after = list(map(store.load, ids))
    assert sorted(seen, key=lambda pair: pair[0].id) == list(zip(before, after, strict=True))
    assert sorted(told, key=lambda state: state.id) == after


def test_pages(client, work):
    ids = stored_series(MANY, HOLDERS)
    stored_series(MANY, {"blue": HOLDERS["blue"]}, "a", opponent="solo")
    for device in "123":
        for seat in HOLDERS:
            credentials.admit(ids[0], seat, credentials.Holder(seat + device))
    client.cookies[identity.COOKIE] = HOLDERS["blue"]
    for path in ("/", "/?page=150", "/new/", "/solo/", f"/m/{ids[-1]}/rivalry"):
        work.clear()
        page = client.get(path)
        assert page.status_code == 200
        assert work["queries"] < 15, path
        assert work["objects"] < 50, path
    own, theirs = page.context["rivalry"].own, page.context["rivalry"].theirs
    assert (own.wins, own.codes, own.mean_rows, theirs.wins) == (MANY, MANY, 13, 0)
