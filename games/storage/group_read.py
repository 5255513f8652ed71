"""Group read: sockets that ask at about the same time whether they are behind share one query.

Each answer is read after its question came, so it covers every change committed before that.
Under load, a query for each socket would double the CPU that a heartbeat takes.
"""

import asyncio
import time
from collections import defaultdict

from games import runtime
from games.storage import store
from games.storage.database import in_database

Versions = tuple[int, int]  # of the match, and of its chat

# Once questions come close together, they gather for this long. A lone one never waits.
GATHER_SECONDS = 0.1


class _Questions:
    def __init__(self) -> None:
        self.waiting = defaultdict[str, list[asyncio.Future[Versions]]](list)
        self.reading: asyncio.Task[None] | None = None
        self.last_read: set[str] = set()
        self.last_read_at = 0.0

    def are_crowding(self, read: set[str]) -> bool:
        """Whether this read and one just before it were for more than one match."""
        recent = self.last_read if time.monotonic() - self.last_read_at < GATHER_SECONDS else set()
        self.last_read, self.last_read_at = read, time.monotonic()
        return len(read | recent) > 1


_questions = runtime.per_process(_Questions)


async def stored_versions(match_id: str) -> Versions:
    questions, answer = _questions(), asyncio.Future[Versions]()
    questions.waiting[match_id].append(answer)
    if questions.reading is None or questions.reading.done():
        questions.reading = runtime.spawn(_read_all(questions))
    return await answer


async def _read_all(questions: _Questions) -> None:
    while questions.waiting:
        group = dict(questions.waiting)
        questions.waiting.clear()
        try:
            rows = await in_database(store.versions, list(group))
        except Exception as error:
            rows, failure = [], error
        else:
            failure = store.not_found()
        found = {match_id: (version, chat_version) for match_id, version, chat_version in rows}
        for match_id, answers in group.items():
            for answer in answers:
                if answer.cancelled():
                    continue
                if match_id in found:
                    answer.set_result(found[match_id])
                else:
                    answer.set_exception(failure)
        if questions.are_crowding(set(group)):
            await asyncio.sleep(GATHER_SECONDS)
