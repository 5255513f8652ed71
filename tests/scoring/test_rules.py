from collections import Counter
from dataclasses import astuple
from random import Random

import pytest

from scoring.pegs import check_code, check_guess, random_code
from scoring.refusal import Refusal
from scoring.rules import PRESETS, Rules, preset, preset_name
from tests.known import COUNTED_RULES, KNOWN
from tests.strategies import all_codes


def test_the_presets_are_the_published_games():
    level = (False, True, "levels", "automatic", "fewest")
    assert {name: astuple(rules)[:9] for name, rules in PRESETS.items()} == {
        "standard": (5, 8, 12, 1, False, False, "board", "by_hand", "track"),
        "advanced": (5, 8, 12, 5, True, False, "board", "by_hand", "track"),
        "classic": (4, 6, 10, 4, False, False, "levels", "by_hand", "fewest"),
        "easy": (4, 6, 10, 1, *level),
        "medium": (5, 8, 10, 1, *level),
        "hard": (6, 9, 20, 2, *level),
        "extreme": (7, 10, 30, 3, *level),
    }
    assert {astuple(rules)[9:12] for rules in PRESETS.values()} == {(False, 1, "alternate")}


@pytest.mark.parametrize("name", [n for n, count in KNOWN["legal_codes"].items() if count < 10**5])
def test_the_number_of_legal_codes(name):
    assert len(all_codes(COUNTED_RULES[name])) == KNOWN["legal_codes"][name]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"pegs": 2}, "holes in a row must be from 3 to 7"),
        ({"pegs": 10**30}, "holes in a row must be from 3 to 7"),
        ({"colours": 11}, "colours must be from 2 to 10"),
        ({"rows": 0}, "rows must be from 1 to 30"),
        ({"pairs": 6}, "from 1 to 5"),
        ({"max_same": 6}, "one colour must be from 1 to 5"),
        ({"palette": "neon"}, "board, levels"),
        ({"colours": 4}, "No code fits"),
        ({"rows": 13}, "at most 12 rows"),
    ],
)
def test_illegal_rules_are_refused_with_the_reason(changes, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        preset("standard").amended(changes)
    assert refusal.value.code == "bad_rules"


def test_any_repeats_follows_the_pegs():
    assert preset("advanced").amended({"pegs": 7}).max_same == 7
    assert preset("classic").amended({"pegs": 3}).max_same == 3
    assert preset("advanced").amended({"pegs": 7, "max_same": 2}).max_same == 2
    assert preset("hard").amended({"pegs": 7}).max_same == 2


def test_a_game_keeps_its_name_at_another_pace():
    assert preset_name(Rules(keys="automatic", turns="together")) == "standard"
    assert preset_name(Rules(blanks=True)) is None


@pytest.mark.parametrize(
    ("name", "code", "reason"),
    [
        ("standard", (0, 1, 2, 3), "must be 5, not 4"),
        ("standard", (0, 1, 2, 3, 8), "from 0 to 7"),
        ("standard", (0, 1, 2, 3, -1), "from 0 to 7"),
        ("standard", (0, 1, 2, 3, 3), "repeat a colour"),
        ("medium", (0, 1, 2, 3, None), "peg in every hole"),
        ("hard", (0, 0, 0, 1, 2, 3), "limit is 2"),
        ("advanced", (None,) * 5, "at least one"),
    ],
)
def test_illegal_codes(name, code, reason):
    with pytest.raises(Refusal, match=reason):
        check_code(PRESETS[name], code)


@pytest.mark.parametrize(
    ("name", "pegs", "row", "reason"),
    [
        ("standard", (0, 1, 2, 3, None), 1, "Every row must be full"),
        ("medium", (0, 1, 2, 3, None), 10, "last row must be full"),
        ("medium", (None,) * 5, 1, "at least one"),
        ("advanced", (None,) * 5, 1, "at least one"),
    ],
)
def test_illegal_guesses(name, pegs, row, reason):
    with pytest.raises(Refusal, match=reason):
        check_guess(PRESETS[name], pegs, row)


def test_random_codes_are_uniform():
    rules = Rules(pegs=3, colours=2, blanks=True)
    codes, chance = all_codes(rules), Random(1)
    drawn = Counter(random_code(rules, chance) for _ in range(1000 * len(codes)))
    assert set(drawn) == set(codes)
    assert all(780 < count < 1220 for count in drawn.values())  # seven standard deviations
