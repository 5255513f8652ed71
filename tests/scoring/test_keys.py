import doctest
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scoring.keys
from scoring.keys import keys_for
from scoring.pegs import check_code, check_guess
from scoring.rules import PRESETS
from tests.known import KNOWN
from tests.strategies import all_codes

pegs = st.none() | st.integers(0, 4)
pairs = st.lists(st.tuples(pegs, pegs), min_size=3, max_size=7)


@pytest.mark.parametrize(
    "case", KNOWN["keys_from_the_rule_sheets"] + KNOWN["keys_derived_from_the_rules"]
)
def test_known_keys(case):
    code, guess = tuple(case["code"]), tuple(case["guess"])
    check_code(PRESETS[case["preset"]], code)
    check_guess(PRESETS[case["preset"]], guess, row=1)
    assert keys_for(code, guess) == (case["black"], case["white"])


@pytest.mark.parametrize(
    ("opening", "parts"), KNOWN["classic_codes_per_black_white_after_first_guess"].items()
)
def test_classic_openings_split_the_codes_as_published(opening, parts):
    guess = tuple(map(int, opening))
    keys = (keys_for(code, guess) for code in all_codes(PRESETS["classic"]))
    assert Counter(f"{black},{white}" for black, white in keys) == parts


@given(pairs)
def test_keys_are_those_of_a_person_crossing_pegs_out(holes):
    unmatched = [hidden for hidden, guessed in holes if hidden != guessed]
    black, white = len(holes) - len(unmatched), 0
    for hidden, guessed in holes:
        if hidden != guessed and guessed in unmatched:
            unmatched.remove(guessed)
            white += 1
    assert keys_for(*zip(*holes, strict=True)) == (black, white)


@given(pairs, st.randoms())
def test_keys_tell_neither_the_hole_nor_the_side(holes, random):
    code, guess = zip(*holes, strict=True)
    random.shuffle(holes)
    assert keys_for(code, guess) == keys_for(guess, code) == keys_for(*zip(*holes, strict=True))


def test_the_documented_example():
    assert doctest.testmod(scoring.keys) == (0, 1)
