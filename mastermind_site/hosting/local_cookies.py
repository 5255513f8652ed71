"""Lets the host play on http://localhost beside an https public URL.

The cookies are then `Secure`, and Safari drops those even on localhost.
"""

from collections.abc import Awaitable, Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto")

View = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


@async_only_middleware
def plain_on_localhost(get_response: View) -> View:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        if response.cookies and _is_local_visit(request):
            for cookie in response.cookies.values():
                cookie["secure"] = ""
        return response

    return middleware


def _is_local_visit(request: HttpRequest) -> bool:
    """Some proxies put the local address in `Host`, so the other headers must agree with it."""
    origin = f"http://{request.headers.get('Host')}"
    came_from = request.headers.get("Origin") or request.headers.get("Referer") or origin
    return (
        origin in settings.CSRF_TRUSTED_ORIGINS
        and f"{came_from}/".startswith(f"{origin}/")
        and not any(header in request.headers for header in PROXY_HEADERS)
    )
