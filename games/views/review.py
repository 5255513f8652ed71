from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec import to_builtins

from games import identity
from games.computer import reviews
from games.delivery import rooms
from games.storage import store
from games.views.browser import for_browser


@require_safe
@for_browser
def review(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    """The page's script fetches the findings, so that it can show progress meanwhile."""
    table = store.load(match_id)
    reviews.finished_round(table, number)
    seat = identity.seat_of(match_id, identity.browser_secret(request))
    view = rooms.view_now(table, seat)
    context = {"view": to_builtins(view), "number": number}
    return render(request, "games/review.html", context)
