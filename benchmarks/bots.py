"""Programs that play real matches through real sockets, many at a time."""

import asyncio
import json
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect

from scoring.seats import SEATS
from tests.client import bearer, http
from tests.server import Server

Json = dict[str, Any]


def _from(client: str) -> dict[str, str]:
    return {"X-Forwarded-For": client} if client else {}


async def api(server: Server, path: str, client: str = "", **body: object) -> Json:
    """POST if there is a body, else GET."""
    url = f"{server.url}/api/v1/matches{path}"
    method = "POST" if body else "GET"
    reply = await asyncio.to_thread(
        http.request, method, url, json=body or None, headers=_from(client)
    )
    answer: Json = reply.raise_for_status().json()
    return answer


async def open_socket(
    server: Server, path: str, token: str = "", client: str = ""
) -> ClientConnection:
    return await connect(
        f"ws://127.0.0.1:{server.port}{path}",
        additional_headers=bearer(token) | _from(client),
        proxy=None,
        ping_interval=None,
        max_queue=None,
        open_timeout=60,
    )


class Bot:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.view: Json = {"version": 0}

    @classmethod
    async def seated(cls, server: Server, seat: Json, client: str = "") -> Self:
        path = f"/ws/v1/matches/{seat['id']}"
        bot = cls(await open_socket(server, path, seat["token"], client))
        await bot.reach(1)
        return bot

    async def _receive(self) -> Json:
        message: Json = json.loads(await self.socket.recv())
        if message["type"] == "error":
            raise RuntimeError(message)
        if message["type"] == "state":
            self.view = message
        return message

    async def hear(self, type: str) -> Json:
        while (message := await self._receive())["type"] != type:
            pass
        return message

    async def time_left(self) -> float:
        """In the open round of a timed match."""
        await self.socket.send(json.dumps({"type": "ping"}))
        [round] = (await self.hear("clocks"))["rounds"]
        await self.hear("ok")
        return float(round["time_left"])

    async def reach(self, version: int) -> float:
        while self.view["version"] < version:
            await self._receive()
        return time.perf_counter()

    async def command(self, type: str, **fields: object) -> None:
        await self.socket.send(json.dumps({"type": type, **fields}))
        await self.hear("ok")

    async def close(self) -> None:
        await self.socket.close()


@dataclass
class Pair:
    """Two friends in a Standard match with automatic keys."""

    bots: dict[str, Bot]

    @classmethod
    async def started(cls, hosts: Server, guests: Server, clock: int = 0) -> Self:
        host = await api(hosts, "", name="Ada", rules={"keys": "automatic", "clock": clock})
        guest = await api(guests, f"/{host['id']}/join", name="Bo")
        pair = cls({"blue": await Bot.seated(hosts, host), "red": await Bot.seated(guests, guest)})
        await pair.move("red", "agree", proposal=1)
        return pair

    async def move(self, seat: str, type: str, **fields: object) -> float:
        """Seconds from sending the move until the other player has it."""
        mover, watcher = self.bots[seat], self.bots["red" if seat == "blue" else "blue"]
        version, start = mover.view["version"] + 1, time.perf_counter()
        _, seen = await asyncio.gather(mover.command(type, **fields), watcher.reach(version))
        return seen - start

    async def draft(self) -> None:
        """The breaker places a peg. The maker sees it, unless the code is yet to be hidden."""
        round = self.bots["blue"].view["rounds"][-1]
        row = {"round": round["number"], "row": len(round["rows"]) + 1, "pegs": [3, 1, -1, -1, -1]}
        await self.bots[round["breaker"]].command("draft", **row)
        if round["phase"] == "guessing":
            await self.bots[round["maker"]].hear("draft")

    async def heartbeat(self, turn: int) -> None:
        await self.bots[SEATS[turn % 2]].command("ping")

    def plan(self) -> Iterator[Json]:
        """Arguments for `move`, to the end of the match. Each code is broken in row 7 or so."""
        rng, bot = random.Random(self.bots["blue"].view["id"]), self.bots["blue"]
        while bot.view["phase"] == "playing":
            round, code = bot.view["rounds"][-1], rng.sample(range(8), 5)
            place = {"round": round["number"]}
            yield {"seat": round["maker"], "type": "set_code", **place, "code": code}
            misses = (rng.sample(range(8), 5) for _ in range(rng.randint(4, 8)))
            for row, pegs in enumerate([*(miss for miss in misses if miss != code), code], 1):
                yield {"seat": round["breaker"], "type": "guess", **place, "row": row, "pegs": pegs}

    async def play(self, latencies: list[float], pause: float = 0) -> int:
        """Play to the end. Returns the number of moves."""
        first = self.bots["blue"].view["version"]
        for move in self.plan():
            took = await self.move(**move)
            if move["type"] == "guess":
                latencies.append(took)
                await asyncio.sleep(pause)
        return int(self.bots["blue"].view["version"] - first)

    async def close(self) -> None:
        await asyncio.gather(*(bot.close() for bot in self.bots.values()))
