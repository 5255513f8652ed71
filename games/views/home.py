"""One browser's own pages: its friends, its matches and its solo record."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.friends import listing
from games.match import kinds
from games.pages import links, rule_examples
from games.play import writer
from games.players import browsers, credentials, identity, match_list, solo_records
from games.protocol import incoming
from games.storage import store
from games.storage.database import async_to_sync
from games.views import live, start
from games.views.decorators import allow_sockets, for_browser
from scoring.refusal import N_, Refusal

FRIENDS_IN_SIGHT = 4  # and all who wait. The rest fold away, or they would bury the page.


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def home(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return start.start(request)
    if "X-Refresh" in request.headers and not identity.has_cookie(request):
        return HttpResponse(status=204)  # a page would have empty lists, and a new CSRF cookie
    secret = identity.browser_secret(request)
    browsers.note_use(secret)
    circle = live.own_circle(request)
    loose = [each.match.id for each in circle.loose]
    page, entries = match_list.matches(secret, loose, request.GET.get("page"))
    friends = listing.friends_in(circle)
    in_sight = max(FRIENDS_IN_SIGHT, sum(friend.waits for friend in friends))
    in_sight += len(friends) == in_sight + 1  # a fold for one saves no room
    context = live.context(circle, friends) | {
        "first_friends": friends[:in_sight],
        "more_friends": friends[in_sight:],
        "more_are_here": sum(friend.here for friend in friends[in_sight:]),
        "page": page,
        "entries": entries,
        "waiting": [entry for entry in entries if entry.friend_waits],
        "others": [entry for entry in entries if not entry.friend_waits],
        "picture": rule_examples.picture(),
        "origin": links.share_origin(request),
    }
    response = render(request, "games/home.html", context)
    allow_sockets(request, response)
    return response


@require_POST
@for_browser
def drop(request: HttpRequest, match_id: str) -> HttpResponse:
    """Close an open solo game, so that it counts for nothing."""
    seat = credentials.playing(credentials.seat_of(match_id, identity.browser_secret(request)))
    if not store.load(match_id).kind.alone:
        raise Refusal("not_allowed", N_("Only a solo game can be dropped."))
    async_to_sync(writer.play)(match_id, seat, incoming.CallOff())
    return redirect(reverse("home") + "#matches")


@require_safe
@for_browser
def solo(request: HttpRequest) -> HttpResponse:
    """The whole page, or with `?preset=` just that record, for the end of a solo round."""
    if "preset" not in request.GET:
        return start.page(request, kinds.SOLO)
    found = solo_records.of(identity.browser_secret(request))
    found = [record for record in found if record.preset == request.GET["preset"]]
    return render(request, "parts/solo_records.html", {"records": found})


@require_safe
@for_browser
def waiting(request: HttpRequest) -> HttpResponse:
    """The number for the app's badge. Null if the request came without its cookie."""
    count = (
        listing.count_waiting(live.own_circle(request)) if identity.has_cookie(request) else None
    )
    return JsonResponse({"waiting": count})
