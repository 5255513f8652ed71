from types import SimpleNamespace

import ifaddr
import pytest
from django.core.management import call_command
from django.test import Client

from games import links, models, store
from tests.client import Socket, create, get, http

in_process = pytest.mark.django_db(transaction=True)


def test_a_link_preview_takes_no_seat(server):
    match = create(server, "<b>Ada</b>")
    page = http.get(match["url"])
    assert http.head(match["url"]).status_code == page.status_code == 200
    assert "<b>Ada" not in page.text
    assert get(server, match["id"]).json()["version"] == 1


def test_pages_are_guarded(server):
    page = http.get(server.url)
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "no-store" in page.headers["Cache-Control"]
    [cookie] = [c for c in page.headers.get_list("Set-Cookie") if "mastermind_browser" in c]
    assert "HttpOnly" in cookie
    assert http.post(server.url, data={"name": "Eve"}).status_code == 403
    assert http.get(f"{server.url}/healthz").status_code == 200


@pytest.mark.parametrize("path", ["/nowhere", "/m/AAAAAAAAAAAA/"])
def test_the_404_page_is_ours(server, path):
    page = http.get(server.url + path)
    assert page.status_code == 404
    assert "Start a match" in page.text
    assert "URLconf" not in page.text


def test_a_cookie_seats_a_socket_only_from_our_origin(server):
    match = create(server)
    cookie = {"Cookie": f"mastermind_browser={match['token']}"}
    assert Socket(server, match["id"], headers=cookie | {"Origin": server.url}).seat == "blue"
    assert Socket(server, match["id"], headers=cookie).seat is None
    assert (
        http.get(f"{server.url}/api/v1/matches/{match['id']}", headers=cookie).json()["you"] is None
    )


@in_process
def test_the_500_page_is_ours(monkeypatch):
    monkeypatch.setattr(store, "load", lambda match_id: 1 / 0)
    page = Client(raise_request_exception=False).get("/m/AAAAAAAAAAAA/")
    assert page.status_code == 500
    assert "Your matches are safe" in page.text


@in_process
def test_a_refused_form_keeps_what_was_typed(client):
    page = client.post("/", {"name": "Ada", "tuned": "1", "rows": "20", "scoring": "track"})
    assert page.status_code == 400
    assert "at most 12 rows" in page.text
    assert 'value="Ada"' in page.text
    assert page.context["rules"]["rows"] == 20


@in_process
def test_the_host_and_a_double_tap_take_no_second_seat(client):
    url = client.post("/", {"name": "Ada"}).url
    client.post(url + "join", {"name": "Ada again", "agree": 1})
    assert models.Seat.objects.count() == 1
    guest = Client()
    assert [guest.post(url + "join", {"name": "İpek", "agree": 1}).url for _ in "12"] == [url] * 2
    assert Client().post(url + "join", {"name": "Eve", "agree": 1}).url == url + "#late"
    assert [c.get(url).context["view"]["you"] for c in (client, guest)] == ["blue", "red"]


@in_process
def test_accepting_rules_that_changed_meanwhile_is_no_agreement(client):
    url = client.post("/", {"name": "Ada"}).url
    view = Client().post(url + "join", {"name": "İpek", "agree": 7}, follow=True).context["view"]
    assert (view["you"], view["phase"]) == ("red", "lobby")


@in_process
def test_the_migrations_are_complete():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


@pytest.mark.parametrize(
    ("listening_on", "came_by", "link"),
    [
        ("0.0.0.0", "localhost:8000", "http://192.168.1.5:8000"),
        ("0.0.0.0", "[::1]:8000", "http://192.168.1.5:8000"),
        ("0.0.0.0", "laptop.local:8000", "http://laptop.local:8000"),
        ("127.0.0.1", "localhost:8000", "http://localhost:8000"),
    ],
)
def test_the_link_is_one_a_friend_can_reach(rf, settings, monkeypatch, listening_on, came_by, link):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "en1": "169.254.3.3",
        "en0": "192.168.1.5",
    }
    adapters = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    settings.LISTENING_ON = listening_on
    assert links.share_origin(rf.get("/", HTTP_HOST=came_by, SERVER_PORT="8000")) == link
