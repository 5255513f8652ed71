"""The sockets of each match in this process.

News goes straight to them. Channels' in-memory layer would scan every idle socket on each send.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from games import runtime
from games.delivery.peers import SPECTATOR, News, peers
from games.match import visibility
from games.match.table import Table
from games.protocol import encode
from games.storage import cache
from scoring.seats import SEATS, Seat


class Listener(Protocol):
    seat: Seat | None

    def is_behind(self, version: int, chat_version: int) -> bool: ...

    async def catch_up(self) -> Table: ...

    async def hear(self, news: News) -> None: ...

    async def see_online(self, seats: frozenset[str]) -> None: ...


@dataclass(slots=True)
class Room:
    listeners: list[Listener] = field(default_factory=list)
    online: frozenset[str] = frozenset()  # here or in any other process


_rooms = runtime.owned(dict[str, Room])


def occupied() -> Mapping[str, Room]:
    return _rooms()


async def enter(match_id: str, listener: Listener) -> None:
    _rooms().setdefault(match_id, Room()).listeners.append(listener)
    cache.hold(match_id)
    await peers().follow(match_id)


async def leave(match_id: str, listener: Listener) -> None:
    room = _rooms().get(match_id)
    if room is None or listener not in room.listeners:
        return
    room.listeners.remove(listener)
    if not room.listeners:
        del _rooms()[match_id]
        cache.release(match_id)
        await peers().unfollow(match_id)
    await call_roll(match_id, tell_others=listener.seat is not None)


async def call_roll(match_id: str, tell_others: bool = False) -> Counter[str]:
    """Count the match's sockets in all processes, and tell those here who is online."""
    room = _rooms().get(match_id) or Room()
    here = Counter[str](listener.seat or SPECTATOR for listener in room.listeners)
    sockets = await peers().count(match_id, here)
    room.online = frozenset(sockets) - {SPECTATOR}
    for listener in tuple(room.listeners):
        await listener.see_online(room.online)
    if tell_others:
        await peers().tell(News(match_id, {}, roll_call=True))
    return sockets


def is_away(match_id: str, seat: Seat) -> bool:
    """Whether this process knows the seat to have no socket anywhere."""
    room = _rooms().get(match_id)
    return room is not None and seat not in room.online


async def absentees(match_id: str) -> frozenset[Seat]:
    """The seats with no socket in any process. Empty if the other processes can't be asked."""
    sockets = await call_roll(match_id)
    return frozenset(seat for seat in SEATS if peers().in_touch and not sockets[seat])


def views(table: Table, seats: Iterable[Seat | None] = (*SEATS, None)) -> News:
    public = visibility.public_view(table, runtime.world().now())
    frames = {seat or SPECTATOR: encode(visibility.for_seat(public, table, seat)) for seat in seats}
    return News(table.id, frames, table.version)


async def publish(table: Table) -> None:
    """Send a committed table to its sockets, in every process."""
    await show(table)
    if not await peers().share(table):
        await peers().tell(views(table))


async def show(table: Table) -> None:
    """Send each socket here its own view of the table."""
    if room := _rooms().get(table.id):
        await deliver(views(table, {listener.seat for listener in room.listeners}))


async def announce(news: News) -> None:
    await deliver(news)
    await peers().tell(news)


async def deliver(news: News) -> None:
    if room := _rooms().get(news.match_id):
        for listener in tuple(room.listeners):
            await listener.hear(news)
