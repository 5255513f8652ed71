from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.computer import reviews
from games.players import viewers
from games.storage import store
from games.views.browser import for_browser
from games.views.match import match_page


@require_safe
@for_browser
def review(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    """The match page, whose script opens the review that the address names."""
    table = store.load(match_id)
    viewers.by_cookie(table, request).require_insider()
    reviews.finished_round(table, number)
    return match_page(request, table, template="games/review.html")
