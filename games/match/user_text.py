"""What players type: names and chat messages, checked and normalised."""

import unicodedata

from scoring.refusal import N_, Refusal

LONGEST_NAME = 30
LONGEST_MESSAGE = 300
DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
FILLERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")  # letters and symbols that draw nothing


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    if _has_controls(name):
        raise Refusal("bad_name", N_("A name can’t contain control characters."))
    if _is_blank(name):
        raise Refusal("bad_name", N_("Type a name, so that your friend knows who you are."))
    if len(name) > LONGEST_NAME:
        raise Refusal("bad_name", N_("A name can have at most 30 characters."))
    return name


def clean_message(typed: str) -> str:
    text = unicodedata.normalize("NFC", typed).strip()
    if _has_controls(text.replace("\n", "").replace("\t", "")):
        raise Refusal("bad_message", N_("A message can’t contain control characters."))
    if _is_blank(text) or len(text) > LONGEST_MESSAGE:
        raise Refusal("bad_message", N_("A message must have from 1 to 300 characters."))
    return text


def _has_controls(text: str) -> bool:
    return any(
        char in DIRECTION_OVERRIDES or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        for char in text
    )


def _is_blank(text: str) -> bool:
    return all(char in FILLERS or unicodedata.category(char) in ("Cf", "Mn", "Zs") for char in text)
