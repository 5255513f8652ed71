from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.strength import measure
from scoring.pegs import check_guess
from scoring.rules import PRESETS
from solver.candidates import Candidates
from solver.players import PLAYERS, choose
from solver.review import review
from solver.space import space_of
from tests import strategies
from tests.solver.rounds import clues_for

CLASSIC = PRESETS["classic"]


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
