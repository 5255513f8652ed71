"""What one client may ask of the server. docs/hosting.md lists these figures."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Mapping
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from limits import parse_many

from games.peers import peers
from scoring.refusal import N_, Refusal

LONGEST_MESSAGE = 16 * 1024
CUT_OFF = 64 * 1024  # a socket message or an HTTP body
UNREAD = 1024 * 1024  # bytes waiting for a client that doesn't read
# Matches, and device links. One address may be a whole school.
NEW_THINGS = parse_many("200/minute; 3000/hour")
COMMANDS_PER_SOCKET = (20, 200)  # a second, and in one burst
COMMANDS_PER_CLIENT = (300, 1000)
SOCKETS_PER_CLIENT = 400
SOCKETS_PER_SEAT = 20
SPECTATORS = 200
REFUSAL_PAUSE = 0.002
CLIENTS_REMEMBERED = 10_000


def too_large() -> Refusal:
    return Refusal("too_large", N_("That is more than the server accepts in one message."))


def too_many_sockets() -> Refusal:
    return Refusal("rate_limited", N_("Too many connections are open. Close some tabs."))


def server_full() -> Refusal:
    return Refusal("unavailable", N_("The server is full. Try again shortly."))


def client_of(scope: Mapping[str, Any]) -> str:
    """An address; for IPv6 its /64, since one household has all of those."""
    host = str((scope.get("client") or ("",))[0])
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host


async def charge_for_new(scope: Mapping[str, Any]) -> None:
    if settings.RATE_LIMITS and not await peers().allows(NEW_THINGS, client_of(scope)):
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
        self.turn = max(self.turn, now) + REFUSAL_PAUSE
        await asyncio.sleep(self.turn - now)


_clients: OrderedDict[str, Allowance] = OrderedDict()


async def charge_for_command(own: Allowance, client: str) -> None:
    if not settings.RATE_LIMITS:
        return
    if client not in _clients:
        _clients[client] = Allowance(*COMMANDS_PER_CLIENT)
        if len(_clients) > CLIENTS_REMEMBERED:
            _clients.popitem(last=False)
    shared = _clients[client]
    if not (own.take() and shared.take()):
        # One client's refusals take turns, or answering a flood would be all that we did.
        await shared.wait_for_turn()
        raise Refusal("rate_limited", N_("Too many commands at once. Slow down a little."))
