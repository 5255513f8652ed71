"""What one server process needs from the others."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

SPECTATOR = "spectator"


class News(NamedTuple):
    """Ready-made frames for the sockets of one match, by audience: a seat, or `SPECTATOR`."""

    match_id: str
    frames: Mapping[str, str]
    version: int | None = None  # set if the frames are views
    chat_version: int | None = None  # set if they are chat
    whole_chat: bool = False


class Peers:
    """The other processes. A process that runs alone has nobody to tell or to ask."""

    async def follow(self, match_id: str) -> None:
        """Start receiving the news that other processes have of a match."""

    async def unfollow(self, match_id: str) -> None:
        """Stop receiving it."""

    async def tell(self, news: News) -> None:
        """Pass news on to the processes that follow its match."""

    async def online(self, match_id: str, here: frozenset[str]) -> frozenset[str]:
        """Report the seats connected to this process, and learn those connected to any."""
        return here


@cache
def peers() -> Peers:
    backend: type[Peers] = import_string(settings.PEERS)
    return backend()
