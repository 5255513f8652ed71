"""Links that a chat app has cut out of a sentence, with some of the sentence still on them."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.pages.pasted_links import SECRET_OR_LESS

# It starts with no letter or digit, so a mistyped id or an unknown page is still not found.
TAIL = r"(?P<tail>(?:/*[^/A-Za-z0-9]|//)[\s\S]*)"


@require_safe
def to_match(request: HttpRequest, match_id: str, tail: str) -> HttpResponse:
    return redirect(reverse("match", args=[match_id]) + _fragment("seat", tail))


@require_safe
def to_player(request: HttpRequest, tail: str) -> HttpResponse:
    return redirect(reverse("player") + _fragment("link", tail))


def _fragment(name: str, tail: str) -> str:
    """A browser keeps a fragment through a redirect, but some apps escape its `#`."""
    found = re.search(f"#{name}={SECRET_OR_LESS}", tail)
    return found[0] if found else ""


@require_safe
def to_review(request: HttpRequest, match_id: str, number: str, tail: str) -> HttpResponse:
    return redirect("review", match_id, number)


@require_safe
def to_page(request: HttpRequest, page: str = "") -> HttpResponse:
    return redirect(reverse("home") + (page and f"{page}/"))
