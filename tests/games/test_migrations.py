import pytest
from django.core.management import call_command

in_process = pytest.mark.django_db(transaction=True)


@in_process
def test_the_migrations_are_complete():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)
