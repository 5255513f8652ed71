"""A lock for which clients take turns, so that one with many jobs delays another by only one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class FairLock:
    def __init__(self) -> None:
        self._holder: str | None = None
        # Clients in the order of their turns, each with its jobs in the order of asking.
        self._lines: dict[str, dict[object, asyncio.Event]] = {}

    @asynccontextmanager
    async def turn(self, client: str, job: object) -> AsyncIterator[None]:
        called = self._lines.setdefault(client, {})[job] = asyncio.Event()
        if self._holder is None:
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
        self._lines = self._in_order()
        self._holder = next(iter(self._lines), None)
        if self._holder is not None:
            line = self._lines[self._holder]
            line.pop(next(iter(line))).set()
            if not line:
                del self._lines[self._holder]

    def _in_order(self) -> dict[str, dict[object, asyncio.Event]]:
        """Whoever is being served comes last, also after those who have come meanwhile."""
        return dict(sorted(self._lines.items(), key=lambda line: line[0] == self._holder))

    def ahead_of(self, client: str, job: object) -> int:
        """How many go first as things stand, with the one in hand. 0 if the job isn't waiting."""
        if job not in self._lines.get(client, ()):
            return 0
        order = self._in_order()
        rounds, place = list(order[client]).index(job), list(order).index(client)
        lines = enumerate(order.values())
        return 1 + sum(min(len(line), rounds + (index < place)) for index, line in lines)
