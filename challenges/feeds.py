"""Live results. A process reads a watched challenge once for all of its sockets there.

A guess only marks its challenge as changed, so it costs the same however many play or watch.
"""

import asyncio
import time
from typing import Protocol

from challenges import fingerprints, lookup, results
from games import runtime
from games.match.state import MatchState
from games.protocol.outgoing import encode
from games.realtime import topics
from games.storage import store
from games.storage.database import in_database
from scoring.refusal import Refusal

SWEEP_SECONDS = 3
# After each frame a feed pauses, and for longer if it is large, so that it never slows a move.
LEAST_PAUSE_SECONDS = 0.2
PAUSE_PER_WORK = 9
BYTES_A_SECOND = 4_000_000
LONGEST_PAUSE_SECONDS = 5  # a page gives up a socket that says nothing for 10


class Watcher(Protocol):
    async def send_results(self, frame: str) -> None: ...

    async def refuse(self, refusal: Refusal) -> None: ...


class _Feed:
    def __init__(self, challenge_id: str) -> None:
        self.id = challenge_id
        self.watchers: set[Watcher] = set()
        self.changed = asyncio.Event()
        self.fingerprint: fingerprints.Fingerprint | None = None  # of the last frame
        self.erased_names: int | None = None  # by the last sweep, since a guess erases none

    async def run(self) -> None:
        try:
            await topics.subscribe(self.id, self.changed)
            while self.watchers:
                self.changed.clear()
                await asyncio.sleep(await self._send())
                await self.changed.wait()
        finally:
            del _feeds()[self.id]
            await topics.unsubscribe(self.id, self.changed)

    async def _send(self) -> float:
        """Returns how long to pause."""
        try:
            frame, work = await in_database(self._read)
        except Refusal as refusal:
            for watcher in tuple(self.watchers):
                await watcher.refuse(refusal)
            return LEAST_PAUSE_SECONDS
        for watcher in tuple(self.watchers):
            await watcher.send_results(frame)
        cost = max(work * PAUSE_PER_WORK, len(frame) * len(self.watchers) / BYTES_A_SECOND)
        return min(max(LEAST_PAUSE_SECONDS, cost), LONGEST_PAUSE_SECONDS)

    def _read(self) -> tuple[str, float]:
        started = time.thread_time()
        challenge = lookup.of_group(self.id)
        fingerprint = fingerprints.of(challenge, self.erased_names)
        frame = encode(results.of_group(challenge, fingerprint))
        self.fingerprint, self.erased_names = fingerprint, fingerprint.erased_names
        return frame, time.thread_time() - started


_feeds = runtime.per_process(dict[str, _Feed])


def watch(challenge_id: str, watcher: Watcher) -> None:
    if challenge_id not in _feeds():
        _feeds()[challenge_id] = _Feed(challenge_id)
        runtime.spawn(_feeds()[challenge_id].run())
    feed = _feeds()[challenge_id]
    feed.watchers.add(watcher)
    feed.erased_names = None  # a newcomer gets no name that was erased since the sweep
    feed.changed.set()


def leave(challenge_id: str, watcher: Watcher) -> None:
    if feed := _feeds().get(challenge_id):
        feed.watchers.discard(watcher)
        if not feed.watchers:
            feed.changed.set()


def notify_of_change(state: MatchState, **kwargs: object) -> None:
    if state.challenge:
        topics.notify(state.challenge)


def recount_names(**kwargs: object) -> None:
    for feed in _feeds().values():
        feed.erased_names = None


async def sweep() -> None:
    """Find the changes that nobody told this process of: Redis was down, it was "Forget me" or
    `prune`, or it happened at another code of the group."""
    for ids in store.in_batches(list(_feeds())):
        found = await in_database(fingerprints.of_each, ids)
        for feed in filter(None, map(_feeds().get, ids)):
            if feed.id not in found or feed.fingerprint != found[feed.id]:
                feed.erased_names = found[feed.id].erased_names if feed.id in found else None
                feed.changed.set()
