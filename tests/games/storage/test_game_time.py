from hypothesis import given
from hypothesis import strategies as st

from games.storage.game_time import OUTAGE_SECONDS, RECONNECT_SECONDS, Beat


def test_it_runs_between_beats_and_is_renewed_once_a_second():
    beat = Beat(50, 1000)
    assert (beat.at(1000.5), beat.renewed(1000.5, needed=True)) == (50.5, beat)
    assert beat.renewed(1001.25, needed=True) == Beat(51.25, 1001.25)


def test_it_stands_while_nothing_needs_it():
    idle = Beat(50, 1000).renewed(1000.5, needed=False)
    assert (idle.at(9999), idle.renewed(9999, needed=False)) == (50.5, idle)
    assert idle.renewed(9999, needed=True).at(10_000) == 51.5


def test_an_outage_does_not_count_and_leaves_time_to_reconnect():
    assert Beat(50, 1000).at(2000) == 50
    back = Beat(50, 1000).renewed(2000, needed=True)
    assert back.renewed(2001, needed=True) == back
    assert [back.at(2000 + RECONNECT_SECONDS + after) for after in (-1, 0, 1)] == [50, 50, 51]


def test_a_system_clock_that_is_set_back_neither_rewinds_nor_stops_it():
    assert Beat(50, 9000).at(8990) == 50
    assert Beat(50, 9000).renewed(1000, needed=True).at(1001) == 51


@given(st.lists(st.tuples(st.floats(-100, 100) | st.floats(0, 3), st.booleans())))
def test_what_is_stored_never_falls_or_leaps(polls):
    beat, now = Beat(), 1e6
    for pause, needed in polls:
        now += pause
        before, beat = beat, beat.renewed(now, needed)
        assert before.reading <= beat.reading <= before.reading + OUTAGE_SECONDS
