import os
from unittest import mock

import pytest
from django.core.management import CommandError, call_command

WRONG = {
    "MASTERMIND_PUBLIC_URL": "example.org",
    "MASTERMIND_PORT": "http",
    "MASTERMIND_RATE_LIMITS": "no",
    "MASTERMIND_TRUSTED_PROXY": "nginx",
    "DATABASE_URL": "postgresql://u:hunter2@127.0.0.1:x/x",
}


def test_check_names_every_wrong_value_at_once(tmp_path, settings):
    (tmp_path / "file").touch()
    settings.DATA_DIR = tmp_path / "file/data"
    with mock.patch.dict(os.environ, WRONG), pytest.raises(CommandError) as error:
        call_command("check")
    said = str(error.value)
    assert [f"mastermind.E00{n}" in said for n in range(1, 6)] == [True] * 5
    assert "mastermind.W001" in said
    assert "hunter2" not in said
