"""The sockets of each match in this process.

A room is what a group is in a channel layer. Channels' in-memory layer scans every channel on each
send, which made a move five times dearer beside 2,000 idle matches.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from games import runtime
from games.match import visibility
from games.match.state import MatchState
from games.match.visibility import Viewer
from games.protocol.outgoing import MatchView, encode
from games.realtime import last_seen
from games.realtime.peers import SPECTATOR, Broadcast, peers
from games.storage import cache, game_time, steady_time, store
from games.storage.database import in_database
from scoring.refusal import Refusal
from scoring.seats import SEATS, Seat

ENDED_EVERYWHERE = 50  # matches. Another process's sockets in an older one wait for its sweep.
SWEEP_SECONDS = 3
STILL_HERE_SECONDS = 300


Views = Mapping[Viewer, str]  # as frames


class Listener(Protocol):
    viewer: Viewer

    @property
    def seat(self) -> Seat | None: ...

    def is_behind(self, version: int, chat_version: int) -> bool: ...

    async def catch_up(self) -> MatchState: ...

    async def close_as_removed(self) -> None: ...

    async def send_view(self, state: MatchState, views: Views) -> None: ...

    async def send_broadcast(self, broadcast: Broadcast) -> None: ...

    async def send_presence(self) -> None: ...


@dataclass(slots=True)
class Room:
    listeners: list[Listener] = field(default_factory=list)
    online: frozenset[str] = frozenset()  # here or in any other process
    watching: frozenset[Seat] = frozenset()  # those of them with a page that isn't hidden
    hidden: tuple[Listener, ...] = ()
    left_at: dict[Seat, float] = field(default_factory=dict)


_rooms = runtime.per_process(dict[str, Room])


def occupied() -> Mapping[str, Room]:
    return _rooms()


async def enter(match_id: str, listener: Listener, hidden: bool) -> None:
    room = _rooms().setdefault(match_id, Room())
    room.listeners.append(listener)
    _mark(room, listener, hidden)
    if not hidden:
        last_seen.note(match_id, listener.seat)
    cache.hold(match_id)
    await peers().subscribe(match_id)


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
        await peers().unsubscribe(match_id)
    await count_sockets(match_id, tell_others=listener.seat is not None)


async def set_hidden(match_id: str, listener: Listener, hidden: bool) -> None:
    room = _rooms().get(match_id)
    if room and listener.seat and hidden != (listener in room.hidden):
        _mark(room, listener, hidden)
        last_seen.note(match_id, listener.seat)
        await count_sockets(match_id, tell_others=True)


def _mark(room: Room, listener: Listener, hidden: bool) -> None:
    room.hidden = tuple(each for each in room.hidden if each is not listener)
    if hidden and listener.seat:
        room.hidden += (listener,)


async def count_sockets(match_id: str, tell_others: bool = False) -> Counter[str]:
    """Count the match's sockets in all processes, and tell those here who is online."""
    room = _rooms().get(match_id) or Room()
    here = Counter[str](listener.seat or SPECTATOR for listener in room.listeners)
    here.update(f"hidden {listener.seat}" for listener in room.hidden)
    sockets = await peers().count(match_id, here)
    room.online = frozenset(seat for seat in SEATS if sockets[seat])
    before, room.watching = room.watching, _watching(sockets)
    room.left_at.update(dict.fromkeys(before - room.watching, runtime.world().now()))
    for listener in tuple(room.listeners):
        await listener.send_presence()
    if tell_others:
        await peers().broadcast(Broadcast(match_id, {}, presence_changed=True))
    return sockets


def _watching(sockets: Counter[str]) -> frozenset[Seat]:
    return frozenset(seat for seat in SEATS if sockets[seat] > sockets[f"hidden {seat}"])


def is_watching(match_id: str, seat: Seat) -> bool:
    """Whether this process knows the seat to have a page in sight. Any thread may ask."""
    room = _rooms().get(match_id)
    return room is not None and seat in room.watching and peers().connected


async def watchers(match_id: str) -> frozenset[Seat]:
    """The seats with a page in sight, in any process."""
    return _watching(await count_sockets(match_id))


def is_away(match_id: str, seat: Seat) -> bool:
    """Whether this process knows the seat to have no socket anywhere."""
    room = _rooms().get(match_id)
    return room is not None and seat not in room.online


async def absent_seats(match_id: str) -> frozenset[Seat]:
    """The seats with no socket in any process. Empty if the other processes can't be asked."""
    sockets = await count_sockets(match_id)
    return frozenset(seat for seat in SEATS if peers().connected and not sockets[seat])


def view_now(state: MatchState, viewer: Viewer) -> MatchView:
    return visibility.for_viewer(_public_view(state), state, viewer, runtime.world().now())


def _public_view(state: MatchState) -> MatchView:
    return visibility.public_view(state, steady_time.now(), game_time.now())


def _views(state: MatchState, viewers: Collection[Viewer]) -> Views:
    public, now = _public_view(state), runtime.world().now()
    return {each: encode(visibility.for_viewer(public, state, each, now)) for each in viewers}


async def publish(state: MatchState) -> None:
    """Send a committed state to its sockets, in every process."""
    await publish_here(state)
    await peers().publish(state)


async def publish_here(state: MatchState) -> None:
    """Send each socket here its own view of the state."""
    if room := _rooms().get(state.id):
        frames = _views(state, {listener.viewer for listener in room.listeners})
        for listener in tuple(room.listeners):
            await listener.send_view(state, frames)


async def broadcast(message: Broadcast) -> None:
    """To the sockets of its match, in every process."""
    await broadcast_here(message)
    await peers().broadcast(message)


async def end_seats(match_ids: Sequence[str]) -> None:
    """Have the sockets of these matches prove their seats again. The latest come first."""
    for number, match_id in enumerate(match_ids):
        if number < ENDED_EVERYWHERE or match_id in _rooms():
            await broadcast(Broadcast(match_id, {}, seats_ended=True))


async def broadcast_here(message: Broadcast) -> None:
    if room := _rooms().get(message.match_id):
        for listener in tuple(room.listeners):
            await listener.send_broadcast(message)


async def note_who_is_here() -> None:
    """A job, so that "last seen" is about right even if this process ends before they leave."""
    for match_id, room in _rooms().items():
        for seat in room.watching:
            last_seen.note(match_id, seat)


async def sweep() -> None:
    """A job: send what was committed but never published, as when Redis was down."""
    for ids in store.in_batches(list(_rooms())):  # so that moves get the threads too
        stored = {each: versions for each, *versions in await in_database(store.versions, ids)}
        for match_id in ids:
            room = _rooms().get(match_id)
            for listener in tuple(room.listeners if room else ()):
                if match_id not in stored:
                    await listener.close_as_removed()
                elif listener.is_behind(*stored[match_id]):
                    with suppress(Refusal):  # the next sweep deals with it
                        await listener.catch_up()
