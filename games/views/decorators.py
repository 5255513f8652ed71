from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control

from games.players import credentials, identity

View = Callable[..., HttpResponse]


def for_browser(view: View) -> View:
    """For a view whose answer depends on the browser's cookie: renew it, and forbid caching.

    A request without one is given one only once it has a seat. Browsers on iOS are reported to
    leave their cookies out of some requests, and a new one would replace theirs.
    """

    @wraps(view)
    def known(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        if identity.has_cookie(request) or credentials.is_known(identity.browser_secret(request)):
            identity.keep_browser(request, response, _is_page_load(request, response))
        patch_cache_control(response, private=True, no_store=True)
        return response

    return known


def _is_page_load(request: HttpRequest, response: HttpResponse) -> bool:
    """Over plain http no header says so. But the only whole page that a script gets is home."""
    return response.content.startswith(b"<!doctype") and "X-Refresh" not in request.headers


def user_agent(request: HttpRequest) -> str:
    return request.headers.get("User-Agent", "")


def or_match_page(view: View) -> View:
    """For a match's form. A reload or a change of language asks for its address with GET."""

    @wraps(view)
    def routed(request: HttpRequest, match_id: str) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return redirect("match", match_id)
        return view(request, match_id=match_id)

    return routed


def allow_sockets(request: HttpRequest, page: HttpResponse, *origins: str) -> None:
    """Older Safaris don't count the site's own sockets as 'self'."""
    socket = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
    reach = [address for address in (socket, *origins) if "[" not in address]  # CSP has no IPv6
    csp_update({"connect-src": reach})(lambda _: page)(request)
