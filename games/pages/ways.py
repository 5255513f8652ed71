"""The ways to play, in words."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from msgspec import Struct

from games.match import labels
from games.pages.lengths import LENGTHS
from scoring import ways
from scoring.rules import Rules, preset_name

WORDS = {
    "board": (_("The board game"), _("take turns")),
    "quick": (_("Quick duel"), _("both at once, fair")),
    "daily": (_("A code a day"), _("whenever you like")),
}


class Way(Struct):
    title: str
    manner: str
    rules: dict[str, Any]
    lengths: dict[str, str]  # by preset


def described() -> dict[str, Way]:
    return {
        way: Way(str(title), str(manner), ways.WAYS[way], {p: _length(p, way) for p in LENGTHS})
        for way, (title, manner) in WORDS.items()
    }


def _length(preset: str, way: str) -> str:
    n = LENGTHS[preset][way]
    if way == "daily":
        return ngettext("about %(n)s day", "about %(n)s days", n) % {"n": n}
    return ngettext("about %(n)s minute", "about %(n)s minutes", n) % {"n": n}


def title(rules: Rules) -> object:
    """Empty if the rules are none of the ways."""
    way = ways.way_of(rules)
    return WORDS[way][0] if way else ""


def in_a_line(rules: Rules) -> str:
    """Enough to tell one pair's usual matches apart."""
    preset, way = preset_name(rules), ways.way_of(rules)
    parts = (
        labels.PRESETS[preset] if preset else labels.size(rules.pegs, rules.colours, rules.rows),
        title(rules) or (rules.together and _("Both at once")),
        rules.clock and way != "quick" and f"{_('Clock')} {labels.minutes(rules.clock)}",
        rules.escape and _("Escape"),
        rules.handicap and _("Handicap"),
        rules.coach != "nobody" and _("Hints"),
    )
    return " · ".join(str(part) for part in parts if part)
