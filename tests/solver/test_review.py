import json
import math
import random
from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.scores import played
from scoring.keys import keys_for
from scoring.pegs import check_guess, random_code
from scoring.rules import PRESETS, Rules
from solver.counting import codes_left
from solver.hints import hint
from solver.review import GRADES, review
from solver.scores import Draw, luck, skill
from tests import strategies
from tests.solver.rounds import clues_for, random_rows

CLASSIC = PRESETS["classic"]
CODE = (0, 1, 2, 3)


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


@settings(max_examples=25, derandomize=True)
@given(strategies.rules(pegs=4, colours=4, rows=7), st.integers(0, 9999))
def test_a_review_agrees_with_itself_under_any_rules(rules, seed):
    chance = random.Random(seed)
    code = random_code(rules, chance)
    guesses = [*random_rows(rules, chance.randint(1, 6), chance), code]
    clues = clues_for(code, *guesses[: min(guesses.index(code) + 1, rules.rows)])
    found, left = review(rules, clues, code), strategies.all_codes(rules)
    for index, ((guess, keys), row) in enumerate(zip(clues, found["rows"], strict=True)):
        instead = [keys_for(guess, pegs) for pegs, _ in clues[:index]]
        assert row["would_have"] == [
            {"row": n + 1, **each._asdict()}
            for n, each in enumerate(instead)
            if each != clues[n][1]
        ]
        assert row["contradicts"] == [each["row"] for each in row["would_have"]]
        assert 0 <= row["lost"] == round(row["lost"], 2) <= 1
        assert row["grade"] == [*GRADES, "weak"][sum(row["lost"] > n for n in GRADES.values())]
        if guess not in left and len({keys_for(other, guess) for other in left}) == 1:
            assert row["lost"] == 1
        left = [other for other in left if keys_for(other, guess) == keys]
    assert found["rows_lost"] == pytest.approx(sum(row["lost"] for row in found["rows"]))
    assert found["skill"] == skill(found["rows_lost"])
    assert 0 <= found["luck"] <= 100

    game = found["expert_rows"]
    for number, row in enumerate(game, 1):
        check_guess(rules, row["pegs"], number)
        assert (row["black"], row["white"]) == keys_for(code, row["pegs"])
    assert code not in [row["pegs"] for row in game[:-1]]
    assert len(game) == rules.rows or (len(game) < rules.rows and game[-1]["pegs"] == code)


def test_the_expert_sees_only_keys():
    games = [
        review(CLASSIC, (), code)["expert_rows"] for code in strategies.all_codes(CLASSIC)[::100]
    ]
    moves = {}
    for game in games:
        for index, row in enumerate(game):
            assert moves.setdefault(repr(game[:index]), row["pegs"]) == row["pegs"]


def test_the_expert_plays_only_against_a_known_code():
    clues = clues_for(CODE, (0, 0, 1, 2), CODE)
    assert review(CLASSIC, clues[:1])["expert_rows"] == []
    solved = review(CLASSIC, clues)
    assert solved == review(CLASSIC, clues, CODE)
    assert solved["expert_rows"][-1] == {"pegs": CODE, "black": 4, "white": 0}


def test_a_round_without_rows_has_no_scores():
    found = review(CLASSIC, (), CODE)
    assert [found[name] for name in ("rows", "rows_lost", "skill", "luck")] == [[], 0, None, None]
    assert found["expert_rows"][-1]["pegs"] == CODE


def test_stored_choices_are_kept_and_judged_against():
    clues = clues_for(CODE, (0, 0, 0, 0), (0, 1, 1, 1), CODE)
    fresh = review(CLASSIC, clues)
    stored = json.loads(json.dumps([row["best"] for row in fresh["rows"]]))
    assert review(CLASSIC, clues, bests=stored) == fresh
    kept = review(CLASSIC, clues, bests=[list(pegs) for pegs, _ in clues])
    assert [row["best"] for row in kept["rows"]] == [pegs for pegs, _ in clues]
    assert kept["rows_lost"] == 0 < fresh["rows_lost"]


@pytest.mark.parametrize(("guess", "verdict"), [((0, 0, 0, 4), "best"), ((1, 2, 0, 3), "weak")])
def test_in_the_last_row_only_a_chance_to_win_counts(guess, verdict):
    last = review(replace(CLASSIC, rows=2), clues_for((0, 0, 0, 5), (0, 0, 0, 0), guess))["rows"][1]
    assert (last["grade"], last["lost"]) == (verdict, 0 if verdict == "best" else 1)


def test_skill_halves_with_every_row_lost():
    assert [skill(lost) for lost in (0, 0.2, 1, 2, 30)] == [100, 87, 50, 25, 0]
    expert_play = played("expert", CLASSIC, CODE, np.random.default_rng(5))
    assert review(CLASSIC, expert_play)["skill"] == 100


def test_luck_is_how_often_the_keys_would_have_left_more():
    assert review(CLASSIC, clues_for(CODE, CODE))["luck"] == 100
    # Of 1,296 codes, 625 have no peg of a colour, 500 have one and 150 have two.
    codes = [(1, 1, 1, 1), (0, 1, 1, 1), (0, 0, 1, 1)]
    lucks = [review(CLASSIC, clues_for(code, (0, 0, 0, 0)))["luck"] for code in codes]
    assert lucks == [round(100 * worse / 1296) for worse in (625 / 2, 625 + 250, 1125 + 75)]


def test_luck_adds_up_over_the_rows():
    coin = Draw(np.array([0.5, 0.5]), fell=0)
    assert luck([coin, coin, coin]) == round(100 * (7 / 8 + 1 / 16))
    assert luck([coin, coin._replace(fell=1)]) == 50


def test_rows_lost_are_exact_in_a_small_game():
    rules = Rules(pegs=3, colours=3, max_same=3)
    codes = tuple(strategies.all_codes(rules))

    def total(left, guess):
        parts = defaultdict(list)
        for code in set(left) - {guess}:
            parts[keys_for(code, guess)].append(code)
        if any(len(part) == len(left) for part in parts.values()):
            return math.inf
        return len(left) + sum(fewest(frozenset(part)) for part in parts.values())

    @cache
    def fewest(left):
        return min(total(left, guess) for guess in codes)

    for guess in codes[:9]:
        lost = review(rules, clues_for((2, 2, 2), guess))["rows_lost"]
        assert lost == round((total(codes, guess) - fewest(codes)) / len(codes), 2)


def test_the_coachs_suggestion_costs_nothing_and_a_hinted_row_earns_no_skill():
    code, clues = (0, 0, 0, 5), ()
    while code not in dict(clues):
        clues += clues_for(code, hint(CLASSIC, clues)["fits"] if clues else (0, 0, 0, 0))
    unaided, rows = review(CLASSIC, clues), len(clues)
    assert {"fair", "weak"} & {row["grade"] for row in unaided["rows"][1:]}
    helped = review(CLASSIC, clues, hinted=range(1, rows + 1))
    first, *rest = helped["rows"]
    assert first == unaided["rows"][0]  # it had a hint, but was the player's own idea
    assert {(row["suggested"], row["grade"], row["lost"]) for row in rest} == {(True, "best", 0)}
    assert (helped["rows_lost"], helped["skill"]) == (first["lost"], 0)
    partly = review(CLASSIC, clues, hinted=range(2, rows + 1))
    assert partly["skill"] == round(100 * 2 ** -first["lost"] / rows)
