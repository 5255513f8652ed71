"""Loads to put on a server, and what they cost it."""

import asyncio
import sqlite3
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice

import psutil
from websockets.asyncio.client import ClientConnection

from benchmarks.bots import Pair, api, open_socket
from tests.client import http
from tests.server import Server
from tests.services import Service

AT_A_TIME = 50
RELAYED_EACH = 300
SENT_EACH = 150  # heartbeats or drafts
SETTLE_SECONDS = 0.3  # the meter follows the last move a little later, and is part of its cost


class Relay(Server):
    greeting = "Relaying"

    def arguments(self) -> list[str]:
        return [sys.executable, "-m", "benchmarks.relay", str(self.port)]


@dataclass
class Cost:
    cpu: float  # seconds for each move or request
    per_second: float = 0
    latencies: list[float] = field(default_factory=list)


def process_of(server: Server | Service) -> psutil.Process:
    assert server.process
    return psutil.Process(server.process.pid)


def cpu_seconds(servers: Sequence[Server | Service]) -> float:
    """User and system time, with that of child processes such as the solver's helpers."""
    parents = [process_of(server) for server in set(servers)]
    family = [*parents, *(child for parent in parents for child in parent.children(recursive=True))]
    return sum(sum(process.cpu_times()[:4]) for process in family)


async def matches(
    hosts: Server, guests: Server, at_a_time: int = AT_A_TIME, clock: int = 0
) -> Cost:
    """Whole matches at full speed. Creating and joining them is outside the measurement."""
    pairs = [await Pair.started(hosts, guests, clock) for _ in range(at_a_time)]
    latencies: list[float] = []
    cpu, start = cpu_seconds([hosts, guests]), time.perf_counter()
    moves = sum(await asyncio.gather(*(pair.play(latencies) for pair in pairs)))
    took = time.perf_counter() - start
    await asyncio.sleep(SETTLE_SECONDS)
    cpu = cpu_seconds([hosts, guests]) - cpu
    await asyncio.gather(*(pair.close() for pair in pairs))
    return Cost(cpu / moves, moves / took, latencies)


async def heartbeats(hosts: Server, guests: Server) -> Cost:
    return await _repeated(hosts, guests, Pair.heartbeat)


async def drafts(hosts: Server, guests: Server) -> Cost:
    return await _repeated(hosts, guests, lambda pair, turn: pair.draft())


async def _repeated(
    hosts: Server, guests: Server, send: Callable[[Pair, int], Awaitable[None]]
) -> Cost:
    """One command at a time in each match, as for the relay."""

    async def repeat(pair: Pair) -> None:
        for turn in range(SENT_EACH):
            await send(pair, turn)

    pairs = [await Pair.started(hosts, guests) for _ in range(AT_A_TIME)]
    await asyncio.gather(*(pair.move(**next(pair.plan())) for pair in pairs))  # hides the code
    await asyncio.sleep(SETTLE_SECONDS)
    cpu = cpu_seconds([hosts, guests])
    await asyncio.gather(*map(repeat, pairs))
    cpu = cpu_seconds([hosts, guests]) - cpu
    await asyncio.gather(*(pair.close() for pair in pairs))
    return Cost(cpu / (AT_A_TIME * SENT_EACH))


async def relayed(relay: Server) -> Cost:
    async def rally(pair: list[ClientConnection]) -> None:
        for turn in range(RELAYED_EACH):
            await pair[turn % 2].send(
                '{"type": "guess", "round": 1, "row": 1, "pegs": [0,1,2,3,4]}'
            )
            await asyncio.gather(*(socket.recv() for socket in pair))

    pairs = [[await open_socket(relay, f"/{n}") for _ in range(2)] for n in range(AT_A_TIME)]
    cpu = cpu_seconds([relay])
    await asyncio.gather(*map(rally, pairs))
    cpu = cpu_seconds([relay]) - cpu
    await asyncio.gather(*(socket.close() for pair in pairs for socket in pair))
    return Cost(cpu / (AT_A_TIME * RELAYED_EACH))


async def idle_matches(server: Server, count: int, guests: Server | None = None) -> list[Pair]:
    """Matches in play, with both players connected and thinking."""
    pairs: list[Pair] = []
    while len(pairs) < count:
        pairs += await asyncio.gather(*(Pair.started(server, guests or server) for _ in range(10)))
    return pairs


async def running_clocks(server: Server, count: int, clock: int) -> list[Pair]:
    """Timed matches with both players connected, and the breaker thinking about row 2."""

    async def started() -> Pair:
        pair = await Pair.started(server, server, clock)
        for move in islice(pair.plan(), 2):
            await pair.move(**move)
        return pair

    pairs: list[Pair] = []
    while len(pairs) < count:
        pairs += await asyncio.gather(*(started() for _ in range(10)))
    return pairs


def home_pages(server: Server, cookie: str, count: int = 60) -> Cost:
    cpu = cpu_seconds([server])
    for _ in range(count):
        http.get(server.url, headers={"Cookie": cookie}).raise_for_status()
    return Cost((cpu_seconds([server]) - cpu) / count)


async def churn(server: Server, count: int) -> None:
    """Connect and close, as players and spectators of ever new matches."""

    async def visit(seat: dict[str, str], token: str) -> None:
        async with await open_socket(server, f"/ws/v1/matches/{seat['id']}", token) as socket:
            await socket.recv()

    for _ in range(count // 20):
        seat = await api(server, "", name="Ada")
        await asyncio.gather(*(visit(seat, seat["token"] * (n % 2)) for n in range(20)))


def multiply(server: Server, total: int) -> None:
    """Copy the server's finished matches, with all their rows, until it stores so many."""
    with closing(sqlite3.connect(server.data_dir / "mastermind.sqlite3")) as database, database:
        [(have,)] = database.execute("SELECT count(*) FROM games_match")
        database.execute(
            "CREATE TEMP TABLE copies AS WITH RECURSIVE n(n) AS "
            "(SELECT 1 UNION ALL SELECT n + 1 FROM n WHERE n < ?) SELECT n FROM n",
            [-(-total // have) - 1],
        )
        # Keys are scattered as real ones are, so that new rows land all over the indexes.
        match = "substr({0}, 1, 4) || printf('%08d', n)".format
        changes = {
            "games_match": {"id": match("id")},
            "games_proposal": {},
            "games_seat": {},
            "games_credential": {
                "seat_id": "seat_id + n * 4000",
                "digest": "lower(hex(randomblob(32)))",
            },
            "games_round": {},
            "games_guess": {"round_id": "round_id + n * 4000"},
        }
        for table, special in changes.items():
            copied = {"id": "id + n * 4000", "match_id": match("match_id")} | special
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(copied.get(column, f'"{column}"') for column in columns)
            database.execute(f"INSERT INTO {table} SELECT {values} FROM copies, {table}")
