"""Rows and keys that somebody has copied from a board."""

from games.match.moves import DEFAULT_RULES
from games.protocol import incoming
from scoring.keys import Keys, possible_keys
from scoring.pegs import check_guess
from scoring.refusal import N_, Refusal
from scoring.rules import RANGES, Rules
from solver.space import Clue, Clues

MOST_ROWS = RANGES["rows"][-1]  # whatever the rules say, since a real board may be longer


def read(sent: incoming.Position) -> tuple[Rules, Clues]:
    rules = incoming.chosen_rules(sent.preset, sent.rules, DEFAULT_RULES)
    if len(sent.rows) > MOST_ROWS:
        raise Refusal("bad_row", N_("A board has at most %(rows)s rows."), rows=MOST_ROWS)
    clues = []
    for number, row in enumerate(sent.rows, 1):
        try:
            clues.append(_clue(rules, row))
        except Refusal as cause:
            message = N_("Row %(row)s: %(cause)s")
            raise Refusal("bad_row", message, row=number, cause=cause) from None
    return rules, tuple(clues)


def _clue(rules: Rules, row: incoming.KeyedRow) -> Clue:
    check_guess(rules, row.pegs, row=0)  # no row is the last, which would have to be full
    keys = Keys(row.black, row.white)
    if keys not in possible_keys(rules.pegs):
        message = N_("No row can earn these keys: %(black)s black, %(white)s white.")
        raise Refusal("bad_row", message, **keys._asdict())
    return row.pegs, keys
