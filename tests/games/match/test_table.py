"""Who controls a seat is one thing, and the kind of match another."""

from dataclasses import replace

import pytest

from games import protocol
from games.match import commands, labels, visibility
from games.match.table import Table
from scoring.refusal import Refusal
from scoring.rules import Rules
from solver.players import PLAYERS


def rematch_of(table):
    table = commands.apply(table, "blue", protocol.Resign())
    return commands.next_table(commands.apply(table, "blue", protocol.Rematch()))


def test_an_unknown_kind_seats_no_bot():
    with pytest.raises(Refusal, match="must be one of: friend, solo, casual"):
        commands.new_table("Ada", "blue", Rules(), "daily")
    daily = replace(commands.new_table("Ada", "blue", Rules(), "solo"), opponent="daily")
    for table in (daily, rematch_of(daily)):
        view = visibility.public_view(table, 0)
        assert (view.opponent, view.computers, view.players.red) == ("daily", {}, None)
        assert (table.computer, table.match.solo) == (None, True)


def test_a_computer_can_sit_in_any_kind_of_match():
    lesson = replace(commands.new_table("Ada", "blue", Rules(), "steady"), opponent="lesson")
    for table in (lesson, rematch_of(lesson)):
        assert (table.opponent, table.computers) == ("lesson", {"red": "steady"})
        assert [labels.name_at(table, seat) for seat in ("blue", "red")] == ["Ada", "Steady bot"]


def test_a_person_can_take_the_computers_seat():
    table = replace(commands.new_table("Ada", "blue", Rules(), "steady"), computers={})
    assert (table.opponent, table.computer, table.computer_to_move) == ("steady", None, None)


def test_a_table_built_as_in_version_1_has_its_computer():
    new = commands.new_table("Ada", "red", Rules(), "expert")
    assert Table(new.id, new.match, new.names, "expert").computers == {"blue": "expert"}


def test_every_computer_has_a_player_and_a_name():
    assert set(protocol.COMPUTERS) == set(PLAYERS) == set(labels.OPPONENTS)
