"""One match of the run: its players, and all that the servers have confirmed to them."""

import asyncio

from scoring.keys import keys_for
from scoring.seats import other
from tests.processes.faults.tab import Tab

TRICKS = ("sent twice", "sent from two sockets", "rival rows from two sockets")


class Game:
    """`seats` are the API's replies. The `returning` seat loses its browser during the match."""

    def __init__(self, run, seats, rng, *, invited_from=None, returning=None):
        self.run, self.id, self.rng = run, seats[0]["id"], rng
        self.seats = {seat["seat"]: seat for seat in seats}
        self.invited_from, self.returning = invited_from, returning
        self.tabs, self._connections = {}, {}  # by seat, two each
        self.confirmed, self.reviews = [], {}
        self.chat, self.erased = [], set()
        self.hidden_before_return = set()  # the rounds whose codes the returning seat had hidden
        self.quiet = asyncio.Lock()  # no message is on its way, so an erasure's outcome is certain
        self._codes = {}  # by round, those that the breaker may hit on
        self._hidden = asyncio.Condition()

    @property
    def all_tabs(self):
        return [tab for tabs in self.tabs.values() for tab in tabs]

    async def play(self):
        async with asyncio.TaskGroup() as self._tasks:
            for seat in self.seats.values():
                self._open_tabs(seat)
            for guest in list(self.seats)[1:]:
                await self._send(guest, {"type": "agree", "proposal": 1})
            await asyncio.gather(*map(self._play_seat, self.seats))
            async with self.quiet:
                self.run.erasable.discard(self)
                await self._until_all_agree()
            for seat in self.seats:
                self._close_tabs(seat)

    async def _until_all_agree(self):
        def is_up_to_date(tab):
            names = {seat: each["name"] for seat, each in tab.view["players"].items() if each}
            return (
                tab.view["winner"]
                and tab.view["returning"] is None
                and {seat for seat, name in names.items() if not name} == self.erased
                and sorted(tab.chat.values()) == sorted(text for _, text in self.chat)
            )

        for tab in self.all_tabs:
            await tab.until(is_up_to_date)
        last = max(tab.view["version"] for tab in self.all_tabs)
        for tab in self.all_tabs:
            await tab.until(lambda tab: tab.view["version"] >= last)

    def _open_tabs(self, seat):
        tabs = self.tabs[seat["seat"]] = [Tab(self.run.servers, seat, self.rng) for _ in range(2)]
        self._connections[seat["seat"]] = [
            self._tasks.create_task(t.stay_connected()) for t in tabs
        ]

    def _close_tabs(self, seat):
        for connection in self._connections[seat]:
            connection.cancel()

    async def _play_seat(self, seat):
        version, moves, last_move = 0, 0, self.rng.randint(1, 2)
        while True:
            tab = self.tabs[seat][0]
            await tab.until(
                lambda t, v=version: t.view["version"] >= v and (t.view["winner"] or mine(t.view))
            )
            if tab.view["winner"]:
                return
            version, moves = await self._move(seat, tab.view), moves + 1
            if self.rng.random() < 0.1 and not tab.view["computers"]:
                await self._talk(seat)
            if seat == self.returning and moves == last_move:
                await self._come_back(seat)

    async def _move(self, seat, view):
        round, rng = mine(view), self.rng
        place = {"round": round["number"]}
        if round["phase"] == "coding":
            return await self._hide(seat, place, with_spare=view["rules"]["escape"])
        if round["phase"] == "keying":
            keys = keys_for(round["code"], round["rows"][-1]["pegs"])._asdict()
            return await self._send(
                seat, {"type": "keys", **place, "row": len(round["rows"]), **keys}
            )
        if view["rules"]["escape"]:  # after the spare, so that the order of the two is known
            async with self._hidden:
                await self._hidden.wait_for(lambda: round["number"] in self._codes)
        codes = self._codes.get(round["number"])
        pegs = rng.choice(codes) if codes and rng.random() < 0.25 else rng.sample(range(8), 5)
        return await self._send(
            seat, {"type": "guess", **place, "row": len(round["rows"]) + 1, "pegs": pegs}
        )

    async def _hide(self, seat, place, with_spare):
        codes = [code := self.rng.sample(range(8), 5)]
        version = await self._send(seat, {"type": "set_code", **place, "code": code})
        if with_spare:
            codes.append([code[1], code[0], *code[2:]])
            await self._send(seat, {"type": "spare", **place, "code": codes[1]})
        async with self._hidden:
            self._codes[place["round"]] = codes
            self._hidden.notify_all()
        return version

    async def _talk(self, seat):
        text = f"message {self.rng.getrandbits(48)}"
        async with self.quiet:
            await self._send(seat, {"type": "chat", "text": text, "id": text})
            self.chat.append((seat, text))

    async def _come_back(self, seat):
        """It asks again if the reply was lost, or if a request whose reply was lost came later."""
        self._close_tabs(seat)
        hidden = (c for by, c in self.confirmed if by == seat and c["type"] == "set_code")
        self.hidden_before_return = {command["round"] for command in hidden}
        friend = self.tabs[other(seat)][0]
        while True:
            # With 409, a killed process's sockets still count as open.
            reply = await self.run.request(self.rng, f"/{self.id}/return", again=409, seat=seat)
            asked = reply.raise_for_status().json()
            await friend.send({"type": "ping"})
            admit = {"type": "admit", "request": friend.view["returning"]["id"]}
            if (await friend.send(admit)).get("code") != "stale":
                self.confirmed.append((other(seat), admit))
                if await self._opens_seat(asked["token"]):
                    self.seats[seat] = self.seats[seat] | {"token": asked["token"]}
                    self._open_tabs(self.seats[seat])
                    return

    async def _opens_seat(self, token):
        reply = await self.run.request(self.rng, f"/{self.id}", token)
        return reply.status_code != 401

    async def _send(self, seat, command):
        await self.run.think()
        tabs, tricks = self.tabs[seat], self.run.tricks
        sends = [(tabs[0], command)]
        if tricks and (tricks[0] != TRICKS[2] or command["type"] == "guess"):
            trick = tricks.pop()
            rival = command | {"pegs": [7] * 5} if trick == TRICKS[2] else command
            sends.append((tabs[trick != TRICKS[0]], rival))
        replies = await asyncio.gather(*(tab.send(sent) for tab, sent in sends))
        accepted = [
            sent for (_, sent), reply in zip(sends, replies, strict=True) if "version" in reply
        ]
        refusals = [reply["code"] for reply in replies if "code" in reply]
        assert refusals == (["stale"] if sends[-1][1] != command else []), (sends, replies)
        self.confirmed.append((seat, accepted[0]))
        self.run.note_progress()
        return max(reply.get("version", 0) for reply in replies)


def mine(view):
    for round in view["rounds"]:
        mover = round["breaker"] if round["phase"] == "guessing" else round["maker"]
        if round["phase"] != "over" and mover == view["you"]:
            return round
    return None
