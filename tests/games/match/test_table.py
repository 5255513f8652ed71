"""Who controls a seat is one thing, and the kind of match another."""

from dataclasses import replace

import pytest

from games.match import labels, moves, visibility
from games.match.state import MatchState
from games.protocol import incoming
from scoring.refusal import Refusal
from scoring.rules import Rules
from solver.players import PLAYERS


def rematch_of(state):
    state = moves.apply(state, "blue", incoming.Resign())
    return moves.rematch_of(moves.apply(state, "blue", incoming.Rematch()))


def test_an_unknown_kind_seats_no_bot():
    with pytest.raises(Refusal, match="must be one of: friend, solo, casual"):
        moves.new_match("Ada", "blue", Rules(), "daily")
    daily = replace(moves.new_match("Ada", "blue", Rules(), "solo"), opponent="daily")
    for state in (daily, rematch_of(daily)):
        view = visibility.public_view(state, 0)
        assert (view.opponent, view.computers, view.players.red) == ("daily", {}, None)
        assert (state.computer, state.match.solo) == (None, True)


def test_a_computer_can_sit_in_any_kind_of_match():
    lesson = replace(moves.new_match("Ada", "blue", Rules(), "steady"), opponent="lesson")
    for state in (lesson, rematch_of(lesson)):
        assert (state.opponent, state.computers) == ("lesson", {"red": "steady"})
        assert [labels.name_at(state, seat) for seat in ("blue", "red")] == ["Ada", "Steady bot"]


def test_a_person_can_take_the_computers_seat():
    state = replace(moves.new_match("Ada", "blue", Rules(), "steady"), computers={})
    assert (state.opponent, state.computer, state.computer_to_move) == ("steady", None, None)


def test_a_table_built_as_in_version_1_has_its_computer():
    new = moves.new_match("Ada", "red", Rules(), "expert")
    assert MatchState(new.id, new.match, new.names, "expert").computers == {"blue": "expert"}


def test_every_computer_has_a_player_and_a_name():
    assert set(incoming.COMPUTERS) == set(PLAYERS) == set(labels.OPPONENTS)
