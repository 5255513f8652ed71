"""Telling whichever processes care that something under a topic has changed.

A ring carries nothing and may be lost, so a listener reads the database, and also checks by itself.
"""

import asyncio

from games import runtime
from games.delivery.peers import peers

_bells = runtime.owned(dict[str, asyncio.Event])


async def listen(topic: str, bell: asyncio.Event) -> None:
    """Have each ring set this event. A process has one listener for a topic."""
    _bells()[topic] = bell
    await peers().follow(topic)


async def stop_listening(topic: str) -> None:
    del _bells()[topic]
    await peers().unfollow(topic)


def ring(topic: str) -> None:
    """For the event loop."""
    ring_here(topic)
    peers().ring(topic)


def ring_here(topic: str) -> None:
    if bell := _bells().get(topic):
        bell.set()
