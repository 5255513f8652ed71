"""A challenge's id is its short address, which a child copies from a projector."""

import re
import unicodedata

SIGNS = "CDFHJKMNPRTWXY3479"  # none looks like another sign, and no vowel means no rude word
LENGTH = 8
DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"  # the id of a daily code
ID = f"[{SIGNS}]{{{LENGTH}}}"
IN_ANY_CASE = f"[{SIGNS}{SIGNS.lower()}]{{{LENGTH}}}"


def id_from(noise: bytes) -> str:
    number = int.from_bytes(noise)
    return "".join(SIGNS[number // len(SIGNS) ** place % len(SIGNS)] for place in range(LENGTH))


def read(typed: str) -> str | None:
    """In any case, with any spaces or dashes, and with whatever a chat app has left on its end."""
    text = unicodedata.normalize("NFKC", typed).upper()
    found = re.match(rf"((?:[\W_]*[{SIGNS}]){{{LENGTH}}})(?![^\W_])", text)
    return found and re.sub(r"[\W_]", "", found[1])


def is_day(challenge_id: str) -> bool:
    return bool(re.fullmatch(DAY, challenge_id))
