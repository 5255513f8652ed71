"""The solver's arithmetic against `scoring`'s, by brute force."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.keys import keys_for
from scoring.pegs import is_code
from scoring.rules import PRESETS
from solver.candidates import Candidates
from solver.judge import part_sizes
from solver.space import space_of
from tests import strategies
from tests.known import COUNTED_RULES, KNOWN


def rows_for(rules):
    pegs = st.none() | st.integers(0, rules.colours - 1)
    return st.lists(pegs, min_size=rules.pegs, max_size=rules.pegs).map(tuple)


@pytest.mark.parametrize(("name", "count"), KNOWN["legal_codes"].items())
def test_the_code_counts(name, count):
    space = space_of(COUNTED_RULES[name])
    codes = np.sort(Candidates.after(space, ()).codes)
    assert space.size == len(codes) == count
    assert (codes[1:] != codes[:-1]).all()


@settings(max_examples=40)
@given(strategies.rules(), st.data())
def test_keys_equal_scorings_under_any_rules(rules, data):
    space = space_of(rules)
    some_mixes = (
        np.arange(len(space.mixes)) % 97 == data.draw(st.integers(0, len(space.mixes) - 1)) % 97
    )
    codes = np.concatenate([chunk[:: len(chunk) // 5 + 1] for chunk, _ in space.build(some_mixes)])
    guesses = data.draw(st.lists(rows_for(rules), min_size=1, max_size=5))
    table = space.answers_to(np.concatenate([space.pack(guess) for guess in guesses]), codes)
    assert all(is_code(rules, space.unpack(code)) for code in codes)
    assert [list(map(space.keys, answers)) for answers in table.tolist()] == [
        [keys_for(space.unpack(code), guess) for code in codes] for guess in guesses
    ]


@settings(max_examples=40)
@given(strategies.rules(pegs=5, colours=5) | strategies.rules(pegs=7, colours=2), st.data())
def test_candidates_equal_scorings_under_small_rules(rules, data):
    space, left = space_of(rules), strategies.all_codes(rules)
    code, clues = data.draw(st.sampled_from(left)), ()
    stepwise = Candidates.after(space, ())
    assert len(stepwise) == len(left)
    for guess in data.draw(st.lists(rows_for(rules), min_size=1, max_size=3)):
        clues = (*clues, (guess, keys_for(code, guess)))
        left = [other for other in left if keys_for(other, guess) == clues[-1][1]]
        stepwise = stepwise.narrowed(clues[-1])
        for found in (stepwise, Candidates.after(space, clues)):
            assert len(found) == len(left)
            assert set(map(space.unpack, found.codes)) == set(left)


def test_knuths_minimax_totals_5801():
    space = space_of(PRESETS["classic"])
    everything = np.sort(Candidates.after(space, ()).codes)

    def total(codes):
        answers = space.answers_to(everything, codes)
        worst_part = part_sizes(space, answers).max(axis=1)
        guess = np.lexsort((~np.isin(everything, codes), worst_part))[0]
        unsolved = set(answers[guess].tolist()) - {space.answers - 1}
        return len(codes) + sum(total(codes[answers[guess] == answer]) for answer in unsolved)

    known = KNOWN["classic_total_guesses_over_all_codes"]["minimax (Knuth), opening 0011"]
    assert total(everything) == known["total"] == 5801
