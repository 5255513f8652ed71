"""A browser's cookie is made by taking a seat, and nothing replaces it."""

import pytest

from tests.client import create
from tests.visitor import Visitor

PAGES = ("/", "/new/", "/computer/", "/solo/", "/solo/?preset=", "/forget/", "/player/", "/waiting")
IN_A_MATCH = ("", "rivalry", "yours/", "rounds/1/review/")


def test_a_request_that_comes_without_its_cookies_loses_no_seat(site):
    ada = Visitor(site)
    match_id, solo = ada.start(), ada.start(level="easy")
    ada.socket(solo).do("give_up", round=1)
    cookie = ada.cookies["mastermind_browser"]
    for path in (*PAGES, *(f"/m/{i}/{page}" for i in (match_id, solo) for page in IN_A_MATCH)):
        ada.get(path, send_cookies=False)
        assert ada.cookies["mastermind_browser"] == cookie, path
    assert ada.matches() == {match_id, solo}
    assert "mastermind_spare" not in ada.cookies
    refresh = ada.get("/", send_cookies=False, **{"X-Refresh": "1"})
    assert (refresh.status_code, refresh.headers.get("Set-Cookie")) == (204, None)


def test_only_a_request_that_takes_a_seat_gets_a_cookie(site):
    match_id, visitor = create(site)["id"], Visitor(site)
    for path in (*PAGES, f"/m/{match_id}/"):
        visitor.get(path)
    for path in ("/", "/forget/", "/player/open", f"/m/{match_id}/join", f"/m/{match_id}/seat"):
        visitor.post(path)
    assert "mastermind_browser" not in visitor.cookies
    reply = visitor.post(f"/m/{match_id}/join", name="Bo", agree=1)
    [cookie] = [c for c in reply.headers.get_list("Set-Cookie") if "mastermind_browser" in c]
    assert "HttpOnly" in cookie
    assert "mastermind_browser" in visitor.get("/").headers["Set-Cookie"]  # it is renewed


def test_only_a_page_load_renews_the_cookie_and_drops_the_spare(site):
    match_id, bo = create(site)["id"], Visitor(site)
    bo.get(f"/m/{match_id}/")
    bo.request("POST", f"/m/{match_id}/join", {"name": "Bo", "agree": 1}, Accept="application/json")
    assert bo.cookies["mastermind_spare"] == bo.cookies["mastermind_browser"]
    replies = [bo.get(path) for path in ("/waiting", "/solo/?preset=", f"/m/{match_id}/rivalry")]
    replies += [bo.get("/", **{"X-Refresh": "1"}), bo.post(f"/m/{match_id}/device")]
    assert not [reply for reply in replies if "mastermind_" in reply.headers.get("Set-Cookie", "")]
    assert "mastermind_browser" in bo.get(f"/m/{match_id}/").headers["Set-Cookie"]
    assert "mastermind_spare" not in bo.cookies


@pytest.mark.parametrize("role", ["host", "guest"])
def test_a_first_seat_outlasts_a_lost_reply(site, role):
    visitor, invitation = Visitor(site), f"/m/{create(site)['id']}/"
    page, action = ("/new/", "/") if role == "host" else (invitation, f"{invitation}join")
    visitor.get(page)
    form = {"name": "Bo", "agree": 1, "once": "x"}
    replies = [visitor.request("POST", action, form, answered=False) for _ in range(2)]
    [address] = {reply.headers["Location"] for reply in replies}
    assert visitor.seat(address.split("/")[2]) is not None
    assert "mastermind_browser" in visitor.cookies


def test_a_device_link_that_fails_says_why(site):
    match, visitor = create(site), Visitor(site, Accept="application/json")
    for token, cause in (
        (match["token"][:20], "cut short"),
        ("", "cut short"),
        ("a" * 32, "longer"),
    ):
        reply = visitor.post(f"/m/{match['id']}/seat", token=token)
        assert (reply.status_code, reply.json()["code"]) == (401, "bad_token")
        assert cause in reply.json()["message"]
    for path in (f"/m/{match['id']}/%23seat=abc", "/player/%23link=abc"):
        assert visitor.get(path).headers["Location"] == path.replace("%23", "#")
