"""The site as an app on the home screen."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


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
