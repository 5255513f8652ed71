"""What one client's heaviest use costs the others, at the usual size and at ten times that.

python -m benchmarks.fairness [forget] [expert] [school]
"""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from random import Random

from benchmarks import load
from benchmarks.bots import Bot, Json, api
from benchmarks.load import Cost
from benchmarks.moves import as_part, fresh, ratio, speed
from benchmarks.parts import run_parts
from scoring.pegs import Pegs, random_code
from scoring.rules import Rules
from tests.challenges.classroom import PUPILS, ColdPupil, hold_lesson
from tests.client import close_sockets
from tests.server import Server

ROUNDS = 5
SERIES = (200, 2000)
REPEAT_SECONDS = 0.5
CROWDS = (70, 700)
BOARDS: dict[str, Json] = {"Standard": {}, "the largest": {"pegs": 7, "colours": 10, "max_same": 7}}
VISITS = 20
LESSON_CODES = 3


async def _next_match(server: Server, bot: Bot, token: str) -> Bot:
    if bot.view["phase"] != "over":
        await bot.command("resign")
    await bot.command("rematch")
    while not bot.view["rematch"]:
        await bot.hear("state")
    await bot.close()
    return await Bot.seated(server, {"id": bot.view["rematch"], "token": token})


async def _series(server: Server, rematches: int) -> dict[str, Bot]:
    """Sockets at both ends of a series of solo games."""
    seat = await api(server, "", name="Ada", opponent="solo")
    bot = await Bot.seated(server, seat)
    for _ in range(rematches):
        bot = await _next_match(server, bot, seat["token"])
    return {"first": await Bot.seated(server, seat), "last": bot}


async def _repeated(server: Server, ask: Callable[[], Awaitable[object]]) -> Cost:
    count, cpu, until = 0, load.cpu_seconds([server]), time.monotonic() + REPEAT_SECONDS
    while time.monotonic() < until:
        await ask()
        count += 1
    return Cost((load.cpu_seconds([server]) - cpu) / count)


async def _moves_beside(server: Server, ask: Callable[[], Awaitable[object]]) -> Cost:
    """One match of friends, while another client asks without pause."""

    async def pester() -> None:
        while not playing.done():
            await ask()

    playing = asyncio.create_task(load.matches(server, server, 1))
    await pester()
    return playing.result()


async def forget(stack: ExitStack) -> None:
    server = fresh(stack)
    await load.matches(server, server, 1)  # warm-up
    for size in SERIES:
        ends = await _series(server, size)
        cpu, start = load.cpu_seconds([server]), time.perf_counter()
        await ends["last"].command("forget")
        cpu, took = load.cpu_seconds([server]) - cpu, time.perf_counter() - start
        print(f"{size} rematches, the first forget: {cpu * 1000:.0f} ms of CPU in {took:.2f} s")
        moves = [await load.matches(server, server, 1) for _ in range(ROUNDS)]
        speed("  another match's moves, alone", moves)
        for end, bot in ends.items():
            again = partial(bot.command, "forget")
            costs = [await _repeated(server, again) for _ in range(ROUNDS)]
            ratio(f"  CPU per repeated forget in the {end} match ÷ per move", costs, moves, 10)
            speed("  another match's moves, meanwhile", [await _moves_beside(server, again)])
            await bot.close()


async def _against_expert(
    server: Server, rules: Json, name: str = "Ada", client: str = ""
) -> tuple[Bot, str]:
    rules = {"keys": "automatic", "turns": "together", **rules}
    seat = await api(server, "", client=client, name=name, opponent="expert", rules=rules)
    return await Bot.seated(server, seat, client), seat["token"]


async def _have_broken(bot: Bot, code: Pegs) -> int:
    """Hide the code, and wait for the computer's round to end. Returns its rows."""
    [index] = (n for n, each in enumerate(bot.view["rounds"]) if each["maker"] == bot.view["you"])
    await bot.command("set_code", round=index + 1, code=code)
    while (round := bot.view["rounds"][index])["phase"] != "over":
        await bot.hear("state")
    return len(round["rows"])


async def _visits(server: Server) -> float:
    """The median seconds for a row of the computer's, in Standard games of other clients."""
    chance, times = Random(1), []
    for number in range(VISITS):
        bot, _ = await _against_expert(server, {}, client=f"192.0.2.{number + 1}")
        start = time.perf_counter()
        rows = await _have_broken(bot, random_code(Rules(), chance))
        times.append((time.perf_counter() - start) / rows)
        await bot.close()
    return statistics.median(times)


async def _visits_beside(server: Server, games: int, board: Json) -> tuple[float, float]:
    """Also returns the rows a second that the computer played for the client with many games."""
    chance, rules = Random(2), Rules(**board)

    async def keep_playing(bot: Bot, token: str) -> None:
        try:
            while True:
                await _have_broken(bot, random_code(rules, chance))
                bot = await _next_match(server, bot, token)
        finally:
            await bot.close()

    def rows() -> int:
        [(count,)] = server.sql(
            "SELECT count(*) FROM games_guess JOIN games_round ON round_id = games_round.id "
            "JOIN games_seat USING (match_id) WHERE name = 'Crowd'"
        )
        return int(count)

    crowd = [await _against_expert(server, board, name="Crowd") for _ in range(games)]
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(keep_playing(*each)) for each in crowd]
        await _visits(server)  # the other helper starts meanwhile
        before = rows()
        start, found = time.monotonic(), await _visits(server)
        pace = (rows() - before) / (time.monotonic() - start)
        for task in playing:
            task.cancel()
    return found, pace


async def _slowdown(games: int, board: Json) -> tuple[float, float, float]:
    with ExitStack() as stack:
        server = fresh(stack, MASTERMIND_TRUSTED_PROXY="127.0.0.1")
        await _visits(server)  # warm-up
        usual = await _visits(server)
        beside, pace = await _visits_beside(server, games, board)
    return beside / usual, usual, pace


async def expert(_: ExitStack) -> None:
    for games in CROWDS:
        for name, board in BOARDS.items():
            runs = sorted([await _slowdown(games, board) for _ in range(ROUNDS)])
            slowdown, usual, pace = runs[ROUNDS // 2]
            print(
                f"the expert's row beside {games} games on {name} rules ÷ beside none "
                f"({usual * 1000:.1f} ms): {slowdown:.2f} (rounds {runs[0][0]:.2f} to "
                f"{runs[-1][0]:.2f}; target 3); those games got {pace:.0f} rows a second",
                flush=True,
            )


async def school(stack: ExitStack) -> None:
    server = fresh(stack, MASTERMIND_RATE_LIMITS="on")
    took = await asyncio.to_thread(hold_lesson, server, kind=ColdPupil, codes_first=LESSON_CODES)
    close_sockets()
    print(f"{PUPILS} pupils took the lesson and joined a challenge in {took:.1f} s; none refused")


if __name__ == "__main__":
    run_parts(__doc__, *map(as_part, (forget, expert, school)))
