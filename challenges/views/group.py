"""A challenge's page, its projector view, and joining it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from msgspec import to_builtins

from challenges import attempts, lookup, results, secrecy
from challenges.models import MOST_ATTEMPTS, Challenge
from games.forms import NameForm
from games.limits import clients
from games.match.labels import explain
from games.pages import links
from games.players import identity, match_list
from games.storage.database import async_to_sync
from games.views.decorators import allow_sockets, for_browser
from scoring.refusal import Refusal

LONGEST_TYPED = 40


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def challenge(request: HttpRequest, challenge_id: str) -> HttpResponse:
    found = lookup.of_group(challenge_id)
    if request.method != "POST":
        return _page(request, found, NameForm(initial={"name": _usual_name(request, found)}))
    form = NameForm(request.POST)
    if not form.is_valid():
        return _page(request, found, form)
    name, client = form.cleaned_data["name"], clients.client_of(request)
    secret = identity.browser_secret(request)
    try:
        return redirect("match", async_to_sync(attempts.start)(found, name, secret, client))
    except Refusal as refusal:
        if refusal.code != "not_allowed":
            raise
        return redirect(found)  # which says that it is closed, or is the author's own


def _usual_name(request: HttpRequest, found: Challenge) -> str:
    if not (secret := identity.sent_secret(request)):
        return ""
    return (found.is_led_by(secret) and found.name) or match_list.last_name(secret)


def _page(request: HttpRequest, found: Challenge, form: NameForm) -> HttpResponse:
    secret = identity.sent_secret(request)
    own = attempts.own(found, secret) if secret else None
    may_see_code = secrecy.access_to(found, secret).may_see_code
    context: dict[str, Any] = _common(request, found) | {
        "form": form,
        "own": own,
        "may_see_code": may_see_code,
        "previous": _previous(found, secret) if found.number > 1 else None,
        "most": MOST_ATTEMPTS,
    }
    context["reader"] |= {
        "match": own and own.match_id,
        "playing": own is not None and not own.is_over,
        "code": found.code if may_see_code else None,
    }
    page = render(request, "challenges/challenge.html", context, status=400 if form.errors else 200)
    identity.keep_spare_cookie(request, page)
    allow_sockets(request, page)
    return page


def _previous(found: Challenge, secret: str | None) -> dict[str, Any] | None:
    """For a page that has just followed the group. That code was closed as this one started."""
    before = Challenge.objects.filter(group=found.group_id, number=found.number - 1).first()
    if before is None:
        return None
    return {
        "challenge": before,
        "own": secret and attempts.own(before, secret),
        "shown": {"code": before.code, "rules": before.rules},
    }


@require_safe
@for_browser
def projector(request: HttpRequest, challenge_id: str) -> HttpResponse:
    """It has no code, even for the author, until the challenge is closed."""
    found = lookup.of_group(challenge_id)
    context = _common(request, found)
    context["qr"] = links.qr_code(context["url"])
    context["host"] = links.share_origin(request).partition("://")[2]
    page = render(request, "challenges/projector.html", context)
    allow_sockets(request, page)
    return page


def _common(request: HttpRequest, found: Challenge) -> dict[str, Any]:
    origin, secret = links.share_origin(request), identity.sent_secret(request)
    leads = secret is not None and found.is_led_by(secret)
    return {
        "challenge": found,
        "results": to_builtins(results.of_group(found)),
        "reader": {"leads": leads, "match": None, "playing": False, "code": None},
        "leads": leads,
        "url": origin + found.get_absolute_url(),
        "url_is_local": links.is_local(origin),
        "back_to": request.path,
    }


@require_safe
def as_typed(request: HttpRequest, typed: str = "") -> HttpResponse:
    """An address that was copied from the wall leads to the group's latest code."""
    typed = request.GET.get("letters", typed)
    try:
        found = lookup.of_group(typed)
    except Refusal as refusal:
        context = {"typed": typed[:LONGEST_TYPED], "error": typed and explain(refusal)}
        return render(request, "challenges/find.html", context, status=404 if typed else 200)
    return redirect(found.latest() or found)
