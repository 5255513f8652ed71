"""What every socket of the site does: the caps, the origin check, the language, and refusals."""

import contextlib
import logging
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest
from django.utils import translation

from games import limits, protocol
from games.limits import clients, rates, sizes, socket_caps
from games.match.labels import explain
from games.outgoing import ErrorReply, OkReply
from games.sockets import handshake
from scoring.refusal import N_, Refusal

CLOSE_CODES = {
    "bad_token": 4401,
    "bad_origin": 4403,
    "not_found": 4404,
    "too_large": 4413,
    "rate_limited": 4429,
    "unavailable": 4503,
}

DIED = 1006  # the connection ended without a close frame

logger = logging.getLogger(__name__)


class SiteConsumer(AsyncWebsocketConsumer):
    """A subclass sets `admitted` in `welcome`, and answers commands in `obey`."""

    admitted = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would listen to a channel, and visit the database thread, for each
        message. Here the news is handed over, so there is only the socket to wait for."""
        self.scope, self.base_send = scope, send
        self.client = clients.client_of(scope)
        self.allowance = rates.Allowance(*limits.COMMANDS_PER_SOCKET)
        try:
            # Clean-up goes on this stack, since an exception or a shutdown skips `disconnect`.
            async with contextlib.AsyncExitStack() as self.at_exit:
                while (message := await receive())["type"] != "websocket.disconnect":
                    await getattr(self, get_handler_name(message))(message)
            if message.get("code") == DIED:
                await self.died()
        except Exception:
            logger.error("%s: a socket failed", self.subject)
            raise

    @property
    def subject(self) -> str:
        """For the log."""
        raise NotImplementedError

    async def welcome(self, request: HttpRequest) -> None:
        raise NotImplementedError

    async def obey(self, command: protocol.AnyCommand) -> int:
        """Carry a command out, and return the stored version."""
        raise NotImplementedError

    async def died(self) -> None:
        """Called last, if the other side never closed the socket."""

    async def websocket_connect(self, message: Any) -> None:
        # A page can't read why a handshake failed, so accept it, and then send any error.
        await self.accept()
        request = handshake.as_request(self.scope)
        self.language = handshake.language(request)
        try:
            self.at_exit.push_async_callback(socket_caps.count_socket, self.client, -1)
            await socket_caps.count_socket(self.client, +1)
            await rates.charge_for_request(self.client)
            handshake.check_origin(request)
            await self.welcome(request)
        except Refusal as refusal:
            await self.turn_away(refusal)

    async def turn_away(self, refusal: Refusal) -> None:
        self.admitted = False
        await self.refuse(refusal)
        with contextlib.suppress(OSError):  # this may be another socket's task, or a job
            await self.close(CLOSE_CODES[refusal.code])
        await self.at_exit.aclose()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.admitted:
            return
        data = bytes_data or (text_data or "").encode()
        if len(data) > limits.LONGEST_MESSAGE:
            await self.turn_away(sizes.too_large())
            return
        try:
            await rates.charge_for_command(self.allowance, self.client)
            if bytes_data is not None:
                raise Refusal("bad_message", N_("Send JSON in a text frame."))
            command = protocol.parse(protocol.COMMAND, data)
            version = await self.obey(command)
        except Refusal as refusal:
            await self.refuse(refusal, protocol.ref_of(data))
        else:
            await self.say(OkReply(command.ref, version))

    async def refuse(self, refusal: Refusal, ref: protocol.Ref = None) -> None:
        with translation.override(self.language):
            message = explain(refusal)
        await self.say(ErrorReply(ref, refusal.code, message))

    async def say(self, message: object) -> None:
        await self.write(protocol.encode(message))

    async def write(self, frame: str) -> None:
        # This often runs in another player's task, which a closed socket must not break.
        with contextlib.suppress(OSError):
            await self.send(frame)
