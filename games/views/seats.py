"""The ways into a seat that is taken: a device link, or the friend's word."""

import re
from typing import cast

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.limits import clients, rates
from games.pages import links, pasted_links
from games.play import seat_requests, writer
from games.players import access, browsers, credentials, identity
from games.players.credentials import Holder, Kind, Role
from games.protocol import incoming, outgoing
from games.realtime import rooms
from games.storage import store
from games.storage.database import async_to_sync
from games.views.api import endpoint, json_response
from games.views.decorators import for_browser, user_agent
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat


@require_POST
@for_browser
def device_link(request: HttpRequest, match_id: str) -> HttpResponse:
    """Make a link that lends this browser's seat to another browser. A shared device says which.

    A player who leaves a shared device, or is `moving` to the server's other address, keeps
    their role.
    """
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    token = identity.new_secret()
    held = credentials.credential(match_id, identity.browser_secret(request))
    if held is None:
        raise credentials.watching()
    own = held.seat.colour
    seat, shared = request.POST.get("seat", own), store.load(match_id).kind.shared_device
    if seat not in (SEATS if shared else [own]):
        raise Refusal("not_allowed", N_("This browser doesn’t play for that seat."))
    if moving := "moving" in request.POST:
        credentials.mark_as_browser([held.digest])
    role = Role(held.role) if shared or moving else Role.LINKED
    link = Holder(identity.digest(token), Kind.LINK, role, admission=held.admission)
    credentials.admit(match_id, cast(Seat, seat), link)
    url = f"{links.match_url(request, match_id)}#seat={token}"
    return json_response(outgoing.DeviceLink(url, links.qr_code(url)))


@require_POST
@for_browser
def take_seat(request: HttpRequest, match_id: str) -> HttpResponse:
    token = identity.token_in(request.POST.get("token", ""))
    link, secret = credentials.credential(match_id, token), identity.browser_secret(request)
    if link is None:
        own = credentials.seat_of(match_id, secret)
        if own and store.load(match_id).kind.single_use_links:
            return json_response(outgoing.SeatTaken(own))
        raise _dead_link() if re.fullmatch(identity.SECRET, token) else pasted_links.cut_short()
    seat, label = cast(Seat, link.seat.colour), browsers.label_of(user_agent(request))
    holder = Holder(identity.digest(secret), Kind.DEVICE, Role(link.role), label, link.admission)
    if store.still_shared(match_id):
        _move_off_shared_device(match_id, seat, secret, holder)
    else:
        _open_link(match_id, seat, token, holder)
    return json_response(outgoing.SeatTaken(seat))


@transaction.atomic
def _open_link(match_id: str, seat: Seat, token: str, holder: Holder) -> None:
    if credentials.admit(match_id, seat, holder) != seat:
        message = N_("This browser has the other seat in this match, and keeps it.")
        raise Refusal("not_allowed", message)
    if not credentials.seat_of(match_id, token):  # it was ended meanwhile
        raise _dead_link()


def _dead_link() -> Refusal:
    message = N_("This link no longer opens a seat. Make a new one on your other device.")
    return Refusal("bad_token", message)


def _move_off_shared_device(match_id: str, seat: Seat, secret: str, holder: Holder) -> None:
    if not credentials.browsers_in(match_id).exclude(digest=holder.digest).exists():
        raise Refusal("not_allowed", N_("Open that link on the other device."))
    async_to_sync(writer.move_off_shared_device)(match_id, seat, secret)
    credentials.admit(match_id, seat, holder)
    with transaction.atomic():  # the links so far were made on the device that the other keeps
        ended = access.end_links_of_series(match_id)
    async_to_sync(rooms.end_seats)(ended)


@require_POST
@for_browser
def ask_back(request: HttpRequest, match_id: str) -> HttpResponse:
    """The link in a chat leads to the first match, but the friend is in its last rematch."""
    secret, seat = identity.browser_secret(request), request.POST.get("seat")
    latest = store.latest_rematch(match_id)
    if seat not in SEATS:
        raise Refusal("bad_message", N_("The message is malformed: %(detail)s"), detail="seat")
    if credentials.seat_of(match_id, secret):
        raise Refusal("not_allowed", N_("This browser has a seat in this match already."))
    if credentials.seat_of(latest, secret):  # it was let in there before
        return json_response(outgoing.AskedIn(latest, ()))
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    label = browsers.label_of(user_agent(request))
    asked = async_to_sync(seat_requests.ask)(latest, seat, secret, label)
    response = json_response(outgoing.AskedIn(latest, asked.sign), status=202)
    identity.keep_spare_cookie(request, response)  # it becomes the cookie once it has the seat
    return response


@endpoint("POST")
async def api_ask_back(request: HttpRequest, match_id: str) -> HttpResponse:
    seat, token = incoming.parse(incoming.RETURN, request.body).seat, identity.new_secret()
    await rates.charge_for_new(clients.client_of(request))
    asked = await seat_requests.ask(match_id, seat, token)
    return json_response(outgoing.AskedBack(token, asked.sign), status=202)
