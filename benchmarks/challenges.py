"""What a guess costs in a crowded challenge, and how long a class takes to join one.

python -m benchmarks.challenges [daily] [watched] [classroom]
"""

import asyncio
import random
import time
from collections import defaultdict
from contextlib import ExitStack

from benchmarks import load
from benchmarks.bots import Bot, open_socket
from benchmarks.load import Cost
from benchmarks.moves import ROUNDS, as_part, fresh, ratio, speed, two_processes
from benchmarks.parts import run_parts
from tests.challenges.classroom import PUPILS, ColdPupil, Pupil, hold_lesson
from tests.challenges.client import Challenge, day
from tests.client import close_sockets

DAILY_ATTEMPTS = 10_000
EARLIER_ATTEMPTS = 400  # with the measured ones, nearly all that a challenge takes
MEASURED = 100  # attempts in a round
ROWS = 7


async def _joined(challenge: Challenge) -> Bot:
    reply = await asyncio.to_thread(challenge.post, "attempts", name="Bo")
    return await Bot.seated(challenge.server, reply.raise_for_status().json())


async def _solve(bot: Bot, code: list[int], latencies: list[float]) -> None:
    rng = random.Random(bot.view["id"])
    misses = (rng.sample(range(8), 5) for _ in range(ROWS - 1))
    for row, pegs in enumerate([*(miss for miss in misses if miss != code), code], 1):
        start = time.perf_counter()
        await bot.command("guess", round=1, row=row, pegs=pegs)
        latencies.append(time.perf_counter() - start)


async def _play(challenge: Challenge, count: int) -> tuple[Cost, Cost]:
    """What each attempt costs to start, and what each of its guesses costs, the last included."""
    server, code = challenge.server, challenge.code
    latencies: list[float] = []
    before = load.cpu_seconds([server])
    bots = [await _joined(challenge) for _ in range(count)]
    seated = load.cpu_seconds([server])
    await asyncio.gather(*(_solve(bot, code, latencies) for bot in bots))
    await asyncio.sleep(load.SETTLE_SECONDS)
    cpu = load.cpu_seconds([server]) - seated
    await asyncio.gather(*(bot.close() for bot in bots))
    return Cost((seated - before) / count), Cost(cpu / len(latencies), 0, latencies)


async def daily(stack: ExitStack) -> None:
    few, many = (Challenge(fresh(stack), day()) for _ in range(2))
    await _play(few, MEASURED)  # warm-up
    for _ in range(DAILY_ATTEMPTS // MEASURED):
        await _play(many, MEASURED)
    played = sum(line["count"] for line in many.view()["results"])
    starts, guesses = (
        defaultdict[Challenge, list[Cost]](list),
        defaultdict[Challenge, list[Cost]](list),
    )
    for _ in range(ROUNDS):
        for challenge in (few, many):
            start, guess = await _play(challenge, MEASURED)
            starts[challenge].append(start)
            guesses[challenge].append(guess)
    ratio(f"CPU per guess after {played} daily attempts ÷ few", guesses[many], guesses[few], 1.3)
    ratio("CPU per start likewise", starts[many], starts[few], "none")


async def watched(stack: ExitStack) -> None:
    server = fresh(stack)
    await _play(Challenge.made(server), MEASURED)  # warm-up
    plain, crowded = list[Cost](), list[Cost]()
    for _ in range(ROUNDS):
        plain.append((await _play(Challenge.made(server), MEASURED))[1])
        await _play(full := Challenge.made(server), EARLIER_ATTEMPTS)
        pages = [await open_socket(server, f"/ws/v1/challenges/{full.id}") for _ in range(PUPILS)]
        crowded.append((await _play(full, MEASURED))[1])
        await asyncio.gather(*(page.close() for page in pages))
    ratio(f"CPU per guess, full and on {PUPILS} pages ÷ unwatched", crowded, plain, "none")
    speed("those guesses", crowded)
    speed("the unwatched ones", plain)


async def classroom(stack: ExitStack) -> None:
    for kind, cache in ((Pupil, "files cached"), (ColdPupil, "empty caches")):
        alone = fresh(stack, MASTERMIND_RATE_LIMITS="on")
        pair = two_processes(stack, MASTERMIND_RATE_LIMITS="on")[:2]
        for name, servers in (("one process", [alone]), ("two processes", pair)):
            took = await asyncio.to_thread(hold_lesson, *servers, kind=kind)
            close_sockets()
            print(
                f"{name}, {cache}: {PUPILS} pupils joined in {took:.1f} s (target 10)", flush=True
            )


if __name__ == "__main__":
    run_parts(__doc__, *map(as_part, (daily, watched, classroom)))
