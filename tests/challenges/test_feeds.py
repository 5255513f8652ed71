import pytest

from challenges import feeds
from tests.challenges.client import Challenge, Feed, day
from tests.challenges.jobs import run_job
from tests.client import CODE, MISS, Socket
from tests.games.test_outgoing import validator


def keys(view):
    return [line["keys"] for line in view["results"] + view["unfinished"]]


def test_results_fill_in_as_they_come(site):
    challenge = Challenge.made(site)
    pages = [challenge.watch(), Feed(site, challenge.id.lower())]

    def all_see(holds):
        for feed in pages:
            assert feed.until(holds) == challenge.view()

    all_see(bool)
    player = challenge.attempt()
    all_see(lambda view: keys(view) == [[]])
    player.do("guess", round=1, row=1, pegs=MISS)
    all_see(lambda view: keys(view) == [[[1, 1]]])
    pages.pop().close()
    player.do("guess", round=1, row=2, pegs=CODE)
    all_see(lambda view: view["results"])
    challenge.do("remove", match=player.id)
    all_see(lambda view: not view["results"])
    challenge.do("close")
    all_see(lambda view: view["code"] == CODE)
    following = challenge.next()
    all_see(lambda view: view["next"] == following.id)
    validator("ChallengeView").validate(pages[0].view)


def test_a_feed_answers_only_pings_and_refuses_other_sites_and_addresses(site):
    challenge = Challenge.made(site)
    feed = challenge.watch()
    assert (feed.refusal("ping"), feed.refusal("resign")) == (None, "not_allowed")
    assert feed.raw("{")["code"] == "bad_message"
    assert Feed(site, challenge.id, headers={"Origin": "http://other.test"}).close_code() == 4403
    for kind, id in ((Feed, "CCCCCCCC"), (Feed, day()), (Socket, challenge.id)):
        assert kind(site, id).close_code() == 4404


@pytest.mark.sql
def test_the_sweep_finds_changes_that_nobody_announced(site):
    challenge = Challenge.made(site)
    feed = challenge.watch()
    feed.until(bool)
    group = f"(SELECT group_id FROM challenges_challenge WHERE id = '{challenge.id}')"
    site.sql(f"UPDATE challenges_group SET name = '', version = 9 WHERE id = {group}")
    run_job(site, feeds.sweep)
    feed.until(lambda view: view["name"] == "")
    site.sql(f"DELETE FROM challenges_challenge WHERE id = '{challenge.id}'")
    run_job(site, feeds.sweep)
    assert feed.close_code() == 4404
