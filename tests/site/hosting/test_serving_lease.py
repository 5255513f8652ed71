"""The races of the lease. Real servers try the rest, in `tests/processes/cluster`."""

from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from mastermind_site.hosting import serving_lease
from mastermind_site.hosting.models import ServerProcess

pytestmark = pytest.mark.django_db(transaction=True)


def connect_with_advisory_locks():
    connection.ensure_connection()
    connection.connection.create_function("pg_advisory_xact_lock", 1, bool)


def test_a_renewal_that_comes_after_the_release_leaves_no_row():
    connect_with_advisory_locks()
    with ExitStack() as held:
        serving_lease.hold(held)
        [lease] = serving_lease._held
    connect_with_advisory_locks()
    lease.renew()
    assert not ServerProcess.objects.exists()


def test_a_rival_that_runs_out_during_the_taking_is_cleared_by_the_next_try():
    connect_with_advisory_locks()
    rival = ServerProcess.objects.create(name="rival", alone=True, seen_at=timezone.now())

    def run_out_after_the_clearing(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith("DELETE"):
            ServerProcess.objects.update(seen_at=rival.seen_at - timedelta(minutes=1))
        return result

    with ExitStack() as held, connection.execute_wrapper(run_out_after_the_clearing):
        serving_lease.hold(held)
        assert ServerProcess.objects.get().name != rival.name
