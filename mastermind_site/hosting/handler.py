"""Django's handler of HTTP requests, with the limits in front of it."""

from functools import partial
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBadRequest, JsonResponse

from games import limits
from games.limits import clients, lanes, rates, sizes
from games.sockets import handshake
from games.views.errors import STATUS, error_body
from scoring.refusal import Refusal


class Handler(ASGIHandler):
    """Turns away floods and large bodies before the middleware, which costs a thread."""

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        client = clients.client_of(scope)
        try:
            await rates.charge_for_request(client, scope["path"].startswith(settings.STATIC_URL))
        except Refusal as refusal:
            await self._refuse(scope, send, refusal)
        else:
            await lanes.in_lane(client, partial(self._handle_if_small, scope, receive, send))

    async def _handle_if_small(self, scope: Any, receive: Any, send: Any) -> None:
        """`serve` refuses a large body before it has arrived. Other servers pass it on."""
        received = 0

        async def counting_receive() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limits.CUT_OFF:
                raise sizes.too_large()
            return message

        try:
            await super().handle(scope, counting_receive, send)
        except Refusal as refusal:
            await self._refuse(scope, send, refusal)

    async def _refuse(self, scope: Any, send: Any, refusal: Refusal) -> None:
        body = error_body(handshake.as_request(scope), refusal)
        await self.send_response(JsonResponse(body, status=STATUS[refusal.code]), send)

    def create_request(self, scope: Any, body_file: Any) -> Any:
        """Django reads some headers before any middleware runs, and lets a bad one raise."""
        try:
            return super().create_request(scope, body_file)
        except (ValueError, LookupError):
            return None, HttpResponseBadRequest("A header is malformed.", content_type="text/plain")
