"""Hypothesis strategies and brute-force helpers for the game."""

from itertools import product

from hypothesis import strategies as st

from scoring.pegs import code_symbols, is_code
from scoring.rules import CHOICES, Rules


@st.composite
def rules(draw, pegs=7, colours=10, rows=12):
    pegs, colours = draw(st.integers(3, pegs)), draw(st.integers(2, colours))
    blanks = draw(st.booleans())
    return Rules(
        pegs=pegs,
        colours=colours,
        rows=draw(st.integers(1, rows)),
        max_same=draw(st.integers(1 if blanks else -(-pegs // colours), pegs)),
        blanks=blanks,
        partial_rows=draw(st.booleans()),
        equal_turns=draw(st.booleans()),
        pairs=draw(st.integers(1, 5)),
        **{field: draw(st.sampled_from(choices)) for field, choices in CHOICES.items()},
    )


def all_codes(rules):
    return [c for c in product(code_symbols(rules), repeat=rules.pegs) if is_code(rules, c)]
