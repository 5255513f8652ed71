"""Which rows of pegs may be a code, and which a guess."""

from collections import Counter
from random import Random

from scoring.refusal import N_, Refusal
from scoring.rules import Rules

Peg = int | None  # a position in the palette, or an empty hole
Pegs = tuple[Peg, ...]


def check_code(rules: Rules, code: Pegs) -> None:
    _check_pegs(rules, code)
    if None in code and not rules.blanks:
        raise Refusal("bad_row", N_("The code must have a peg in every hole."))
    if max(Counter(peg for peg in code if peg is not None).values()) <= rules.max_same:
        return
    if rules.max_same == 1:
        raise Refusal("bad_row", N_("The code can’t repeat a colour."))
    message = N_("Too many pegs of one colour in the code. The limit is %(limit)s.")
    raise Refusal("bad_row", message, limit=rules.max_same)


def is_code(rules: Rules, pegs: Pegs) -> bool:
    try:
        check_code(rules, pegs)
    except Refusal:
        return False
    return True


def check_guess(rules: Rules, guess: Pegs, row: int) -> None:
    _check_pegs(rules, guess)
    if None not in guess or may_leave_holes(rules, row):
        return
    if rules.partial_rows:
        raise Refusal("bad_row", N_("The last row must be full."))
    raise Refusal("bad_row", N_("Every row must be full."))


def may_leave_holes(rules: Rules, row: int) -> bool:
    return rules.blanks or (rules.partial_rows and row < rules.rows)


def _check_pegs(rules: Rules, pegs: Pegs) -> None:
    if len(pegs) != rules.pegs:
        message = N_("The number of holes must be %(holes)s, not %(given)s.")
        raise Refusal("bad_row", message, holes=rules.pegs, given=len(pegs))
    if any(peg is not None and not 0 <= peg < rules.colours for peg in pegs):
        message = N_("A peg must be a colour from 0 to %(last)s.")
        raise Refusal("bad_row", message, last=rules.colours - 1)
    if all(peg is None for peg in pegs):
        raise Refusal("bad_row", N_("Place at least one coloured peg."))


def code_symbols(rules: Rules) -> Pegs:
    """What a hole of the code can hold."""
    return (*range(rules.colours), *([None] if rules.blanks else []))


def random_code(rules: Rules, chance: Random) -> Pegs:
    """Every legal code is equally likely, since an illegal one is drawn again."""
    symbols = code_symbols(rules)
    while True:
        code = tuple(chance.choice(symbols) for _ in range(rules.pegs))
        if is_code(rules, code):
            return code
