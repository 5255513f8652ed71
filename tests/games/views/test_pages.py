from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client

from games import models
from games.storage import store
from tests.client import Socket, create, get, http
from tests.visitor import words

with_site = pytest.mark.usefixtures("site")


def test_a_link_preview_takes_no_seat(site):
    match = create(site, "<b>Ada</b>")
    page = http.get(match["url"])
    assert http.head(match["url"]).status_code == page.status_code == 200
    assert "<b>Ada" not in page.text
    assert get(site, match["id"]).json()["version"] == 1


def test_pages_are_guarded(site):
    page = http.get(site.url)
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "no-store" in page.headers["Cache-Control"]
    assert http.post(site.url, data={"name": "Eve"}).status_code == 403
    assert http.get(f"{site.url}/healthz").status_code == 200


@pytest.mark.parametrize("path", ["/nowhere", "/m/AAAAAAAAAAAA/"])
def test_the_404_page_is_ours(site, path):
    page = http.get(site.url + path)
    assert page.status_code == 404
    assert "Start a match" in page.text
    assert "URLconf" not in page.text


def test_a_cookie_seats_a_socket_only_from_our_origin(site):
    match = create(site)
    cookie = {"Cookie": f"mastermind_browser={match['token']}"}
    assert Socket(site, match["id"], headers=cookie | {"Origin": site.url}).seat == "blue"
    assert Socket(site, match["id"], headers=cookie).seat is None
    assert (
        http.get(f"{site.url}/api/v1/matches/{match['id']}", headers=cookie).json()["you"] is None
    )


@pytest.mark.django_db
def test_the_500_page_is_ours(monkeypatch):
    monkeypatch.setattr(store, "load", lambda match_id: 1 / 0)
    page = Client(raise_request_exception=False).get("/m/AAAAAAAAAAAA/")
    assert page.status_code == 500
    assert "Your matches are safe" in page.text


@with_site
def test_a_refused_form_keeps_what_was_typed(client):
    page = client.post("/", {"name": "Ada", "tuned": "1", "rows": "20", "scoring": "track"})
    assert page.status_code == 400
    assert "at most 12 rows" in page.text
    assert 'value="Ada"' in page.text
    assert page.context["rules"]["rows"] == 20


@with_site
@pytest.mark.parametrize(
    ("form", "template"),
    [
        ({"name": ""}, "new_match"),
        ({"name": "Ada", "opponent": "nobody"}, "new_match"),
        ({"opponent": "expert", "tuned": "1", "colours": "2"}, "computer"),
        ({"opponent": "solo", "tuned": "1", "pegs": "99"}, "solo"),
        ({"level": "impossible"}, "solo"),
    ],
)
def test_a_refused_form_comes_back_on_its_own_page(client, form, template):
    page = client.post("/", form)
    assert (page.status_code, page.templates[0].name) == (400, f"games/start/{template}.html")
    assert 'class="errors"' in page.text


@with_site
def test_before_the_script_arrives_the_game_counts_but_no_single_rule(client):
    form = {"name": "Ada", "preset": "advanced", "pegs": "7"}
    shown = [client.post("/", form | more, follow=True) for more in ({}, {"tuned": "1"})]
    assert [page.context["view"]["rules"]["pegs"] for page in shown] == [5, 7]
    assert shown[0].context["view"]["preset"] == "advanced"


@with_site
def test_the_way_to_play_and_escape_need_no_script(client):
    def started(**form):
        view = client.post("/", {"name": "Ada", **form}, follow=True).context["view"]
        return view["preset"], *(view["rules"][name] for name in ("turns", "clock", "escape"))

    assert started(way="quick", clock="60") == ("standard", "together", 300, False)
    assert started(way="quick", clock="60", tuned="1")[1:3] == ("together", 60)
    assert started(way="daily", preset="easy", escape="on") == ("easy", "together", 0, True)
    assert started(opponent="casual", escape="on") == ("standard", "alternate", 0, True)
    assert client.post("/", {"name": "Ada", "way": "slow"}).status_code == 400


@with_site
def test_only_the_same_form_from_the_same_browser_is_the_same_match(client):
    form = {"level": "easy", "once": client.get("/solo/").context["once"]}
    first = client.post("/", form).url
    assert client.post("/", form).url == first
    others = [
        client.post("/", form | {"level": "hard"}),
        client.post("/", form | {"once": client.get("/solo/").context["once"]}),
        Client().post("/", form),
        *(client.post("/", {"level": "easy"}) for _ in "12"),
    ]
    assert len({first, *(reply.url for reply in others)}) == models.Match.objects.count() == 6


@pytest.mark.sql
def test_a_form_that_races_itself_makes_one_match(site, settings):
    settings.DATABASE_THREADS = 4
    cookies = f"csrftoken={'a' * 32}; mastermind_browser={'b' * 32}"
    headers = {"Cookie": cookies, "X-CSRFToken": "a" * 32}

    def send(_):
        return http.post(site.url, data={"name": "Ada", "once": "x"}, headers=headers)

    with ThreadPoolExecutor(8) as pool:
        [address] = {reply.headers["Location"] for reply in pool.map(send, range(8))}
    assert '"you": "blue"' in http.get(site.url + address, headers=headers).text


@with_site
def test_the_address_of_a_matchs_form_leads_to_the_match(client):
    url = client.post("/", {"name": "Ada"}).url
    assert [client.get(url + form).url for form in ("join", "drop")] == [url, url]


@pytest.mark.parametrize(
    ("path", "referer", "back"),
    [
        ("/", "http://localhost/new/", "http://localhost/new/"),
        ("/", "http://localhost.test/new/", "/"),
        ("/m/AAAAAAAAAAAA/join", "", "/m/AAAAAAAAAAAA/"),
    ],
)
def test_the_cookie_error_leads_back_to_the_form(path, referer, back):
    headers = {"Referer": referer, "Host": "localhost"}
    page = Client(enforce_csrf_checks=True).post(path, headers=headers)
    assert (page.status_code, page.context["back_to"]) == (403, back)


def test_the_rules_start_with_what_the_game_is_and_a_picture(client):
    opening = client.get("/rules/").text.partition("</h1>")[2].partition("<form")[0]
    assert words(opening).startswith("One player hides a code of coloured pegs")
    assert "<figure" in opening


def test_the_rules_lead_back_only_to_a_match(client):
    assert client.get("/rules/?match=AAAAAAAAAAAA").text.count('href="/m/AAAAAAAAAAAA/"') == 2
    assert "Back to the match" not in client.get("/rules/?match=../x").text


@with_site
def test_the_host_and_a_double_tap_take_no_second_seat(client):
    url = client.post("/", {"name": "Ada"}).url
    client.post(url + "join", {"name": "Ada again", "agree": 1})
    assert models.Seat.objects.count() == 1
    guest = Client()
    assert [guest.post(url + "join", {"name": "İpek", "agree": 1}).url for _ in "12"] == [url] * 2
    assert Client().post(url + "join", {"name": "Eve", "agree": 1}).url == url + "#late"
    assert [c.get(url).context["view"]["you"] for c in (client, guest)] == ["blue", "red"]


@with_site
def test_accepting_rules_that_changed_meanwhile_is_no_agreement(client):
    url = client.post("/", {"name": "Ada"}).url
    view = Client().post(url + "join", {"name": "İpek", "agree": 7}, follow=True).context["view"]
    assert (view["you"], view["phase"]) == ("red", "lobby")
