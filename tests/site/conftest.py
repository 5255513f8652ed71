import logging
import os
import threading
from unittest import mock

import pytest
from django.db import connection

from mastermind_site import cli
from mastermind_site.hosting import checks, preparation


@pytest.fixture
def live(tmp_path, settings, monkeypatch, django_db_setup, django_db_blocker, own_runtime):
    """Gives this process a data folder of its own, which doesn't exist yet. Returns the path that
    its database will have."""
    settings.DATA_DIR = tmp_path / "data"
    settings.STATIC_ROOT = settings.DATA_DIR / "static"
    path = settings.DATA_DIR / "mastermind.sqlite3"
    monkeypatch.setattr(preparation, "_prepared", threading.Event())
    with django_db_blocker.unblock():
        connection.close()
        with mock.patch.dict(connection.settings_dict, NAME=path):
            yield path
            connection.close()


@pytest.fixture
def command(monkeypatch):
    """Runs `mastermind` in this process. Its settings are loaded, so flags reach only checks."""

    def run(*arguments, **env):
        monkeypatch.setattr("sys.argv", ["mastermind", *map(str, arguments)])
        checks.require_good_configuration.cache_clear()
        with mock.patch.dict(os.environ, env):
            cli.main()

    monkeypatch.setattr("django.setup", lambda **options: None)  # it would reset the logging
    monkeypatch.setattr(logging.getLogger("psycopg.pool"), "filters", [])
    return run


@pytest.fixture
def refusal(command):
    """The one line that a command ends in."""

    def run(*arguments, **env):
        with pytest.raises(SystemExit) as ended:
            command(*arguments, **env)
        [line] = ended.value.code.splitlines()
        return line

    return run
