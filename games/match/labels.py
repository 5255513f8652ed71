"""The game's words in the player's language, for pages and scripts alike."""

from typing import NamedTuple

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.match.state import MatchState
from scoring.refusal import Refusal
from scoring.rules import Rules
from scoring.seats import Seat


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
RULES = {
    "pegs": _("Holes in a row"),
    "colours": _("Colours"),
    "max_same": _("Most pegs of one colour in the code"),
    "rows": _("Rows"),
    "blanks": _("The code may have empty holes"),
    "partial_rows": _("A guess may leave holes empty"),
    "palette": _("Palette"),
    "scoring": _("Scoring"),
    "pairs": _("Codes for each player"),
}
STEPPERS = {
    "clock": _("Seconds for each code"),
    "easier_pegs": _("Holes in the codes to break"),
    "easier_colours": _("Colours in those codes"),
    "head_start": _("Head start on the track"),
}
RULE_CHOICES = {
    "palette": {"board": _("Board game"), "levels": _("Levels")},
    "scoring": {"track": _("Track"), "fewest": _("Fewest rows")},
}


def size(pegs: int, colours: int, rows: int) -> str:
    parts = (
        ngettext("%(n)s hole", "%(n)s holes", pegs) % {"n": pegs},
        ngettext("%(n)s colour", "%(n)s colours", colours) % {"n": colours},
        ngettext("%(n)s row", "%(n)s rows", rows) % {"n": rows},
    )
    return ", ".join(parts)


def allowed(rules: Rules) -> str:
    """What a code may hold, in a few words."""
    repeats = gettext("no repeats") if rules.max_same == 1 else gettext("repeats")
    return ", ".join([repeats, gettext("empty holes")]) if rules.blanks else repeats


def minutes(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(seconds, 60))


def player_name(name: str, seat: str, computer: str = "") -> object:
    """A computer goes by its level, and a person with no name by their peg."""
    return OPPONENTS.get(computer) or name or (_("Blue") if seat == "blue" else _("Red"))


def name_at(state: MatchState, seat: Seat) -> object:
    return player_name(state.names.get(seat, ""), seat, state.computers.get(seat, ""))


def special_terms(state: MatchState) -> list[str]:
    """What a guest must see even if they accept before the page's scripts list the rules."""
    rules, terms = state.match.rules, []
    if rules.clock:
        time = minutes(rules.clock)
        terms.append(gettext("Against the clock: %(time)s for each code") % {"time": time})
    if rules.handicap:
        seat, board = rules.handicap.seat, rules.for_breaker(rules.handicap.seat)
        eased = size(board.pegs, board.colours, board.rows)
        if holes := rules.handicap.head_start:
            eased += ", " + gettext("a head start of %(holes)s") % {"holes": holes}
        for_host = seat == state.match.host
        line = _("Easier for %(name)s: %(help)s") if for_host else _("Easier for you: %(help)s")
        terms.append(line % {"name": name_at(state, seat), "help": eased})
    if rules.escape:
        terms.append(gettext("Escape: the maker may slip away to a spare code, once"))
    if rules.coach == "both":
        terms.append(gettext("Hints for both players"))
    elif rules.coach == state.match.host:
        terms.append(gettext("Hints for %(name)s") % {"name": name_at(state, state.match.host)})
    elif rules.coach != "nobody":
        terms.append(gettext("Hints for you"))
    return terms


def explain(refusal: Refusal) -> str:
    """The refusal's message in the active language. It may quote another refusal."""
    quoted = {name: explain(v) for name, v in refusal.values.items() if isinstance(v, Refusal)}
    return gettext(refusal.message) % (refusal.values | quoted)
