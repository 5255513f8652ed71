"""What every socket of the site does: it reads typed commands, and answers a refusal."""

from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.utils import translation

from games import limits
from games.limits import rates, request_checks
from games.match.labels import explain
from games.metrics import metrics
from games.pages import release
from games.protocol import incoming, outgoing
from scoring.refusal import N_, Refusal

CLOSE_CODES = {
    "bad_token": 4401,
    "bad_origin": 4403,
    "not_found": 4404,
    "too_large": 4413,
    "rate_limited": 4429,
    "unavailable": 4503,
}


class BaseConsumer(AsyncJsonWebsocketConsumer):
    """Its `receive_json` gets a command of `protocol.incoming`, whose shape has been checked.

    It needs `games.middleware.SocketMiddlewareStack` around it.
    """

    scope: Any
    refused = False

    def __init__(self) -> None:
        super().__init__()
        self.bucket = rates.TokenBucket(*limits.COMMANDS_PER_SOCKET)

    async def dispatch(self, message: Any) -> None:
        # Channels would first visit a thread to close old database connections. `in_database`
        # does that already. The visit costs a move a tenth more CPU, and a heartbeat 60% more.
        await getattr(self, get_handler_name(message))(message)

    async def receive(
        self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any
    ) -> None:
        if self.refused:
            return
        data = bytes_data or (text_data or "").encode()
        if len(data) > limits.LONGEST_MESSAGE:
            await self.refuse(request_checks.too_large())
            return
        try:
            await rates.charge_for_command(self.bucket, self.scope["client_id"])
            if bytes_data is not None:
                raise Refusal("bad_message", N_("Send JSON in a text frame."))
            await self.receive_json(incoming.parse(incoming.COMMAND, data))
        except Refusal as refusal:
            await self.send_error(refusal, incoming.ref_of(data))

    @classmethod
    async def encode_json(cls, content: object) -> str:
        return outgoing.encode(content)

    async def tell_of_release(self) -> None:
        """If the page that opened this socket is of another."""
        if self.scope["query"].get("release", release.current()) != release.current():
            await self.send_json(outgoing.NewRelease(release.current()))

    async def send_error(self, refusal: Refusal, ref: incoming.Ref = None) -> None:
        metrics().refusals.labels(refusal.code).inc()
        with translation.override(self.scope["language"]):
            message = explain(refusal)
        await self.send_json(outgoing.ErrorReply(ref, refusal.code, message))

    async def refuse(self, refusal: Refusal) -> None:
        """Say why, and close. Another socket's task or a job may call this too."""
        self.refused = True
        await self.send_error(refusal)
        await self.close(CLOSE_CODES[refusal.code])
        await self.scope["cleanup"].aclose()


class RefusingConsumer(BaseConsumer):
    """Like Channels' `WebsocketDenier`. But a page can't read why a handshake failed, so this
    accepts the socket, and then sends the error."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__()
        self.refusal = refusal

    async def connect(self) -> None:
        await self.accept()
        await self.refuse(self.refusal)
