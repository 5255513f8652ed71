"""Who is asking. There are no accounts: a cookie or a token is tied to a seat by its hash."""

import hashlib
import hmac
import re
import secrets
import string
from random import Random
from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from games import models
from scoring.pegs import SYSTEM_CHANCE
from scoring.refusal import N_, Refusal
from scoring.seats import Seat

COOKIE = "mastermind_browser"
COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it
MATCH_ID = "[A-Za-z0-9]{12}"


def new_match_id(chance: Random = SYSTEM_CHANCE) -> str:
    return _as_match_id(chance.randbytes(32))


def match_id_for(secret: str, asked: str) -> str:
    """Always the same for one browser's request, and as hard to guess as its secret."""
    return _as_match_id(hmac.digest(secret.encode(), asked.encode(errors="replace"), "sha256"))


def _as_match_id(noise: bytes) -> str:
    number, signs = int.from_bytes(noise), string.ascii_letters + string.digits
    return "".join(signs[number // len(signs) ** place % len(signs)] for place in range(12))


def is_match_id(text: str) -> bool:
    return bool(re.fullmatch(MATCH_ID, text))


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest(secret: str) -> str:
    """A fast hash is enough: the secret is 192 random bits, not a password."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def browser_secret(request: HttpRequest) -> str:
    """The browser's cookie. One that has none gets it from `keep_browser`."""
    if not re.fullmatch(r"[\w-]{32}", request.COOKIES.get(COOKIE, ""), re.ASCII):
        request.COOKIES[COOKIE] = new_secret()
    return request.COOKIES[COOKIE]


def keep_browser(request: HttpRequest, response: HttpResponseBase) -> None:
    response.set_cookie(
        COOKIE,
        browser_secret(request),
        max_age=COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def seat_of(match_id: str, secret: str) -> Seat | None:
    held = models.Credential.objects.filter(match=match_id, digest=digest(secret))
    return cast(Seat | None, next(iter(held.values_list("seat__colour", flat=True)), None))


def playing(seat: Seat | None) -> Seat:
    if seat is None:
        raise Refusal("not_allowed", N_("You are watching this match, not playing it."))
    return seat


def bad_token() -> Refusal:
    return Refusal("bad_token", N_("That token opens no seat in this match."))


def bearer_seat(match_id: str, request: HttpRequest) -> Seat | None:
    """The seat of the request's bearer token, or None if it has no token."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() in ("", "basic"):  # Basic is meant for a proxy's password prompt
        return None
    if scheme.lower() == "bearer" and (seat := seat_of(match_id, token.strip())):
        return seat
    raise bad_token()


def admit(match_id: str, seat: Seat, secret: str) -> Seat:
    """Let a cookie or token open a seat. If it opens one in this match already, that stays."""
    credential, _ = models.Credential.objects.get_or_create(
        match_id=match_id,
        digest=digest(secret),
        defaults={"seat": models.Seat.objects.get(match=match_id, colour=seat)},
    )
    held = cast(Seat, credential.seat.colour)
    _admit_to_rematches(match_id, held, credential.digest)
    return held


def _admit_to_rematches(match_id: str, seat: Seat, digest: str) -> None:
    while later := models.Seat.objects.filter(match__previous=match_id, colour=seat).first():
        match_id = later.match_id
        models.Credential.objects.get_or_create(
            match_id=match_id, digest=digest, defaults={"seat": later}
        )


def carry_over(match_id: str, rematch_id: str) -> None:
    """Whatever opens a seat in a match opens the same seat in its rematch."""
    seats = {seat.colour: seat for seat in models.Seat.objects.filter(match=rematch_id)}
    held = models.Credential.objects.filter(match=match_id).values_list("digest", "seat__colour")
    models.Credential.objects.bulk_create(
        models.Credential(digest=digest, match_id=rematch_id, seat=seats[colour])
        for digest, colour in held
    )
