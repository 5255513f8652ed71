"""A match's socket: commands in, one reply to each, and the match's news out."""

import contextlib
from functools import cached_property

from django.http import HttpRequest

from games import identity, protocol, runtime
from games.computer import hints, meter, opponent
from games.delivery import last_seen, rooms
from games.delivery.peers import SPECTATOR, News
from games.limits import rates, socket_caps
from games.match import visibility
from games.match.table import Table
from games.match.visibility import Viewer
from games.outgoing import Newcomers, OwnRequest, Presence
from games.play import chat, drafts, returning, writer
from games.players import access, match_list, signals, viewers
from games.sockets import handshake
from games.sockets.base import SiteConsumer
from games.storage import cache, game_time, group_read, store
from games.storage.database import in_database
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat, other


class MatchConsumer(SiteConsumer):
    viewer = Viewer()
    version = 0
    chat_version = 0
    online: frozenset[str] | None = None
    watching: frozenset[Seat] = frozenset()
    hidden = False
    outsider_at: Table | None = None  # set while it may not know the code of the match's challenge
    in_doubt = False  # whether its seat may have ended while it was being admitted
    asking = False  # whether it has asked for a seat back, and so may yet get one
    told: OwnRequest | Newcomers | None = None  # the last that it heard of seats given back

    @property
    def seat(self) -> Seat | None:
        return self.viewer.seat

    @cached_property
    def match_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"].get("match_id", ""))

    @property
    def subject(self) -> str:
        return f"Match {self.match_id!r:.14}"

    async def welcome(self, request: HttpRequest) -> None:
        table = await self.admit(request)
        self.admitted, room = True, rooms.occupied()[self.match_id]
        self.always_online = frozenset(table.computers)
        if self.in_doubt and not await self.proves_seat():
            return
        await self.see_online(room.online)
        await self.sit_down(table)

    async def sit_down(self, table: Table) -> None:
        if self.seat:
            opponent.prod(table)
            meter.update(table)
            if news := drafts.draft_wanted(table, self.seat):
                await rooms.announce(news)

    async def admit(self, request: HttpRequest) -> Table:
        table, self.viewer = await in_database(handshake.viewer, self.match_id, request)
        self.outsider_at = None if self.viewer.insider else table
        self.secret, self.hidden = handshake.secret(request), handshake.is_hidden(request)
        self.asking = self.seat is None and viewers.has_asked(table, self.secret)
        self.at_exit.push_async_callback(rooms.leave, self.match_id, self)
        # Before reading, so that no change is missed.
        await rooms.enter(self.match_id, self, self.hidden)
        sockets = await rooms.call_roll(self.match_id, tell_others=self.seat is not None)
        socket_caps.check_crowd(sockets, self.seat)
        table = await self.catch_up()
        if self.seat and other(self.seat) in table.names.keys() - table.computers.keys():
            await self.recall_last_seen(other(self.seat))
        return table

    async def died(self) -> None:
        if self.admitted and self.seat and not self.hidden:
            with contextlib.suppress(Refusal):
                table = await in_database(store.load, self.match_id)
                await in_database(signals.send, signals.socket_died, table=table, seat=self.seat)

    async def recall_last_seen(self, friend: Seat) -> None:
        """Once a room is open, it notes for itself who leaves."""
        room = rooms.occupied()[self.match_id]
        unknown = friend not in room.watching and friend not in room.left_at
        if unknown and (seen_at := await last_seen.of(self.match_id, friend)):
            room.left_at.setdefault(friend, seen_at)

    async def obey(self, command: protocol.AnyCommand) -> int:
        if isinstance(command, protocol.Ping):
            return await self.heartbeat()
        if isinstance(command, protocol.Visibility):
            self.hidden = command.hidden
            await rooms.set_hidden(self.match_id, self, command.hidden)
            return self.version
        seat = identity.playing(self.seat)
        match command:
            case protocol.Chat():
                if (await self.table()).side_by_side:
                    raise Refusal("not_allowed", N_("A match on one device has no chat."))
                await writer.say(self.match_id, seat, command)
                return self.version
            case protocol.Draft():
                table = await drafts.pass_on(self.match_id, seat, command, self.version)
            case protocol.AskHint():
                table = await hints.ask(self.match_id, seat, command, self.client)
            case protocol.Admit():
                table = await returning.admit(self.match_id, seat, command)
            case protocol.TurnAway():
                table = await returning.turn_away(self.match_id, seat, command)
            case protocol.Forget():
                await rates.charge_for_forgetting(self.client)
                seats = SEATS if (await self.table()).shared else [seat]
                first = await in_database(match_list.first_held, self.match_id, self.secret)
                await writer.forget((first, each) for each in seats)
                return self.version
            case _:
                if isinstance(command, protocol.Rematch):
                    await rates.charge_for_new(self.client)
                table = await writer.play(self.match_id, seat, command)
        return table.version

    async def table(self) -> Table:
        """It is at least as new as this socket's last view."""
        table = cache.remembered(self.match_id)
        if table and table.version >= self.version:
            return table
        return await in_database(store.load, self.match_id)

    async def heartbeat(self) -> int:
        """Every open page sends these, so the match is read only if the socket has missed news."""
        if self.seat is None:  # a player is judged with each view of their finished attempt
            await self.judge_again()
        version, chat_version = await group_read.stored_versions(self.match_id)
        if self.is_behind(version, chat_version):
            version = (await self.catch_up()).version
        await self.tell_time(version)
        return version

    async def judge_again(self) -> None:
        """An outsider may have broken the code since, or the challenge have closed."""
        if table := self.outsider_at:
            with contextlib.suppress(Refusal):
                if (await in_database(viewers.with_secret, table, self.secret)).insider:
                    self.viewer, self.outsider_at = self.viewer._replace(insider=True), None

    async def tell_time(self, version: int) -> None:
        """A page's countdown goes wrong while its device sleeps, and in an outage."""
        table = cache.remembered(self.match_id)
        if table and table.version == version and table.match.rules.clock:
            clocks = visibility.clocks(table, game_time.now())
            if clocks.rounds and self.admitted:
                await self.say(clocks)

    def is_behind(self, version: int, chat_version: int) -> bool:
        missed_chat = self.seat is not None and chat_version > self.chat_version
        return self.admitted and (version > self.version or missed_chat)

    async def catch_up(self) -> Table:
        table = await in_database(store.load, self.match_id)
        let_in = self.asking and await self.take_seat_if_given(table)
        if not await self.proves_seat():
            return table
        if table.version > self.version:
            await self.show(table, {})
        log = await in_database(chat.log, self.match_id, self.chat_version) if self.seat else None
        if log and await self.proves_seat():  # its version may be one that a removal raised
            await self.hear(log)
        await self.tell_of_returns(table)
        if let_in:
            await rooms.call_roll(self.match_id, tell_others=True)
            await self.sit_down(table)
        return table

    async def take_seat_if_given(self, table: Table) -> bool:
        viewer = await in_database(viewers.with_secret, table, self.secret)
        if viewer.seat:
            self.viewer, self.asking = viewer, False
        return viewer.seat is not None

    async def tell_of_returns(self, table: Table) -> None:
        """Whoever asks hears how the request stands, and a player who else has their seat now."""
        digest, news = identity.digest(self.secret), self.told
        if self.asking and table.version == self.version:
            news = visibility.own_request(table, digest, runtime.world().now())
        elif self.seat and (table.is_rematch or table.seat_requests.kept):
            ids = await in_database(access.newcomer_ids, self.match_id, digest)
            news = Newcomers(ids) if ids or isinstance(self.told, Newcomers) else None
        if news and news != self.told:
            self.told = news
            await self.say(news)

    async def look_at_seat(self) -> None:
        if await self.proves_seat() and self.seat and self.version:
            await self.tell_of_returns(await self.table())

    async def proves_seat(self) -> bool:
        """A browser that was removed, or a link that was ended, is turned away."""
        if self.seat is None:
            return True
        if await in_database(identity.seat_of, self.match_id, self.secret) == self.seat:
            return True
        message = N_("This browser or link no longer has a seat in this match.")
        if self.admitted:
            await self.turn_away(Refusal("bad_token", message))
        self.in_doubt = True
        return False

    async def see(self, table: Table, views: rooms.Views) -> None:
        if not self.asking:
            await self.show(table, views)
        elif table.version > self.version:  # it may have a seat in this one
            runtime.spawn(self.catch_up())

    async def show(self, table: Table, views: rooms.Views) -> None:
        if table.match.result:
            await self.judge_again()
        if table.version > self.version:
            self.version = table.version
            frame = views.get(self.viewer)  # unless it is behind, or has just become another viewer
            await self.write(frame or protocol.encode(rooms.view_now(table, self.viewer)))

    async def hear(self, news: News) -> None:
        if news.seats_ended:
            self.in_doubt = True
            runtime.spawn(self.look_at_seat())
        if news.chat_version is not None:
            if not (self.seat and self.version) or news.chat_version <= self.chat_version:
                return
            # If a message was missed, keep the old version: the next catch-up then sends them all.
            if news.whole_chat or news.chat_version == self.chat_version + 1:
                self.chat_version = news.chat_version
        if self.version and (frame := news.frames.get(self.seat or SPECTATOR)):
            await self.write(frame)

    async def see_online(self, seats: frozenset[str]) -> None:
        room = rooms.occupied().get(self.match_id)
        if not (self.admitted and room) or (seats, room.watching) == (self.online, self.watching):
            return
        self.online, self.watching, now = seats, room.watching, runtime.world().now()
        away = [seat for seat in SEATS if seat not in room.watching]
        friends = [seat for seat in away if self.seat == other(seat) and seat in room.left_at]
        table = cache.remembered(self.match_id)  # a player may have left a shared device since
        always = frozenset(SEATS) if table and table.shared else self.always_online
        presence = Presence(
            online=[seat for seat in SEATS if seat in seats | always],
            hidden=[seat for seat in away if seat in seats],
            last_seen={seat: max(0, int(now - room.left_at[seat])) for seat in friends},
        )
        await self.say(presence)
