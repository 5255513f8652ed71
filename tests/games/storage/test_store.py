from contextlib import contextmanager
from dataclasses import fields, replace
from types import SimpleNamespace

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from hypothesis import HealthCheck, given, settings

from games import models
from games.match import kinds, moves, world
from games.match.seat_requests import SeatRequest, SeatRequests
from games.match.state import MatchState
from games.protocol import incoming
from games.storage import store
from scoring.keys import Keys
from scoring.match import Proposal
from scoring.refusal import Refusal
from scoring.round import Round, Row
from scoring.rules import Rules
from tests.factories import WORLD, new_match
from tests.games.helpers import another_process
from tests.games.storage import states

pytestmark = [pytest.mark.sql, pytest.mark.django_db, pytest.mark.usefixtures("own_runtime")]


def cold(match_id):
    """The state as a process with an empty cache loads it."""
    with another_process():
        return store.load(match_id)


def saved(state, seat, move):
    return store.save(state, moves.apply(state, seat, move, WORLD))


@pytest.fixture
def state():
    """A match whose first row waits for its keys."""
    state = store.insert(new_match(blanks=True))
    state = store.save(state, moves.seat_guest(state, "İpek", 1, WORLD))
    round = state.match.rounds[0]
    state = saved(state, round.maker, incoming.SetCode(1, (0, None, 2, 3, 4)))
    return saved(state, round.breaker, incoming.Guess(1, 1, (None, 0, 0, 0, 4)))


def test_what_is_read_back_is_what_was_saved(state):
    state = saved(state, state.match.rounds[0].breaker, incoming.GiveUp(1))
    assert cold(state.id) == state


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(story=states.stories())
def test_a_cold_load_equals_whatever_was_saved(story):
    with transaction.atomic():
        stored = store.insert(story[0])
        assert cold(stored.id) == stored == replace(story[0], round_ids=stored.round_ids)
        for state in story[1:]:
            version, stored = stored.version + 1, store.save(stored, state)
            assert stored == replace(state, version=version, round_ids=stored.round_ids)
            assert cold(stored.id) == stored
        rows = sum(len(round.rows) for round in stored.match.rounds)
        assert models.Guess.objects.count() == rows
        transaction.set_rollback(True)


def test_every_field_of_a_state_is_stored(state):
    """The strategy above must name a new field too, but could leave it at its default."""
    request = SeatRequest("request", "red", (0, 1, 2, 3), 10.0, "digest", "Firefox")
    unusual = {
        "kind": kinds.MOVED_APART,
        "names": {"blue": "Bo", "red": "Cy"},
        "match": moves.apply(state, "blue", incoming.Resign(), WORLD).match,
        "computers": {"red": "casual"},
        "challenge": "K7M3QX",
        "rematch": store.insert(new_match()).id,
        "is_rematch": True,
        "seat_requests": SeatRequests((request,), 1, 9.0),
        "sealed_round": 1,
        "sealed_seats": {"blue": 1},
        "invited_from": "prunedMatch1",
        "owed_since": {"red": 11.5},
    }
    assert {*unusual, "id", "version", "round_ids"} == {each.name for each in fields(MatchState)}
    for name, value in unusual.items():
        assert getattr(state, name) != value
        state = store.save(state, replace(state, **{name: value}))
        assert cold(state.id) == state, name


ROWS = (Row((0, 1, 2, 3, 5), Keys(2, 0), 10.0), Row((1, 1, 2, 3, 5), Keys(2, 0), 11.0))


def with_first_round(state, **changes):
    first, *others = state.match.rounds
    return state.after(replace(state.match, rounds=(replace(first, **changes), *others)))


def test_two_rows_in_one_step_are_both_saved(state):
    state = store.save(state, with_first_round(state, rows=()))
    store.save(state, with_first_round(state, rows=ROWS))
    assert cold(state.id).match.rounds[0].rows == ROWS


def test_a_new_round_keeps_its_rows_and_its_own_rules(state):
    second = Round(Rules(rows=9), 2, "blue", "red", (0, 1, 4, 6, 7), ROWS)
    store.save(state, state.after(replace(state.match, rounds=(*state.match.rounds, second))))
    assert cold(state.id).match.rounds[1] == second


def test_a_round_keeps_its_rules_when_the_matchs_change(state):
    proposals = (*state.match.proposals, Proposal("red", Rules(rows=3)))
    store.save(state, state.after(replace(state.match, proposals=proposals)))
    assert cold(state.id).match.rounds == state.match.rounds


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


def test_a_load_that_a_move_interrupts_reads_again(state):
    with meanwhile("games_round", lambda: saved(state, "blue", incoming.Resign())):
        loaded = cold(state.id)
    assert (loaded.match.phase, loaded) == ("over", cold(state.id))


def test_a_load_that_pruning_interrupts_finds_no_match(state):
    with meanwhile("games_proposal", models.Match.objects.all().delete), pytest.raises(Refusal):
        cold(state.id)


@pytest.mark.django_db(transaction=True)
def test_a_new_match_is_not_taken_for_a_pruned_one_with_its_id():
    first = store.insert(new_match())
    store.load(first.id)
    models.Match.objects.all().delete()
    second = store.insert(replace(first, names={"blue": "Bo"}))
    assert store.load(first.id) == second


def test_the_real_clock_is_no_finer_than_the_database(state, monkeypatch):
    monkeypatch.setattr(world, "time", SimpleNamespace(time=lambda: 1000.12345678))
    row = replace(ROWS[0], sent_at=world.REAL.now())
    stored = store.save(state, with_first_round(state, rows=(row,)))
    assert stored.match.rounds[0].rows[0].sent_at == 1000.123457
    assert cold(state.id) == stored


def test_a_review_goes_when_its_round_changes(state):
    state = store.save(state, with_first_round(state, rows=ROWS, ending="gave_up"))
    models.Review.objects.create(round_id=state.round_ids[0], findings={})
    state = store.save(state, replace(state, names={**state.names, "blue": ""}))
    assert models.Review.objects.exists()
    store.save(state, with_first_round(state, rows=ROWS[:1]))
    assert not models.Review.objects.exists()


def test_of_two_changes_to_one_version_only_the_first_commits(state):
    assert saved(state, "blue", incoming.Resign())
    assert saved(state, "red", incoming.Resign()) is None
    assert store.load(state.id).match.result.winner == "red"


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
def test_the_database_refuses_an_impossible_match(state, corrupt):
    with pytest.raises(IntegrityError), transaction.atomic():
        corrupt()


def another_guess(**columns):
    first = models.Guess.objects.get()
    models.Guess.objects.create(round=first.round, pegs=[], sent_at=first.sent_at, **columns)


def test_these_tests_run_on_the_database_that_was_asked_for(request):
    assert connection.vendor == request.config.getoption("--database")
