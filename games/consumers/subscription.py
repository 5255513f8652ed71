"""Keeping one socket up to date with its match."""

import contextlib

from games import runtime
from games.computer import meter, opponent
from games.consumers.base import BaseConsumer
from games.limits import concurrency
from games.match import visibility
from games.match.state import MatchState
from games.match.visibility import Viewer
from games.play import chat, drafts
from games.players import access, credentials, identity, viewers
from games.protocol.outgoing import EarlierChat, Newcomers, OwnRequest, Presence, encode
from games.realtime import last_seen, rooms
from games.realtime.peers import SPECTATOR, Broadcast
from games.storage import cache, game_time, group_read, store
from games.storage.database import in_database
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat, other


class Subscription:
    """A room's listener. It knows what its socket has been sent, and sends only what is newer."""

    version = 0  # as it is stored
    edition = visibility.Edition()  # of the last view that was sent
    chat_version = 0
    started = False
    seat_in_doubt = False  # whether the seat may have ended while this was starting
    sent_presence: tuple[frozenset[str], frozenset[Seat]] | None = None
    sent_about_returns: OwnRequest | Newcomers | None = None

    def __init__(
        self, consumer: BaseConsumer, state: MatchState, viewer: Viewer, secret: str
    ) -> None:
        self.consumer, self.match_id, self.viewer, self.secret = consumer, state.id, viewer, secret
        self.computers = frozenset(state.computers)
        self.has_earlier_chat = state.is_rematch and state.kind.chat
        # A spectator who has asked for a seat back may yet get one.
        self.wants_seat = viewer.seat is None and viewers.has_asked(state, secret)

    @property
    def seat(self) -> Seat | None:
        return self.viewer.seat

    @property
    def is_live(self) -> bool:
        return self.started and not self.consumer.refused

    async def state(self) -> MatchState:
        """It is at least as new as the last view that was sent."""
        state = cache.remembered(self.match_id)
        if state and state.version >= self.version:
            return state
        return await in_database(store.load, self.match_id)

    async def start(self, hidden: bool) -> None:
        await rooms.enter(self.match_id, self, hidden)  # before reading, so no change is missed
        sockets = await rooms.count_sockets(self.match_id, tell_others=self.seat is not None)
        concurrency.check_crowd(sockets, self.seat)
        state = await self.catch_up()
        if self.seat and other(self.seat) in state.names.keys() - self.computers:
            await self._recall_last_seen(other(self.seat))
        self.started = True
        if not self.seat_in_doubt or await self._check_seat():
            await self.send_presence()
            await self._on_seated(state)
            await self._send_earlier_chat()

    async def _send_earlier_chat(self) -> None:
        """Also an empty one, since it replaces lines that may have been forgotten."""
        while self.is_live and self.seat and self.has_earlier_chat:
            version, digest = self.chat_version, identity.digest(self.secret)
            lines = await in_database(chat.earlier, self.match_id, self.seat, digest)
            if version == self.chat_version:  # or they may be out of date already
                await self.consumer.send_json(EarlierChat(lines))
                return

    async def _recall_last_seen(self, friend: Seat) -> None:
        """Once a room is open, it notes for itself who leaves."""
        room = rooms.occupied()[self.match_id]
        unknown = friend not in room.watching and friend not in room.left_at
        if unknown and (seen_at := await last_seen.of(self.match_id, friend)):
            room.left_at.setdefault(friend, seen_at)

    async def _on_seated(self, state: MatchState) -> None:
        if self.seat:
            opponent.schedule(state)
            meter.update(state)
            if request := drafts.draft_wanted(state, self.seat):
                await rooms.broadcast(request)

    async def answer_ping(self) -> int:
        """Every open page pings, so the match is read only if the socket has missed something."""
        if self.seat is None:  # a player's access is checked with each view of a finished match
            await self._check_code_access()
        version, chat_version = await group_read.stored_versions(self.match_id)
        if self.is_behind(version, chat_version):
            version = (await self.catch_up()).version
        # A page's countdown goes wrong while its device sleeps, and in an outage.
        state = cache.remembered(self.match_id)
        if state and state.version == version and state.match.rules.clock:
            clocks = visibility.clocks(state, game_time.now())
            if clocks.rounds and self.is_live:
                await self.consumer.send_json(clocks)
        return self.edition.version

    def is_behind(self, version: int, chat_version: int) -> bool:
        missed_chat = self.seat is not None and chat_version > self.chat_version
        return self.is_live and (version > self.version or missed_chat)

    async def catch_up(self) -> MatchState:
        """Send whatever the database has that the socket lacks."""
        state = await in_database(store.load, self.match_id)
        let_in = self.wants_seat and await self._take_seat_if_given(state)
        if not await self._check_seat():
            return state
        if state.version > self.version:
            await self._send_if_newer(state, {})
        log = await in_database(chat.log, self.match_id, self.chat_version) if self.seat else None
        if log and await self._check_seat():  # its version may be one that a removal raised
            await self.send_broadcast(log)
        await self._send_about_returns(state)
        if let_in:
            await rooms.count_sockets(self.match_id, tell_others=True)
            await self._on_seated(state)
        return state

    async def close_as_removed(self) -> None:
        if self.is_live:
            cache.forget(self.match_id)
            await self.consumer.refuse(store.not_found())

    async def send_view(self, state: MatchState, views: rooms.Views) -> None:
        if not self.wants_seat:
            await self._send_if_newer(state, views)
        elif state.version > self.version:  # it may have a seat in this version
            runtime.spawn(self.catch_up())

    async def _send_if_newer(self, state: MatchState, views: rooms.Views) -> None:
        if state.match.result:
            await self._check_code_access()
        if state.version <= self.version:
            return
        before, self.edition = self.edition, visibility.edition(state, self.viewer)
        self.version = state.version
        if self.edition != before:  # it isn't after somebody else's spare
            frame = views.get(self.viewer)  # unless it is behind, or has just become another viewer
            await self.consumer.send(frame or encode(rooms.view_now(state, self.viewer)))

    async def send_broadcast(self, broadcast: Broadcast) -> None:
        if broadcast.seats_ended:
            self.seat_in_doubt = True
            runtime.spawn(self._after_seats_ended())
        if broadcast.chat_version is not None:
            if not (self.seat and self.version) or broadcast.chat_version <= self.chat_version:
                return
            # If a message was missed, keep the old version: the next catch-up then sends them all.
            if broadcast.whole_chat or broadcast.chat_version == self.chat_version + 1:
                self.chat_version = broadcast.chat_version
        if self.version and (frame := broadcast.frames.get(self.seat or SPECTATOR)):
            await self.consumer.send(frame)
        if broadcast.whole_chat and self.has_earlier_chat:
            runtime.spawn(self._send_earlier_chat())

    async def send_presence(self) -> None:
        room = rooms.occupied().get(self.match_id)
        if not (self.is_live and room) or (room.online, room.watching) == self.sent_presence:
            return
        self.sent_presence, now = (room.online, room.watching), runtime.world().now()
        away = [seat for seat in SEATS if seat not in room.watching]
        friends = [seat for seat in away if self.seat == other(seat) and seat in room.left_at]
        state = cache.remembered(self.match_id)  # a player may have left a shared device since
        always = frozenset(SEATS) if state and state.kind.shared_device else self.computers
        presence = Presence(
            online=[seat for seat in SEATS if seat in room.online | always],
            hidden=[seat for seat in away if seat in room.online],
            last_seen={seat: max(0, int(now - room.left_at[seat])) for seat in friends},
        )
        await self.consumer.send_json(presence)

    async def _send_about_returns(self, state: MatchState) -> None:
        """Whoever asks hears how the request stands, and a player who else has their seat now."""
        digest, message = identity.digest(self.secret), self.sent_about_returns
        if self.wants_seat and state.version == self.version:
            message = visibility.own_request(state, digest, runtime.world().now())
        elif self.seat and (state.is_rematch or state.seat_requests.kept):
            ids = await in_database(access.newcomer_ids, self.match_id, digest)
            had_some = isinstance(self.sent_about_returns, Newcomers)
            message = Newcomers(ids) if ids or had_some else None
        if message and message != self.sent_about_returns:
            self.sent_about_returns = message
            await self.consumer.send_json(message)

    async def _after_seats_ended(self) -> None:
        if await self._check_seat() and self.seat and self.version:
            await self._send_about_returns(await self.state())

    async def _take_seat_if_given(self, state: MatchState) -> bool:
        viewer = await in_database(viewers.with_secret, state, self.secret)
        if viewer.seat:
            self.viewer, self.wants_seat = viewer, False
        return viewer.seat is not None

    async def _check_code_access(self) -> None:
        """The viewer may have broken the same code since, or the code may be public by now."""
        if not self.viewer.may_see_code:
            with contextlib.suppress(Refusal):
                viewer = await in_database(viewers.with_secret, await self.state(), self.secret)
                self.viewer = self.viewer._replace(may_see_code=viewer.may_see_code)

    async def _check_seat(self) -> bool:
        """A browser that was removed, or a link that was ended, loses its socket."""
        if self.seat is None:
            return True
        if await in_database(credentials.seat_of, self.match_id, self.secret) == self.seat:
            return True
        if self.is_live:
            message = N_("This browser or link no longer has a seat in this match.")
            await self.consumer.refuse(Refusal("bad_token", message))
        self.seat_in_doubt = True
        return False
