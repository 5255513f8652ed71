from dataclasses import replace

from scoring import endings, play
from scoring.match import Result
from tests.scoring.test_match import CODE, refusal, started

WEEK = 7 * 24 * 3600


def test_a_match_lapses_once_a_move_has_been_owed_for_a_week():
    match = replace(play.set_code(started(), "red", 1, CODE), calling_off="red")
    assert refusal(endings.lapse, match, 0, WEEK - 1) == "not_allowed"
    assert refusal(endings.lapse, match, None, WEEK) == "not_allowed"
    lapsed = endings.lapse(match, 0, WEEK)
    assert (lapsed.result, lapsed.calling_off) == (Result("nobody", "lapsed"), None)
    assert (lapsed.rounds[0].ending, lapsed.to_move) == ("closed", set())
    assert endings.lapse(lapsed, None, WEEK) is lapsed
    assert refusal(endings.lapse, endings.resign(match, "red"), 0, WEEK) == "not_allowed"
