import pytest

from scoring import endings, lobby, play, timing
from scoring.clock import GRACE
from scoring.keys import Keys
from scoring.match import Result
from scoring.rules import Rules, preset_name
from tests.scoring.test_match import CODE, MISS, refusal


def at(now, match, move, *args, untimed=()):
    return timing.timed(match, lambda match: move(match, *args), now, untimed)


def started(untimed=(), **rules):
    """At time 0, with a minute for each code. Red makes first."""
    rules = Rules(**{"clock": 60, "keys": "automatic", **rules})
    return timing.started(lobby.start_agreed("blue", rules, "red"), 0, untimed)


def row(now, match, pegs=MISS, number=1, untimed=()):
    round = match.rounds[number - 1]
    place = round.breaker, number, len(round.rows) + 1
    return at(now, match, play.guess, *place, pegs, now, untimed=untimed)


def opened(now, match, number=1, untimed=()):
    """With that round's code hidden and its first row sent."""
    maker = match.rounds[number - 1].maker
    match = at(now, match, play.set_code, maker, number, CODE, untimed=untimed)
    return row(now, match, MISS, number, untimed)


def left(match, now):
    return timing.time_left(match.rounds[0], now)


def test_a_clock_is_pace_and_has_its_range():
    assert {preset_name(Rules(clock=clock)) for clock in (0, 5, 3600)} == {"standard"}
    for clock in (-1, 1, 4, 3601):
        assert refusal(Rules().amended, {"clock": clock}) == "bad_rules"


def test_it_starts_with_the_keys_of_row_1_and_runs_only_while_the_breaker_is_to_guess():
    match = at(10, started(keys="by_hand"), play.set_code, "red", 1, CODE)
    assert left(match, 500) == 60
    match = row(500, match)
    assert left(match, 900) == 60
    match = at(900, match, play.place_keys, "red", 1, 1, Keys(1, 1))
    assert left(match, 915) == 45
    match = row(920, match)
    assert (left(match, 2000), timing.end_timed_out_rounds(match, 2000)) == (40, match)
    match = at(2000, match, play.hand_over_keys, "blue", 1, 2000)
    assert timing.deadline(match.rounds[0]) == 2040 + GRACE


def test_the_flag_falls_after_the_grace_and_the_next_round_opens():
    match = opened(0, started())
    assert timing.end_timed_out_rounds(match, 60 + GRACE / 2) is match
    first, second = timing.end_timed_out_rounds(match, 60 + GRACE).rounds
    assert (first.ending, first.score, first.charged) == ("out_of_time", 0, 13)
    assert (timing.time_left(first, 99), timing.deadline(first)) == (0, None)
    assert timing.claim_in(second, 60 + GRACE) == 60


def test_a_late_row_is_refused_though_the_flag_is_yet_to_fall():
    match = opened(0, started())
    assert row(60 + GRACE / 2, match, CODE).rounds[0].ending == "solved"
    assert {refusal(row, 60 + GRACE, match, pegs) for pegs in (CODE, MISS)} == {"not_allowed"}
    assert at(99, match, play.guess, "blue", 1, 1, MISS, 99) is match  # a resend
    assert at(99, match, endings.resign, "red").result == Result("blue", "resigned")


def test_the_grace_is_given_once_and_not_for_each_row():
    match = row(60 + GRACE * 0.75, opened(0, started()))
    assert refusal(row, 60 + GRACE * 1.5, match, CODE) == "not_allowed"


def test_two_flags_fall_in_one_change():
    match = opened(5, opened(0, started(turns="together")), 2)
    assert [r.ending for r in timing.end_timed_out_rounds(match, 62).rounds] == [
        "out_of_time",
        None,
    ]
    endings = [r.ending for r in timing.end_timed_out_rounds(match, 70).rounds]
    assert endings == ["out_of_time", "out_of_time", None, None]


@pytest.mark.parametrize(
    ("blue", "red", "winner"), [(10, 11, "blue"), (11, 10, "red"), (10, 10, "draw")]
)
def test_a_tie_goes_to_the_faster_counting_the_very_last_row(blue, red, winner):
    match = row(blue, opened(0, started(scoring="fewest")), CODE)
    assert row(100 + red, opened(100, match, 2), CODE, 2).result == Result(winner, "played")


def test_fewer_rows_beat_less_time():
    match = row(59, opened(0, started(scoring="fewest")), CODE)
    assert row(100, row(100, opened(100, match, 2), MISS, 2), CODE, 2).result.winner == "blue"


def test_two_who_run_out_of_time_draw_however_late_their_flags_fall():
    match = timing.end_timed_out_rounds(opened(0, started(scoring="fewest")), 61)
    assert timing.end_timed_out_rounds(opened(100, match, 2), 999).result.winner == "draw"


def test_a_code_or_a_first_row_that_is_owed_for_too_long_loses_the_match():
    coding = started()
    guessing = at(50, coding, play.set_code, "red", 1, CODE)
    for match, waiting, owing, due in ((coding, "blue", "red", 60), (guessing, "red", "blue", 110)):
        assert refusal(timing.claim, match, waiting, due) == "not_allowed"
        assert refusal(timing.claim, match, owing, 999) == "not_allowed"
        claimed = timing.claim(match, waiting, due + 0.1)
        assert (claimed.result, claimed.rounds[0].score) == (Result(waiting, "abandoned"), None)
        assert timing.claim(claimed, waiting, 999) is claimed
        assert refusal(timing.claim, claimed, owing, 999) == "not_allowed"


def test_nothing_else_can_be_claimed():
    lobby_only = lobby.join(lobby.invite("blue", Rules(clock=60)))
    for match in (started(clock=0), opened(0, started(keys="by_hand")), lobby_only):
        assert {refusal(timing.claim, match, seat, 9999) for seat in match.seats} == {"not_allowed"}


def test_stalling_with_other_commands_wins_no_time():
    match = at(30, started(keys="by_hand"), play.hand_over_keys, "red", 1, 30)
    match = at(59, match, endings.call_off, "red")
    assert timing.claim(match, "blue", 61).result.winner == "blue"


def test_a_computer_has_no_clock_and_takes_no_part_in_claims():
    match = started(untimed={"blue"})
    assert refusal(timing.claim, match, "blue", 999) == "not_allowed"
    match = opened(0, match, untimed={"blue"})
    assert timing.end_timed_out_rounds(match, 999, {"blue"}) is match
    match = row(999, match, CODE, untimed={"blue"})
    assert refusal(timing.claim, match, "red", 9999) == "not_allowed"
    assert timing.deadline(opened(9999, match, 2, {"blue"}).rounds[1]) == 9999 + 60 + GRACE
