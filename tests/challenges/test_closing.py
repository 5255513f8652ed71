"""Closing by the calendar, which a clock that steps back doesn't undo."""

from datetime import UTC, datetime

import pytest

from challenges import closing
from tests.challenges.client import Challenge, day
from tests.challenges.jobs import run_job
from tests.client import CODE, MISS, get

DAY = 24 * 3600


def test_a_challenge_closes_seven_days_after_its_last_new_attempt(site):
    challenge = Challenge.made(site)
    site.now += 6 * DAY
    busy = challenge.attempt("Busy")
    closes_at = datetime.fromtimestamp(site.now + 7 * DAY, UTC).isoformat()
    site.now += 7 * DAY - 1
    busy.do("guess", round=1, row=1, pegs=MISS)
    run_job(site, closing.finish_all)
    assert [challenge.view()[part] for part in ("closed", "closes_at")] == [False, closes_at]
    site.now += 1
    busy.do("guess", round=1, row=2, pegs=CODE)
    view = challenge.view()
    assert [view[part] for part in ("code", "closes_at", "results")] == [CODE, None, []]


@pytest.mark.parametrize("by_author", [True, False])
def test_open_pages_get_the_code_as_it_closes(site, by_author):
    challenge = Challenge.made(site)
    quitter, busy, feed = challenge.attempt("Quitter"), challenge.attempt(), challenge.watch()
    version = quitter.do("give_up", round=1)["version"]
    if by_author:
        challenge.do("close")
    else:
        site.now += 7 * DAY
        run_job(site, closing.finish_all)
    for player in (quitter, busy):
        assert player.until(lambda view: view["rounds"][0]["code"])["rounds"][0]["code"] == CODE
    assert quitter.view["version"] > version
    feed.until(lambda view: view["code"] == CODE)


@pytest.mark.parametrize("seen_in", ["the results", "an attempt"])
@pytest.mark.parametrize("daily", [True, False])
def test_a_code_that_was_shown_stays_closed_when_the_clock_steps_back(site, daily, seen_in):
    challenge = Challenge(site, day()) if daily else Challenge.made(site)
    code, player = challenge.code, challenge.attempt(guesses=[MISS])
    player.do("give_up", round=1)
    site.now += 8 * DAY
    shown = challenge.view() if seen_in == "the results" else get(site, player.id).json()
    assert shown.get("rounds", [shown])[0]["code"] == code
    site.now -= 8 * DAY
    site.restart()
    late = challenge.post("attempts", name="Late")
    if daily:
        assert get(site, late.json()["id"]).json()["practice"] == "past"
    else:
        assert late.json()["code"] == "not_allowed"
    assert challenge.view()["closed"]


def test_a_day_that_nobody_has_asked_for_since_it_ended_stays_closed_too(site):
    (daily := Challenge(site, day())).view()
    site.now += 3 * DAY
    run_job(site, closing.finish_all)
    site.now -= 9 * DAY
    assert daily.view()["closed"]
