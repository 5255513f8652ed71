"""Whether several processes share the server's own work, and how soon one takes over.

python -m benchmarks.leases [once] [takeover]
"""

import asyncio
import statistics
import time
from contextlib import ExitStack

from benchmarks.bots import Bot, Json, api
from benchmarks.moves import as_part, processes
from benchmarks.parts import run_parts
from tests.client import scrape
from tests.server import Server

PROCESSES = 4
GAMES = 40
KILLS = 10
CLOCK = 5
LEASE_SECONDS = 2.5  # as in `games.storage.leases`, which needs Django
CODE = [9, 9, 9, 0, 0, 1, 2]


async def _against_expert(server: Server) -> tuple[Json, Bot, int]:
    """On Extreme, where a turn takes longest. Returns the seat, its socket, and its round."""
    rules = {"turns": "together"}
    seat = await api(server, "", name="Ada", opponent="expert", preset="extreme", rules=rules)
    bot = await Bot.seated(server, seat)
    await bot.reach(2)  # the computer has hidden its code
    return seat, bot, next(r["number"] for r in bot.view["rounds"] if r["maker"] == "blue")


async def once(stack: ExitStack) -> None:
    servers, *_ = processes(stack, PROCESSES)

    async def play(server: Server) -> int:
        """With a page on every process, each of which then wants the computer to move."""
        seat, bot, number = await _against_expert(server)
        await bot.command("set_code", round=number, code=CODE)
        pages = [await Bot.seated(each, seat) for each in servers]
        while not bot.view["rounds"][number - 1]["ending"]:
            await bot.reach(bot.view["version"] + 1)
        await asyncio.gather(*(each.close() for each in (bot, *pages)))
        return len(bot.view["rounds"][number - 1]["rows"])

    rows = sum(await asyncio.gather(*(play(servers[n % PROCESSES]) for n in range(GAMES))))
    jobs = [int(scrape(server).get("solver_jobs_total choose", 0)) for server in servers]
    print(f"{rows} rows by the computer took {sum(jobs)} jobs of the solver; by process: {jobs}")


async def takeover(stack: ExitStack) -> None:
    (victim, other, *_), *_ = processes(stack, PROCESSES)
    turns = [await _turn(victim, other) for _ in range(KILLS)]
    deadlines = [await _deadline(other) for _ in range(KILLS)]
    for name, waits in (("a computer's turn", turns), ("a deadline", deadlines)):
        middle, worst = statistics.median(waits), max(waits)
        print(f"{name} is taken over: median {middle:.1f} s, worst {worst:.1f} s (target 5)")


async def _turn(victim: Server, other: Server) -> float:
    """From the kill of the process whose solver is at work, to the computer's next row."""
    while not scrape(victim).get("solver_queue play"):
        seat, bot, number = await _against_expert(victim)
        watcher = await Bot.seated(other, seat | {"token": ""})
        await bot.command("set_code", round=number, code=CODE)
        await asyncio.sleep(0.1)  # the solver's helper takes longer than this to start
    killed_at = time.monotonic()
    await asyncio.to_thread(victim.kill)
    await watcher.command("ping")
    await watcher.reach(watcher.view["version"] + 1)
    took = time.monotonic() - killed_at
    await watcher.close()
    await asyncio.to_thread(victim.start)
    return took


async def _deadline(server: Server) -> float:
    """No kill can be aimed at the milliseconds of this lease, so a dead process's is planted."""
    seat = await api(server, "", name="Ada", opponent="solo", rules={"clock": CLOCK})
    bot = await Bot.seated(server, seat)
    await bot.command("guess", round=1, row=1, pegs=[0] * 5)
    await asyncio.sleep(await bot.time_left())
    planted_at, until = time.monotonic(), time.time() + LEASE_SECONDS
    lease = f"leased_to = 'dead', leased_until = {until}"
    server.sql(f"UPDATE games_match SET {lease} WHERE id = '{seat['id']}'")
    await bot.reach(3)
    await bot.close()
    return time.monotonic() - planted_at


if __name__ == "__main__":
    run_parts(__doc__, as_part(once), as_part(takeover))
