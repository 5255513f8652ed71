import pytest
from django.core.exceptions import ImproperlyConfigured

from mastermind_site import environment


def test_the_public_url_is_written_as_browsers_write_it(monkeypatch):
    monkeypatch.setenv("MASTERMIND_PUBLIC_URL", " HTTPS://Hrá.Example.org:443/ ")
    assert environment.public_url() == "https://xn--hr-nia.example.org"


def test_the_secret_key_is_generated_once_and_private(tmp_path):
    assert environment.secret_key(tmp_path) == environment.secret_key(tmp_path)
    assert len(environment.secret_key(tmp_path)) >= 50
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_a_key_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "secret_key").mkdir()
    with pytest.raises(ImproperlyConfigured, match=r"Can't read .*secret_key"):
        environment.secret_key(tmp_path)


@pytest.mark.parametrize("content", [b"", b" \n", b"\xff\xfe\x00\x80 random"])
def test_any_key_file_gives_a_lasting_key(tmp_path, content):
    path = tmp_path / "secret_key"
    path.write_bytes(content)
    assert environment.secret_key(tmp_path) == environment.secret_key(tmp_path) != ""
    assert (path.read_bytes() == content) == bool(content.strip())
    assert list(tmp_path.iterdir()) == [path]


def test_opening_the_database_makes_a_private_data_folder(tmp_path):
    environment.SqliteConnection(tmp_path / "a/b/mastermind.sqlite3").close()
    assert (tmp_path / "a/b/mastermind.sqlite3").exists()
    assert (tmp_path / "a/b").stat().st_mode & 0o077 == 0
