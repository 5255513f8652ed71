import logging


class FirstLineOnce(logging.Filter):
    """The pool logs each try to connect, then raises a bare timeout. One try gives the cause."""

    said = False

    def filter(self, record: logging.LogRecord) -> bool:
        if self.said:
            return False
        self.said = True
        record.msg, record.args = record.getMessage().partition("\n")[0], None
        return True
