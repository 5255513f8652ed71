from concurrent.futures import ThreadPoolExecutor

import psycopg

from mastermind_site.environment import POOL_SIZE
from tests.challenges.client import Challenge
from tests.client import MISS, Socket, eventually, guessing, http
from tests.server import command_with

# The wait for a connection is shorter, so that the test is.
COMMAND = command_with({"mastermind_site.environment": {"POOL_SECONDS": 1}})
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
    with ThreadPoolExecutor(2 * POOL_SIZE) as threads:
        with psycopg.connect(url) as slow:
            slow.execute("LOCK challenges_challenge")
            pages = [threads.submit(http.get, page) for _ in range(2 * POOL_SIZE)]
            eventually(lambda: server.sql(BLOCKED)[0][0] >= POOL_SIZE / 2)
            again = Socket(server, breaker.id, breaker.token)
            assert again.next("state", "error")["type"] == "state"
            again.do("guess", round=1, row=1, pegs=MISS)
        assert {each.result().status_code for each in pages} == {200}
