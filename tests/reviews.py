"""Reviews that take as long as a test wants, since the real helper process is paused."""

from contextlib import contextmanager

import psutil

from tests.client import MISS, Socket, create, get


def finished_round(server):
    """The path of a review that nobody has asked for yet."""
    match = create(server, opponent="solo", rules={"rows": 1})
    Socket(server, match["id"], match["token"]).do("guess", round=1, row=1, pegs=MISS)
    return f"{match['id']}/rounds/1/review"


@contextmanager
def paused_solver(server):
    assert get(server, finished_round(server)).status_code == 200  # starts the helper
    helpers = psutil.Process(server.process.pid).children()
    for helper in helpers:
        helper.suspend()
    try:
        yield
    finally:
        for helper in helpers:
            helper.resume()
