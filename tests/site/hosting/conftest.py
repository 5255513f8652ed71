import pytest

from tests.damage import old_database


@pytest.fixture
def copy(tmp_path):
    return old_database(tmp_path / "copies").rename(tmp_path / "copies/100% sure?")
