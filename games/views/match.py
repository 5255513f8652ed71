"""A match's one address, and the ways to take a seat there."""

import re

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from msgspec import to_builtins

from games import identity, outgoing
from games.delivery import rooms
from games.forms import JoinForm, read_answer
from games.limits import clients, rates
from games.match import labels
from games.match.table import Table
from games.pages import links, pasted_links
from games.play import writer
from games.players import browsers, match_list, viewers
from games.players.rivalry import rivalry
from games.storage import store
from games.views.api import json_response
from games.views.browser import allow_sockets, for_browser
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat, other


@require_safe
@for_browser
def match(request: HttpRequest, match_id: str) -> HttpResponse:
    form = JoinForm(initial={"name": match_list.last_name(identity.browser_secret(request))})
    return match_page(request, store.load(match_id), form)


@require_POST
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    by_script = request.headers.get("Accept") == "application/json"
    return (_join_by_script if by_script else _join_by_form)(request, match_id=match_id)


@for_browser
def _join_by_script(request: HttpRequest, match_id: str) -> HttpResponse:
    name, secret = request.POST.get("name", ""), identity.browser_secret(request)
    seat = _own_seat(request, match_id)
    if seat is None:
        try:
            table = async_to_sync(writer.join_with)(
                match_id, name, secret, read_answer(request.POST)
            )
            seat = other(table.match.host)
        except Refusal:
            # After a double tap, the first request may have taken the seat meanwhile.
            if (seat := _own_seat(request, match_id)) is None:
                raise
    view = rooms.view_now(store.load(match_id), seat)
    return json_response(outgoing.Joined(view))


@for_browser
def _join_by_form(request: HttpRequest, match_id: str) -> HttpResponse:
    form, page = JoinForm(request.POST), reverse("match", args=[match_id])
    if _own_seat(request, match_id):
        return redirect(page)
    if not form.is_valid():
        return match_page(request, store.load(match_id), form)
    name, agree = form.cleaned_data["name"], form.cleaned_data["agree"]
    try:
        async_to_sync(writer.join)(match_id, name, identity.browser_secret(request), agree)
    except Refusal as refusal:
        if refusal.code not in ("match_full", "not_allowed"):
            raise
        return redirect(page + "#late")
    return redirect(page if agree else page + "#suggest")


@require_POST
@for_browser
def device_link(request: HttpRequest, match_id: str) -> HttpResponse:
    """Make a link that opens this browser's seat in another browser. A shared device says which."""
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    token, seat = identity.new_secret(), identity.playing(_own_seat(request, match_id))
    if request.POST.get("seat", seat) != seat:
        if request.POST["seat"] not in SEATS or not store.load(match_id).shared:
            raise Refusal("not_allowed", N_("This browser doesn’t play for that seat."))
        seat = other(seat)
    identity.admit(match_id, seat, token, identity.Kind.LINK)
    url = f"{links.match_url(request, match_id)}#seat={token}"
    return json_response(outgoing.DeviceLink(url, links.qr_code(url)))


@require_POST
@for_browser
def take_seat(request: HttpRequest, match_id: str) -> HttpResponse:
    token = identity.token_in(request.POST.get("token", ""))
    seat, secret = identity.seat_of(match_id, token), identity.browser_secret(request)
    if seat is None and (own := _own_seat(request, match_id)) and store.load(match_id).is_local:
        return json_response(outgoing.SeatTaken(own))  # such a link ends as it is first opened
    if seat is None and re.fullmatch(identity.SECRET, token):
        message = N_("This link no longer opens a seat. Make a new one on your other device.")
        raise Refusal("bad_token", message)
    if seat is None:
        raise pasted_links.cut_short()
    if store.still_shared(match_id):
        _move_off_shared_device(match_id, seat, secret)
    elif identity.admit(match_id, seat, secret, identity.Kind.DEVICE) != seat:
        message = N_("This browser has the other seat in this match, and keeps it.")
        raise Refusal("not_allowed", message)
    return json_response(outgoing.SeatTaken(seat))


def _move_off_shared_device(match_id: str, seat: Seat, secret: str) -> None:
    if not identity.browsers_in(match_id).exclude(digest=identity.digest(secret)).exists():
        raise Refusal("not_allowed", N_("Open that link on the other device."))
    async_to_sync(writer.move_off_shared_device)(match_id, seat, secret)
    identity.admit(match_id, seat, secret, identity.Kind.DEVICE)
    # The links so far were made on the device that the other player keeps.
    async_to_sync(rooms.end_seats)(browsers.end_links_of_series(match_id))


@require_safe
@for_browser
def tally(request: HttpRequest, match_id: str) -> HttpResponse:
    """A piece for the result screen: the rivalry, and advice to save a player link."""
    table, seat = store.load(match_id), identity.playing(_own_seat(request, match_id))
    context = {
        "rivalry": rivalry(table, seat),
        "own_name": labels.name_at(table, seat) if table.shared else None,
        "rival": labels.name_at(table, other(seat)),
        "has_link": identity.player_of(identity.browser_secret(request)).exists(),
    }
    return render(request, "parts/rivalry.html", context)


def _own_seat(request: HttpRequest, match_id: str) -> Seat | None:
    return identity.seat_of(match_id, identity.browser_secret(request))


def match_page(
    request: HttpRequest,
    table: Table,
    form: JoinForm | None = None,
    template: str = "games/match.html",
) -> HttpResponse:
    seat, insider = viewers.by_cookie(table, request)
    origin, url = links.share_origin(request), links.match_url(request, table.id)
    inviting = seat is not None and table.match.phase == "lobby"
    context = {
        "view": to_builtins(rooms.view_now(table, seat, insider)),
        "host_name": labels.name_at(table, table.match.host),
        "terms": labels.special_terms(table) if seat is None else [],
        "names": [name for name in table.names.values() if name],
        "invited": seat is None and table.match.phase == "lobby" and len(table.names) == 1,
        "insider": insider,
        "is_attempt": table.is_attempt,
        "form": form,
        "origin": origin,
        "url": url,
        "url_is_local": links.is_local(origin),
        "qr": links.qr_code(url) if inviting else None,
    }
    page = render(request, template, context, status=400 if form and form.errors else 200)
    allow_sockets(request, page, origin)  # the lobby fetches the shared address
    if context["invited"] or (table.shared and seat is None):  # its link will work only once
        identity.keep_spare(request, page)
    return page
