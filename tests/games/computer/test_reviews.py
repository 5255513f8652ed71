from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError

from games import models
from games.computer import pool, reviews
from games.computer.helper_process import Failed
from mastermind_site.logs import OneLine
from tests.client import CODE, MISS, get, guessing, http
from tests.reviews import ask_without_waiting, finished_round


def test_a_review_waits_for_the_rounds_end_and_is_worked_out_once(site, monkeypatch):
    worked_out, review = [], reviews.review
    monkeypatch.setattr(reviews, "review", lambda *job: worked_out.append(job) or review(*job))
    _, breaker = guessing(site, rules={"keys": "automatic"})
    path = f"{breaker.id}/rounds/1/review"
    for row, pegs in enumerate([MISS, MISS[::-1], CODE], 1):
        assert get(site, path, breaker.token).json()["code"] == "not_allowed"
        assert http.get(f"{site.url}/m/{path}/").status_code == 409
        breaker.do("guess", round=1, row=row, pegs=pegs)
    with ThreadPoolExecutor(4) as threads:
        first, *others = threads.map(lambda _: get(site, path).json(), range(4))
    assert others == [first] * 3
    assert (first["codes"], first["rows"][-1]["left"]) == (6720, 1)
    assert [row["contradicts"] for row in first["rows"]] == [[], [1], []]
    site.sql("""UPDATE games_review SET findings = '"kept"'""")
    assert get(site, path).json() == "kept"
    assert len(worked_out) == 1


def test_a_review_knows_of_hints_and_of_giving_up(site):
    skills = []
    for ends in ({"type": "guess", "row": 2, "pegs": CODE}, {"type": "give_up"}):
        _, breaker = guessing(site, rules={"keys": "automatic", "coach": "both"})
        breaker.do("hint", round=1, row=1)
        breaker.do("guess", round=1, row=1, pegs=[0, 1, 2, 4, 3])
        breaker.do(ends.pop("type"), round=1, **ends)
        found = get(site, f"{breaker.id}/rounds/1/review").json()
        skills.append((found["skill"], round(50 * 2 ** -found["rows_lost"])))
    assert skills[0][0] == skills[0][1] > 0 == skills[1][0]


def test_a_schools_reviews_wait_their_turn_and_all_arrive_with_no_error(site, settings, caplog):
    settings.SOLVER_QUEUES = settings.SOLVER_QUEUES | {"reviews": 8}
    *paths, too_many, strangers = (finished_round(site) for _ in range(6))
    with ThreadPoolExecutor(3) as threads:
        with site.paused_solver():
            replies = [ask_without_waiting(site, path) for path in paths]
            assert {reply.status_code for reply in replies} == {202}
            assert [reply.json() for reply in replies] == [
                {"state": "waiting" if ahead else "working", "ahead": ahead} for ahead in range(4)
            ]
            assert ask_without_waiting(site, paths[2]).json()["ahead"] == 2  # it keeps its place
            assert get(site, too_many).json()["code"] == "unavailable"
            site.address = "192.0.2.1"
            assert ask_without_waiting(site, strangers).json() == {"state": "waiting", "ahead": 1}
            waiting = [threads.submit(get, site, path) for path in paths[1:]]
            guessing(site)[1].do("guess", round=1, row=1, pegs=MISS)
        assert [reply.result().json()["codes"] for reply in waiting] == [6720] * 3
    assert ask_without_waiting(site, paths[0]).json()["codes"] == 6720
    logged = filter(OneLine().filter, caplog.records)
    assert [record for record in logged if record.levelname != "INFO"] == []


def test_a_review_that_kills_its_helper_is_said_to_wait_for_a_restart(site, monkeypatch):
    def die(*job):
        raise Failed

    monkeypatch.setattr(pool, "SHORTEST_REST_SECONDS", 600)
    poison, other = finished_round(site), finished_round(site)
    with monkeypatch.context() as patch:
        patch.setattr(reviews, "review", die)
        assert get(site, poison).json()["code"] == "unavailable"
    with site.paused_solver():
        for path in (poison, other):
            assert ask_without_waiting(site, path).json()["state"] == "restarting"
    assert get(site, other).json()["codes"] == 6720


def test_a_review_that_cannot_be_saved_still_arrives(site, monkeypatch):
    def full_disk(*reviews, **options):
        raise OperationalError("database or disk is full")

    path = finished_round(site)
    monkeypatch.setattr(models.Review.objects, "bulk_create", full_disk)
    found = get(site, path).json()
    assert found["codes"] == 6720
    assert ask_without_waiting(site, path).json() == found


@pytest.mark.sql
def test_a_review_of_version_1_is_scored_and_keeps_its_best_rows(site):
    path = finished_round(site)
    models.Review.objects.create(
        round=models.Round.objects.get(), findings={"rows": [{"best": CODE[::-1]}]}
    )
    found = get(site, path).json()
    assert (found["rows"][0]["best"], "skill" in found) == (CODE[::-1], True)
    assert models.Review.objects.get().findings == found
