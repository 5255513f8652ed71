"""What a move costs the server, beside a bare relay.

Creating and joining matches is not counted, and commits are durable.

python -m benchmarks.moves [cost] [clocks] [memory] [flood] [cluster] [paced]
"""

import asyncio
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from functools import wraps
from typing import Any

from benchmarks import evening, load
from benchmarks.bots import Pair
from benchmarks.load import Cost
from benchmarks.parts import run_parts
from scoring.clock import LONGEST
from tests import services
from tests.server import Server

ROUNDS = 5
IDLE = 2000
STORED = 100_000
CHURN = 10_000
CHURN_RUNS = 8
LIVE = 1000
LIVE_SECONDS = 40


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
    idle = await load.idle_matches(crowded, IDLE)
    found = defaultdict[str, list[Cost]](list)
    for _ in range(ROUNDS):
        found["relay"].append(await load.relayed(relay))
        found["heartbeat"].append(await load.heartbeats(plain, plain))
        found["draft"].append(await load.drafts(plain, plain))
        for name, server in (("plain", plain), ("crowded", crowded), ("full", full)):
            found[name].append(await load.matches(server, server))
        found["alone"].append(await load.matches(plain, plain, 1))
    assert all(bot.socket.close_code is None for pair in idle for bot in pair.bots.values())
    [(stored,)] = full.sql("SELECT count(*) FROM games_match")
    size = (full.data_dir / "mastermind.sqlite3").stat().st_size
    ratio("CPU per heartbeat ÷ the relay's", found["heartbeat"], found["relay"], 1.5)
    ratio("CPU per draft ÷ the relay's", found["draft"], found["relay"], 2)
    ratio("CPU per move ÷ the relay's", found["plain"], found["relay"], 4.5)
    ratio(f"with {len(idle)} idle matches ÷ with none", found["crowded"], found["plain"], 1.3)
    ratio(f"with {stored} stored matches ÷ with few", found["full"], found["plain"], 1.3)
    print(f"a stored match: {size / stored / 1000:.1f} KB")
    speed(f"SQLite, {load.AT_A_TIME} matches at full speed", found["plain"])
    speed("SQLite, one match", found["alone"])


async def clocks(stack: ExitStack) -> None:
    plain, crowded = fresh(stack), fresh(stack)
    for server in (plain, crowded):
        await load.matches(server, server, clock=LONGEST)  # warm-up
    running = await load.running_clocks(crowded, IDLE, LONGEST)
    before, start = await _times_left(running), time.monotonic()
    found = defaultdict[str, list[Cost]](list)
    for _ in range(ROUNDS):
        found["untimed"].append(await load.matches(plain, plain))
        found["timed"].append(await load.matches(plain, plain, clock=LONGEST))
        found["crowded"].append(await load.matches(crowded, crowded, clock=LONGEST))
    took, after = time.monotonic() - start, await _times_left(running)
    # All of them ran throughout, and the job had their deadlines to poll.
    assert all(0 < now < then - 0.9 * took for then, now in zip(before, after, strict=True))
    [(due,)] = crowded.sql("SELECT count(*) FROM games_round WHERE deadline IS NOT NULL")
    assert due == len(running)
    beside = f"CPU per timed move beside {due} running clocks"
    ratio(f"{beside} ÷ beside none", found["crowded"], found["timed"], 1.3)
    ratio(f"{beside} ÷ an untimed move", found["crowded"], found["untimed"], "none")
    ratio("CPU per timed move ÷ an untimed one", found["timed"], found["untimed"], "none")


async def _times_left(pairs: list[Pair]) -> list[float]:
    return [await pair.bots["blue"].time_left() for pair in pairs]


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


def processes(
    stack: ExitStack, count: int, **more: str
) -> tuple[list[Server], services.Postgres, services.Redis]:
    if not (services.find("postgres") and services.find("redis-server")):
        sys.exit("Left out: several processes need PostgreSQL and Redis installed.")
    postgres = stack.enter_context(services.Postgres())
    redis = stack.enter_context(services.Redis())
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url(), **more}
    return [fresh(stack, Server, **env) for _ in range(count)], postgres, redis


async def cluster(stack: ExitStack) -> None:
    ((a, b), *_), relay = processes(stack, 2), fresh(stack, load.Relay)
    await load.matches(a, b)
    found = defaultdict[str, list[Cost]](list)
    for _ in range(ROUNDS):
        found["relay"].append(await load.relayed(relay))
        found["move"].append(await load.matches(a, b))
        found["heartbeat"].append(await load.heartbeats(a, b))
        found["draft"].append(await load.drafts(a, b))
        found["alone"].append(await load.matches(a, b, 1))
    for kind, target in (("heartbeat", "none"), ("draft", "none"), ("move", 8)):
        ratio(f"two processes, CPU per {kind} ÷ the relay's", found[kind], found["relay"], target)
    speed(f"two processes, {load.AT_A_TIME} matches at full speed", found["move"])
    speed("two processes, one match", found["alone"])


async def paced(stack: ExitStack) -> None:
    alone = fresh(stack)
    await _paced("one process", alone, alone, {})
    alone.stop()
    (a, b), postgres, redis = processes(stack, 2)
    await _paced("two processes", a, b, {"PostgreSQL": postgres, "Redis": redis})


async def _paced(name: str, a: Server, b: Server, beside: dict[str, services.Service]) -> None:
    parts: dict[str, list[Server | services.Service]] = {"servers": [a, b]}
    parts |= {title: [service] for title, service in beside.items()}
    memory = sum(load.process_of(server).memory_info().rss for server in {a, b})
    plans = await evening.under_way(pairs := await load.idle_matches(a, LIVE, b))
    for doing, playing in (("heartbeats alone", False), ("heartbeats, drafts and moves", True)):
        latencies: list[float] = []
        before, start = {t: load.cpu_seconds(part) for t, part in parts.items()}, time.monotonic()
        await evening.live(plans, LIVE_SECONDS, playing, latencies)
        took = time.monotonic() - start
        cores = (f"{t} {(load.cpu_seconds(p) - before[t]) / took:.3f}" for t, p in parts.items())
        print(f"{name}, {LIVE} matches, {doing}; cores:", ", ".join(cores), flush=True)
    speed(f"{name}, their moves", [Cost(0, 0, latencies)])
    grown = sum(load.process_of(server).memory_info().rss for server in {a, b}) - memory
    print(f"{name}: {memory / 1e6:.0f} MB at the start, and {grown / LIVE / 1000:.0f} KB a match")
    await asyncio.gather(*(pair.close() for pair in pairs))


def as_part(measure: Callable[[ExitStack], Coroutine[Any, Any, None]]) -> Callable[[], None]:
    @wraps(measure)
    def part() -> None:
        with ExitStack() as stack:
            asyncio.run(measure(stack))

    return part


if __name__ == "__main__":
    run_parts(__doc__, *map(as_part, (cost, clocks, memory, flood, cluster, paced)))
