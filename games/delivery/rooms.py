"""The sockets of each match in this process.

News goes straight to them. Channels' in-memory layer would scan every idle socket on each send.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from games import runtime
from games.delivery import last_seen
from games.delivery.peers import SPECTATOR, News, peers
from games.match import visibility
from games.match.table import Table
from games.match.visibility import Viewer
from games.outgoing import MatchView
from games.protocol import encode
from games.storage import cache, game_time, steady_time
from scoring.seats import SEATS, Seat

ENDED_EVERYWHERE = 50  # matches. Another process's sockets in an older one wait for its sweep.


Views = Mapping[Viewer, str]  # as frames


class Listener(Protocol):
    viewer: Viewer

    @property
    def seat(self) -> Seat | None: ...

    def is_behind(self, version: int, chat_version: int) -> bool: ...

    async def catch_up(self) -> Table: ...

    async def see(self, table: Table, views: Views) -> None: ...

    async def hear(self, news: News) -> None: ...

    async def see_online(self, seats: frozenset[str]) -> None: ...


@dataclass(slots=True)
class Room:
    listeners: list[Listener] = field(default_factory=list)
    online: frozenset[str] = frozenset()  # here or in any other process
    watching: frozenset[Seat] = frozenset()  # those of them with a page that isn't hidden
    hidden: tuple[Listener, ...] = ()
    left_at: dict[Seat, float] = field(default_factory=dict)


_rooms = runtime.owned(dict[str, Room])


def occupied() -> Mapping[str, Room]:
    return _rooms()


async def enter(match_id: str, listener: Listener, hidden: bool = False) -> None:
    room = _rooms().setdefault(match_id, Room())
    room.listeners.append(listener)
    _mark(room, listener, hidden)
    if not hidden:
        last_seen.note(match_id, listener.seat)
    cache.hold(match_id)
    await peers().follow(match_id)


async def leave(match_id: str, listener: Listener) -> None:
    room = _rooms().get(match_id)
    if room is None or listener not in room.listeners:
        return
    if listener not in room.hidden:
        last_seen.note(match_id, listener.seat)
    _mark(room, listener, hidden=False)
    room.listeners.remove(listener)
    if not room.listeners:
        del _rooms()[match_id]
        cache.release(match_id)
        await peers().unfollow(match_id)
    await call_roll(match_id, tell_others=listener.seat is not None)


async def set_hidden(match_id: str, listener: Listener, hidden: bool) -> None:
    room = _rooms().get(match_id)
    if room and listener.seat and hidden != (listener in room.hidden):
        _mark(room, listener, hidden)
        last_seen.note(match_id, listener.seat)
        await call_roll(match_id, tell_others=True)


def _mark(room: Room, listener: Listener, hidden: bool) -> None:
    room.hidden = tuple(each for each in room.hidden if each is not listener)
    if hidden and listener.seat:
        room.hidden += (listener,)


async def call_roll(match_id: str, tell_others: bool = False) -> Counter[str]:
    """Count the match's sockets in all processes, and tell those here who is online."""
    room = _rooms().get(match_id) or Room()
    here = Counter[str](listener.seat or SPECTATOR for listener in room.listeners)
    here.update(f"hidden {listener.seat}" for listener in room.hidden)
    sockets = await peers().count(match_id, here)
    room.online = frozenset(seat for seat in SEATS if sockets[seat])
    before, room.watching = room.watching, _watching(sockets)
    room.left_at.update(dict.fromkeys(before - room.watching, runtime.world().now()))
    for listener in tuple(room.listeners):
        await listener.see_online(room.online)
    if tell_others:
        await peers().tell(News(match_id, {}, roll_call=True))
    return sockets


def _watching(sockets: Counter[str]) -> frozenset[Seat]:
    return frozenset(seat for seat in SEATS if sockets[seat] > sockets[f"hidden {seat}"])


def is_watching(match_id: str, seat: Seat) -> bool:
    """Whether this process knows the seat to have a page in sight. Any thread may ask."""
    room = _rooms().get(match_id)
    return room is not None and seat in room.watching and peers().in_touch


async def watchers(match_id: str) -> frozenset[Seat]:
    """The seats with a page in sight, in any process."""
    return _watching(await call_roll(match_id))


def is_away(match_id: str, seat: Seat) -> bool:
    """Whether this process knows the seat to have no socket anywhere."""
    room = _rooms().get(match_id)
    return room is not None and seat not in room.online


async def absentees(match_id: str) -> frozenset[Seat]:
    """The seats with no socket in any process. Empty if the other processes can't be asked."""
    sockets = await call_roll(match_id)
    return frozenset(seat for seat in SEATS if peers().in_touch and not sockets[seat])


def view_now(table: Table, viewer: Viewer) -> MatchView:
    return visibility.for_viewer(_public_view(table), table, viewer, runtime.world().now())


def _public_view(table: Table) -> MatchView:
    return visibility.public_view(table, steady_time.now(), game_time.now())


def _views(table: Table, viewers: Collection[Viewer]) -> Views:
    public, now = _public_view(table), runtime.world().now()
    return {each: encode(visibility.for_viewer(public, table, each, now)) for each in viewers}


async def publish(table: Table) -> None:
    """Send a committed table to its sockets, in every process."""
    await show(table)
    await peers().share(table)


async def show(table: Table) -> None:
    """Send each socket here its own view of the table."""
    if room := _rooms().get(table.id):
        frames = _views(table, {listener.viewer for listener in room.listeners})
        for listener in tuple(room.listeners):
            await listener.see(table, frames)


async def announce(news: News) -> None:
    await deliver(news)
    await peers().tell(news)


async def end_seats(match_ids: Sequence[str]) -> None:
    """Have the sockets of these matches prove their seats again. The latest come first."""
    for number, match_id in enumerate(match_ids):
        if number < ENDED_EVERYWHERE or match_id in _rooms():
            await announce(News(match_id, {}, seats_ended=True))


async def deliver(news: News) -> None:
    if room := _rooms().get(news.match_id):
        for listener in tuple(room.listeners):
            await listener.hear(news)
