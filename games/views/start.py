"""Setting up a match: with a friend, on one device, against the computer or alone."""

from dataclasses import asdict, replace
from typing import Any

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games import identity, runtime
from games.forms import SOLO_GAMES, StartForm
from games.limits import clients, rates
from games.match import commands
from games.play import writer
from games.players import match_list, solo_stats
from games.players.last_rules import hosts_rules, last_set_up
from games.protocol import COMPUTERS
from games.views.browser import for_browser
from scoring.seats import Seat


@require_safe
@for_browser
def new_match(request: HttpRequest) -> HttpResponse:
    return friend_page(request)


@require_safe
@for_browser
def computer(request: HttpRequest) -> HttpResponse:
    return computer_page(request)


@require_safe
@for_browser
def local(request: HttpRequest) -> HttpResponse:
    return local_page(request)


def start(request: HttpRequest) -> HttpResponse:
    """Answer the form of any of these pages. A refused one comes back on its own page."""
    form, secret = StartForm(request.POST), identity.browser_secret(request)
    if not form.is_valid():
        pages = {"solo": solo_page, "local": local_page} | dict.fromkeys(COMPUTERS, computer_page)
        return pages.get(form.against, friend_page)(request, form)
    data = form.cleaned_data
    seat: Seat = data["seat"] or "blue"
    table = commands.new_table(
        data["name"], seat, data["rules"], form.against, runtime.world(), data["other_name"]
    )
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    table = replace(table, id=form.repeatable_id(secret) or table.id, shared=table.is_local)
    table = async_to_sync(writer.create)(table, secret)
    return redirect("match", table.id)


def friend_page(request: HttpRequest, refused: StartForm | None = None) -> HttpResponse:
    return _page(request, "new", "new_match", refused, ["friend"])


def local_page(request: HttpRequest, refused: StartForm | None = None) -> HttpResponse:
    names = match_list.last_local_names(identity.browser_secret(request))
    form = refused or StartForm(initial=dict(zip(("name", "other_name"), names, strict=True)))
    return _page(request, "local", "local", refused, ["local"], form=form)


def computer_page(request: HttpRequest, refused: StartForm | None = None) -> HttpResponse:
    return _page(request, "computer", "computer", refused, list(COMPUTERS))


def solo_page(request: HttpRequest, refused: StartForm | None = None) -> HttpResponse:
    found = solo_stats.solo_records(identity.browser_secret(request))
    return _page(
        request, "solo", "solo_record", refused, ["solo"], records=found, levels=SOLO_GAMES
    )


def _page(
    request: HttpRequest,
    template: str,
    route: str,
    refused: StartForm | None,
    opponents: list[str],
    **context: Any,
) -> HttpResponse:
    secret = identity.browser_secret(request)
    last = last_set_up(secret, opponents)
    initial = {"name": match_list.last_name(secret), "opponent": last.opponent if last else None}
    usual = {
        "form": refused or StartForm(initial=initial),
        "rules": refused.typed_rules() if refused else asdict(hosts_rules(last)),
        "last": last,
        "back_to": reverse(route),
        "once": identity.new_secret(),
    }
    page = render(
        request, f"games/{template}.html", usual | context, status=400 if refused else 200
    )
    identity.keep_spare(request, page)
    return page
