"""What a move costs the server, beside a bare relay. docs/performance.md explains the method.

python -m benchmarks.moves [cost] [memory] [flood] [cluster]
"""

import asyncio
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from functools import wraps
from typing import Any

from benchmarks import load
from benchmarks.bots import Pair
from benchmarks.load import Cost
from benchmarks.parts import run_parts
from tests import services
from tests.server import Server

ROUNDS = 5
IDLE = 2000
STORED = 100_000
CHURN = 10_000
CHURN_RUNS = 8


def fresh(stack: ExitStack, kind: type[Server] = Server, **env: str) -> Server:
    server = kind(stack.enter_context(tempfile.TemporaryDirectory()), **env)
    stack.enter_context(server)
    return server


def ratio(name: str, costs: list[Cost], bases: list[Cost], target: object) -> None:
    ratios = sorted(cost.cpu / base.cpu for cost, base in zip(costs, bases, strict=True))
    micros = [statistics.median(c.cpu for c in each) * 1e6 for each in (costs, bases)]
    print(
        f"{name}: {statistics.median(ratios):.2f} (rounds {ratios[0]:.2f} to {ratios[-1]:.2f}; "
        f"{micros[0]:.0f} µs ÷ {micros[1]:.0f} µs; target {target})",
        flush=True,
    )


def speed(name: str, costs: list[Cost]) -> None:
    cuts = statistics.quantiles([each for cost in costs for each in cost.latencies], n=100)
    rate = statistics.median(cost.per_second for cost in costs)
    pace = f", {rate:.0f} moves a second" if rate else ""
    print(f"{name}: p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms{pace}", flush=True)


async def cost(stack: ExitStack) -> None:
    relay, plain, crowded, full = fresh(stack, load.Relay), *(fresh(stack) for _ in range(3))
    for server in (plain, crowded, full):
        await load.matches(server, server)  # warm-up
    await asyncio.to_thread(load.multiply, full, STORED)
    cookies = {server: await load.regular(server) for server in (plain, full)}
    idle = await load.idle_matches(crowded, IDLE)
    found = defaultdict[str, list[Cost]](list)
    for _ in range(ROUNDS):
        found["relay"].append(await load.relayed(relay))
        for name, server in (("plain", plain), ("crowded", crowded), ("full", full)):
            found[name].append(await load.matches(server, server))
            if server in cookies:
                pages = await asyncio.to_thread(load.home_pages, server, cookies[server])
                found[f"{name} home"].append(pages)
        found["alone"].append(await load.matches(plain, plain, 1))
    assert all(bot.socket.close_code is None for pair in idle for bot in pair.bots.values())
    [(stored,)] = full.sql("SELECT count(*) FROM games_match")
    size = (full.data_dir / "mastermind.sqlite3").stat().st_size
    ratio("CPU per move ÷ the relay's", found["plain"], found["relay"], "10, aim 5")
    ratio(f"with {len(idle)} idle matches ÷ with none", found["crowded"], found["plain"], 1.3)
    ratio(f"with {stored} stored matches ÷ with few", found["full"], found["plain"], 1.3)
    ratio("the home page likewise", found["full home"], found["plain home"], 1.3)
    print(f"a stored match: {size / stored / 1000:.1f} KB")
    speed(f"SQLite, {load.AT_A_TIME} matches at full speed", found["plain"])
    speed("SQLite, one match", found["alone"])


async def memory(stack: ExitStack) -> None:
    server = fresh(stack)
    process = load.process_of(server)
    sizes = []
    for _ in range(CHURN_RUNS):  # the first few fill the bounded caches
        await load.churn(server, CHURN)
        sizes.append(process.memory_info().rss)
    print(f"MB after each {CHURN} connects and closes:", *(f"{size / 1e6:.1f}" for size in sizes))
    server = fresh(stack)  # one with no freed memory to hide sockets in
    process = load.process_of(server)
    idle = await load.idle_matches(server, 50)
    before = process.memory_info().rss
    idle += await load.idle_matches(server, IDLE)
    each = (process.memory_info().rss - before) / (2 * IDLE)
    print(f"memory per idle socket: {each / 1000:.1f} KB (target 50)")
    cpu = load.cpu_seconds([server])
    await asyncio.sleep(20)
    print(f"{2 * len(idle)} idle sockets: {(load.cpu_seconds([server]) - cpu) / 20:.1%} of a core")
    cpu = load.cpu_seconds([server])
    for pair in idle:
        await asyncio.gather(*(bot.command("ping") for bot in pair.bots.values()))
    print(
        f"a page's heartbeat: {(load.cpu_seconds([server]) - cpu) / (2 * len(idle)) * 1e6:.0f} µs"
    )


async def flood(stack: ExitStack) -> None:
    server = fresh(stack, MASTERMIND_RATE_LIMITS="on", MASTERMIND_TRUSTED_PROXY="127.0.0.1")
    for kind in ("nothing", "frames", "pages"):
        # From another process, or the players would be measuring this one's event loop.
        flooder = [sys.executable, "-m", "benchmarks.flood", str(server.port), kind]
        flooding = await asyncio.create_subprocess_exec(*flooder)
        latencies: list[float] = []
        while flooding.returncode is None:
            pair = await Pair.started(server, server)
            await pair.play(latencies, pause=0.05)
            await pair.close()
        speed(f"one match, flooded with {kind}", [Cost(0, 0, latencies)])


async def cluster(stack: ExitStack) -> None:
    if not (services.find("postgres") and services.find("redis-server")):
        print("Left out: two processes need PostgreSQL and Redis installed.")
        return
    postgres, redis = (
        stack.enter_context(services.Postgres()),
        stack.enter_context(services.Redis()),
    )
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
    relay, a, b = fresh(stack, load.Relay), fresh(stack, Server, **env), fresh(stack, Server, **env)
    await load.matches(a, b)
    relayed, busy, alone = list[Cost](), list[Cost](), list[Cost]()
    for _ in range(ROUNDS):
        relayed.append(await load.relayed(relay))
        busy.append(await load.matches(a, b))
        alone.append(await load.matches(a, b, 1))
    ratio("two processes, CPU per move ÷ the relay's", busy, relayed, "none")
    speed(f"two processes, {load.AT_A_TIME} matches at full speed", busy)
    speed("two processes, one match", alone)


def _as_part(measure: Callable[[ExitStack], Coroutine[Any, Any, None]]) -> Callable[[], None]:
    @wraps(measure)
    def part() -> None:
        with ExitStack() as stack:
            asyncio.run(measure(stack))

    return part


if __name__ == "__main__":
    run_parts(__doc__, *map(_as_part, (cost, memory, flood, cluster)))
