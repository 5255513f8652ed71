"""What a guess costs in a crowded challenge, and how long a class takes to join one.

python -m benchmarks.challenges [daily] [watched] [group] [classroom]
"""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial

from benchmarks import load
from benchmarks.bots import Bot, open_socket
from benchmarks.invitation import spread
from benchmarks.load import Cost
from benchmarks.moves import ROUNDS, as_part, fresh, processes, ratio, speed
from benchmarks.parts import run_parts
from benchmarks.revisions import LAST_RELEASE, exported, serving
from tests.challenges.classroom import PUPILS, ColdPupil, Pupil, hold_lesson
from tests.challenges.client import Challenge, day, in_rows
from tests.client import CODE, close_sockets
from tests.server import Server

DAILY_ATTEMPTS = 10_000
GROUP_CODES = 30  # the most
EARLIER_ATTEMPTS = 400  # with the measured ones, nearly all that a challenge takes
MEASURED = 100  # attempts in a round
ROWS = 7
LESSONS = 3
GROUP_SIZES = (30, 300)  # players at each code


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


async def _full_group(server: Server, players: int) -> list[Challenge]:
    """The same players have broken each code but the last."""
    codes, tokens = [Challenge.made(server)], list[str | None]([None] * players)

    async def play(number: int) -> None:
        asked = partial(codes[-1].post, "attempts", tokens[number], name=f"Pupil {number}")
        seat = (await asyncio.to_thread(asked)).raise_for_status().json()
        tokens[number], bot = seat["token"], await Bot.seated(server, seat)
        await bot.command("guess", round=1, row=1, pegs=CODE)
        await bot.close()

    while len(codes) < GROUP_CODES:
        for first in range(0, players, GROUP_SIZES[0]):
            await asyncio.gather(*map(play, range(first, first + GROUP_SIZES[0])))
        codes.append(codes[-1].next())
    return codes


async def _lone_guesses(challenge: Challenge) -> Cost:
    """Each has time to settle, so no two share a frame. The idle server's CPU is included."""
    bot, latencies = await _joined(challenge), []
    await asyncio.sleep(load.SETTLE_SECONDS)
    before = load.cpu_seconds([challenge.server])
    for row, pegs in enumerate(in_rows(ROWS), 1):
        start = time.perf_counter()
        await bot.command("guess", round=1, row=row, pegs=pegs)
        latencies.append(time.perf_counter() - start)
        await asyncio.sleep(load.SETTLE_SECONDS)
    cpu = load.cpu_seconds([challenge.server]) - before
    await bot.close()
    return Cost(cpu / ROWS, 0, latencies)


async def group(stack: ExitStack) -> None:
    for players in GROUP_SIZES:
        server = fresh(stack)
        codes = await _full_group(server, players)
        plain = [await _lone_guesses(Challenge.made(server)) for _ in range(ROUNDS)]
        pages = [await open_socket(server, f"/ws/v1/challenges/{each.id}") for each in codes]
        await _lone_guesses(codes[-1])  # warm-up
        crowded = [await _lone_guesses(codes[-1]) for _ in range(ROUNDS)]
        await asyncio.gather(*(page.close() for page in pages))
        watched = f"{GROUP_CODES} watched codes of {players} players"
        ratio(f"CPU per guess in a group of {watched} ÷ alone", crowded, plain, 10)


async def classroom(stack: ExitStack) -> None:
    """Each lesson is on new servers, which have compiled no template yet."""
    for kind, cache in ((Pupil, "files cached"), (ColdPupil, "empty caches")):
        took = defaultdict(list)
        for _ in range(LESSONS):
            with ExitStack() as servers:
                for name, group in _schools(servers):
                    took[name].append(await asyncio.to_thread(hold_lesson, *group, kind=kind))
                    close_sockets()
        for name, seconds in took.items():
            print(f"{name}, {cache}: {PUPILS} pupils joined in {spread(seconds)}", flush=True)


def _schools(stack: ExitStack) -> Iterator[tuple[str, Sequence[Server]]]:
    limited = {"MASTERMIND_RATE_LIMITS": "on"}
    tree = stack.enter_context(exported(LAST_RELEASE))
    yield f"{LAST_RELEASE}, one process", [stack.enter_context(serving(tree, **limited))]
    yield "one process (target 10 s)", [fresh(stack, Server, **limited)]
    yield "two processes (target 10 s)", tuple(processes(stack, 2, **limited)[0])


if __name__ == "__main__":
    run_parts(__doc__, *map(as_part, (daily, watched, group, classroom)))
