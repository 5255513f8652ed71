"""What one client may ask of the server. docs/hosting.md lists these figures."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Mapping
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, NoReturn

from django.conf import settings
from django.http import HttpRequest
from limits import parse_many

from games.peers import SPECTATOR, peers
from scoring.refusal import N_, Refusal

LONGEST_MESSAGE = 16 * 1024
CUT_OFF = 64 * 1024  # a socket message or an HTTP body
UNREAD = 1024 * 1024  # bytes waiting for a client that doesn't read
# Matches, and device links. One address may be a whole school.
NEW_THINGS = parse_many("200/minute; 3000/hour")
COMMANDS_PER_SOCKET = (20, 200)  # a second, and in one burst
COMMANDS_PER_CLIENT = (300, 1000)
REQUESTS_PER_CLIENT = (60, 1000)
FILES_PER_CLIENT = (500, 10_000)
SOCKETS_PER_CLIENT = 400
SOCKETS_PER_SEAT = 20
SPECTATORS = 200
REQUESTS_AT_ONCE = 2
REFUSAL_PAUSE = 0.002
LONGEST_PAUSE = 1
LAST_ANSWER_SECONDS = 5  # for a request in hand when the server is stopped
STOP_SECONDS = 15
CLIENTS_REMEMBERED = 10_000


def too_large() -> Refusal:
    return Refusal("too_large", N_("That is more than the server accepts in one message."))


def _too_many_sockets() -> Refusal:
    return Refusal("rate_limited", N_("Too many connections are open. Close some tabs."))


def client_of(source: HttpRequest | Mapping[str, Any]) -> str:
    """An address; for IPv6 its /64, since one household has all of those."""
    if isinstance(source, HttpRequest):
        host = str(source.META.get("REMOTE_ADDR", ""))
    else:
        host = str((source.get("client") or ("",))[0])
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host


async def charge_for_new(client: str) -> None:
    if settings.RATE_LIMITS and not await peers().allows(NEW_THINGS, client):
        message = N_("Too many new matches or links from this network. Try again in a minute.")
        raise Refusal("rate_limited", message)


class Allowance:
    """A token bucket. It is asked on every command, so it stays in this process."""

    __slots__ = ("at", "burst", "left", "rate", "turn")

    def __init__(self, rate: int, burst: int) -> None:
        self.rate, self.burst = rate, burst
        self.left, self.at, self.turn = float(burst), time.monotonic(), 0.0

    def take(self) -> bool:
        now = time.monotonic()
        self.left, self.at = min(self.burst, self.left + (now - self.at) * self.rate), now
        if self.left < 1:
            return False
        self.left -= 1
        return True

    async def wait_for_turn(self) -> None:
        now = time.monotonic()
        self.turn = min(max(self.turn, now) + REFUSAL_PAUSE, now + LONGEST_PAUSE)
        await asyncio.sleep(self.turn - now)


@lru_cache(CLIENTS_REMEMBERED)
def _allowance(client: str, limit: tuple[int, int]) -> Allowance:
    return Allowance(*limit)


async def _slow_down(shared: Allowance) -> NoReturn:
    # One client's refusals take turns, or answering a flood would be all that we did.
    await shared.wait_for_turn()
    raise Refusal("rate_limited", N_("Too many commands at once. Slow down a little."))


async def charge_for_command(own: Allowance, client: str) -> None:
    if settings.RATE_LIMITS:
        shared = _allowance(client, COMMANDS_PER_CLIENT)
        if not (own.take() and shared.take()):
            await _slow_down(shared)


async def charge_for_request(client: str, for_file: bool = False) -> None:
    """A socket's handshake counts as a request too."""
    if settings.RATE_LIMITS:
        shared = _allowance(client, FILES_PER_CLIENT if for_file else REQUESTS_PER_CLIENT)
        if not shared.take():
            await _slow_down(shared)


@lru_cache(CLIENTS_REMEMBERED)
def _lanes(client: str) -> asyncio.Semaphore:
    return asyncio.Semaphore(REQUESTS_AT_ONCE)


async def in_lane(client: str, request: Callable[[], Coroutine[Any, Any, object]]) -> None:
    """One client's requests run a few at a time, since each has a thread that slows every move.
    A request that is waiting for something, such as a review, gives up its lane."""
    if not settings.RATE_LIMITS:
        await request()
        return
    async with asyncio.TaskGroup() as group, _lanes(client):
        await asyncio.wait([group.create_task(request())], timeout=0.25)


_sockets: Counter[str] = Counter()
_all_sockets = 0


async def count_socket(client: str, change: int) -> None:
    """Count a socket in or out. One that is refused has been counted in all the same."""
    global _all_sockets
    _all_sockets += change
    _sockets[client] += change
    here = +Counter(sockets=_sockets[client])
    if not here:
        del _sockets[client]
    if change > 0 and _all_sockets > settings.MOST_SOCKETS:
        raise Refusal("unavailable", N_("The server is full. Try again shortly."))
    if settings.RATE_LIMITS:
        everywhere = await peers().count(f"client:{client}", here)
        if change > 0 and everywhere.total() > SOCKETS_PER_CLIENT:
            raise _too_many_sockets()


def check_crowd(sockets: Counter[str], seat: str | None) -> None:
    """Each audience has its own cap, so that spectators can't crowd a player out."""
    most = SOCKETS_PER_SEAT if seat else SPECTATORS
    if settings.RATE_LIMITS and sockets[seat or SPECTATOR] > most:
        raise _too_many_sockets()
