"""The analysis against brute force with `scoring`'s own keys."""

import random
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.keys import Keys, keys_for, possible_keys
from scoring.pegs import check_guess, random_code
from scoring.rules import PRESETS
from solver.analysis import analyse
from solver.hints import hint
from tests import strategies
from tests.solver.rounds import clues_for, random_rows


@st.composite
def positions(draw):
    """Up to two rows have keys that were drawn at random."""
    rules = draw(strategies.rules(pegs=4, colours=5) | strategies.rules(pegs=5, colours=3))
    rules = rules.amended({"rows": 12})
    chance = random.Random(draw(st.integers(0, 9999)))
    clues = list(
        clues_for(random_code(rules, chance), *random_rows(rules, chance.randrange(8), chance))
    )
    for row in chance.sample(range(len(clues)), min(len(clues), chance.choice([0, 1, 1, 2]))):
        clues[row] = clues[row][0], chance.choice(possible_keys(rules.pegs))
    return rules, tuple(clues)


@settings(max_examples=120, derandomize=True)
@given(positions())
def test_counts_conflicts_and_corrections_equal_brute_force(position):
    rules, clues = position
    found, numbers = analyse(rules, clues), set(range(1, len(clues) + 1))
    earned = {
        code: [keys_for(code, pegs) for pegs, _ in clues] for code in strategies.all_codes(rules)
    }

    def fitting(rows):
        return [
            c for c, keys in earned.items() if all(keys[n - 1] == clues[n - 1][1] for n in rows)
        ]

    left = fitting(numbers)
    assert found["left"] == len(left)
    assert (found["candidates"] is None) == (len(left) > 50)
    assert found["candidates"] is None or sorted(found["candidates"], key=str) == sorted(
        left, key=str
    )
    assert list(map(set, found["possible"])) == [
        {c[hole] for c in left} for hole in range(rules.pegs)
    ]
    if left:
        check_guess(rules, found["best"], 1)
        assert len(left) > 1 or found["best"] == left[0]
        assert (found["conflict"], found["corrections"]) == ([], [])
        bare = [fact | {"steps": None} for fact in found["facts"]]
        assert bare == [fact | {"steps": None} for fact in hint(rules, clues)["facts"]]
        return
    conflict = set(found["conflict"])
    assert (found["best"], found["facts"], fitting(conflict)) == (None, [], [])
    assert all(fitting(conflict - {row}) for row in conflict)
    mends = {(row, *earned[code][row - 1]) for row in numbers for code in fitting(numbers - {row})}
    assert [tuple(each.values()) for each in found["corrections"]] == sorted(mends)


def test_the_possible_keys_are_those_that_some_row_earns():
    for holes in (3, 4):
        rows = list(product(range(holes + 1), repeat=holes))
        earned = {keys_for(code, guess) for code in (rows[0], (*range(holes),)) for guess in rows}
        assert earned == set(possible_keys(holes))


def test_a_miscounted_row_is_found_on_the_largest_preset():
    rules, code = PRESETS["extreme"], (3, 1, 4, 1, 5, 9, 2)
    clues = list(clues_for(code, *random_rows(rules, 29, random.Random(2))))
    (pegs, keys), right = clues[1], analyse(rules, tuple(clues))
    clues[1] = pegs, Keys(keys.black, keys.white + 1)
    assert code in right["candidates"]
    assert {"row": 2, **keys._asdict()} in analyse(rules, tuple(clues))["corrections"]
