"""Pages and routes that belong to no match."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from games import models
from games.database import in_database


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    await in_database(models.Match.objects.exists)
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
@cache_control(no_cache=True)
def script_texts(request: HttpRequest, language: str) -> HttpResponse:
    with translation.override(language):
        response = JavaScriptCatalog.as_view(packages=["games"])(request)
    assert isinstance(response, HttpResponse)
    return response
