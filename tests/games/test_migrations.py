from datetime import UTC, datetime
from itertools import product

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games import models
from games.match import kinds
from scoring.seats import SEATS, other

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_migrations_are_complete():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


@pytest.fixture
def migrate():
    """Takes `games` to a migration, and returns its `Match` there."""

    def to(name):
        call_command("migrate", "games", name, verbosity=0, skip_checks=True)
        apps = MigrationLoader(connection).project_state(("games", name)).apps
        return apps.get_model("games.Match")

    yield to
    call_command("migrate", verbosity=0, skip_checks=True)


@pytest.mark.sql
def test_each_computer_of_version_1_gets_its_seat(migrate):
    old = migrate("0001_initial")
    expected = set()
    for kind, host in product(("friend", "casual", "steady", "expert"), SEATS):
        match = old.objects.create(id=kind + host, opponent=kind, rules={}, phase="lobby")
        for number, seat in enumerate((host, other(host)), 1):
            match.seats.create(colour=seat)
            match.proposals.create(number=number, by=seat, rules={})
        if kind != "friend":
            expected.add((match.id, other(host), kind))
    call_command("migrate", verbosity=0, skip_checks=True)
    computers = models.Seat.objects.exclude(computer="")
    assert set(computers.values_list("match", "colour", "computer")) == expected


USUAL = {"opponent": "friend", "shared": False, "moved": False, "practice": "", "challenge": ""}
OLD_COLUMNS = [
    ("friend", {}),
    ("computer", {"opponent": "casual"}),
    ("computer", {"opponent": "steady"}),
    ("computer", {"opponent": "expert"}),
    ("side_by_side", {"opponent": "local"}),
    ("shared_device", {"opponent": "local", "shared": True}),
    ("moved_apart", {"opponent": "local", "moved": True}),
    ("solo", {"opponent": "solo"}),
    ("lesson", {"opponent": "solo", "practice": "lesson"}),
    ("retry", {"opponent": "solo", "practice": "retry"}),
    ("secret_retry", {"opponent": "solo", "practice": "retry", "challenge": "K7M3QX"}),
    ("secret_retry", {"opponent": "solo", "practice": "retry", "challenge": "2026-03-14"}),
    ("challenge", {"opponent": "solo", "challenge": "K7M3QX"}),
    ("daily", {"opponent": "solo", "challenge": "2026-03-14"}),
    ("past_daily", {"opponent": "solo", "practice": "past", "challenge": "2026-03-14"}),
]


@pytest.mark.sql
def test_each_match_gets_its_kind_from_the_old_columns_and_goes_back(migrate):
    old, rematch = migrate("0009_roles"), None
    for number, (kind, columns) in enumerate(OLD_COLUMNS):
        rematch = old.objects.create(
            id=f"{number:012}", rules={}, phase="lobby", rematch=rematch, **USUAL | columns
        )
        rematch.seats.create(
            colour="red", computer=columns["opponent"] if kind == "computer" else ""
        )

    found = list(migrate("0010_kind").objects.order_by("id").values_list("kind", flat=True))
    assert found == [kind for kind, _ in OLD_COLUMNS]
    assert len(set(found)) == 12
    assert set(found) <= set(kinds.BY_NAME)

    back = migrate("0009_roles").objects.order_by("id").values(*USUAL)
    assert list(back) == [USUAL | columns for _, columns in OLD_COLUMNS]


@pytest.mark.sql
def test_a_move_that_was_owed_before_the_upgrade_is_owed_since_the_last_change(migrate):
    old, then = migrate("0011_escape"), datetime(2020, 1, 1, tzinfo=UTC)
    over = {"phase": "over", "winner": "red", "ending": "resigned"}
    matches = {
        "red": ({"to_move": "red"}, (None, then)),
        "both": ({"to_move": "blue red", "kind": "moved_apart"}, (then, then)),
        "lobby": ({"to_move": "blue", "phase": "lobby"}, (then, None)),
        "offer": ({"to_move": "blue", **over}, (None, None)),
        "computer": ({"to_move": "blue", "kind": "computer"}, (None, None)),
        "one device": ({"to_move": "blue", "kind": "shared_device"}, (None, None)),
    }
    for name, (columns, _) in matches.items():
        old.objects.create(id=name, rules={}, changed_at=then, **{"phase": "playing"} | columns)
    new = migrate("0012_friends").objects.values_list("id", "blue_owes_since", "red_owes_since")
    assert set(new) == {(name, *waits) for name, (_, waits) in matches.items()}


@pytest.mark.sql
def test_only_a_skill_that_hints_or_giving_up_change_is_removed_from_its_review(migrate):
    match = migrate("0012_friends").objects.create(id="old", rules={}, phase="playing")
    findings = {"skill": 99, "luck": 40, "rows": [{"best": [0, 1, 2]}]}
    reviews = match._meta.apps.get_model("games.Review").objects
    rounds = [("solved", None), ("solved", [2]), ("gave_up", None), ("out_of_time", None)]
    for number, (ending, hinted) in enumerate(rounds, 1):
        played = {"ending": ending, "charged": 1, "score": 1, "code": [0, 1, 2]}
        played |= {"hinted": hinted} if hinted else {}
        round = match.rounds.create(number=number, breaker="red", auto_keys=True, **played)
        reviews.create(round=round, findings=findings)
    call_command("migrate", verbosity=0, skip_checks=True)
    kept = models.Review.objects.order_by("round__number").values_list("findings", flat=True)
    assert list(kept) == [findings, *[{"luck": 40, "rows": findings["rows"]}] * 3]
