import logging

from django.http import HttpRequest


class OneLine(logging.Filter):
    """Drops the traceback where the cause is outside the program, as with a bad request.
    Drops Django's error for a 503: that is a refusal, whose cause is logged if it is a fault."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name == "django.request" and getattr(record, "status_code", None) == 503:
            return False
        if record.name == "django.security.DisallowedHost":
            host = getattr(record, "request", HttpRequest()).META.get("HTTP_HOST")
            record.msg = "Refused a request for %.100r. If that is this site, set --public-url."
            record.args, record.exc_info = (host,), None
        elif record.name.startswith("django.security") and record.exc_info:
            record.msg, record.args = f"{record.getMessage()} ({record.exc_info[1]!r:.100})", None
            record.exc_info = None
        return True


class FirstLineOnce(logging.Filter):
    """The pool logs each try to connect, then raises a bare timeout. One try gives the cause."""

    said = False

    def filter(self, record: logging.LogRecord) -> bool:
        if self.said:
            return False
        self.said = True
        record.msg, record.args = record.getMessage().partition("\n")[0], None
        return True
