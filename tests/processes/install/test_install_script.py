"""scripts/install, with the real pip, on a tiny project whose index is a folder."""

import shutil
import subprocess
import sysconfig
import tarfile
import venv
from zipfile import ZipFile

import pytest

from tests.server import ROOT, environment, free_port

BACKEND = """
import shutil

def build_wheel(folder, *arguments, **options):
    shutil.copy({wheel!r}, folder)
    return {wheel!r}

build_editable = build_wheel
"""
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


def write_wheel(folder, name, version, needs=()):
    path, info = folder / f"{name}-{version}-py3-none-any.whl", f"{name}-{version}.dist-info"
    fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    fields += [f"Requires-Dist: {each}" for each in needs]
    with ZipFile(path, "w") as wheel:
        wheel.writestr(f"{info}/METADATA", "\n".join(fields))
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    return path


def write_source(folder, name, version, needs=()):
    folder.mkdir()
    wheel = write_wheel(folder, name, version, needs)
    (folder / "backend.py").write_text(BACKEND.format(wheel=wheel.name))
    (folder / "pyproject.toml").write_text(PYPROJECT)


class Clone:
    """It needs `heavy`, whose pinned version has no wheel, and `http-ece`, which never has one."""

    def __init__(self, folder):
        self.root, self.index = folder / "clone", folder / "index"
        self.index.mkdir()
        for name in ("heavy", "http_ece"):
            write_source(folder / name, name, "2")
            with tarfile.open(self.index / f"{name}-2.tar.gz", "w:gz") as archive:
                archive.add(folder / name, f"{name}-2")
        write_source(self.root, "tiny", "1", needs=["heavy", "http-ece"])
        (self.root / "constraints.txt").write_text("heavy==2\n")
        shutil.copytree(ROOT / "scripts", self.root / "scripts")
        # It borrows pip alone, which is much quicker than installing it.
        venv.create(self.root / ".venv", symlinks=True)
        [self.libraries] = self.root.glob(".venv/lib/python*/site-packages")
        (self.libraries / "pip").symlink_to(f"{sysconfig.get_path('purelib')}/pip")

    def install(self, *arguments, **pip):
        env = {name: value for name, value in environment().items() if not name.startswith("PIP_")}
        env |= {"PIP_CONFIG_FILE": "/dev/null", "PIP_NO_CACHE_DIR": "1", "no_proxy": "*"}
        env |= pip or {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(self.index)}
        command = [self.root / "scripts/install", *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    def installed(self):
        return {path.stem for path in self.libraries.glob("*.dist-info")}


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path)


def last_line(failed):
    assert failed.returncode == 1
    assert "ERROR" not in failed.stderr
    return failed.stderr.splitlines()[-1]


def test_a_pin_with_no_wheel_gives_way_unless_the_pins_are_demanded(clone):
    write_wheel(clone.index, "heavy", "1")
    first = clone.install()
    assert first.returncode == 0, first.stderr
    assert clone.installed() == {"tiny-1", "heavy-1", "http_ece-2"}
    assert "Looking for versions that do" in first.stderr
    assert "heavy-1-py3-none-any.whl" in first.stderr  # progress
    again = clone.install()
    assert (again.returncode, again.stderr) == (0, "")
    assert "some pinned versions have no wheels" in last_line(clone.install("--pinned"))


def test_a_library_with_no_wheel_at_all_is_not_compiled(clone):
    line = last_line(clone.install())
    assert "a library has no wheels for Python 3." in line
    assert "PYTHON=" in line
    assert clone.installed() == set()


def test_an_index_out_of_reach_is_not_taken_for_a_lack_of_wheels(clone):
    failed = clone.install(PIP_INDEX_URL=f"http://127.0.0.1:{free_port()}", PIP_RETRIES="1")
    assert "the package index can't be reached" in last_line(failed)
    assert "no wheels" not in failed.stderr


def test_too_old_a_python_is_named(tmp_path):
    (tmp_path / "scripts").mkdir()
    for name in ("play", "install"):
        (tmp_path / "scripts" / name).symlink_to(ROOT / "scripts" / name)
    old = tmp_path / "python"
    old.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.2\n')
    old.chmod(0o755)
    play = [tmp_path / "scripts/play", "--host", "127.0.0.1"]
    run = subprocess.run(play, env=environment(PYTHON=str(old)), capture_output=True, text=True)
    assert run.returncode == 1
    assert "needs Python 3.11 or newer, but found Python 3.9.2" in run.stderr
