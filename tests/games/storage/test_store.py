import re
from contextlib import contextmanager
from dataclasses import dataclass, replace

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from hypothesis import given, settings

from games import models, protocol, runtime
from games.match import commands
from games.storage import store
from games.storage.guard import Unstorable
from scoring.keys import Keys
from scoring.match import Proposal
from scoring.refusal import Refusal
from scoring.round import Round, Row
from scoring.rules import Rules
from tests.games.storage import tables

pytestmark = pytest.mark.django_db


def cold(match_id):
    """The table as a process with an empty cache loads it."""
    with runtime.using(runtime.Runtime()):
        return store.load(match_id)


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
    assert cold(table.id) == table


@settings(max_examples=60)
@given(story=tables.stories())
def test_a_cold_load_equals_whatever_was_saved(story):
    with transaction.atomic():
        stored = store.insert(story[0])
        assert cold(stored.id) == stored == replace(story[0], round_ids=stored.round_ids)
        for table in story[1:]:
            version, stored = stored.version + 1, store.save(stored, table)
            assert stored == replace(table, version=version, round_ids=stored.round_ids)
            assert cold(stored.id) == stored
        rows = sum(len(round.rows) for round in stored.match.rounds)
        assert models.Guess.objects.count() == rows
        transaction.set_rollback(True)


ROWS = (Row((0, 1, 2, 3, 5), Keys(2, 0), 10.0), Row((1, 1, 2, 3, 5), Keys(2, 0), 11.0))


def with_first_round(table, **changes):
    first, *others = table.match.rounds
    return table.after(replace(table.match, rounds=(replace(first, **changes), *others)))


def test_two_rows_in_one_step_are_both_saved(table):
    table = store.save(table, with_first_round(table, rows=()))
    store.save(table, with_first_round(table, rows=ROWS))
    assert cold(table.id).match.rounds[0].rows == ROWS


def test_a_new_round_keeps_its_rows_and_its_own_rules(table):
    second = Round(Rules(rows=9), 2, "blue", "red", (0, 1, 4, 6, 7), ROWS)
    store.save(table, table.after(replace(table.match, rounds=(*table.match.rounds, second))))
    assert cold(table.id).match.rounds[1] == second


def test_a_round_keeps_its_rules_when_the_matchs_change(table):
    proposals = (*table.match.proposals, Proposal("red", Rules(rows=3)))
    store.save(table, table.after(replace(table.match, proposals=proposals)))
    assert cold(table.id).match.rounds == table.match.rounds


@contextmanager
def meanwhile(reading, change):
    """Make a change just before the first query of a table."""
    changes = [change]

    def interrupt(execute, sql, *rest):
        if f'FROM "{reading}"' in sql and changes:
            changes.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(interrupt):
        yield
    assert not changes


def test_a_load_that_a_move_interrupts_reads_again(table):
    with meanwhile("games_round", lambda: saved(table, "blue", protocol.Resign())):
        loaded = cold(table.id)
    assert (loaded.match.phase, loaded) == ("over", cold(table.id))


def test_a_load_that_pruning_interrupts_finds_no_match(table):
    with meanwhile("games_proposal", models.Match.objects.all().delete), pytest.raises(Refusal):
        cold(table.id)


@pytest.mark.django_db(transaction=True)
def test_a_new_match_is_not_taken_for_a_pruned_one_with_its_id(own_runtime):
    first = store.insert(commands.new_table("Ada", "blue", Rules()))
    store.load(first.id)
    models.Match.objects.all().delete()
    second = store.insert(replace(first, names={"blue": "Bo"}))
    assert store.load(first.id) == second


def test_a_finer_time_is_kept_as_the_database_keeps_it(table):
    row = replace(ROWS[0], sent_at=1000.12345678)
    stored = store.save(table, with_first_round(table, rows=(row,)))
    assert stored.match.rounds[0].rows[0].sent_at == 1000.123457
    assert cold(table.id) == stored


def test_a_review_goes_when_its_round_changes(table):
    table = store.save(table, with_first_round(table, rows=ROWS, ending="gave_up"))
    models.Review.objects.create(round_id=table.round_ids[0], findings={})
    table = store.save(table, commands.without_name(table, "blue"))
    assert models.Review.objects.exists()
    store.save(table, with_first_round(table, rows=ROWS[:1]))
    assert not models.Review.objects.exists()


@dataclass(frozen=True)
class TimedRow(Row):
    seconds_left: int = 0


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda t: with_first_round(t, number=3), "table.match.rounds[0].number"),
        (
            lambda t: with_first_round(t, rows=(TimedRow((0, 1, 2, 3, 5), None, 1.0, 9),)),
            "table.match.rounds[0].rows[0].seconds_left",
        ),
        (lambda t: replace(t, names={"blue": "Ada"}), "table.match.seats"),
        (lambda t: replace(t, id="anotherMatch"), "table.id"),
        (lambda t: replace(t, names={**t.names, "red": "x" * 30 + " "}), "table.names"),
        (lambda t: replace(t, opponent="a long kind"), "table.opponent"),
        (
            lambda t: with_first_round(t, rows=(replace(ROWS[0], keys=Keys(1.5, 0)),)),
            "table.match.rounds[0].rows[0].keys",
        ),
        (lambda t: with_first_round(t, code=((0, 1), 2, 3)), "table.match.rounds[0].code"),
    ],
)
def test_what_would_not_load_again_is_refused_before_anything_is_written(table, change, named):
    with pytest.raises(Unstorable, match=re.escape(named)):
        store.save(table, change(table))
    assert cold(table.id) == table


def test_a_new_table_is_checked_too(table):
    with pytest.raises(Unstorable):
        store.insert(replace(with_first_round(table, number=3), id="anotherMatch"))
    assert models.Match.objects.count() == 1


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
