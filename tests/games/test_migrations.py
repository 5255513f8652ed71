from itertools import product

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games import models
from scoring.seats import SEATS, other

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_migrations_are_complete():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_each_computer_of_version_1_gets_its_seat():
    call_command("migrate", "games", "0001", verbosity=0)
    old = MigrationLoader(connection).project_state(("games", "0001_initial")).apps
    expected = set()
    for kind, host in product(("friend", "casual", "steady", "expert"), SEATS):
        match = old.get_model("games.Match").objects.create(
            id=kind + host, opponent=kind, rules={}, phase="lobby"
        )
        for number, seat in enumerate((host, other(host)), 1):
            match.seats.create(colour=seat)
            match.proposals.create(number=number, by=seat, rules={})
        if kind != "friend":
            expected.add((match.id, other(host), kind))
    call_command("migrate", verbosity=0)
    computers = models.Seat.objects.exclude(computer="")
    assert set(computers.values_list("match", "colour", "computer")) == expected
