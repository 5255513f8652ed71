"""Telling whichever processes care that something under a topic has changed.

The notice carries nothing and may be lost, so a subscriber reads the database, and also
checks by itself.
"""

import asyncio

from games import runtime
from games.realtime.peers import peers

_subscriptions = runtime.per_process(dict[str, set[asyncio.Event]])


async def subscribe(topic: str, changed: asyncio.Event) -> None:
    """Have each change set this event."""
    subscribers = _subscriptions().setdefault(topic, set())
    subscribers.add(changed)
    if len(subscribers) == 1:
        await peers().subscribe(topic)


async def unsubscribe(topic: str, changed: asyncio.Event) -> None:
    _subscriptions()[topic].remove(changed)
    if not _subscriptions()[topic]:
        del _subscriptions()[topic]
        await peers().unsubscribe(topic)


def notify(topic: str) -> None:
    """For the event loop."""
    notify_here(topic)
    peers().notify(topic)


def notify_here(topic: str) -> None:
    for changed in _subscriptions().get(topic, ()):
        changed.set()


def notify_all_here() -> None:
    for topic in _subscriptions():
        notify_here(topic)
