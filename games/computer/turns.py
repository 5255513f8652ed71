"""A lock for which clients take turns, so that one with many jobs delays another by only one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Turns:
    def __init__(self) -> None:
        self._taken = False
        # Clients in the order of their turns, each with its jobs in the order of asking.
        self._lines: dict[str, dict[object, asyncio.Event]] = {}

    @asynccontextmanager
    async def turn(self, client: str, job: object) -> AsyncIterator[None]:
        called = self._lines.setdefault(client, {})[job] = asyncio.Event()
        if not self._taken:
            self._call_next()
        try:
            await called.wait()
            yield
        finally:
            if called.is_set():
                self._call_next()
            else:
                del self._lines[client][job]
                if not self._lines[client]:
                    del self._lines[client]

    def _call_next(self) -> None:
        self._taken = bool(self._lines)
        if self._lines:
            client = next(iter(self._lines))
            line = self._lines.pop(client)
            line.pop(next(iter(line))).set()
            if line:
                self._lines[client] = line

    def ahead_of(self, client: str, job: object) -> int:
        """How many go first as things stand, with the one in hand. 0 if the job isn't waiting."""
        if job not in self._lines.get(client, ()):
            return 0
        rounds, place = list(self._lines[client]).index(job), list(self._lines).index(client)
        lines = enumerate(self._lines.values())
        return 1 + sum(min(len(line), rounds + (index < place)) for index, line in lines)
