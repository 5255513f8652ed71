"""Hints against brute force with `scoring`'s own keys."""

import json
import random
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.keys import keys_for
from scoring.pegs import code_symbols, random_code
from scoring.rules import PRESETS, Rules
from scoring.seats import SEATS
from solver import proofs
from solver.candidates import Candidates
from solver.claims import Claim
from solver.grid import grid_of
from solver.hints import hint
from solver.space import space_of
from tests import strategies
from tests.solver.checker import Checker
from tests.solver.rounds import clues_for, random_rows

KINDS = ["absent", "present", "at"]


def claims_under(rules):
    return [
        Claim(kind, colour, hole)
        for kind in KINDS
        for hole in (range(1, rules.pegs + 1) if kind == "at" else [None])
        for colour in code_symbols(rules)
    ]


def true_of(code, kind, colour, hole, times=None):
    return code[hole - 1] == colour if kind == "at" else (colour in code) == (kind == "present")


def claim_in(fact):
    assert ("hole" in fact) == (fact["kind"] == "at")
    return Claim(fact["kind"], fact["colour"], fact.get("hole"))


@st.composite
def positions(draw):
    sized = strategies.rules(pegs=4, colours=6) | strategies.rules(pegs=5, colours=4)
    rules = draw(sized | strategies.rules(pegs=7, colours=2))
    rules = replace(rules, rows=12).for_breaker(draw(st.sampled_from(SEATS)))
    chance = random.Random(draw(st.integers(0, 9999)))
    rows = random_rows(rules, chance.randrange(8), chance)
    known = chance.sample(claims_under(rules), chance.choice([0, 0, 3, 8]))
    return rules, clues_for(random_code(rules, chance), *rows), (*known, Claim("at", 99, 99))


class BruteForce:
    def __init__(self, rules, clues):
        self.rows = range(1, len(clues) + 1)
        codes = strategies.all_codes(rules)
        broken = {
            code: frozenset(
                n for n, (pegs, keys) in enumerate(clues, 1) if keys_for(code, pegs) != keys
            )
            for code in codes
        }
        self.left = [code for code in codes if not broken[code]]
        self._broken_by_exceptions = {
            claim: {broken[code] for code in codes if not true_of(code, *claim)}
            for claim in claims_under(rules)
        }
        self.facts = [
            claim
            for claim in claims_under(rules)
            if self.follows(claim, self.rows) and not self.follows(claim, ())
        ]

    def follows(self, claim, rows):
        return not any(broken.isdisjoint(rows) for broken in self._broken_by_exceptions[claim])

    def is_old(self, claim):
        return self.follows(claim, self.rows[:-1])

    def fewest_rows(self, claim):
        among = self.rows[:-1] if self.is_old(claim) else self.rows
        choices = (rows for size in among for rows in combinations(among, size))
        return next(len(rows) for rows in choices if self.follows(claim, rows))

    def check(self, fact):
        claim, because = claim_in(fact), fact["because"]
        assert because == sorted(set(because) & set(self.rows))
        assert self.follows(claim, because)
        assert not any(self.follows(claim, set(because) - {row}) for row in because)
        assert (self.rows[-1] in because) != self.is_old(claim)


@settings(max_examples=60, derandomize=True)
@given(positions())
def test_a_hint_equals_brute_force_under_any_rules(position):
    rules, clues, known = position
    found, truth = hint(rules, clues, known), BruteForce(rules, clues)
    assert found["left"] == len(truth.left)
    assert found["fits"] in truth.left

    wanted = [claim for claim in truth.facts if claim not in known]
    wanted.sort(key=lambda claim: (truth.is_old(claim), truth.fewest_rows(claim)))
    assert list(map(claim_in, found["facts"])) == wanted[:5]
    for fact in found["facts"]:
        truth.check(fact)
        assert len(fact["because"]) == truth.fewest_rows(claim_in(fact))

    questions = [claim for claim in claims_under(rules) if claim[0] != "absent"]
    codes = {each: sum(true_of(code, *each) for code in truth.left) for each in questions}
    rarer = {each: min(count, len(truth.left) - count) for each, count in codes.items()}
    colours = [q for q in questions if q[0] == "present" and 5 * rarer[q] >= len(truth.left)]
    if len(truth.left) == 1:
        assert found["worth_testing"] is None
    else:
        asked = claim_in(found["worth_testing"])
        assert asked in (colours or questions)
        assert rarer[asked] == max(rarer[each] for each in colours or questions) > 0
        assert found["worth_testing"]["codes"] == codes[asked]


