"""How the game says no."""

from typing import Literal

Cause = Literal[
    "bad_message",
    "bad_name",
    "bad_rules",
    "bad_row",
    "wrong_keys",
    "bad_token",
    "bad_origin",
    "not_found",
    "not_allowed",
    "stale",
    "match_full",
    "too_large",
    "rate_limited",
    "unavailable",
]


def N_(message: str) -> str:
    """Mark a text for translation. It is translated once the reader is known."""
    return message


class Refusal(Exception):
    """A request that changed nothing: a code for programs and a message for people."""

    def __init__(self, code: Cause, message: str, **values: object) -> None:
        super().__init__(message % values)
        self.code = code
        self.message = message
        self.values = values
