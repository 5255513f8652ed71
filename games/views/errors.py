"""Refusals over HTTP: JSON for programs and scripts, a page for people."""

import logging

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import REASON_BAD_ORIGIN, REASON_NO_REFERER
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.log import log_response
from msgspec import structs

from games.match.labels import explain
from games.metrics import metrics
from games.protocol.outgoing import HttpError
from scoring.refusal import N_, Refusal

STATUS = {
    "bad_token": 401,
    "bad_origin": 403,
    "not_found": 404,
    "not_allowed": 409,
    "stale": 409,
    "match_full": 409,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}

logger = logging.getLogger(__name__)


def status_of(refusal: Refusal) -> int:
    return STATUS.get(refusal.code, 400)


def wants_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def error_body(request: HttpRequest, refusal: Refusal) -> dict[str, str]:
    """It finds the language itself, since some requests are refused before any middleware."""
    metrics().refusals.labels(refusal.code).inc()
    with translation.override(translation.get_language_from_request(request)):
        return structs.asdict(HttpError(refusal.code, explain(refusal)))


def refused(request: HttpRequest, refusal: Refusal, status: int | None = None) -> HttpResponse:
    status = status or status_of(refusal)
    body = error_body(request, refusal)
    response: HttpResponse
    if request.path.startswith(("/api/", "/healthz")) or wants_json(request):
        response = JsonResponse(body, status=status)
    else:
        page = "404.html" if status == 404 else "refused.html"
        response = render(request, page, body | {"back_to": _form_page(request)}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _form_page(request: HttpRequest) -> str:
    """Where a refused form can be filled in again. Empty if no form was sent."""
    if request.method != "POST":
        return ""
    referer = request.headers.get("Referer", "")
    if referer.startswith(f"{request.scheme}://{request.headers.get('Host')}/"):
        return referer
    match_id = request.resolver_match and request.resolver_match.kwargs.get("match_id")
    return reverse("match", args=[match_id]) if match_id else reverse("home")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = N_("The server can’t read this request, or doesn’t answer to this address.")
    return refused(request, Refusal("bad_message", message))


def page_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, Refusal("not_found", N_("There is nothing at this address.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Names the cause if it may be a proxy's doing, unless the browser blames another site."""
    origin = request.headers.get("Origin")
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if foreign or reason not in (REASON_BAD_ORIGIN % origin, REASON_NO_REFERER):
        message = N_(
            "This form didn’t come from this site, or cookies are off. Reload and try again."
        )
        return refused(request, Refusal("bad_origin", message))
    if origin in (None, "null"):
        message = N_(
            "Your browser didn’t say which site this form is from. Allow referrers for this site,"
            " or ask its host to remove “Referrer-Policy: no-referrer” from the proxy."
        )
        line = "Refused a form with no origin. A proxy must not add Referrer-Policy: no-referrer."
    else:
        message = N_(
            "The server doesn’t know this address as its own. If it is behind a proxy or tunnel,"
            " its host must start it with --public-url and the address that players use."
        )
        line = f"Refused a form from {origin!r:.100}. If that is this site, set --public-url."
    response = refused(request, Refusal("bad_origin", message))
    # Django then leaves out its own line.
    log_response("%s", line, response=response, request=request, logger=logger)
    return response
