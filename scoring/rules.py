"""A variant of the game is a `Rules` value; the published games are presets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, get_type_hints

from scoring import clock, track
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat, other

PALETTES = {
    "board": (
        *("black", "white", "red", "blue", "green"),
        *("yellow", "pink", "orange", "purple", "brown"),
    ),
    "levels": (
        *("red", "yellow", "blue", "orange", "purple"),
        *("green", "brown", "black", "grey", "pink"),
    ),
}
RANGES = {
    "pegs": range(3, 8),
    "colours": range(2, 11),
    "rows": range(1, 31),
    "pairs": range(1, 6),
    "clock": range(clock.LONGEST + 1),
}
HEAD_STARTS = range(21)
CHOICES = {
    "palette": tuple(PALETTES),
    "keys": ("by_hand", "automatic"),
    "scoring": ("track", "fewest"),
    "turns": ("alternate", "together"),
    "coach": ("nobody", *SEATS, "both"),
}
# With a clock, these make any game a Quick duel.
QUICK_DUEL = {"turns": "together", "keys": "automatic", "scoring": "fewest", "pairs": 1}
OUT_OF_RANGE = {
    "pegs": N_("The number of holes in a row must be from %(low)s to %(high)s."),
    "colours": N_("The number of colours must be from %(low)s to %(high)s."),
    "rows": N_("The number of rows must be from %(low)s to %(high)s."),
    "pairs": N_("The number of codes for each player must be from %(low)s to %(high)s."),
    "max_same": N_("The limit on pegs of one colour must be from %(low)s to %(high)s."),
}
EASED_OUT_OF_RANGE = {
    "pegs": N_("The easier board must have from %(low)s to %(high)s holes in a row."),
    "colours": N_("The easier board must have from %(low)s to %(high)s colours."),
    "head_start": N_("The head start must be from %(low)s to %(high)s holes."),
}


@dataclass(frozen=True, slots=True)
class Handicap:
    """What makes the match easier for one seat. A size of None is the match's."""

    seat: Seat
    pegs: int | None = None
    colours: int | None = None
    head_start: int = 0


@dataclass(frozen=True, slots=True)
class Rules:
    """Everything that two players agree on. An illegal combination can't be built."""

    pegs: int = 5
    colours: int = 8
    rows: int = 12
    max_same: int = 1
    blanks: bool = False
    partial_rows: bool = False
    palette: str = "board"
    keys: str = "by_hand"
    scoring: str = "track"
    equal_turns: bool = False
    pairs: int = 1
    turns: str = "alternate"
    clock: int = 0  # seconds for each code; 0 is no clock
    handicap: Handicap | None = None
    coach: str = "nobody"  # who may ask for hints in a match between people
    escape: bool = False  # the maker may slip away to a spare code, once in a round

    def __post_init__(self) -> None:
        if self.clock and not clock.SHORTEST <= self.clock <= clock.LONGEST:
            message = N_("The clock must have from %(low)s to %(high)s seconds, or 0 for none.")
            raise Refusal("bad_rules", message, low=clock.SHORTEST, high=clock.LONGEST)
        for field, legal in {**RANGES, "max_same": range(1, self.pegs + 1)}.items():
            if getattr(self, field) not in legal:
                message = OUT_OF_RANGE.get(
                    field, N_("“%(field)s” must be from %(low)s to %(high)s.")
                )
                raise Refusal("bad_rules", message, field=field, low=legal[0], high=legal[-1])
        for field, choices in CHOICES.items():
            if getattr(self, field) not in choices:
                raise not_a_choice(field, choices)
        if self.colours * self.max_same < self.pegs and not self.blanks:
            raise Refusal(
                "bad_rules",
                N_("No code fits these rules. Add colours, or allow repeats or empty holes."),
            )
        if self.scoring == "track" and self.rows > track.MOST_ROWS:
            raise Refusal(
                "bad_rules",
                N_("The track scores at most 12 rows. Use fewer rows, or score by fewest rows."),
            )
        if self.handicap is not None:
            self._check_handicap(self.handicap)

    def _check_handicap(self, given: Handicap | Mapping[str, Any]) -> None:
        """Stored and sent rules have it as a mapping."""
        handicap = given if isinstance(given, Handicap) else Handicap(**given)
        object.__setattr__(self, "handicap", handicap)
        if handicap.seat not in SEATS:
            raise not_a_choice("seat", SEATS)
        for field, legal in (
            ("pegs", range(RANGES["pegs"][0], self.pegs + 1)),
            ("colours", range(RANGES["colours"][0], self.colours + 1)),
            ("head_start", HEAD_STARTS),
        ):
            if getattr(handicap, field) not in (None, *legal):
                raise Refusal("bad_rules", EASED_OUT_OF_RANGE[field], low=legal[0], high=legal[-1])
        if handicap.head_start and self.scoring != "track":
            raise Refusal("bad_rules", N_("A head start needs the track."))
        try:
            self.for_breaker(handicap.seat)
        except Refusal:
            message = N_("No code fits the easier board. Give it more colours or fewer holes.")
            raise Refusal("bad_rules", message) from None

    def for_breaker(self, seat: Seat) -> "Rules":
        """The rules of a round in which this seat breaks the code."""
        if self.handicap is None or self.handicap.seat != seat:
            return self
        pegs, colours = self.handicap.pegs or self.pegs, self.handicap.colours or self.colours
        max_same = min(self.max_same, pegs)
        return replace(self, pegs=pegs, colours=colours, max_same=max_same, handicap=None)

    def with_seats_swapped(self) -> "Rules":
        """For the same two players, each in the other's seat."""
        coach = {"blue": "red", "red": "blue"}.get(self.coach, self.coach)
        handicap = self.handicap and replace(self.handicap, seat=other(self.handicap.seat))
        return replace(self, coach=coach, handicap=handicap)

    def head_start(self, seat: Seat) -> int:
        return self.handicap.head_start if self.handicap and self.handicap.seat == seat else 0

    @property
    def together(self) -> bool:
        return self.turns == "together"

    @property
    def is_quick_duel(self) -> bool:
        return bool(self.clock) and all(getattr(self, f) == v for f, v in QUICK_DUEL.items())

    def amended(self, changes: Mapping[str, Any]) -> "Rules":
        """These rules with some fields changed. "Any repeats" survives a change of `pegs`."""
        if self.max_same == self.pegs and "pegs" in changes:
            changes = {"max_same": changes["pegs"], **changes}
        return replace(self, **changes)


