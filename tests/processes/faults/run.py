"""Plays matches of every kind while `faults` breaks things."""

import asyncio
import contextlib
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx

from scoring.clock import SHORTEST
from scoring.seats import SEATS, other
from tests.client import bearer, http
from tests.processes.faults.game import TRICKS, Game
from tests.processes.faults.tab import BACK_OFF, Tab

MOVES_BETWEEN_FAULTS = 20
# While a fault lasts, as a server's start does, so many moves are made at once. Each later one is
# thought over, or the players would take the processor that the recovery needs.
HASTY_MOVES, THINKING = 15, 1
PATIENCE = 90  # seconds without a confirmed move, after which somebody is stuck
LONGEST_MATCH = 900  # seconds, after which one is stuck though the others go on
CLOCKS = (0, 600)  # far longer than a round takes here, and far shorter than a long outage


class Run:
    def __init__(self, servers, faults, seed):
        """`faults` maps each kind to the function that inflicts it."""
        self.servers, self.faults, self.seed = servers, faults, seed
        self.inflicted, self.seconds, self.tricks = Counter(), Counter(), []
        self.games, self.playing, self.erasable = [], set(), set()
        self.created = []  # the ids of all matches that were confirmed
        self.flags = []  # and of those left to run out
        self.moves, self.progress, self.stopping = 0, asyncio.Event(), False
        self.recovered, self.hasty_until = asyncio.Event(), 0
        self.recovered.set()
        self.at_the_desk = asyncio.Lock()  # a restore would undo an erasure made after its backup

    async def go(self, count):
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))
        stories = [self._friends] * 2 + [self._computer] * 2
        stories += [self._spares, self._return, self._invitation, self._flag]
        async with asyncio.timeout(PATIENCE) as self.deadline, asyncio.TaskGroup() as self.tasks:
            for number, story in enumerate(stories):
                rng = random.Random(f"{self.seed} {number}")
                self.tasks.create_task(self._keep_playing(story, rng))
            await self._break_things(count, random.Random(self.seed))
            self.stopping = True

    async def _break_things(self, count, rng):
        kinds = [*self.faults, *TRICKS]
        plan = [kinds[n % len(kinds)] for n in range(count)]
        rng.shuffle(plan)
        await self._some_moves(rng)
        for kind in plan:
            started = time.monotonic()
            if kind in TRICKS:
                self.tricks.append(kind)
            else:
                self.hasty_until = self.moves + HASTY_MOVES
                self.recovered.clear()
                async with asyncio.timeout(PATIENCE):
                    await self.faults[kind](self, random.Random(rng.random()))
                self.recovered.set()
            await self._some_moves(rng)
            self.inflicted[kind] += 1
            self.seconds[kind] += time.monotonic() - started

    async def _some_moves(self, rng):
        enough = self.moves + rng.randint(1, MOVES_BETWEEN_FAULTS)
        while self.moves < enough or self.tricks:
            self.progress.clear()
            await self.progress.wait()

    def note_progress(self):
        self.moves += 1
        self.deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE)
        self.progress.set()

    async def think(self):
        if self.moves >= self.hasty_until:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.recovered.wait(), THINKING)

    async def request(self, rng, path, token=None, again=503, **body):
        """POST if there is a body. A lost connection or `unavailable` means "again"."""
        while True:
            url = f"{rng.choice(self.servers).url}/api/v1/matches{path}"
            given = {"json": body or None, "headers": bearer(token)}
            with contextlib.suppress(httpx.TransportError):
                reply = await asyncio.to_thread(
                    http.request, "POST" if body else "GET", url, **given
                )
                if reply.status_code not in (503, again):
                    return reply
            await asyncio.sleep(BACK_OFF)

    async def api(self, rng, path, token=None, **body):
        reply = await self.request(rng, path, token, **body)
        assert reply.is_success, (path, reply.text)
        return reply.json()

    async def create(self, rng, **body):
        host = await self.api(rng, "", name="Ada", **body)
        self.created.append(host["id"])
        return host

    async def _keep_playing(self, story, rng):
        while not self.stopping:
            async with asyncio.timeout(LONGEST_MATCH):
                await story(rng)

    async def _play(self, seats, rng, erasable=False, **options):
        self.playing.add(game := Game(self, seats, rng, **options))
        if erasable:
            self.erasable.add(game)
        await game.play()
        self.playing.remove(game)
        self.games.append(game)
        return game

    async def _pair(self, rng, **rules):
        """If the reply to a join is lost, so is that seat's token, and the two start afresh."""
        rules["turns"] = rng.choice(["alternate", "together"])
        while True:
            host = await self.create(rng, rules={"scoring": "fewest", "keys": "automatic"} | rules)
            reply = await self.request(rng, f"/{host['id']}/join", name="Bo")
            if reply.status_code != 409:
                return [host, reply.raise_for_status().json()]

    async def _friends(self, rng):
        keys, scoring = rng.choice(["by_hand", "automatic"]), rng.choice(["track", "fewest"])
        seats = await self._pair(rng, keys=keys, scoring=scoring, clock=rng.choice(CLOCKS))
        await self._play(seats, rng, erasable=True)

    async def _spares(self, rng):
        await self._play(await self._pair(rng, escape=True), rng)

    async def _return(self, rng):
        await self._play(await self._pair(rng), rng, returning=rng.choice(SEATS))

    async def _invitation(self, rng):
        first, seat = await self._play(await self._pair(rng), rng), rng.choice(SEATS)
        inviter, friend = (first.seats[each]["token"] for each in (seat, other(seat)))
        rules = {"scoring": "fewest", "keys": "automatic"}
        host = await self.api(rng, f"/{first.id}/invite", inviter, rules=rules)
        guest = await self.api(rng, f"/{host['id']}/join", friend, name="Cy")
        await self._play([host, guest], rng, invited_from=first.id)

    async def _computer(self, rng):
        rules = {"turns": rng.choice(["alternate", "together"]), "scoring": "fewest", "rows": 5}
        rules["clock"], level = rng.choice(CLOCKS), rng.choice(["casual", "steady", "expert"])
        game = await self._play([await self.create(rng, rules=rules, opponent=level)], rng)
        for round in game.all_tabs[0].view["rounds"]:
            path = f"/{game.id}/rounds/{round['number']}/review"
            game.reviews[round["number"]] = await self.api(rng, path)

    async def _flag(self, rng):
        """A player lets the clock run out, so some process must end the round."""
        seat = await self.create(rng, opponent="solo", rules={"clock": SHORTEST})
        tab = Tab(self.servers, seat, rng)
        connection = self.tasks.create_task(tab.stay_connected())
        await tab.send({"type": "guess", "round": 1, "row": 1, "pegs": [0] * 5})
        await tab.until(lambda tab: tab.view["winner"])
        connection.cancel()
        self.flags.append(seat["id"])
