"""The player behind a browser: their link, their other browsers, and being forgotten."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import identity
from games.delivery import rooms
from games.limits import clients, rates
from games.match import labels
from games.pages import links, pasted_links
from games.play import writer
from games.players import browsers, match_list
from games.storage import store, wal
from games.views.browser import View, for_browser
from scoring.refusal import N_, Refusal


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
    token = browsers.new_link(identity.browser_secret(request), _user_agent(request))
    origin = links.share_origin(request)
    url = f"{origin}{reverse('player')}#link={token}"
    return _page(
        request, {"url": url, "qr": links.qr_code(url), "is_local": links.is_local(origin)}
    )


@_form_of_player_page
def open_link(request: HttpRequest) -> HttpResponse:
    """Ask first, and merge only once the answer has come."""
    secret, typed = identity.browser_secret(request), request.POST.get("link", "")
    match_id = request.POST.get("match", "")  # of a player who wants their seat back
    match_page = reverse("match", args=[match_id]) if identity.is_match_id(match_id) else ""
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
    ended = browsers.merge(pasted.player_token, secret, _user_agent(request))
    async_to_sync(rooms.end_seats)(ended)
    return redirect(match_page or reverse("home") + "#merged")


def _question(
    request: HttpRequest, merge: browsers.Merge | None, token: str, match_id: str
) -> HttpResponse:
    again = reverse("player") + (f"#link={token}" if merge else "")  # for a reload
    context = {"merge": merge, "token": token, "match_id": match_id, "back_to": again}
    page = render(request, "games/merge.html", context)
    identity.keep_spare(request, page)
    return page


@_form_of_player_page
def remove_browser(request: HttpRequest) -> HttpResponse:
    secret, chosen = identity.browser_secret(request), request.POST.get("browser")
    for browser in browsers.listed(secret):
        if str(browser.id) == chosen:
            async_to_sync(rooms.end_seats)(browsers.remove(secret, browser.id))
    return redirect("player")


@require_safe
@for_browser
def seat_help(request: HttpRequest, match_id: str) -> HttpResponse:
    """For a spectator who may be one of the players, in another browser."""
    store.stored_version(match_id)
    if identity.seat_of(match_id, identity.browser_secret(request)):
        return redirect("match", match_id)
    return _seat_help(request, match_id, {})


def _seat_help(request: HttpRequest, match_id: str, context: dict[str, Any]) -> HttpResponse:
    context |= {"match_id": match_id, "back_to": reverse("seat_help", args=[match_id])}
    return render(
        request, "games/seat_help.html", context, status=400 if "error" in context else 200
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def forget(request: HttpRequest) -> HttpResponse:
    secret = identity.browser_secret(request)
    if request.method != "POST":
        return render(request, "games/forget.html", {"browsers": browsers.listed(secret).count()})
    # Names first: if that fails, the browsers are still tied, and a second try reaches them all.
    removed = async_to_sync(writer.forget)(match_list.seats(secret))
    untied, ended = browsers.untie(secret)
    async_to_sync(rooms.end_seats)(ended)
    if untied:
        wal.left()
        wal.scrub()
    return render(request, "games/forget.html", {"done": True, "removed": dict(removed + untied)})


def _page(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    secret = identity.browser_secret(request)
    context |= {
        "back_to": reverse("player"),
        "browsers": browsers.listed(secret),
        "own_digest": identity.digest(secret),
        "is_known": identity.is_known(secret),
    }
    page = render(request, "games/player.html", context, status=400 if "error" in context else 200)
    identity.keep_spare(request, page)
    return page


def _user_agent(request: HttpRequest) -> str:
    return request.headers.get("User-Agent", "")
