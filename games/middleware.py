from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.storage.database import report, unavailable
from games.views.errors import refused
from scoring.refusal import Refusal


class RefusalMiddleware(MiddlewareMixin):
    """Lets any view raise a `Refusal`, and answers a failing database with one."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Error):
            report(error)
            error = unavailable()
        return refused(request, error) if isinstance(error, Refusal) else None
