"""Who is asking. There are no accounts: a browser has a secret cookie, and a program a token."""

import hashlib
import re
import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, parse_cookie

from scoring.refusal import N_, Refusal

COOKIE = "mastermind_browser"
SPARE_COOKIE = "mastermind_spare"
COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow; each page load renews it
SPARE_AGE = 30 * 24 * 3600
SECRET = "[A-Za-z0-9_-]{32}"


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def token_in(pasted: str) -> str:
    """A link's token without the punctuation or words that a chat app has left on its end."""
    found = re.match(SECRET, pasted.lstrip())
    return found[0] if found else pasted


def digest(secret: str) -> str:
    """A fast hash is enough: the secret is 192 random bits, not a password."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def browser_secret(request: HttpRequest) -> str:
    """The browser's cookie, or else the secret that it will have if it takes a seat."""
    if has_cookie(request):
        return request.COOKIES[COOKIE]
    if not re.fullmatch(SECRET, request.COOKIES.get(SPARE_COOKIE, "")):
        request.COOKIES[SPARE_COOKIE] = new_secret()
    return request.COOKIES[SPARE_COOKIE]


def sent_secret(request: HttpRequest) -> str | None:
    """None on a first visit. A secret that is made just now holds nothing, so no query need ask."""
    sent = parse_cookie(request.headers.get("Cookie", ""))
    return browser_secret(request) if COOKIE in sent or SPARE_COOKIE in sent else None


def has_cookie(request: HttpRequest) -> bool:
    return bool(re.fullmatch(SECRET, request.COOKIES.get(COOKIE, "")))


def keep_browser(request: HttpRequest, response: HttpResponseBase, is_page_load: bool) -> None:
    """Safari may cap at seven days a cookie that is set in the reply to a script. So only a page
    load renews the cookie, and the spare stays until one has."""
    if is_page_load or not has_cookie(request):
        set_cookie(response, COOKIE, browser_secret(request), COOKIE_AGE)
    if is_page_load and SPARE_COOKIE in request.COOKIES:
        set_cookie(response, SPARE_COOKIE, "", 0)


def keep_spare_cookie(request: HttpRequest, response: HttpResponseBase) -> None:
    """For a page whose form takes a seat: a first seat must outlast a double tap or a lost reply.

    It has its own name, since the browser may have a real cookie that this request came without.
    """
    if not has_cookie(request):
        set_cookie(response, SPARE_COOKIE, browser_secret(request), SPARE_AGE)


def set_cookie(response: HttpResponseBase, name: str, value: str, age: int) -> None:
    response.set_cookie(
        name,
        value,
        max_age=age,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def bad_token() -> Refusal:
    return Refusal("bad_token", N_("That token opens no seat in this match."))


def bearer_token(request: HttpRequest) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() in ("", "basic"):  # Basic is meant for a proxy's password prompt
        return None
    if scheme.lower() != "bearer":
        raise bad_token()
    return token.strip()


def of_handshake(request: HttpRequest) -> tuple[str, bool]:
    """A socket's secret, and whether it is a token. A cookie counts only with a checked Origin."""
    if (token := bearer_token(request)) is not None:
        return token, True
    return browser_secret(request) if "Origin" in request.headers else "", False
