"""Pages and routes that belong to no match: the rules, the texts, and the home-screen app."""

import json
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from games.match import ids, kinds
from games.pages import rule_examples
from games.players import identity


@require_safe
@never_cache
def rules(request: HttpRequest) -> HttpResponse:
    """With `?match=` the page leads back to that match."""
    match_id = request.GET.get("match", "")
    context = {
        "examples": rule_examples.examples(),
        "scores": rule_examples.track_scores(),
        "match_id": match_id if ids.is_match_id(match_id) else "",
        "once": identity.new_secret(),
    }
    page = render(request, "games/rules.html", context)
    identity.keep_spare(request, page)
    return page


@require_safe
def rules_editor(request: HttpRequest) -> HttpResponse:
    """A piece of the match page, which it fetches when a player wants other rules."""
    context = {"kind": kinds.for_opponent(request.GET.get("opponent", ""), in_browser=True)}
    return render(request, "games/match/rules_editor.html", context)


class _CompactCatalog(JavaScriptCatalog):
    """Django would indent the texts and escape every accent, on a page with a budget in bytes."""

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        if self.kwargs["domain"] == "djangojs":
            response = super().render_to_response(context | {"catalog": {}}, **kwargs)
        else:  # the page has Django's functions by now
            response = HttpResponse(content_type="text/javascript; charset=utf-8")
        response.write(
            b"Object.assign(django.catalog,%b);"
            % msgspec.json.encode(context["catalog"], order="sorted")
        )
        return response


@require_safe
@cache_control(no_cache=True)
def script_texts(request: HttpRequest, language: str, domain: str = "djangojs") -> HttpResponse:
    with translation.override(language):
        response = _CompactCatalog.as_view(packages=["games"])(request, domain=domain)
    assert isinstance(response, HttpResponse)
    return response


@require_safe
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
    script = f"self.given = {json.dumps(given)};\nimportScripts({static('js/worker.js')!r});\n"
    return HttpResponse(script, content_type="text/javascript")
