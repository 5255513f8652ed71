"""The author's forms: a new challenge, the next code, closing, removing a name, the download."""

import contextlib
from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from challenges import authoring, closing, lookup, spreadsheet
from challenges.forms import ChallengeForm, CodeForm
from challenges.models import Challenge
from games.limits import clients, rates
from games.match.moves import DEFAULT_RULES
from games.players import identity, match_list
from games.storage.database import async_to_sync
from games.views.api import json_response
from games.views.decorators import View, for_browser
from scoring.refusal import Refusal
from scoring.rules import Rules


def _for_author(view: Callable[Concatenate[HttpRequest, Challenge, ...], HttpResponse]) -> View:
    @for_browser
    @wraps(view)
    def checked(request: HttpRequest, challenge_id: str, **given: str) -> HttpResponse:
        found = lookup.of_group(challenge_id)
        if not found.is_led_by(identity.browser_secret(request)):
            raise Refusal("not_allowed", authoring.NOT_THE_AUTHOR)
        return view(request, found, **given)

    return checked


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def new(request: HttpRequest) -> HttpResponse:
    """With `?like=`, it starts from that challenge's rules."""
    secret = identity.browser_secret(request)
    if request.method != "POST":
        rules = DEFAULT_RULES
        with contextlib.suppress(Refusal):
            rules = lookup.of_group(request.GET.get("like", "")).game
        named = Challenge.objects.led_by(secret).exclude(group__name="").first()
        name = match_list.last_name(secret) or (named.name if named else "")
        return _form_page(request, ChallengeForm(initial={"name": name}), rules)
    form = ChallengeForm(request.POST)
    if not form.is_valid():
        return _form_page(request, form)
    data = form.cleaned_data
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    challenge_id = async_to_sync(authoring.create)(
        data["name"], data["rules"], data["code"], secret, data["once"] and repr(data)
    )
    return redirect("challenge", challenge_id)


@require_http_methods(["GET", "HEAD", "POST"])
@_for_author
def start_next(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    """The projector's button asks for a drawn code, since a whole class would see the form."""
    if request.method != "POST":
        if latest := challenge.latest():  # as after Back
            return redirect(latest)
        return _form_page(request, CodeForm(), challenge.game, after=challenge)
    rules, code, page = challenge.game, None, "projector"
    if "projector" not in request.POST:
        form = CodeForm(request.POST)
        if not form.is_valid():
            return _form_page(request, form, after=challenge)
        rules, code, page = form.cleaned_data["rules"], form.cleaned_data["code"], "challenge"
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    return redirect(page, async_to_sync(authoring.start_next)(challenge, rules, code))


def _form_page(
    request: HttpRequest, form: CodeForm, rules: Rules | None = None, after: Challenge | None = None
) -> HttpResponse:
    context: dict[str, Any] = {
        "kind": form.kind,
        "form": form,
        "rules": asdict(rules) if rules else form.typed_rules(),
        "after": after,
        "back_to": request.get_full_path(),
        "once": identity.new_secret(),
    }
    page = render(request, "challenges/new.html", context, status=400 if form.errors else 200)
    identity.keep_spare_cookie(request, page)
    return page


@require_POST
@_for_author
def close(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    async_to_sync(closing.close)(challenge)
    return json_response({})


@require_POST
@_for_author
def remove(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    match_id, everywhere = request.POST.get("match", ""), "everywhere" in request.POST
    async_to_sync(authoring.remove_name)(challenge, match_id, everywhere)
    return json_response({})


@require_safe
@_for_author
def download(request: HttpRequest, challenge: Challenge, kind: str) -> HttpResponse:
    return spreadsheet.download(challenge, kind)
