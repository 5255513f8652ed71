"""The daily code's page. Only its script knows which day is the player's today."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from msgspec import to_builtins

from challenges import addresses, attempts, days, friends, lookup, results
from challenges.models import Attempt, Challenge
from games import runtime
from games.friends import listing, privacy
from games.limits import clients
from games.match.visibility import Viewer
from games.pages import links
from games.players import identity
from games.realtime import rooms
from games.storage import store
from games.storage.database import async_to_sync
from games.views import live
from games.views.decorators import allow_sockets, for_browser

LISTED_DAYS = 7


class Bar(NamedTuple):
    rows: int | None  # None for all who didn't solve it
    players: int
    width: int  # a percentage of the longest bar
    own: bool


@require_safe
@for_browser
def today(request: HttpRequest) -> HttpResponse:
    """The day in UTC, from which the script moves on to the player's own. Or the `?day=` chosen."""
    if addresses.is_day(request.GET.get("day", "")):
        return redirect("daily", request.GET["day"])
    return _page(request, lookup.of_day(days.in_utc(runtime.world().now()).isoformat()), True)


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def daily(request: HttpRequest, day: str) -> HttpResponse:
    found = lookup.of_day(day)
    if request.method != "POST":
        return _page(request, found)
    secret, is_past = identity.browser_secret(request), request.POST.get("today", "") > day
    start = async_to_sync(attempts.start)
    return redirect("match", start(found, "", secret, clients.client_of(request), is_past))


def _page(request: HttpRequest, found: Challenge, undated: bool = False) -> HttpResponse:
    secret, now = identity.browser_secret(request), runtime.world().now()
    own, open_days = attempts.own(found, secret), days.open_days(now)
    # The script shows those before the player's today.
    listed = [open_days[-1] - days.ONE * back for back in range(LISTED_DAYS + len(open_days))]
    played = {day: each for day, each in attempts.own_days(secret).items() if each.is_over}
    circle = live.own_circle(request)
    known = listing.friends_in(circle)
    context: dict[str, Any] = live.context(circle, known) | {
        "friends_played": friends.who_played(known, [found.id])[found.id],
        "friends_results": friends.results_beside(own, known) if own else [],
        "keeps_private": bool(privacy.private_among(friends.SUBJECT, circle.browsers)),
        "challenge": found,
        "own": own,
        "undated": undated,
        "url": links.share_origin(request)
        + (request.path if undated else found.get_absolute_url()),
        "listed": [(day, played.get(day)) for day in listed],
        "listed_days": LISTED_DAYS,
        "first_day": days.FIRST,
        "shown": {"day": found.id, "rules": found.rules, "closed": found.closed, "view": None},
    }
    if own and own.is_over:
        context["bars"] = _bars(found, own)
        view = to_builtins(rooms.view_now(store.load(own.match_id), Viewer(lookup.SEAT, True)))
        context["shown"]["view"] = view
    page = render(request, "challenges/daily.html", context)
    allow_sockets(request, page)
    identity.keep_spare_cookie(request, page)
    return page


def _bars(found: Challenge, own: Attempt) -> list[Bar]:
    counts = {line.rows: line.count for line in results.of_day(found).results}
    solved = [rows for rows in counts if rows]
    shown: list[int | None] = [*range(min(solved), max(solved) + 1)] if solved else []
    shown += [None] if None in counts else []
    own_rows, most = own.rows if own.solved else None, max(counts.values(), default=0)
    return [
        Bar(
            rows, count := counts.get(rows, 0), 100 * count // most, own.counts and rows == own_rows
        )
        for rows in shown
    ]


@require_safe
def cut_link(request: HttpRequest, tail: str, day: str = "") -> HttpResponse:
    return redirect("daily", day) if day else redirect("today")
