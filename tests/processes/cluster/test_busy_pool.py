from concurrent.futures import ThreadPoolExecutor

import psycopg

from mastermind_site.environment import POOL_SIZE
from tests.challenges.client import Challenge
from tests.client import MISS, Socket, eventually, guessing, http, scrape
from tests.reviews import helpers_of
from tests.server import command_with, suspended
from tests.visitor import Visitor

# The wait for a connection is shorter, so that the test is.
COMMAND = command_with({"mastermind_site.environment": {"POOL_SECONDS": 1}})
CONNECTIONS = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
BLOCKED = """
    SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
    AND wait_event_type = 'Lock' AND now() - query_start > interval '1.5 s'
"""


def test_slow_pages_that_would_take_every_connection_cost_no_socket_and_no_page(
    own_server, postgres
):
    url = postgres.migrated_database() + "?options=-clock_timeout%3D0"
    server = own_server(command=COMMAND, DATABASE_URL=url)
    _, breaker = guessing(server)
    page = server.url + Challenge.made(server).path
    with ThreadPoolExecutor(3 * POOL_SIZE) as threads:
        with psycopg.connect(url) as slow:
            slow.execute("LOCK challenges_challenge")
            pages = [threads.submit(http.get, page) for _ in range(3 * POOL_SIZE)]
            eventually(lambda: server.sql(BLOCKED)[0][0] >= POOL_SIZE / 2)
            again = Socket(server, breaker.id, breaker.token)
            assert again.next("state", "error")["type"] == "state"
            again.do("guess", round=1, row=1, pegs=MISS)
            assert len(server.sql(CONNECTIONS)) <= 4 + 2  # and the test's own
        assert {each.result().status_code for each in pages} == {200}


def test_pages_that_wait_for_the_solver_hold_no_connection(own_server, postgres):
    server = own_server(DATABASE_URL=postgres.migrated_database())
    visitor = Visitor(server)
    visitor.post("/puzzle/")  # starts the helper
    with ThreadPoolExecutor(POOL_SIZE) as threads:
        with suspended(helpers_of(server)):
            puzzles = [threads.submit(visitor.post, "/puzzle/") for _ in range(POOL_SIZE)]
            eventually(lambda: scrape(server)["solver_queue coach"] == POOL_SIZE)
            assert visitor.get("/").status_code == 200
        assert {each.result().status_code for each in puzzles} == {302}
