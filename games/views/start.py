"""Setting up a match: with a friend, on one device, against the computer or alone."""

from dataclasses import asdict, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games import runtime
from games.forms import SOLO_GAMES, StartForm
from games.limits import clients, rates
from games.match import kinds, moves
from games.models import Match
from games.play import writer
from games.players import identity, match_list, puzzle_records, solo_records
from games.players.last_rules import hosts_rules, last_set_up
from games.protocol.incoming import HIGHEST_LEVEL
from games.storage.database import async_to_sync
from games.views.decorators import for_browser


@require_safe
@for_browser
def new_match(request: HttpRequest) -> HttpResponse:
    return page(request, kinds.FRIEND)


@require_safe
@for_browser
def computer(request: HttpRequest) -> HttpResponse:
    return page(request, kinds.COMPUTER)


@require_safe
@for_browser
def local(request: HttpRequest) -> HttpResponse:
    return page(request, kinds.SHARED_DEVICE)


def start(request: HttpRequest) -> HttpResponse:
    """Answer the form of any of these pages. A refused one comes back on its own page."""
    form, secret = StartForm(request.POST), identity.browser_secret(request)
    if not form.is_valid():
        return page(request, form.kind, form)
    data = form.cleaned_data
    state = moves.new_match(
        form.kind,
        data["seat"] or "blue",
        data["rules"],
        runtime.world(),
        name=data["name"],
        other_name=data["other_name"],
        opponent=data["opponent"],
    )
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    state = replace(state, id=form.repeatable_id(secret) or state.id)
    return redirect("match", async_to_sync(writer.create)(state, secret).id)


def page(request: HttpRequest, kind: kinds.Kind, refused: StartForm | None = None) -> HttpResponse:
    secret = identity.browser_secret(request)
    last = last_set_up(secret, kind)
    context: dict[str, Any] = {
        "kind": kind,
        "form": refused or StartForm(initial=_initial(secret, kind, last)),
        "rules": refused.typed_rules() if refused else asdict(hosts_rules(last)),
        "last": last,
        "back_to": reverse(kind.start_page),
        "once": identity.new_secret(),
    }
    if kind.in_solo_record:
        context |= {
            "records": solo_records.of(secret),
            "levels": SOLO_GAMES,
            "puzzle_levels": range(1, HIGHEST_LEVEL + 1),
            "puzzle_level": puzzle_records.level_for(secret),
            "own_puzzles": puzzle_records.own_puzzles(secret),
        }
    template = f"games/start/{kind.start_page}.html"
    response = render(request, template, context, status=400 if refused else 200)
    identity.keep_spare_cookie(request, response)
    return response


def _initial(secret: str, kind: kinds.Kind, last: Match | None) -> dict[str, str | None]:
    if kind.names_both_players:
        name, other_name = match_list.last_local_names(secret)
        return {"name": name, "other_name": other_name}
    levels = last.seats.exclude(computer="").values_list("computer", flat=True) if last else ()
    return {"name": match_list.last_name(secret), "opponent": next(iter(levels), None)}
