"""Taking the seat from the page's script, with no reload."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.players.identity import new_secret
from tests.client import Socket, create, get, http, seated

CSRF = "a" * 32


def ask(site, match_id, cookie=None, csrf=CSRF, **form):
    headers = {
        "Accept": "application/json",
        "Cookie": f"csrftoken={CSRF}; mastermind_browser={cookie or new_secret()}",
        "X-CSRFToken": csrf,
    }
    return http.post(f"{site.url}/m/{match_id}/join", data={"name": "Bo"} | form, headers=headers)


def test_agreeing_starts_play_and_answers_with_the_guests_view(site):
    host, cookie = seated(site), new_secret()
    reply = ask(site, host.id, cookie, agree=1)
    view = reply.json()["view"]
    assert (view["you"], view["phase"], view["version"]) == ("red", "playing", 2)
    assert view == Socket(site, host.id, cookie).current()
    assert "no-store" in reply.headers["Cache-Control"]
    assert host.until(lambda view: view["rounds"])["players"]["red"]["name"] == "Bo"


def test_the_seat_and_a_proposal_are_one_change(site):
    host = seated(site)
    view = ask(site, host.id, proposal=1, rules=json.dumps({"pegs": 4})).json()["view"]
    assert (view["version"], view["proposal"], view["rules"]["pegs"]) == (2, 2, 4)
    assert [player["agreed"] for player in view["players"].values()] == [False, True]
    assert host.do("agree", proposal=2)["phase"] == "playing"


@pytest.mark.parametrize(
    ("form", "status", "code"),
    [
        ({"agree": 2, "name": " "}, 400, "bad_name"),
        ({"agree": 2, "name": "a\0"}, 400, "bad_name"),
        ({"agree": 1}, 409, "stale"),
        ({"agree": 0}, 409, "stale"),
        ({"proposal": 1, "rules": "{}"}, 409, "stale"),
        ({"proposal": 2, "rules": '{"pegs": 9}'}, 400, "bad_rules"),
        ({"proposal": 2, "rules": '{"pegs": "4"}'}, 400, "bad_rules"),
        ({"proposal": 2, "rules": '{"legs": 4}'}, 400, "bad_rules"),
        ({"proposal": 2, "rules": "[" * 5000}, 400, "bad_rules"),
        ({"proposal": 2}, 400, "bad_rules"),
        ({}, 400, "bad_message"),
        ({"agree": "yes"}, 400, "bad_message"),
        ({"agree": 2, "proposal": 2, "rules": "{}"}, 400, "bad_message"),
        ({"agree": 2, "csrf": "b" * 32}, 403, "bad_origin"),
    ],
)
def test_a_refused_answer_takes_no_seat(site, form, status, code):
    host = seated(site)
    before = host.do("propose", proposal=1, preset="classic")
    reply = ask(site, host.id, **form)
    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert host.current() == before


@pytest.mark.sql
def test_a_browser_with_a_seat_gets_its_view_and_a_latecomer_is_told(site):
    host, cookie = seated(site), new_secret()
    assert ask(site, host.id, host.token, agree=1).json()["view"] == host.current()
    with ThreadPoolExecutor(8) as pool:
        taps = pool.map(lambda _: ask(site, host.id, cookie, proposal=1, rules="{}"), range(8))
    views = [tap.json()["view"] for tap in taps]
    assert {(view["you"], view["version"]) for view in views} == {("red", 2)}
    assert ask(site, host.id, agree=2).json()["code"] == "match_full"


def test_an_invitation_that_was_left_seats_nobody(site):
    host = seated(site)
    host.do("leave")
    assert ask(site, host.id, agree=1).json()["code"] == "not_allowed"
    assert ask(site, "A" * 12, agree=1).json()["code"] == "not_found"


def test_opening_the_forms_address_leads_to_the_match(site):
    match_id = create(site)["id"]
    reply = http.get(f"{site.url}/m/{match_id}/join?name=Bo&agree=1")
    assert (reply.status_code, reply.headers["Location"]) == (302, f"/m/{match_id}/")
    assert get(site, match_id).json()["version"] == 1
