"""The names of the game's things, for pages and scripts alike."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy


class Colour(NamedTuple):
    name: object
    letters: object


COLOURS = {
    "black": Colour(_("black"), pgettext_lazy("two letters for black", "Bk")),
    "white": Colour(_("white"), pgettext_lazy("two letters for white", "Wh")),
    "red": Colour(_("red"), pgettext_lazy("two letters for red", "Re")),
    "blue": Colour(_("blue"), pgettext_lazy("two letters for blue", "Bl")),
    "green": Colour(_("green"), pgettext_lazy("two letters for green", "Gn")),
    "yellow": Colour(_("yellow"), pgettext_lazy("two letters for yellow", "Ye")),
    "pink": Colour(_("pink"), pgettext_lazy("two letters for pink", "Pi")),
    "orange": Colour(_("orange"), pgettext_lazy("two letters for orange", "Or")),
    "purple": Colour(_("purple"), pgettext_lazy("two letters for purple", "Pu")),
    "brown": Colour(_("brown"), pgettext_lazy("two letters for brown", "Br")),
    "grey": Colour(_("grey"), pgettext_lazy("two letters for grey", "Gy")),
}
PRESETS = {
    "standard": _("Standard"),
    "advanced": _("Advanced"),
    "classic": _("Classic"),
    "easy": _("Easy"),
    "medium": _("Medium"),
    "hard": _("Hard"),
    "extreme": _("Extreme"),
    "custom": _("Custom"),
}
OPPONENTS = {"casual": _("Casual bot"), "steady": _("Steady bot"), "expert": _("Expert bot")}


def size(pegs: int, colours: int, rows: int) -> str:
    parts = (
        ngettext("%(n)s hole", "%(n)s holes", pegs) % {"n": pegs},
        ngettext("%(n)s colour", "%(n)s colours", colours) % {"n": colours},
        ngettext("%(n)s row", "%(n)s rows", rows) % {"n": rows},
    )
    return ", ".join(parts)


def player_name(name: str, seat: str, opponent: str = "friend") -> object:
    """A computer goes by its level, and a player with no name by their peg."""
    return OPPONENTS.get(opponent) or name or (_("Blue") if seat == "blue" else _("Red"))
