"""Every step of an explanation is proved by `Checker`."""

import random
from typing import get_args

import numpy as np
import pytest

from benchmarks.scores import played
from scoring.pegs import random_code
from scoring.rules import PRESETS, Rules
from solver import reasoning
from solver.arguments import Rule
from solver.claims import Claim
from solver.hints import hint
from solver.position import Position
from tests.solver.checker import Checker
from tests.solver.rounds import clues_for, random_rows

GAMES = [
    PRESETS["easy"],
    PRESETS["classic"],
    Rules(4, 4, max_same=4, blanks=True),
    Rules(5, 4, max_same=2),
    Rules(5, 6),
    Rules(4, 3, blanks=True),
    Rules(5, 5),
]
NESTED_CODE, NESTED_ROWS = (
    (2, 0, 1, 2, 0, 2),
    [(1, 1, 2, 2, 2, 2), (1, 1, 2, 2, 2, 2), (1, 1, 2, 2, 2, 2), (0, 0, 2, 2, 2, 2)],
)


def test_each_step_follows_from_its_rows_and_the_earlier_steps():
    chance, rng, rules_used, depths = random.Random(3), np.random.default_rng(3), set(), set()
    for rules in GAMES * 6:
        code = random_code(rules, chance)
        careless = clues_for(code, *random_rows(rules, chance.randint(2, 7), chance))
        for clues in (played("steady", rules, code, rng)[:-1], careless):
            position, checker = Position(rules, clues), Checker(rules, clues)
            certain = position.certain()
            facts = hint(rules, clues, chance.sample(certain, len(certain) // 2))["facts"]
            goals = [claim.statement() for claim in certain]
            proofs = [(position.reasoning(), goals)]
            proofs += [(fact.pop("steps"), [fact | {"because": ()}]) for fact in facts]
            for steps, wanted in proofs:
                checker.check(steps, wanted)
                rules_used |= {step["rule"] for step in steps}
                depths |= {step["depth"] for step in steps}
    assert rules_used == set(get_args(Rule)) - {"tried"}
    assert depths >= {0, 1}


def test_one_supposition_may_stand_inside_another():
    rules, code = Rules(6, 3, max_same=6), NESTED_CODE
    clues = clues_for(code, *NESTED_ROWS)
    position = Position(rules, clues)
    steps = position.reasoning()
    assert max(step["depth"] for step in steps) == 2
    Checker(rules, clues).check(steps, [claim.statement() for claim in position.certain()])


def test_once_the_work_has_run_out_it_says_that_codes_were_tried():
    rules, clues = Rules(6, 3, max_same=6), clues_for(NESTED_CODE, *NESTED_ROWS)
    position = Position(rules, clues)
    steps = position.reasoning(reasoning.Reasoner(rules, position.rows, position.examples, work=0))
    assert "tried" in [step["rule"] for step in steps]
    Checker(rules, clues).check(steps, [claim.statement() for claim in position.certain()])


def test_a_fact_from_two_rows_takes_one_step_for_each():
    clues = clues_for((3, 4, 5, 1), (0, 0, 2, 2), (0, 2, 3, 4))
    steps = Position(PRESETS["classic"], clues).reasoner().explain([Claim("present", 3)])
    out = [{"kind": "absent", "colour": colour} for colour in (0, 2)]
    inside = [{"kind": "present", "colour": colour} for colour in (3, 4)]
    assert [(s["rule"], s["rows"], s["given"], s["finds"]) for s in steps] == [
        ("few_keys", [1], [], out),
        ("many_keys", [2], out, inside),
    ]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda steps: steps.pop(0),
        lambda steps: steps.pop(),
        lambda steps: steps[1].update(given=[]),
        lambda steps: steps[1].update(rows=[1]),
        lambda steps: steps[1].update(rule="many_blacks"),
        lambda steps: steps[1]["finds"].append({"kind": "present", "colour": 5}),
    ],
)
def test_the_checker_refuses_a_wrong_step(spoil):
    rules, goal = PRESETS["classic"], Claim("present", 3)
    clues = clues_for((3, 4, 5, 1), (0, 0, 2, 2), (0, 2, 3, 4))
    steps = Position(rules, clues).reasoner().explain([goal])
    spoil(steps)
    with pytest.raises(AssertionError):
        Checker(rules, clues).check(steps, [goal.statement()])
