from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from games import identity

View = Callable[..., HttpResponse]


def for_browser(view: View) -> View:
    """For a view whose answer depends on the browser's cookie: renew it, and forbid caching."""

    @wraps(view)
    def known(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        identity.keep_browser(request, response)
        patch_cache_control(response, private=True, no_store=True)
        return response

    return known
