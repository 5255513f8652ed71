"""Who controls a seat is one thing, and the kind of match another."""

from dataclasses import replace
from typing import get_args

from games.match import kinds, labels, moves, visibility
from games.protocol import incoming
from solver.players import PLAYERS
from tests.factories import WORLD, new_match


def rematch_of(state):
    for move in (incoming.Resign(), incoming.Rematch()):
        state = moves.apply(state, "blue", move, WORLD)
    return moves.rematch_of(state, WORLD)


def test_a_kind_that_is_played_alone_seats_no_computer():
    daily = moves.new_match(
        kinds.DAILY, "blue", moves.DEFAULT_RULES, WORLD, name="Ada", opponent="expert"
    )
    for state in (daily, rematch_of(daily)):
        view = visibility.public_view(state, 0, 0)
        assert (view.opponent, view.computers, view.players.red) == ("solo", {}, None)
        assert (state.computer_to_move, state.match.solo) == (None, True)


def test_a_computer_can_sit_in_another_kind_of_match():
    friendly = replace(new_match("steady"), kind=kinds.FRIEND)
    for state in (friendly, rematch_of(friendly)):
        assert (state.kind, state.computers) == (kinds.FRIEND, {"red": "steady"})
        assert [labels.name_at(state, seat) for seat in ("blue", "red")] == ["Ada", "Steady bot"]


def test_a_person_can_take_the_computers_seat():
    state = new_match("steady", seat="red", turns="together")
    assert (state.computers, state.computer_to_move) == ({"blue": "steady"}, "blue")
    assert replace(state, computers={}).computer_to_move is None


def test_every_computer_has_a_player_and_a_name():
    assert set(get_args(incoming.Computer)) == set(PLAYERS) == set(labels.OPPONENTS)
