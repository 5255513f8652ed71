"""Django's handler of HTTP requests, with the limits in front of it."""

import asyncio
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import (
    HttpRequest,
    HttpResponseBadRequest,
    JsonResponse,
    parse_cookie,
)

from games import limits
from games.limits import clients, concurrency, rates, request_checks
from games.views.errors import error_body, status_of
from scoring.refusal import Refusal

READ_OF_COOKIES = 1024  # bytes; the site's own take a fifth of that


def refusal_body(headers: Iterable[request_checks.Header], refusal: Refusal) -> dict[str, str]:
    """In the client's language. The headers may be what is refused, so little of them is read."""
    given, asking = dict(headers), HttpRequest()
    asking.META["HTTP_ACCEPT_LANGUAGE"] = given.get(b"accept-language", b"").decode("latin-1")
    cookies = given.get(b"cookie", b"")[:READ_OF_COOKIES]
    asking.COOKIES = parse_cookie(cookies.decode("latin-1"))
    return error_body(asking, refusal)


class Handler(ASGIHandler):
    """Turns away floods and costly requests before the middleware, which costs a thread."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Daphne cancels a request 10 seconds after its client has left. Django would then never
        give the request's connection back to the pool."""
        await asyncio.shield(super().__call__(scope, receive, send))

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        client = clients.client_of(scope)
        try:
            await rates.charge_for_request(client, scope["path"].startswith(settings.STATIC_URL))
        except Refusal as refusal:
            await self._refuse(scope, send, refusal)
        else:
            await concurrency.run_in_turn(
                client, partial(self._handle_if_small, scope, receive, send)
            )

    async def _handle_if_small(self, scope: Any, receive: Any, send: Any) -> None:
        """`serve` refuses a large body before it has arrived. Other servers pass it on."""
        body = bytearray()

        async def checking_receive() -> Any:
            message = await receive()
            if message["type"] == "http.request":
                body.extend(message.get("body", b""))
                if len(body) > limits.CUT_OFF:
                    raise request_checks.too_large()
                if not message.get("more_body"):
                    request_checks.check_body(scope["headers"], bytes(body))
            return message

        try:
            path = scope.get("raw_path") or scope["path"].encode()
            query = scope.get("query_string")
            request_checks.check_head(path + b"?" + query if query else path, scope["headers"])
            scope = {**scope, "headers": request_checks.without_unread(scope["headers"])}
            await super().handle(scope, checking_receive, send)
        except Refusal as refusal:
            await self._refuse(scope, send, refusal)

    async def _refuse(self, scope: Any, send: Any, refusal: Refusal) -> None:
        body = refusal_body(scope["headers"], refusal)
        await self.send_response(JsonResponse(body, status=status_of(refusal)), send)

    def create_request(self, scope: Any, body_file: Any) -> Any:
        """Django reads some headers before any middleware runs, and lets a bad one raise."""
        try:
            return super().create_request(scope, body_file)
        except (ValueError, LookupError):
            return None, HttpResponseBadRequest("A header is malformed.", content_type="text/plain")
