"""Who a socket is, from the request that opened it."""

import logging
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from games import identity
from games.match.table import Table
from games.match.visibility import Viewer
from games.players import viewers
from games.storage import store
from scoring.refusal import N_, Refusal
from scoring.seats import Seat

logger = logging.getLogger(__name__)


def as_request(scope: Mapping[str, Any]) -> HttpRequest:
    """The handshake as a Django request, for its headers, cookies and host check."""
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    headers = [header for header in scope["headers"] if header[0] != b"content-type"]  # no body
    return ASGIRequest({**scope, "method": "GET", "scheme": scheme, "headers": headers}, BytesIO())


def language(request: HttpRequest) -> str:
    asked = (code for code, _ in settings.LANGUAGES if _asks(request, f"lang={code}"))
    return next(asked, None) or get_language_from_request(request)


def is_hidden(request: HttpRequest) -> bool:
    return _asks(request, "hidden=1")


def _asks(request: HttpRequest, pair: str) -> bool:
    return f"&{pair}&" in f"&{request.META['QUERY_STRING']}&"


def check_origin(request: HttpRequest) -> None:
    """Refuse other sites' pages. Channels' own validator ignores the port, and gives no reason."""
    origin = request.headers.get("Origin")
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS or origin == _own_origin(request):
        return
    logger.warning("Refused a socket from %.100r. If that is this site, set --public-url.", origin)
    message = N_("This page isn’t at the server’s own address. Open the link that the server gave.")
    raise Refusal("bad_origin", message)


def _own_origin(request: HttpRequest) -> str | None:
    try:
        return f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return None


def viewer(match_id: str, request: HttpRequest) -> tuple[Table, Viewer]:
    table, is_token = store.load(match_id), identity.bearer_token(request) is not None
    return table, viewers.with_secret(table, secret(request), is_token)


def token_seat(match_id: str, request: HttpRequest) -> Seat | None:
    """The bearer token's seat. An unknown match is reported before a wrong token."""
    store.stored_version(match_id)
    return identity.bearer_seat(match_id, request)


def secret(request: HttpRequest) -> str:
    """The bearer token, else the cookie. A cookie counts only with a checked Origin."""
    if (token := identity.bearer_token(request)) is not None:
        return token
    return identity.browser_secret(request) if "Origin" in request.headers else ""
