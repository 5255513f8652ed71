"""What one server process needs from the others."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

from games import runtime
from games.match.state import MatchState

SPECTATOR = "spectator"
RECONNECT_SECONDS = 1


class Broadcast(NamedTuple):
    """Ready-made frames for the sockets of one match, by audience: a seat, or `SPECTATOR`."""

    match_id: str
    frames: Mapping[str, str]
    chat_version: int | None = None  # set if the frames are chat
    whole_chat: bool = False
    presence_changed: bool = False  # somebody came or went
    seats_ended: bool = False  # a cookie or token has lost its seat


class Peers:
    """The other processes. A process that runs alone has nobody to tell or to ask."""

    @property
    def connected(self) -> bool:
        """Whether `count` covers every process just now."""
        return True

    async def stay_connected(self) -> None:
        """Runs for as long as the server does."""

    async def check(self) -> None:
        """Raise `unavailable` if the others can't be reached."""

    async def subscribe(self, topic: str) -> None:
        """Start receiving what other processes send about a match, or another topic."""

    async def unsubscribe(self, topic: str) -> None:
        """Stop receiving it."""

    async def broadcast(self, broadcast: Broadcast) -> None:
        """Pass it on to the processes that have sockets in its match."""

    def notify(self, topic: str) -> None:
        """Tell the processes that subscribe to this topic that something has changed."""

    async def publish(self, state: MatchState) -> None:
        """Give them a committed state, so that they needn't read it."""

    async def count(self, what: str, here: Counter[str]) -> Counter[str]:
        """Report this process's sockets of a match or client, and learn those of all."""
        return here

    def report_spending(self, kind: str, client: str) -> None:
        """Have the others count one more against this client's limit. A count kept in Redis would
        expire by its wall clock."""


@runtime.per_process
def peers() -> Peers:
    backend: type[Peers] = import_string(settings.PEERS)
    return backend()


async def stay_connected() -> None:
    """A job."""
    await peers().stay_connected()
