from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.strength import measure
from scoring.pegs import check_guess
from scoring.rules import PRESETS
from solver.candidates import Candidates
from solver.players import PLAYERS, choose, spare
from solver.review import review
from solver.space import space_of
from tests import strategies
from tests.solver.rounds import clues_for, random_rows

CLASSIC = PRESETS["classic"]
SMALL = replace(CLASSIC, pegs=3, colours=3, max_same=3)
SMALL_EFFORT = 1_000_000  # so that small boards are searched as the largest are


@cache
def expert_at_classic(seed):
    return measure("expert", CLASSIC, seed=seed)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_expert_plays_classic_optimally_in_any_disguise(seed):
    found = expert_at_classic(seed)
    assert (round(found.mean * found.codes), found.worst) == (5625, 6)


def test_the_levels_differ_in_strength():
    casual, steady = measure("casual", CLASSIC, sample=200), measure("steady", CLASSIC)
    assert casual.mean - 1.5 > steady.mean > expert_at_classic(1).mean + 0.15


@pytest.mark.parametrize("level", PLAYERS)
def test_the_computer_varies_its_play(level):
    assert len({choose(level, PRESETS["standard"], ()) for _ in range(20)}) > 10


@settings(max_examples=25)
@given(strategies.rules(pegs=5, colours=7), st.sampled_from(list(PLAYERS)), st.integers(0, 99))
def test_every_move_is_legal_and_new_under_any_rules(rules, level, seed):
    space, rng = space_of(rules), np.random.default_rng(seed)
    code, clues = space.unpack(rng.choice(Candidates.after(space, ()).codes)), ()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("solver.players.EFFORT", SMALL_EFFORT)
        patch.setattr("solver.review.EFFORT", SMALL_EFFORT)
        while len(clues) < rules.rows and code not in dict(clues):
            guess = PLAYERS[level](rules, clues, rng)
            check_guess(rules, guess, len(clues) + 1)
            assert guess not in dict(clues)
            clues += clues_for(code, guess)
        reviewed = review(rules, clues)["rows"]
    for number, row in enumerate(reviewed, 1):
        check_guess(rules, row["best"], number)


def test_in_the_last_row_the_expert_tries_to_win():
    clues = clues_for((0, 1, 2, 3), (0, 0, 1, 1), (0, 1, 4, 4))
    for seed in range(20):
        guess = PLAYERS["expert"](replace(CLASSIC, rows=3), clues, np.random.default_rng(seed))
        assert clues_for(guess, *dict(clues)) == clues


def test_casual_holds_no_spare_steady_half_of_the_time_and_the_expert_always():
    held = {
        level: sum(spare(level, SMALL, (), (0, 1, 2), seed) is not None for seed in range(400))
        for level in PLAYERS
    }
    assert held == {"casual": 0, "steady": pytest.approx(200, abs=30), "expert": 400}


@pytest.mark.parametrize("rules", [SMALL, replace(SMALL, max_same=1, blanks=True)])
def test_the_experts_spare_is_any_other_code_that_fits(rules):
    codes, chance, choices = strategies.all_codes(rules), Random(1), set()
    for code in codes:
        clues = clues_for(code, *random_rows(rules, 2, chance))
        others = {each for each in codes if clues_for(each, *(p for p, _ in clues)) == clues}
        others.remove(code)
        held = {spare("expert", rules, clues, code, seed) for seed in range(8)}
        assert held <= (others or {None})
        choices.add(min(len(held - {None}), 2))
    assert choices == {0, 1, 2}
