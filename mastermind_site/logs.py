import logging


class OneLine(logging.Filter):
    """For what is no fault of ours, such as a stranger's bad request: the fact, not the trace."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith(("django.security", "channels_redis")) and record.exc_info:
            record.msg, record.args = f"{record.getMessage()} ({record.exc_info[1]!r:.100})", None
            record.exc_info = None
        return True
