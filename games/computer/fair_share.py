"""Whose work a match's computer and meter are, and which helper process does it.

Taking turns is not enough: one job on the largest rules lasts as long as a hundred ordinary ones.
So a client with many matches going gets another helper, and holds up only clients like itself.
"""

import time
from dataclasses import dataclass
from functools import lru_cache

from games import limits, runtime
from games.computer import pool
from games.limits import clients

LATELY_SECONDS = 10
MATCHES_REMEMBERED = 10_000


@dataclass
class _Match:
    client: str = ""


_matches = runtime.per_process(lambda: lru_cache(MATCHES_REMEMBERED)(lambda match_id: _Match()))
# For each client, when it last needed the solver in each of its latest matches.
_latest = runtime.per_process(
    lambda: lru_cache(limits.CLIENTS_REMEMBERED)(lambda client: dict[str, float]())
)


def client_of(match_id: str) -> str:
    """Whoever is being served; in a job, whoever was last. After a restart it is "" until a player
    comes back, so that all the matches that nobody is waiting for have one share together."""
    match = _matches()(match_id)
    match.client = clients.being_served.get() or match.client
    return match.client


def queue_for(client: str, match_id: str) -> pool.Queue:
    """Ask once for each piece of work, since this also counts it."""
    latest, now = _latest()(client), time.monotonic()
    latest.pop(match_id, None)
    others = list(latest.items())[-limits.FEW_MATCHES :]
    latest.clear()
    latest.update([*others, (match_id, now)])
    lately = sum(now - at < LATELY_SECONDS for at in latest.values())
    return pool.for_heavy_clients() if lately > limits.FEW_MATCHES else pool.for_play()
