import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError

from games import models, runtime
from games.computer import pool, reviews
from games.match import moves
from games.play import writer
from games.protocol import incoming
from scoring.refusal import Refusal
from scoring.rules import Rules
from tests.client import CODE, MISS, get, guessing, http
from tests.games.computer import jobs
from tests.reviews import ask_without_waiting, command_with_deadline, finished_round, paused_solver


def test_a_review_waits_for_the_rounds_end_and_is_worked_out_once(own_server):
    server = own_server()
    _, breaker = guessing(server, rules={"keys": "automatic"})
    path = f"{breaker.id}/rounds/1/review"
    for row, pegs in enumerate([MISS, MISS[::-1], CODE], 1):
        assert get(server, path, breaker.token).json()["code"] == "not_allowed"
        assert http.get(f"{server.url}/m/{path}/").status_code == 409
        breaker.do("guess", round=1, row=row, pegs=pegs)
    with ThreadPoolExecutor(12) as threads:
        first, *others = threads.map(lambda _: get(server, path).json(), range(12))
    assert others == [first] * 11
    assert (first["codes"], first["rows"][-1]["left"]) == (6720, 1)
    assert [row["contradicts"] for row in first["rows"]] == [[], [1], []]
    server.sql("""UPDATE games_review SET findings = '"kept"'""")
    assert get(server, path).json() == "kept"


def test_a_schools_reviews_wait_their_turn_and_all_arrive_with_no_error(own_server):
    server = own_server("--trusted-proxy", "127.0.0.1", command=command_with_deadline(600, 0))
    *paths, too_many, strangers = (finished_round(server) for _ in range(102))
    with ThreadPoolExecutor(60) as threads:
        with paused_solver(server):
            replies = [ask_without_waiting(server, path) for path in paths]
            assert {reply.status_code for reply in replies} == {202}
            assert [reply.json() for reply in replies] == [
                {"state": "waiting" if ahead else "working", "ahead": ahead} for ahead in range(100)
            ]
            assert ask_without_waiting(server, paths[5]).json()["ahead"] == 5  # it keeps its place
            assert get(server, too_many).json()["code"] == "unavailable"
            stranger = ask_without_waiting(server, strangers, **{"X-Forwarded-For": "192.0.2.1"})
            assert stranger.json() == {"state": "waiting", "ahead": 1}
            waiting = [threads.submit(get, server, path) for path in paths[-60:]]
            guessing(server)[1].do("guess", round=1, row=1, pegs=MISS)
        assert [reply.result().json()["codes"] for reply in waiting] == [6720] * 60
    assert ask_without_waiting(server, paths[0]).json()["codes"] == 6720

    with paused_solver(server) as helpers:  # nor does a frozen helper hold up a stop
        assert ask_without_waiting(server, too_many).status_code == 202
        assert server.stop() == 0
        assert not any(helper.is_running() for helper in helpers)
    assert " ERROR " not in server.log
    assert " WARNING " not in server.log


async def lost_round():
    state = moves.new_match("Ada", "blue", Rules(rows=1), "solo")
    await writer.create(state, "secret")
    return await writer.play(state.id, "blue", incoming.Guess(1, 1, tuple(MISS)))


@pytest.mark.django_db(transaction=True)
def test_a_review_that_kills_its_helper_is_said_to_wait_for_a_restart(own_runtime, monkeypatch):
    monkeypatch.setattr(pool, "FIRST_REST_SECONDS", 60)

    async def story():
        poison, other = await lost_round(), await lost_round()
        with monkeypatch.context() as patch:
            patch.setattr(reviews, "review", jobs.die)
            with pytest.raises(Refusal) as refusal:
                await reviews.review_of(poison.id, 1)
        assert refusal.value.code == "unavailable"
        for state in (poison, other):
            assert (await reviews.review_or_progress(state.id, 1, "")).state == "restarting"
        assert (await reviews.review_of(other.id, 1))["codes"] == 6720
        await runtime.stop()

    asyncio.run(story())


@pytest.mark.django_db(transaction=True)
def test_a_review_that_cannot_be_saved_still_arrives(own_runtime, monkeypatch):
    def full_disk(*reviews, **options):
        raise OperationalError("database or disk is full")

    async def story():
        state = await lost_round()
        monkeypatch.setattr(models.Review.objects, "bulk_create", full_disk)
        found = await reviews.review_of(state.id, 1)
        assert found["codes"] == 6720
        assert await reviews.review_or_progress(state.id, 1, "") == found
        await runtime.stop()

    asyncio.run(story())