@settings(max_examples=40, derandomize=True)
@given(positions(), st.sampled_from([0, 15, 40]))
def test_a_search_that_is_cut_short_still_spares_no_row(position, steps):
    rules, clues, _ = position
    truth = BruteForce(rules, clues)
    easy = [claim for claim in truth.facts if truth.fewest_rows(claim) == 1]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(proofs, "MOST_STEPS", steps)
        facts = hint(rules, clues, easy)["facts"]
    assert len(facts) == min(5, len(truth.facts) - len(easy))
    for fact in facts:
        truth.check(fact)
        assert (len(fact["because"]) == 2) == (truth.fewest_rows(claim_in(fact)) == 2)
    order = [(truth.is_old(claim_in(fact)), len(fact["because"])) for fact in facts]
    assert order == sorted(order)


@settings(max_examples=40, derandomize=True)
@given(positions())
def test_a_note_that_the_rows_disprove_is_named_with_its_proof(position):
    rules, clues, known = position
    known = [*known[:-1], *(claim.opposite() for claim in known[:-1:3])]
    checker, rows = Checker(rules, clues), range(1, len(clues) + 1)
    holding = {note: checker.where([note.statement()]) for note in known}
    wrong = [note for note, codes in holding.items() if codes and not codes & checker.fitting(rows)]
    found = hint(rules, clues, known)["against_notes"]
    assert bool(found) == bool(wrong)
    if found:
        because, steps = found.pop("because"), found.pop("steps")
        assert Claim(**found).opposite() in wrong
        assert not checker.fitting(because) & ~checker.where([found])
        checker.check(steps, [found])


def test_where_all_rows_were_given_at_once_the_simplest_fact_comes_first():
    rules, clues = PRESETS["classic"], clues_for((3, 4, 5, 1), (0, 0, 2, 2), (0, 2, 3, 4))
    firsts = [hint(rules, clues, newest_first=newest)["facts"][0] for newest in (True, False)]
    assert [fact["because"] for fact in firsts] == [[1, 2], [1]]


def test_a_proof_found_greedily_drops_the_rows_that_it_does_not_need():
    rules, code = PRESETS["easy"], (3, 1, 4, 5)
    clues = clues_for(code, *random_rows(rules, 9, random.Random(1)))
    truth = BruteForce(rules, clues)
    for claim in truth.facts:
        prover = proofs.Prover(grid_of(space_of(rules)), clues)
        rows = {row + 1 for row in proofs.each_row(prover.any_proof(claim, 511))}
        assert truth.follows(claim, rows)
        assert not any(truth.follows(claim, rows - {row}) for row in rows)


def test_the_same_rows_and_keys_always_get_the_same_hint():
    rules, rows = PRESETS["standard"], [(0, 1, 2, 3, 4), (1, 2, 3, 4, 5), (7, 7, 0, 0, 1)]
    clues = clues_for((5, 4, 6, 2, 1), *rows)
    first, space = hint(rules, clues), space_of(rules)
    hint(rules, clues[:2])
    others = Candidates.after(space, clues).codes[:5]
    assert len(others) > 1
    assert all(hint(rules, clues_for(space.unpack(code), *rows)) == first for code in others)


def test_a_hint_is_plain_data():
    rules = Rules(pegs=3, colours=2, max_same=3, blanks=True)
    found = hint(rules, clues_for((0, 0, None), (0, 0, 0), (1, 1, 1)))
    facts = json.loads(json.dumps(found))["facts"]
    assert all(fact.pop("steps") for fact in facts)
    assert facts == [
        {"kind": "absent", "colour": 1, "because": [2]},
        {"kind": "present", "colour": None, "because": [1, 2]},
        {"kind": "present", "colour": 0, "because": [1]},
    ]


def test_long_proofs_hold_on_extreme():
    rules, code = PRESETS["extreme"], (3, 1, 4, 1, 5, 9, 2)
    clues, space = clues_for(code, *random_rows(rules, 24, random.Random(1))), space_of(rules)
    found = hint(rules, clues, [claim for claim in claims_under(rules) if claim[0] != "at"])
    assert found["left"] == len(Candidates.after(space, clues))
    assert len(found["facts"]) == 5

    def follows(fact, rows):
        left = Candidates.after(space, tuple(clues[row - 1] for row in rows)).codes
        return (left >> space.shifts[fact["hole"] - 1] & 15 == fact["colour"]).all()

    for fact in found["facts"]:
        assert follows(fact, fact["because"])
        assert not any(follows(fact, set(fact["because"]) - {row}) for row in fact["because"])
