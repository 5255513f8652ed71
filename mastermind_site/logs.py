import logging

from django.http import HttpRequest


class OneLine(logging.Filter):
    """Drops the traceback where the cause is outside the program, as with a bad request."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name == "django.security.DisallowedHost":
            host = getattr(record, "request", HttpRequest()).META.get("HTTP_HOST")
            record.msg = "Refused a request for %.100r. If that is this site, set --public-url."
            record.args, record.exc_info = (host,), None
        elif record.name.startswith(("django.security", "channels_redis")) and record.exc_info:
            record.msg, record.args = f"{record.getMessage()} ({record.exc_info[1]!r:.100})", None
            record.exc_info = None
        return True
