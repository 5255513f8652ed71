"""Reviews that take as long as a test wants, since the real helper process is paused."""

import contextlib
import sys

import psutil

from tests.client import MISS, get, http, seated


def finished_round(server):
    """The path of a review that nobody has asked for yet."""
    player = seated(server, opponent="solo", rules={"rows": 1})
    player.do("guess", round=1, row=1, pegs=MISS)
    player.close()
    return f"{player.id}/rounds/1/review"


def ask_without_waiting(server, path, **headers):
    url = f"{server.url}/api/v1/matches/{path}"
    return http.get(url, headers={"Prefer": "respond-async", **headers})


def helpers_of(server):
    found = []
    for child in psutil.Process(server.process.pid).children():
        with contextlib.suppress(psutil.NoSuchProcess):
            if "spawn_main" in " ".join(child.cmdline()):
                found.append(child)
    return found


@contextlib.contextmanager
def paused_solver(server):
    assert get(server, finished_round(server)).status_code == 200  # starts the helper
    helpers = helpers_of(server)
    for helper in helpers:
        helper.suspend()
    try:
        yield helpers
    finally:
        for helper in helpers:
            with contextlib.suppress(psutil.NoSuchProcess):  # the server has ended it
                helper.resume()


def command_with_deadline(job, start):
    """The `mastermind` command, with so many seconds for a solver's job and for its start."""
    figures = f"helper.JOB_SECONDS, helper.START_SECONDS = {job}, {start}"
    changed = f"from games.computer import helper_process as helper; {figures}"
    return sys.executable, "-c", f"{changed}; from mastermind_site.cli import main; main()"
