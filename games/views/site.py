"""Pages and routes that belong to no match: the rules, the texts, and the home-screen app."""

import json

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control, cache_page, never_cache
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from games.match import ids
from games.pages import release, rule_examples
from games.players import identity

A_DAY = 24 * 3600
A_YEAR = 365 * A_DAY


@require_safe
@never_cache
def rules(request: HttpRequest) -> HttpResponse:
    """With `?match=` the page leads back to that match."""
    context = {
        "examples": rule_examples.examples(),
        "scores": rule_examples.track_scores(),
        "match_id": ids.match_id_or_blank(request.GET.get("match", "")),
        "once": identity.new_secret(),
    }
    page = render(request, "games/rules.html", context)
    identity.keep_spare_cookie(request, page)
    return page


@require_safe
@cache_page(A_YEAR)
def script_texts(request: HttpRequest, language: str, version: str) -> HttpResponseBase:
    """The address names the release, so that no cache can pair old texts with a new script."""
    if version != release.current():
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["games"])(request)


@require_safe
@cache_control(private=True, max_age=A_DAY)  # or a browser asks again on every page
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {
        "id": reverse("home"),
        "name": "Mastermind",
        "description": translation.gettext("Hide a code. Break your friend’s."),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#f4ecdf",
        "theme_color": "#f4ecdf",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest, language: str) -> HttpResponse:
    """At the root, so that it serves every page. It holds the offline page, and needs no cache."""
    with translation.override(language):
        given = {
            "offlinePage": render_to_string("offline.html"),
            "icon": static("img/icon-192.png"),
            "badge": static("img/badge.png"),
        }
    script = f"self.given = {json.dumps(given)};\nimportScripts({static('bundle/worker.js')!r});\n"
    return HttpResponse(script, content_type="text/javascript")
