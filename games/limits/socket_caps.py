"""How many sockets may be open: in this process, of one client, and in one match."""

from collections import Counter

from django.conf import settings

from games import limits, runtime
from games.delivery.peers import SPECTATOR, peers
from scoring.refusal import N_, Refusal


class _Counts:
    def __init__(self) -> None:
        self.total = 0
        self.by_client = Counter[str]()


_counts = runtime.owned(_Counts)


async def count_socket(client: str, change: int) -> None:
    """Count a socket in or out. A refused socket is counted in too, and must be counted out."""
    counts = _counts()
    counts.total += change
    counts.by_client[client] += change
    here = +Counter(sockets=counts.by_client[client])
    if not here:
        del counts.by_client[client]
    if change > 0 and counts.total > settings.MOST_SOCKETS:
        raise Refusal("unavailable", N_("The server is full. Try again shortly."))
    if settings.RATE_LIMITS:
        everywhere = await peers().count(f"client:{client}", here)
        if change > 0 and everywhere.total() > limits.SOCKETS_PER_CLIENT:
            raise _too_many()


def check_crowd(sockets: Counter[str], seat: str | None) -> None:
    """Each audience has its own cap, so that spectators can't crowd a player out."""
    most = limits.SOCKETS_PER_SEAT if seat else limits.SPECTATORS
    if settings.RATE_LIMITS and sockets[seat or SPECTATOR] > most:
        raise _too_many()


def _too_many() -> Refusal:
    return Refusal("rate_limited", N_("Too many connections are open. Close some tabs."))
