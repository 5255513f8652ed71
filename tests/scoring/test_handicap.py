from dataclasses import replace

import pytest
from hypothesis import given

from scoring import lobby, play
from scoring.handicap_steps import STEPS
from scoring.match import Result
from scoring.refusal import Refusal
from scoring.rules import PRESETS, Handicap, Rules, preset_name
from tests import strategies
from tests.handicap_steps import handicap_of
from tests.scoring.test_match import CODE, played, refusal, started


def test_only_the_codes_that_the_seat_breaks_are_smaller():
    match = started(turns="together", handicap=Handicap("blue", 4, 6))
    assert [(r.breaker, r.rules.pegs, r.rules.colours) for r in match.rounds] == [
        ("blue", 4, 6),
        ("red", 5, 8),
    ]
    for code in (CODE, (0, 1, 2, 6)):
        assert refusal(play.set_code, match, "red", 1, code) == "bad_row"
    assert play.set_code(play.set_code(match, "red", 1, CODE[:4]), "blue", 2, CODE)
    assert preset_name(match.rules) == "standard"


def test_the_limit_on_one_colour_is_capped_to_fit():
    rules = replace(PRESETS["advanced"], handicap=Handicap("red", pegs=3))
    assert (rules.for_breaker("red").max_same, rules.for_breaker("red").colours) == (3, 8)


def test_a_head_start_is_part_of_the_score():
    handicap = Handicap("red", head_start=20)
    assert (started(handicap=handicap).score("red"), started().score("red")) == (20, 0)
    assert played(1, 7, handicap=handicap).result is None
    assert played(1, 6, handicap=handicap).result == Result("red", "played")


@pytest.mark.parametrize(
    ("preset", "handicap", "says"),
    [
        ("standard", {"seat": "green"}, "one of: blue, red"),
        ("standard", {"pegs": 6}, "from 3 to 5 holes"),
        ("standard", {"pegs": 0}, "from 3 to 5 holes"),
        ("standard", {"colours": 9}, "from 2 to 8 colours"),
        ("standard", {"colours": 4}, "No code fits the easier board"),
        ("standard", {"head_start": 21}, "from 0 to 20 holes"),
        ("standard", {"head_start": -1}, "from 0 to 20 holes"),
        ("classic", {"head_start": 1}, "needs the track"),
    ],
)
def test_a_bad_handicap_is_refused(preset, handicap, says):
    with pytest.raises(Refusal) as caught:
        PRESETS[preset].amended({"handicap": {"seat": "red", **handicap}})
    assert caught.value.code == "bad_rules"
    assert says in caught.value.message % caught.value.values


def test_alone_it_is_just_the_board():
    rules = Rules(handicap=Handicap("blue", 4, 6, 10))
    assert lobby.solo_rules("blue", rules) == Rules(4, 6)
    assert lobby.solo_rules("red", rules) == Rules()


@given(strategies.rules())
def test_the_steps_are_legal_under_any_rules_and_never_fall(rules):
    steps = [handicap_of(step, rules, "red") for step in STEPS[rules.scoring]]
    boards = [replace(rules, handicap=step).for_breaker("red") for step in steps]
    for board in boards:
        assert board.pegs <= rules.pegs
        assert board.colours <= rules.colours
    assert (boards[-1].pegs, boards[-1].colours) == min((b.pegs, b.colours) for b in boards)
    assert steps[-1].head_start == max(step.head_start for step in steps)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_every_preset_has_three_different_steps(rules):
    steps = {handicap_of(step, rules, "red") for step in STEPS[rules.scoring]}
    assert len(steps - {Handicap("red", rules.pegs, rules.colours)}) == 3


def test_swapping_seats_moves_the_help_and_nothing_else():
    helped = Rules(coach="red", handicap=Handicap("blue", pegs=4))
    assert helped.with_seats_swapped() == Rules(coach="blue", handicap=Handicap("red", pegs=4))
    assert Rules(coach="both").with_seats_swapped() == Rules(coach="both")
