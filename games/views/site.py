"""Pages and routes that belong to no match."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog
from msgspec import json

from games import identity
from games.delivery import health
from games.pages import rule_examples
from games.protocol import COMPUTERS


@require_safe
@never_cache
def rules(request: HttpRequest) -> HttpResponse:
    """With `?match=` the page leads back to that match."""
    match_id = request.GET.get("match", "")
    context = {
        "examples": rule_examples.examples(),
        "scores": rule_examples.track_scores(),
        "match_id": match_id if identity.is_match_id(match_id) else "",
        "once": identity.new_secret(),
    }
    page = render(request, "games/rules.html", context)
    identity.keep_spare(request, page)
    return page


@require_safe
def rules_editor(request: HttpRequest) -> HttpResponse:
    """A piece of the match page, which it fetches when a player wants other rules."""
    kinds = {"solo": "solo", "local": "local"} | dict.fromkeys(COMPUTERS, "computer")
    context = {"against": kinds.get(request.GET.get("opponent", ""))}
    return render(request, "games/match/rules_editor.html", context)


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    await health.check()
    return HttpResponse("ok\n", content_type="text/plain")


class _CompactCatalog(JavaScriptCatalog):
    """Django would indent the texts and escape every accent, on a page with a budget in bytes."""

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        if self.kwargs["domain"] == "djangojs":
            response = super().render_to_response(context | {"catalog": {}}, **kwargs)
        else:  # the page has Django's functions by now
            response = HttpResponse(content_type="text/javascript; charset=utf-8")
        response.write(
            b"Object.assign(django.catalog,%b);" % json.encode(context["catalog"], order="sorted")
        )
        return response


@require_safe
@cache_control(no_cache=True)
def script_texts(request: HttpRequest, language: str, domain: str = "djangojs") -> HttpResponse:
    with translation.override(language):
        response = _CompactCatalog.as_view(packages=["games"])(request, domain=domain)
    assert isinstance(response, HttpResponse)
    return response
