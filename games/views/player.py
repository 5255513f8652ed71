"""The player behind a browser: their link, their other browsers, and being forgotten."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.limits import clients, rates
from games.match import ids, labels
from games.models import Seat
from games.pages import links, pasted_links
from games.play import forgetting, seat_requests
from games.players import access, browsers, credentials, identity
from games.realtime import rooms
from games.storage import store
from games.storage.database import async_to_sync
from games.views.decorators import View, for_browser, user_agent
from scoring.refusal import N_, Refusal

# A new link stays on show for a while, through a reload or a change of language.
LINK_COOKIE, LINK_AGE = "mastermind_link", 600
MOST_IN_DOUBT = 20


def _form_of_player_page(view: Callable[[HttpRequest], HttpResponse]) -> View:
    """A reload or a change of language asks for a form's address with GET."""
    posted = require_POST(for_browser(view))

    @wraps(view)
    def routed(request: HttpRequest) -> HttpResponse:
        return redirect("player") if request.method in ("GET", "HEAD") else posted(request)

    return routed


@require_safe
@for_browser
def player(request: HttpRequest) -> HttpResponse:
    """A player link leads here too. Its token is in the fragment, which the page's script posts."""
    return _page(request, {})


@_form_of_player_page
def new_link(request: HttpRequest) -> HttpResponse:
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    token = browsers.new_link(identity.browser_secret(request), user_agent(request))
    request.COOKIES[LINK_COOKIE] = token
    return _showing(token, _page(request, {}))


def _showing(token: str, response: HttpResponse) -> HttpResponse:
    identity.set_cookie(response, LINK_COOKIE, token, LINK_AGE)
    return response


@_form_of_player_page
def open_link(request: HttpRequest) -> HttpResponse:
    """Ask first, and merge only once the answer has come."""
    secret, typed = identity.browser_secret(request), request.POST.get("link", "")
    match_id = request.POST.get("match", "")  # of a player who wants their seat back
    match_page = reverse("match", args=[match_id]) if ids.is_match_id(match_id) else ""
    try:
        pasted = pasted_links.read(typed)
        if match_page and pasted.match_path == match_page:
            message = N_(
                "That is the match’s ordinary link. You need the private one from its menu."
            )
            raise Refusal("bad_token", message)
        if pasted.match_path:
            return redirect(pasted.match_path)
        merge = browsers.merge_by(pasted.player_token, secret)
    except Refusal as refusal:
        shown = {"typed": typed[: pasted_links.LONGEST], "error": labels.explain(refusal)}
        return _seat_help(request, match_id, shown) if match_page else _page(request, shown)
    if "agreed" not in request.POST:
        return _question(request, merge, pasted.player_token, match_id if match_page else "")
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    ended = browsers.merge(pasted.player_token, secret, user_agent(request))
    async_to_sync(rooms.end_seats)(ended)
    return redirect(match_page or reverse("home") + "#merged")


def _question(
    request: HttpRequest, merge: browsers.Merge | None, token: str, match_id: str
) -> HttpResponse:
    again = reverse("player") + (f"#link={token}" if merge else "")  # for a reload
    context = {"merge": merge, "token": token, "match_id": match_id, "back_to": again}
    page = render(request, "games/merge.html", context)
    identity.keep_spare_cookie(request, page)
    return page


@_form_of_player_page
def remove_browser(request: HttpRequest) -> HttpResponse:
    """One of the player's own browsers, a guest, or all the links to single seats."""
    secret, ended, token = identity.browser_secret(request), None, ""
    if "links" in request.POST:
        ended = browsers.end_links(secret)
    elif "guest" in request.POST:
        ended = browsers.remove_guest(secret, _id_in(request, "guest"))
    elif removal := browsers.remove(secret, _id_in(request, "browser")):
        ended, token = removal
    if ended is None:  # as after a double tap
        return redirect("player")
    async_to_sync(rooms.end_seats)(ended)
    page = redirect(reverse("player", query={"ended": "all" if token else "seat-links"}))
    return _showing(token, page) if browsers.has_link(secret, token) else page


def _id_in(request: HttpRequest, field: str) -> int:
    given = request.POST.get(field, "")
    return int(given) if re.fullmatch("[0-9]{1,18}", given) else 0


@_form_of_player_page
def settle_tally(request: HttpRequest) -> HttpResponse:
    """Whether a match counts, now that the newcomer to the player's seat has been removed."""
    own = credentials.browsers_of(identity.browser_secret(request))
    if ids.is_match_id(match_id := request.POST.get("match", "")):
        access.settle(own, match_id, counts="counts" in request.POST)
    return redirect("player")


@require_safe
@for_browser
def seat_help(request: HttpRequest, match_id: str) -> HttpResponse:
    """For a spectator who may be one of the players, in another browser."""
    can_ask = seat_requests.can_be_asked(store.load(match_id))
    if credentials.seat_of(match_id, identity.browser_secret(request)):
        return redirect("match", match_id)
    return _seat_help(request, match_id, {"can_ask": can_ask})


def _seat_help(request: HttpRequest, match_id: str, context: dict[str, Any]) -> HttpResponse:
    context |= {"match_id": match_id, "back_to": reverse("seat_help", args=[match_id])}
    return render(
        request, "games/seat_help.html", context, status=400 if "error" in context else 200
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def forget(request: HttpRequest) -> HttpResponse:
    secret = identity.browser_secret(request)
    on_loan = credentials.seats_of([identity.digest(secret)], credentials.Role.LINKED).exists()
    if request.method != "POST":
        asked = {"browsers": browsers.listed(secret).count(), "on_loan": on_loan}
        return render(request, "games/forget.html", asked)
    async_to_sync(rates.charge_for_forgetting)(clients.client_of(request))
    removed = forgetting.forget_player(identity.digest(secret))
    context = {"done": True, "removed": dict(removed), "on_loan": on_loan}
    return render(request, "games/forget.html", context)


def _page(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    secret = identity.browser_secret(request)
    own, ended = credentials.browsers_of(secret), request.GET.get("ended", "")
    came_from = ids.match_id_or_blank(request.GET.get("match", ""))
    query = {name: value for name, value in (("ended", ended), ("match", came_from)) if value}
    rival = Seat.objects.filter(match=OuterRef("match")).exclude(id=OuterRef("id")).values("name")
    in_doubt = access.in_doubt(own).select_related("match").annotate(rival=rival)
    context |= _link_on_show(request) | {
        "back_to": reverse("player", query=query or None),
        "came_from": came_from,
        "ended": ended,
        "browsers": browsers.listed(secret),
        "guests": access.guests(own),
        "seat_links": access.links(own).values("digest").distinct().count(),
        "in_doubt": in_doubt.order_by("-id")[:MOST_IN_DOUBT],
        "own_digest": identity.digest(secret),
        "is_known": credentials.is_known(secret),
    }
    page = render(request, "games/player.html", context, status=400 if "error" in context else 200)
    identity.keep_spare_cookie(request, page)
    return page


def _link_on_show(request: HttpRequest) -> dict[str, Any]:
    token = request.COOKIES.get(LINK_COOKIE)
    if not (token and browsers.has_link(identity.browser_secret(request), token)):
        return {}
    origin = links.share_origin(request)
    url = f"{origin}{reverse('player')}#link={token}"
    return {"url": url, "qr": links.qr_code(url), "is_local": links.is_local(origin)}
