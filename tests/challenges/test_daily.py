"""The daily code over HTTP."""

import pytest

from challenges import days
from tests.challenges.client import Challenge, day, embedded, in_rows
from tests.client import http
from tests.games.test_outgoing import validator
from tests.visitor import Visitor


def test_a_day_exists_once_it_has_begun_somewhere(site):
    def status(typed):
        return http.get(f"{site.url}/api/v1/daily/{typed}").status_code

    assert {status(each) for each in (days.open_days(site.now)[-1], day(), day(-400))} == {200}
    assert {status(each) for each in (day(2), "2026-02-30", "0000-01-01", "1999-12-31")} == {404}
    assert Visitor(site).get(f"/daily/{day(2)}/").status_code == 404
    assert Visitor(site).get("/daily/2020-02-29/).").headers["Location"] == "/daily/2020-02-29/"


def test_a_days_code_is_drawn_by_chance_and_then_kept(site):
    def codes():
        return [Challenge(site, f"2020-01-0{ago}").view()["code"] for ago in range(3, 7)]

    drawn = codes()
    site.restart()
    assert codes() == drawn
    site.sql("DELETE FROM challenges_challenge")  # as on another server
    site.restart()
    assert codes() != drawn


@pytest.mark.sql
def test_everyones_rows_are_counted_without_names(site):
    daily, player = Challenge(site, day()), Visitor(site)
    for rows in (2, 4, 4):
        daily.attempt("Stranger", in_rows(rows, daily.code))
    daily.attempt("Stranger").do("give_up", round=1)
    daily.attempt("Stranger")
    daily.attempt_by(Visitor(site), [daily.code], today=day(1))
    assert "How everyone did" not in player.reads(daily.path)
    daily.attempt_by(player, in_rows(4, daily.code), today=daily.id)
    view = http.get(f"{site.url}/api/v1/daily/{daily.id}").json()
    validator("DailyView").validate(view)
    assert (view["closed"], view["code"]) == (False, None)
    assert [tuple(line.values()) for line in view["results"]] == [
        (True, 2, 1),
        (True, 4, 3),
        (False, None, 1),
    ]
    assert "by rows needed 2 1 3 0 4 3 including you ✕ 1" in player.reads(daily.path)
    assert "Stranger" not in player.get(daily.path).text
    assert daily.post("close", daily.attempt().token).status_code == 401


def test_a_past_day_is_a_practice(site):
    past, player = Challenge(site, day(-9)), Visitor(site)
    socket = past.attempt_by(player, today=past.id)
    assert (socket.view["practice"], socket.view["coached"]) == ("past", [])
    socket.do("guess", round=1, row=1, pegs=past.view()["code"])
    assert past.view()["results"] == []
    assert embedded(player.get(past.path), "shown")["view"]["id"] == socket.id
