"""A challenge's socket, which only listens: the whole view, again after each change."""

from django.http import HttpRequest

from challenges import feeds, lookup
from games import protocol
from games.sockets.base import SiteConsumer
from games.storage.database import in_database
from scoring.refusal import N_, Refusal


class ChallengeConsumer(SiteConsumer):
    shown = ""

    @property
    def typed(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["typed"])

    @property
    def subject(self) -> str:
        return f"Challenge {self.typed!r:.14}"

    async def welcome(self, request: HttpRequest) -> None:
        challenge = await in_database(lookup.of_group, self.typed)
        self.at_exit.callback(feeds.leave, challenge.id, self)
        feeds.watch(challenge.id, self)
        self.admitted = True

    async def obey(self, command: protocol.AnyCommand) -> int:
        if not isinstance(command, protocol.Ping):
            raise Refusal(
                "not_allowed", N_("This socket only shows results. Play in your attempt.")
            )
        return 0

    async def show(self, frame: str) -> None:
        if frame != self.shown:
            self.shown = frame
            await self.write(frame)
