from dataclasses import replace

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F

from games import models, protocol, runtime
from games.match import commands
from games.storage import store
from scoring.rules import Rules

pytestmark = pytest.mark.django_db


def saved(table, seat, move):
    return store.save(table, commands.apply(table, seat, move))


@pytest.fixture
def table():
    """A match whose first row waits for its keys."""
    table = store.insert(commands.new_table("Ada", "blue", Rules(blanks=True)))
    table = store.save(table, commands.seat_guest(table, "İpek", agreeing_to=1))
    round = table.match.rounds[0]
    table = saved(table, round.maker, protocol.SetCode(1, (0, None, 2, 3, 4)))
    return saved(table, round.breaker, protocol.Guess(1, 1, (None, 0, 0, 0, 4)))


def test_what_is_read_back_is_what_was_saved(table):
    table = saved(table, table.match.rounds[0].breaker, protocol.GiveUp(1))
    with runtime.using(runtime.Runtime()):
        read = store.load(table.id)
    [row], [row_read] = table.match.rounds[0].rows, read.match.rounds[0].rows
    assert row_read == replace(row, sent_at=pytest.approx(row.sent_at, abs=1e-5))
    first = replace(read.match.rounds[0], rows=(row,))
    assert read.after(replace(read.match, rounds=(first, read.match.rounds[1]))) == table


def test_of_two_changes_to_one_version_only_the_first_commits(table):
    assert saved(table, "blue", protocol.Resign())
    assert saved(table, "red", protocol.Resign()) is None
    assert store.load(table.id).match.result.winner == "red"


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda: models.Match.objects.update(winner="red"),
        lambda: models.Match.objects.update(phase="over"),
        lambda: models.Seat.objects.update(colour="red"),
        lambda: models.Round.objects.update(maker=F("breaker")),
        lambda: models.Round.objects.update(score=12),
        lambda: models.Round.objects.update(ending="solved"),
        lambda: models.Guess.objects.update(black=1),
        lambda: models.Guess.objects.update(black=4, white=4),
        lambda: another_guess(row=1, black=0, white=0),
        lambda: another_guess(row=2),
    ],
)
def test_the_database_refuses_an_impossible_match(table, corrupt):
    with pytest.raises(IntegrityError), transaction.atomic():
        corrupt()


def another_guess(**columns):
    first = models.Guess.objects.get()
    models.Guess.objects.create(round=first.round, pegs=[], sent_at=first.sent_at, **columns)


def test_these_tests_run_on_the_database_that_was_asked_for(request):
    assert connection.vendor == request.config.getoption("--database")