# Each rule's name and type. The forms, the protocol and the page's types are made from this.
FIELDS: dict[str, Any] = get_type_hints(Rules)


def legal_values(field: str) -> Sequence[object] | None:
    """All that a rule can be in any game. None if any value of its type will do."""
    return {**RANGES, "max_same": range(1, RANGES["pegs"].stop), **CHOICES}.get(field)


def not_a_choice(field: str, choices: tuple[str, ...]) -> Refusal:
    message = N_("“%(field)s” must be one of: %(choices)s.")
    return Refusal("bad_rules", message, field=field, choices=", ".join(choices))


def _level(pegs: int, colours: int, rows: int, max_same: int) -> Rules:
    return Rules(
        pegs,
        colours,
        rows,
        max_same,
        partial_rows=True,
        palette="levels",
        keys="automatic",
        scoring="fewest",
    )


LEVELS = {
    "easy": _level(4, 6, 10, 1),
    "medium": _level(5, 8, 10, 1),
    "hard": _level(6, 9, 20, 2),
    "extreme": _level(7, 10, 30, 3),
}
PRESETS = {
    "standard": Rules(),
    "advanced": Rules(max_same=5, blanks=True),
    "classic": Rules(4, 6, 10, 4, palette="levels", scoring="fewest"),
    **LEVELS,
}
DEFAULT_PRESET = "standard"
# These set the pace of a match, or even it out. Changing them doesn't make it another game.
PACE = ("keys", "equal_turns", "pairs", "turns", "clock", "handicap", "coach", "escape")


def preset(name: str) -> Rules:
    if name not in PRESETS:
        raise not_a_choice("preset", tuple(PRESETS))
    return PRESETS[name]


_game = attrgetter(*(field for field in FIELDS if field not in PACE))
_PRESET_NAMES = {_game(rules): name for name, rules in PRESETS.items()}
_DUEL_NAMES = {_game(rules.amended(QUICK_DUEL)): name for name, rules in PRESETS.items()}


def preset_name(rules: Rules) -> str | None:
    """The published game that these rules are, at whatever pace. A Quick duel keeps its game's
    name, though it is scored by fewest rows."""
    return (_DUEL_NAMES if rules.is_quick_duel else _PRESET_NAMES).get(_game(rules))
