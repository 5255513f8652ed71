"""Hypothesis strategies and brute-force helpers for the game."""

from dataclasses import replace
from itertools import product

from hypothesis import strategies as st

from scoring.clock import LONGEST, SHORTEST
from scoring.pegs import code_symbols, is_code
from scoring.rules import CHOICES, HEAD_STARTS, Handicap, Rules
from scoring.seats import SEATS


@st.composite
def rules(draw, pegs=7, colours=10, rows=12):
    pegs, colours = draw(st.integers(3, pegs)), draw(st.integers(2, colours))
    blanks = draw(st.booleans())
    even = Rules(
        pegs=pegs,
        colours=colours,
        rows=draw(st.integers(1, rows)),
        max_same=draw(st.integers(1 if blanks else -(-pegs // colours), pegs)),
        blanks=blanks,
        partial_rows=draw(st.booleans()),
        equal_turns=draw(st.booleans()),
        escape=draw(st.booleans()),
        pairs=draw(st.integers(1, 5)),
        clock=draw(st.just(0) | st.integers(SHORTEST, LONGEST)),
        **{field: draw(st.sampled_from(choices)) for field, choices in CHOICES.items()},
    )
    return replace(even, handicap=draw(st.none() | handicaps(even)))


@st.composite
def handicaps(draw, rules):
    pegs = draw(st.none() | st.integers(3, rules.pegs))
    needed = 0 if rules.blanks else -(-(pegs or rules.pegs) // rules.max_same)
    colours = draw(st.none() | st.integers(max(2, needed), rules.colours))
    head_start = draw(st.sampled_from(HEAD_STARTS)) if rules.scoring == "track" else 0
    return Handicap(draw(st.sampled_from(SEATS)), pegs, colours, head_start)


def all_codes(rules):
    return [c for c in product(code_symbols(rules), repeat=rules.pegs) if is_code(rules, c)]
