from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.strength import measure
from scoring.keys import keys_for
from scoring.pegs import check_guess
from scoring.rules import PRESETS
from solver.candidates import Candidates
from solver.counting import codes_left
from solver.players import PLAYERS, choose
from solver.review import review
from solver.space import space_of
from tests import strategies

CLASSIC = PRESETS["classic"]


def clues_for(code, *guesses):
    return tuple((guess, keys_for(code, guess)) for guess in guesses)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_expert_plays_classic_optimally_in_any_disguise(seed):
    found = measure("expert", CLASSIC, seed=seed)
    assert (round(found.mean * found.codes), found.worst) == (5625, 6)


def test_the_levels_differ_in_strength():
    casual, steady, expert = (measure(level, CLASSIC).mean for level in PLAYERS)
    assert casual - 1.5 > steady > expert + 0.15


@pytest.mark.parametrize("level", PLAYERS)
def test_the_computer_varies_its_play(level):
    assert len({choose(level, PRESETS["standard"], ()) for _ in range(20)}) > 10


@settings(max_examples=40)
@given(strategies.rules(pegs=6, colours=7), st.sampled_from(list(PLAYERS)), st.integers(0, 99))
def test_every_move_is_legal_and_new_under_any_rules(rules, level, seed):
    space, rng = space_of(rules), np.random.default_rng(seed)
    code, clues = space.unpack(rng.choice(Candidates.after(space, ()).codes)), ()
    while len(clues) < rules.rows and code not in dict(clues):
        guess = PLAYERS[level](rules, clues, rng)
        check_guess(rules, guess, len(clues) + 1)
        assert guess not in dict(clues)
        clues += clues_for(code, guess)
    for number, row in enumerate(review(rules, clues)["rows"], 1):
        check_guess(rules, row["best"], number)


def test_in_the_last_row_the_expert_tries_to_win():
    clues = clues_for((0, 1, 2, 3), (0, 0, 1, 1), (0, 1, 4, 4))
    for seed in range(20):
        guess = PLAYERS["expert"](replace(CLASSIC, rows=3), clues, np.random.default_rng(seed))
        assert clues_for(guess, *dict(clues)) == clues


def test_a_review_counts_and_names_the_rows_that_ruled_a_guess_out():
    code = (0, 1, 2, 3)
    guesses = [(0, 0, 1, 1), (5, 5, 5, 5), (0, 1, 3, 2), (0, 2, 1, 3), (1, 0, 2, 3), code]
    clues = clues_for(code, *guesses)
    found, left = review(CLASSIC, clues), strategies.all_codes(CLASSIC)
    for (guess, keys), row in zip(clues, found["rows"], strict=True):
        left = [other for other in left if keys_for(other, guess) == keys]
        assert row["left"] == len(left)
        assert row["candidates"] == (left if len(left) <= 6 else [])
    assert [row["contradicts"] for row in found["rows"]] == [[], [1], [], [1, 3], [3, 4], []]
    assert (found["codes"], found["certain_after"]) == (1296, 4)
    assert [found["rows"][n]["grade"] for n in (1, 4, 5)] == ["weak", "weak", "best"]
    assert found == review(CLASSIC, clues)
    counts = [1296, *(row["left"] for row in found["rows"])]
    for rows in (2, 0, 1, 3, 6, 5):
        assert codes_left(CLASSIC, clues[:rows]) == counts[: rows + 1]


def test_a_telling_probe_is_no_mistake():
    clues = clues_for((0, 0, 0, 5), (0, 0, 0, 0), (1, 2, 0, 3))
    probe = review(CLASSIC, clues)["rows"][1]
    assert (probe["contradicts"], probe["could_win"], probe["probe"]) == ([1], False, True)


def test_a_review_says_what_is_sampled():
    code = (0, 1, 2, 3, 4, 5)
    rows = review(PRESETS["hard"], clues_for(code, (0, 1, 2, 3, 5, 4), code))["rows"]
    assert [(row["left"], row["sampled"]) for row in rows] == [(15, True), (1, False)]


def test_a_row_that_tells_nothing_is_no_probe():
    rules = CLASSIC.amended({"pegs": 7, "colours": 2})
    again = review(rules, clues_for((0, 0, 1, 1, 1, 1, 1), (0,) * 7, (0,) * 7))["rows"][1]
    assert (again["grade"], again["probe"]) == ("weak", False)


def test_a_chance_to_win_counts_in_the_codes_left():
    clues = clues_for((0, 1, 2, 3), (0, 1, 3, 2), (0, 2, 1, 3), (1, 0, 2, 3), (5, 5, 5, 5))
    wasted = review(CLASSIC, clues)["rows"][-1]
    assert (wasted["expected_left"], wasted["best_expected_left"]) == (1, 0)
