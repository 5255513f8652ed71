"""The home page's socket. It says only that there is a change, which the page then fetches."""

import asyncio
import contextlib
import time
from typing import Any

from games import runtime
from games.computer.fair_lock import FairLock
from games.consumers.base import BaseConsumer
from games.friends import listing, pairs
from games.players import credentials, identity
from games.protocol import incoming, outgoing
from games.realtime import home_news, presence, topics
from games.storage.database import in_database
from scoring.refusal import N_, Refusal

LEAST_PAUSE_SECONDS = 0.2  # between one socket's looks
# All of a process's sockets look one at a time, and a pause follows each look. So a move waits
# for one look at most, and looks get a fifth of the time at most.
PAUSE_PER_WORK = 4
RETRY_SECONDS = 3
LOOK_ANYWAY_SECONDS = 60  # a notice may be lost, and some things change with time alone

_turns = runtime.per_process(FairLock)


class HomeConsumer(BaseConsumer):
    edition = ""

    async def connect(self) -> None:
        await self.accept()
        self.changed, self.topics = asyncio.Event(), set[str]()
        await self.tell_of_release()
        try:
            secret, _ = identity.of_handshake(self.scope["request"])
            self.digest = identity.digest(secret)
            self.is_known = await in_database(credentials.is_known, secret)
        except Refusal as refusal:
            await self.refuse(refusal)
            return
        self.note_presence(hidden=self.scope["query"].get("hidden") == "1")
        self.scope["cleanup"].callback(presence.leave, self)
        self.scope["cleanup"].callback(runtime.spawn(self._follow()).cancel)

    async def receive_json(self, content: incoming.AnyCommand, **kwargs: Any) -> None:
        if isinstance(content, incoming.Visibility):
            if self.hidden and not content.hidden:
                self.changed.set()
            self.note_presence(content.hidden)
        elif not isinstance(content, incoming.Ping):
            raise Refusal("not_allowed", N_("This socket takes no moves."))
        await self.send_json(outgoing.OkReply(content.ref, version=0))

    def note_presence(self, hidden: bool) -> None:
        self.hidden = hidden
        presence.note(self, self.digest, in_sight=self.is_known and not hidden)

    async def _follow(self) -> None:
        try:
            while True:
                async with _turns().turn(self.scope["client_id"], self):
                    self.changed.clear()
                    await asyncio.sleep(await self._send_if_changed() * PAUSE_PER_WORK)
                await asyncio.sleep(LEAST_PAUSE_SECONDS)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(None if self.hidden else LOOK_ANYWAY_SECONDS):
                        await self.changed.wait()
        finally:
            await self._subscribe(set())

    async def _send_if_changed(self) -> float:
        """Returns the processor time that the look took."""
        try:
            edition, wanted, work = await in_database(self._look)
        except Refusal:
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self.changed.set)
            return 0
        if wanted - self.topics:
            self.changed.set()  # one of the new ones may have changed since the look
        await self._subscribe(wanted)
        if edition != self.edition:
            self.edition = edition
            await self.send_json(outgoing.HomeEdition(edition))
        return work

    def _look(self) -> tuple[str, set[str], float]:
        started = time.thread_time()
        circle = pairs.circle_of(self.digest, self.scope["client_id"])
        friends = listing.friends_in(circle)
        digests = {self.digest}.union(*(friend.pair.theirs for friend in friends))
        matches = [each.match.id for each in circle.loose if not each.match.winner]
        matches += (step.match_id for friend in friends for step in friend.steps)
        wanted = {*map(home_news.topic_of_player, digests), *map(home_news.topic_of_match, matches)}
        return listing.edition(circle, friends), wanted, time.thread_time() - started

    async def _subscribe(self, wanted: set[str]) -> None:
        for topic in wanted - self.topics:
            self.topics.add(topic)
            await topics.subscribe(topic, self.changed)
        for topic in self.topics - wanted:
            self.topics.remove(topic)
            await topics.unsubscribe(topic, self.changed)
