"""Reviews that take as long as a test wants, since the real helper process is paused."""

import psutil

from tests.client import MISS, get, seated
from tests.server import suspended


def finished_round(server):
    """The path of a review that nobody has asked for yet."""
    player = seated(server, opponent="solo", rules={"rows": 1})
    player.do("guess", round=1, row=1, pegs=MISS)
    return f"{player.id}/rounds/1/review"


def paused_solver(server):
    assert get(server, finished_round(server)).status_code == 200  # starts the helper
    return suspended(psutil.Process(server.process.pid).children())
