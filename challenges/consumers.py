"""A challenge's socket, which only listens: the whole view, again after each change."""

from typing import Any

from challenges import feeds, lookup
from games.consumers.base import BaseConsumer
from games.protocol import incoming, outgoing
from games.storage.database import in_database
from scoring.refusal import N_, Refusal


class ChallengeConsumer(BaseConsumer):
    sent = ""

    async def connect(self) -> None:
        await self.accept()
        typed = self.scope["url_route"]["kwargs"]["typed"]
        try:
            challenge = await in_database(lookup.of_group, typed)
        except Refusal as refusal:
            await self.refuse(refusal)
        else:
            self.scope["cleanup"].callback(feeds.leave, challenge.id, self)
            feeds.watch(challenge.id, self)

    async def receive_json(self, content: incoming.AnyCommand, **kwargs: Any) -> None:
        if not isinstance(content, incoming.Ping):
            message = N_("This socket only shows results. Play in your attempt.")
            raise Refusal("not_allowed", message)
        await self.send_json(outgoing.OkReply(content.ref, version=0))

    async def send_results(self, frame: str) -> None:
        if frame != self.sent:
            self.sent = frame
            await self.send(frame)
