"""Plays matches while things break, and writes down every confirmed move and review."""

import asyncio
import contextlib
import random
from collections import Counter

import httpx

from benchmarks.bots import api
from scoring.keys import keys_for
from tests.processes.faults import long_outage, solver_helpers
from tests.processes.faults.tab import BACK_OFF, Tab

AT_A_TIME = 5  # matches of friends
AGAINST_THE_COMPUTER = 2
MOVES_BETWEEN_FAULTS = 25
# While a fault lasts, as a server's start does, so many moves are made at once. Each later one is
# thought over, or the players would take the processor that the recovery needs.
HASTY_MOVES, THINKING = 25, 1
PATIENCE = 90  # seconds without a confirmed move, after which somebody is stuck
CLOCKS = (0, 120)  # far longer than a round takes here, and far shorter than a long outage
TRICKS = ("sent twice", "sent from two sockets", "rival rows from two sockets")


class Run:
    def __init__(self, servers, services, seed):
        self.servers, self.services, self.seed = servers, services, seed
        self.kinds = ["server killed", "sockets cut", *solver_helpers.FAULTS, *services, *TRICKS]
        self.kinds.append("long outage")
        self.faults, self.tricks = Counter(), []
        self.confirmed, self.matches, self.tabs = [], {}, []
        self.reviews = {}
        self.progress, self.stopping = asyncio.Event(), False
        self.recovered, self.hasty_until = asyncio.Event(), 0
        self.recovered.set()

    async def go(self, faults):
        async with asyncio.timeout(PATIENCE) as self.deadline, asyncio.TaskGroup() as tasks:
            plays = [self._friends] * AT_A_TIME + [self._computer] * AGAINST_THE_COMPUTER
            for number, play in enumerate(plays):
                tasks.create_task(self._keep_playing(play, random.Random(f"{self.seed} {number}")))
            await self._break_things(faults, random.Random(self.seed))
            self.stopping = True

    async def _break_things(self, faults, rng):
        plan = [self.kinds[n % len(self.kinds)] for n in range(faults)]
        rng.shuffle(plan)
        for kind in [*plan, None]:
            enough = len(self.confirmed) + rng.randint(1, MOVES_BETWEEN_FAULTS)
            while len(self.confirmed) < enough or self.tricks:
                self.progress.clear()
                await self.progress.wait()
            if kind in TRICKS:
                self.tricks.append(kind)
            elif kind:
                self.hasty_until = len(self.confirmed) + HASTY_MOVES
                self.recovered.clear()
                await self._inflict(kind, rng)
                self.recovered.set()
                self.faults[kind] += 1

    async def _inflict(self, kind, rng):
        if kind == "sockets cut":
            for tab in self.tabs[rng.randrange(2) :: 2]:
                tab.cut()
            return
        if kind in solver_helpers.FAULTS:
            async with asyncio.timeout(PATIENCE):
                await solver_helpers.inflict(kind, self.servers, rng)
            return
        if kind == "long outage":
            await long_outage.inflict(self.servers, rng)
            return
        victim = rng.choice(self.servers) if kind == "server killed" else self.services[kind]
        await asyncio.to_thread(victim.kill if kind == "server killed" else victim.crash)
        await asyncio.to_thread(victim.start)

    async def _keep_playing(self, play, rng):
        while not self.stopping:
            with contextlib.suppress(httpx.HTTPError):
                await play(rng)
            await asyncio.sleep(BACK_OFF)

    async def _friends(self, rng):
        rules = {
            "keys": rng.choice(["by_hand", "automatic"]),
            "turns": rng.choice(["alternate", "together"]),
            "scoring": rng.choice(["track", "fewest"]),
            "clock": rng.choice(CLOCKS),
        }
        host = await api(rng.choice(self.servers), "", name="Ada", rules=rules)
        guest = await api(rng.choice(self.servers), f"/{host['id']}/join", name="Bo")
        await self._play_match([host, guest], rng)

    async def _computer(self, rng):
        rules = {"turns": rng.choice(["alternate", "together"]), "scoring": "fewest", "rows": 5}
        rules["clock"] = rng.choice(CLOCKS)
        level = rng.choice(["casual", "steady", "expert"])
        host = await api(rng.choice(self.servers), "", name="Ada", rules=rules, opponent=level)
        tab, *_ = await self._play_match([host], rng)
        rounds = [round["number"] for round in tab.view["rounds"]]
        await asyncio.gather(*(self._review(host["id"], number, rng) for number in rounds))

    async def _review(self, match_id, number, rng):
        """Only a lost connection or `unavailable` is a reason to ask again."""
        while (match_id, number) not in self.reviews:
            try:
                path = f"/{match_id}/rounds/{number}/review"
                self.reviews[match_id, number] = await api(rng.choice(self.servers), path)
            except httpx.HTTPError as error:
                if isinstance(error, httpx.HTTPStatusError) and error.response.status_code != 503:
                    raise AssertionError(error.response.text) from error
                await asyncio.sleep(BACK_OFF)

    async def _play_match(self, seats, rng):
        players = [[Tab(self.servers, seat, rng) for _ in range(2)] for seat in seats]
        tabs, codes = [tab for player in players for tab in player], {}
        self.tabs += tabs
        async with asyncio.TaskGroup() as tasks:
            connections = [tasks.create_task(tab.stay_connected()) for tab in tabs]
            for guest in players[1:]:
                await self._send(guest, {"type": "agree", "proposal": 1})
            await asyncio.gather(*(self._play_seat(player, codes, rng) for player in players))
            match_id, last = seats[0]["id"], players[0][0].view["version"]
            said = sum(id == match_id and c["type"] == "chat" for id, _, c in self.confirmed)
            for tab in tabs:
                await tab.until(lambda t: t.view["version"] == last and len(t.chat) >= said)
            for connection in connections:
                connection.cancel()
        self.matches[match_id] = tabs
        self.tabs = [tab for tab in self.tabs if tab not in tabs]
        return tabs

    async def _play_seat(self, player, codes, rng):
        tab, version = player[0], 0
        while True:
            await tab.until(
                lambda t, v=version: t.view["version"] >= v and (t.view["winner"] or mine(t.view))
            )
            if tab.view["winner"]:
                return
            version = await self._send(player, next_move(mine(tab.view), codes, rng))
            if rng.random() < 0.1 and not tab.view["computers"]:
                text = f"message {rng.getrandbits(48)}"
                await self._send(player, {"type": "chat", "text": text, "id": text})

    async def _send(self, player, command):
        if len(self.confirmed) >= self.hasty_until:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.recovered.wait(), THINKING)
        sends = [(player[0], command)]
        if self.tricks and (self.tricks[0] != TRICKS[2] or command["type"] == "guess"):
            trick = self.tricks.pop()
            self.faults[trick] += 1
            rival = command | {"pegs": [7] * 5} if trick == TRICKS[2] else command
            sends.append((player[trick != TRICKS[0]], rival))
        replies = await asyncio.gather(*(tab.send(sent) for tab, sent in sends))
        accepted = [
            sent for (_, sent), reply in zip(sends, replies, strict=True) if "version" in reply
        ]
        refusals = [reply["code"] for reply in replies if "code" in reply]
        assert refusals == (["stale"] if sends[-1][1] != command else []), (sends, replies)
        self.confirmed.append((player[0].seat["id"], player[0].seat["seat"], accepted[0]))
        self.deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE)
        self.progress.set()
        return max(reply.get("version", 0) for reply in replies)


def mine(view):
    for round in view["rounds"]:
        mover = round["breaker"] if round["phase"] == "guessing" else round["maker"]
        if round["phase"] != "over" and mover == view["you"]:
            return round
    return None


def next_move(round, codes, rng):
    number, rows = round["number"], round["rows"]
    if round["phase"] == "coding":
        codes[number] = rng.sample(range(8), 5)
        return {"type": "set_code", "round": number, "code": codes[number]}
    if round["phase"] == "keying":
        keys = keys_for(round["code"], rows[-1]["pegs"])._asdict()
        return {"type": "keys", "round": number, "row": len(rows), **keys}
    pegs = codes[number] if number in codes and rng.random() < 0.25 else rng.sample(range(8), 5)
    return {"type": "guess", "round": number, "row": len(rows) + 1, "pegs": pegs}
