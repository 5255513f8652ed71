"""A match's socket: commands come in, and each gets one reply. `Subscription` sends all else."""

import contextlib
from functools import partial
from typing import Any

from games import signals
from games.computer import hints, spares
from games.consumers.base import BaseConsumer
from games.consumers.subscription import Subscription
from games.limits import rates
from games.match import moves
from games.play import chat, drafts, forgetting, seat_requests, writer
from games.players import credentials, identity, match_list, viewers
from games.protocol import incoming, outgoing
from games.realtime import presence, rooms
from games.storage import store
from games.storage.database import in_database
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat

DIED = 1006  # the connection ended without a close frame


class MatchConsumer(BaseConsumer):
    async def connect(self) -> None:
        await self.accept()
        self.match_id: str = self.scope["url_route"]["kwargs"]["match_id"]
        self.hidden = self.scope["query"].get("hidden") == "1"
        await self.tell_of_release()
        try:
            state = await in_database(store.load, self.match_id)
            secret, is_token = identity.of_handshake(self.scope["request"])
            viewer = await in_database(viewers.with_secret, state, secret, is_token)
            self.subscription = Subscription(self, state, viewer, secret)
            self.scope["cleanup"].push_async_callback(rooms.leave, self.match_id, self.subscription)
            self.scope["cleanup"].callback(presence.leave, self)
            await self.subscription.start(self.hidden)
            self.note_presence()
        except Refusal as refusal:
            await self.refuse(refusal)

    async def receive_json(self, content: incoming.AnyCommand, **kwargs: Any) -> None:
        match content:
            case incoming.Ping():
                version = await self.subscription.answer_ping()
            case incoming.Visibility():
                self.hidden, version = content.hidden, self.subscription.edition.version
                await rooms.set_hidden(self.match_id, self.subscription, self.hidden)
                self.note_presence()
            case _:
                version = await self.run_command(
                    credentials.playing(self.subscription.seat), content
                )
        await self.send_json(outgoing.OkReply(content.ref, version))

    def note_presence(self) -> None:
        if self.subscription.seat and not self.refused:
            presence.note(self, identity.digest(self.subscription.secret), not self.hidden)

    async def disconnect(self, code: int) -> None:
        if self.refused:
            return
        await rooms.leave(self.match_id, self.subscription)
        if code == DIED and self.subscription.seat and not self.hidden:
            with contextlib.suppress(Refusal):
                state, seat = await in_database(store.load, self.match_id), self.subscription.seat
                await in_database(signals.socket_died.send, None, state=state, seat=seat)

    async def run_command(self, seat: Seat, command: incoming.PlayersCommand) -> int:
        """Returns the version of the match after it."""
        match_id, client = self.match_id, self.scope["client_id"]
        match command:
            case incoming.Chat():
                if not (await self.subscription.state()).kind.chat:
                    raise Refusal("not_allowed", N_("This match has nobody to chat with."))
                await chat.say(match_id, seat, command)
                return self.subscription.edition.version
            case incoming.Forget():
                await rates.charge_for_forgetting(client)
                seats = SEATS if (await self.subscription.state()).kind.shared_device else [seat]
                first = await in_database(match_list.first_held, match_id, self.subscription.secret)
                await forgetting.forget((first, each) for each in seats)
                return self.subscription.edition.version
            case incoming.SetName():
                step = partial(moves.give_name, seat=seat, given=command)
                state = await writer.change(match_id, step)
            case incoming.Draft():
                state = await drafts.pass_on(match_id, seat, command, self.subscription.version)
            case incoming.Spare():
                self.subscription.viewer.require_unsealed(command.round)
                state = await writer.keep_spare(match_id, seat, command)
            case incoming.Guess():
                await spares.keep_before(await self.subscription.state(), seat, command, client)
                state = await writer.play(match_id, seat, command)
            case incoming.AskHint():
                state = await hints.ask(match_id, seat, command, client)
            case incoming.Admit():
                state = await seat_requests.admit(match_id, seat, command)
            case incoming.TurnAway():
                state = await seat_requests.turn_away(match_id, seat, command)
            case _:
                if isinstance(command, incoming.Rematch):
                    await rates.charge_for_new(client)
                state = await writer.play(match_id, seat, command)
        return state.shown_version
