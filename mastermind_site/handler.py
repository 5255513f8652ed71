from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBadRequest


class Handler(ASGIHandler):
    def create_request(self, scope: Any, body_file: Any) -> Any:
        """Django reads some headers before any middleware runs, and lets a bad one raise."""
        try:
            return super().create_request(scope, body_file)
        except (ValueError, LookupError):
            return None, HttpResponseBadRequest("A header is malformed.", content_type="text/plain")
