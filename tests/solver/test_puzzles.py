import pytest

from scoring.keys import keys_for
from scoring.rules import PRESETS, Rules
from solver import puzzles
from solver.position import Position
from tests.solver.checker import Checker
from tests.solver.rounds import clues_for

STANDARD, CODE = PRESETS["standard"], (0, 1, 2, 3, 4)
ROWS = [(0, 1, 2, 4, 3), (1, 0, 2, 3, 4), (0, 2, 1, 3, 4)]  # they leave only `CODE`


@pytest.mark.parametrize("preset", ["standard", "classic", "easy"])
def test_one_code_fits_no_row_is_spare_and_the_steps_rise_with_the_level(preset):
    rules, lengths = PRESETS[preset], []
    for level in range(1, 6):
        code, rows = puzzles.make(rules, level, seed=level)
        clues, numbers = clues_for(code, *rows), set(range(1, len(rows) + 1))
        checker, steps = Checker(rules, clues), Position(rules, clues).reasoning()
        assert code not in rows
        assert checker.fitting(numbers).bit_count() == 1
        assert all(checker.fitting(numbers - {row}).bit_count() > 1 for row in numbers)
        checker.check(
            steps, [{"kind": "at", "colour": c, "hole": h} for h, c in enumerate(code, 1)]
        )
        assert "tried" not in [step["rule"] for step in steps]
        assert max(step["depth"] for step in steps) <= (level > 1)
        assert len(steps) in puzzles.steps_at(rules, level)
        lengths.append(len(steps))
    assert lengths == sorted(set(lengths))


def test_the_nearest_puzzle_is_taken_where_a_level_has_none(monkeypatch):
    monkeypatch.setattr(puzzles, "TRIES", 5)
    rules = Rules(3, 3)
    code, rows = puzzles.make(rules, 5, seed=1)
    assert Position(rules, clues_for(code, *rows)).examples == [code]


def test_a_missed_code_makes_a_puzzle_with_the_same_keys_and_no_peg_where_it_was():
    clues = clues_for(CODE, *ROWS, (5, 6, 7, 5, 6), CODE)
    made = [puzzles.of_round(STANDARD, clues, seed) for seed in range(20)]
    for code, rows in made:
        assert [keys_for(code, pegs) for pegs in rows] == [keys for _, keys in clues[:3]]
        assert Position(STANDARD, clues_for(code, *rows)).examples == [code]
        assert keys_for(code, CODE).black == 0
    assert len({code for code, _ in made}) > 15


@pytest.mark.parametrize("guesses", [[*ROWS, CODE], ROWS, [ROWS[0], CODE], [CODE], []])
def test_a_round_in_which_the_only_code_was_never_missed_makes_none(guesses):
    assert puzzles.of_round(STANDARD, clues_for(CODE, *guesses)) is None


def test_empty_holes_stay_empty_when_two_colours_are_shuffled():
    rules, old = Rules(3, 2, max_same=3, blanks=True), (0, None, 0)
    clues = clues_for(old, (0, 0, 0), (1, None, 1), (0, 1, 1))
    made = {puzzles.afresh(rules, clues, seed).code for seed in range(30)}
    assert made == {(None, 1, 1), (1, None, 1), (1, 1, None)}
