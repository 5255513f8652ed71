"""A socket that behaves like the page: it reconnects, and resends what wasn't answered.

Unlike the page it never pings, so only the servers' own efforts can keep it up to date.
"""

import asyncio
import contextlib
import itertools
import json

from websockets.exceptions import WebSocketException

from benchmarks.bots import open_socket

BACK_OFF = 0.15


class Tab:
    def __init__(self, servers, seat, rng):
        self.servers, self.seat, self.rng = servers, seat, rng
        self.socket, self.view, self.chat = None, None, {}
        self.rows_seen, self.open_codes_seen = set(), set()
        self.unanswered, self.refs = {}, itertools.count()
        self.changed = asyncio.Event()

    async def stay_connected(self):
        while True:
            with contextlib.suppress(OSError, WebSocketException):
                path = f"/ws/v1/matches/{self.seat['id']}"
                server = self.rng.choice(self.servers)
                async with await open_socket(server, path, self.seat["token"]) as self.socket:
                    for frame, _ in list(self.unanswered.values()):
                        await self.socket.send(frame)
                    async for frame in self.socket:
                        self._heard(json.loads(frame))
            await asyncio.sleep(BACK_OFF)

    def _heard(self, message):
        if message["type"] == "state":
            assert not self.view or message["version"] >= self.view["version"], "a view went back"
            self.view = message
            self.rows_seen |= {
                (round["number"], number, tuple(row["pegs"]))
                for round in message["rounds"]
                for number, row in enumerate(round["rows"], 1)
            }
            self.open_codes_seen |= {
                round["number"]
                for round in message["rounds"]
                if round["code"] and not round["ending"]
            }
        elif message["type"] == "chat":
            self.chat[message["number"]] = message["text"]
        elif message["type"] == "chat_log":
            self.chat = {line["number"]: line["text"] for line in message["messages"]}
        elif message.get("ref") in self.unanswered:
            self.unanswered.pop(message["ref"])[1].set_result(message)
        self.changed.set()

    async def until(self, holds):
        while not (self.view and holds(self)):
            self.changed.clear()
            await self.changed.wait()

    async def send(self, command):
        """The final reply: `unavailable` only means "again"."""
        while True:
            ref, answer = next(self.refs), asyncio.Future()
            frame = json.dumps(command | {"ref": ref})
            self.unanswered[ref] = frame, answer
            with contextlib.suppress(WebSocketException):
                if self.socket:
                    await self.socket.send(frame)
            if (reply := await answer).get("code") != "unavailable":
                return reply
            await asyncio.sleep(BACK_OFF)

    def cut(self):
        if self.socket:
            self.socket.transport.abort()
