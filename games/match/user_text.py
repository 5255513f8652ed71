"""What players type: names and chat messages, checked and normalised."""

import unicodedata
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext

from games.match.labels import OPPONENTS
from scoring.refusal import N_, Refusal

LONGEST_NAME = 30
LONGEST_MESSAGE = 300
MOST_COMPOSED = 4  # code points that NFC can make into one
DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
FILLERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")  # letters and symbols that draw nothing
UNCROSSED = str.maketrans("đħıłøŧ", "dhilot")  # Unicode doesn't take these apart
# Digits, and Cyrillic and Greek letters, that look like Latin ones in one of their cases.
AS_LATIN = str.maketrans("0l1авьсԁенӏіорԛгѕтухαβεηιορτυχ", "oiiabbcdehiiopqrstyxabehioptyx")


def clean_name(typed: str) -> str:
    name = _normalised(typed, LONGEST_NAME)
    if name is None:
        raise Refusal("bad_name", N_("A name can have at most 30 characters."))
    if _has_controls(name):
        raise Refusal("bad_name", N_("A name can’t contain control characters."))
    if _is_blank(name):
        raise Refusal("bad_name", N_("Type a name, so that your friend knows who you are."))
    if _passes_for_computer(_letters(name)):
        raise Refusal("bad_name", N_("That is the computer’s name. Pick another."))
    return name


def folded(text: str) -> str:
    """For comparing: without letter case, accents, invisible signs or extra spaces."""
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    seen = (char for char in parts if unicodedata.category(char) not in ("Mn", "Cf"))
    return " ".join("".join(seen).translate(UNCROSSED).split())


def _passes_for_computer(letters: str) -> bool:
    words, levels = _computers_names()
    return letters in words or any(level in letters for level in levels)


def _letters(name: str) -> str:
    plain = folded(name).translate(AS_LATIN)
    return "".join(char for char in plain if char.isalpha() and char not in FILLERS)


@cache
def _computers_names() -> tuple[set[str], set[str]]:
    """In every language: the word for it, and the names of its levels."""
    words, levels = set(), set()
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            words.add(_letters(gettext("Computer")))
            levels |= {_letters(str(name)) for name in OPPONENTS.values()}
    return words, levels


def clean_message(typed: str) -> str:
    text = _normalised(typed, LONGEST_MESSAGE)
    if text and _has_controls(text.replace("\n", "").replace("\t", "")):
        raise Refusal("bad_message", N_("A message can’t contain control characters."))
    if text is None or _is_blank(text):
        raise Refusal("bad_message", N_("A message must have from 1 to 300 characters."))
    return text


def _normalised(typed: str, longest: int) -> str | None:
    """None if it is too long. NFC sorts a run of accents in quadratic time, so what can't shrink
    enough is never given to it."""
    text = typed.strip()
    if len(text) > longest * MOST_COMPOSED:
        return None
    text = unicodedata.normalize("NFC", text)
    return text if len(text) <= longest else None


def _has_controls(text: str) -> bool:
    return any(
        char in DIRECTION_OVERRIDES or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        for char in text
    )


def _is_blank(text: str) -> bool:
    return all(char in FILLERS or unicodedata.category(char) in ("Cf", "Mn", "Zs") for char in text)
