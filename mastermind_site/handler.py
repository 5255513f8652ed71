from functools import partial
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBadRequest, JsonResponse

from games import handshake, limits
from games.views.errors import error_body
from scoring.refusal import Refusal


class Handler(ASGIHandler):
    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        """Turn a flood away before the middleware, which costs a thread for each request."""
        client = limits.client_of(scope)
        try:
            await limits.charge_for_request(client, scope["path"].startswith(settings.STATIC_URL))
        except Refusal as refusal:
            body = error_body(handshake.as_request(scope), refusal)
            await self.send_response(JsonResponse(body, status=429), send)
        else:
            await limits.in_lane(client, partial(super().handle, scope, receive, send))

    def create_request(self, scope: Any, body_file: Any) -> Any:
        """Django reads some headers before any middleware runs, and lets a bad one raise."""
        try:
            return super().create_request(scope, body_file)
        except (ValueError, LookupError):
            return None, HttpResponseBadRequest("A header is malformed.", content_type="text/plain")
