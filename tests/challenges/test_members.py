"""A player is one person in all of a group's lines and totals."""

import pytest

from challenges import feeds
from tests.challenges.client import Challenge, in_rows
from tests.client import CODE, MISS, bearer, get, http
from tests.visitor import Visitor


def lines(challenge, part="results"):
    return [(line["name"], line["namesakes"], line["rows"]) for line in challenge.view()[part]]


def solve(challenge, name, rows, earlier=None):
    challenge.server.now += 1
    return challenge.attempt(name, in_rows(rows), earlier and earlier.token)


def test_namesakes_keep_their_numbers_whoever_joins_first(site):
    first = Challenge.made(site)
    one, two = solve(first, "Sam", 1), solve(first, "sam", 2)
    second = first.next()
    solve(second, "Sam", 5)
    solve(second, "sam", 4, two)
    solve(second, "Sam", 3, one)
    assert lines(first) == [("Sam", 0, 1), ("sam", 1, 2)]
    assert lines(second) == [("Sam", 0, 3), ("sam", 1, 4), ("Sam", 2, 5)]
    assert lines(second, "totals") == [("Sam", 0, 4), ("sam", 1, 6), ("Sam", 2, 5)]


def test_a_new_name_is_on_the_earlier_codes_too_and_on_their_open_pages(site):
    first = Challenge.made(site)
    bo, _ = solve(first, "Bo", 1), solve(first, "Sam", 2)
    second, feed = first.next(), first.watch()
    feed.until(bool)
    solve(second, "Sam", 3, bo)
    assert lines(first) == [("Sam", 0, 1), ("Sam", 1, 2)]
    assert lines(second, "totals") == [("Sam", 0, 4), ("Sam", 1, 2)]
    site.run(feeds.sweep())
    assert feed.until(lambda view: view["results"][0]["name"] == "Sam") == first.view()


@pytest.mark.sql
def test_forgotten_players_stay_apart_and_nameless(site):
    first = Challenge.made(site)
    bo, cy = solve(first, "Bo", 1), solve(first, "Cy", 2)
    second = first.next()
    later = [solve(second, "Cy", 3, cy), solve(second, "Bo", 4, bo)]
    third, feed = second.next(), second.watch()
    feed.until(bool)
    bo.do("forget")
    assert (lines(first)[0], lines(second)[1]) == (("", 0, 1), ("Bo", 0, 4))
    for attempt in (cy, *later):
        attempt.do("forget")
    site.run(feeds.sweep())
    feed.until(lambda view: not any(line["name"] for line in view["results"] + view["totals"]))
    solve(third, "Bo", 6, bo)
    assert lines(second) == [("", 1, 3), ("", 0, 4)]
    assert lines(third, "totals") == [("", 0, 5), ("", 1, 5), ("Bo", 0, 6)]


@pytest.mark.sql
def test_browsers_that_are_tied_together_later_are_one_player_who_scores_once_a_code(site):
    first, phone, laptop = Challenge.made(site), Visitor(site), Visitor(site)
    first.attempt_by(phone, in_rows(4))
    site.now += 1
    first.attempt_by(laptop, in_rows(1))
    second = first.next()
    second.attempt_by(laptop, in_rows(2))
    assert lines(second, "totals") == [("Bo", 1, 3), ("Bo", 0, 4)]
    laptop.merge(phone.player_link())
    assert (lines(second), lines(second, "totals")) == ([("Bo", 0, 2)], [("Bo", 0, 6)])


def test_a_name_is_removed_from_one_code_or_on_request_from_all(site):
    first = Challenge.made(site)
    bo, _ = solve(first, "Bo", 1), solve(first, "Kind", 2)
    second = first.next()
    again = second.attempt("Rude", [MISS], bo.token)
    elsewhere = Challenge.made(site).attempt()
    assert second.post("remove", second.token, match=elsewhere.id).status_code == 404
    second.do("remove", match=again.id)
    again.do("guess", round=1, row=2, pegs=CODE)
    assert lines(first) == lines(second, "totals") == [("Bo", 0, 1), ("Kind", 0, 2)]
    sheet = http.get(f"{second.api}/results.csv", headers=bearer(second.token))
    assert (lines(second), "Rude" in sheet.text + get(site, again.id).text) == ([], False)
    third = second.next()
    third.do("remove", match=solve(third, "Bo", 3, bo).id, everywhere=True)
    assert (first.names(), third.names(), third.names("totals")) == (["Kind"], [], ["Kind"])
    assert get(site, bo.id).json()["players"]["blue"]["name"] == ""


def test_a_browser_that_borrowed_an_attempt_joins_the_next_code_as_someone_else(site):
    first, owner, guest = Challenge.made(site), Visitor(site), Visitor(site)
    attempt = first.attempt_by(owner, in_rows(1))
    assert guest.open_seat(attempt.id, owner.device_link(attempt.id)) == 200
    second = first.next()
    second.attempt_by(guest, in_rows(2), name="Rude")
    assert lines(first) == [("Bo", 0, 1)]
    assert lines(second, "totals") == [("Bo", 0, 1), ("Rude", 0, 2)]
