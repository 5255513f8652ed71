"""The daily code among friends."""

import html
import json
import re

import pytest

from challenges.models import Attempt
from games.models import Guess
from tests.challenges.client import Challenge, day, in_rows
from tests.games.friends.players import Player, two_friends


@pytest.fixture
def daily(site):
    return Challenge(site, day())


def results(player, daily):
    """The pegs of each friend's rows, as the page has them."""
    found = re.findall('data-rows="([^"]*)"', player.get(daily.path).text)
    return [[row["pegs"] for row in json.loads(html.unescape(rows))] for rows in found]


def shown(player, daily):
    """Every page that says anything of friends and this day, without what differs each time."""
    pages = "".join(player.get(path).text for path in ("/", "/daily/", daily.path))
    return re.sub(r'csrfmiddlewaretoken" value="\w+"|data-now="[^"]*"', "", pages)


@pytest.mark.sql
def test_before_finishing_a_player_learns_only_who_has_played(site, daily):
    ada, bo, _ = two_friends(site)
    rows = in_rows(3, daily.code)
    daily.attempt_by(ada, rows[:1])
    theirs = daily.attempt_by(bo, rows[:2])
    assert "Bo" not in ada.reads(daily.path)
    theirs.do("guess", round=1, row=3, pegs=daily.code)
    assert "Bo" in ada.reads(daily.path)
    assert "Played: Bo" in ada.reads("/")
    before = shown(ada, daily)
    assert theirs.id not in before
    assert "data-rows" not in before
    # Had he done otherwise, not a letter would differ.
    site.restart()
    Attempt.objects.filter(match=theirs.id).update(solved=False, rows=1, seconds=999)
    Guess.objects.filter(round__match=theirs.id).delete()
    assert shown(ada, daily) == before


@pytest.mark.sql
def test_afterwards_they_see_their_friends_rows_the_best_first(site, daily):
    ada, code = Player(site, "Ada"), daily.code
    rows = {"Bo": in_rows(2, code)[:1], "Cy": in_rows(3, code), "Di": in_rows(2, code)}
    for name, guesses in rows.items():
        ada.beat(friend := Player(site, name))
        attempt = daily.attempt_by(friend, guesses)
        if name == "Bo":
            attempt.do("give_up", round=1)
    daily.attempt_by(stranger := Player(site), [code])
    assert results(ada, daily) == results(stranger, daily) == []
    daily.attempt_by(ada, [code])
    assert results(ada, daily) == [rows["Di"], rows["Cy"], rows["Bo"]]
    assert results(friend, daily) == [[code]]
    assert results(ada, Challenge(site, day(-1))) == []
    friend.unfriend()
    assert (len(results(ada, daily)), results(friend, daily)) == (2, [])


def test_a_player_keeps_their_results_private_from_any_of_their_browsers(site, daily):
    ada, bo, _ = two_friends(site)
    phone = bo.second_browser()
    phone.keep_private("daily")
    daily.attempt_by(bo, [daily.code])
    assert "Played:" not in ada.reads("/")
    daily.attempt_by(ada, [daily.code])
    assert (results(ada, daily), results(bo, daily)) == ([], [[daily.code]])
    bo.keep_private("daily", "false")
    assert results(ada, daily) == [[daily.code]]


@pytest.mark.parametrize("why", ["practice", "earlier release"])
def test_an_attempt_that_was_never_meant_for_friends_is_not_shown(site, daily, why):
    ada, bo, _ = two_friends(site)
    daily.attempt_by(bo, [daily.code], today=day(1) if why == "practice" else day())
    if why == "earlier release":
        Attempt.objects.update(for_friends=Attempt._meta.get_field("for_friends").db_default)
    daily.attempt_by(ada, [daily.code])
    assert (results(ada, daily), "Played:" in ada.reads("/")) == ([], False)


def test_whoever_borrows_a_friends_seat_does_not_show_their_result_as_that_friends(site, daily):
    ada, bo, first = two_friends(site)
    cy = Player(site, "Cy")
    for player in (cy, ada):
        daily.attempt_by(player, [daily.code])
    bo.lends(first, cy)
    assert results(ada, daily) == []
