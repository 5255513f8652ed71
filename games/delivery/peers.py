"""What one server process needs from the others."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

from games import runtime
from games.match.table import Table

SPECTATOR = "spectator"

on_spending: list[Callable[[str, str], None]] = []  # these hear another's `tell_of_spending`


class News(NamedTuple):
    """Ready-made frames for the sockets of one match, by audience: a seat, or `SPECTATOR`."""

    match_id: str
    frames: Mapping[str, str]
    chat_version: int | None = None  # set if the frames are chat
    whole_chat: bool = False
    roll_call: bool = False  # somebody came or went
    seats_ended: bool = False  # a cookie or token has lost its seat


class Peers:
    """The other processes. A process that runs alone has nobody to tell or to ask."""

    @property
    def in_touch(self) -> bool:
        """Whether `count` covers every process just now."""
        return True

    async def keep_in_touch(self) -> None:
        """Runs for as long as the server does."""

    async def check(self) -> None:
        """Raise `unavailable` if the others can't be reached."""

    async def follow(self, match_id: str) -> None:
        """Start receiving the news that other processes have of a match."""

    async def unfollow(self, match_id: str) -> None:
        """Stop receiving it."""

    async def tell(self, news: News) -> None:
        """Pass news on to the processes that follow its match."""

    def ring(self, topic: str) -> None:
        """Ring the bells of the processes that follow this topic."""

    async def share(self, table: Table) -> None:
        """Give them a committed table, so that they needn't read it."""

    async def count(self, what: str, here: Counter[str]) -> Counter[str]:
        """Report this process's sockets of a match or client, and learn those of all."""
        return here

    def tell_of_spending(self, kind: str, client: str) -> None:
        """Have the others count one more against this client's limit. A count kept in Redis would
        expire by its wall clock."""


@runtime.owned
def peers() -> Peers:
    backend: type[Peers] = import_string(settings.PEERS)
    return backend()
