"""The units in deploy/systemd/, as systemd reads them."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import need
from tests.server import ROOT


@pytest.fixture
def units(tmp_path):
    need("systemd-analyze")
    shutil.copytree(ROOT / "deploy/systemd", tmp_path, dirs_exist_ok=True)
    for path in filter(Path.is_file, tmp_path.rglob("*")):
        path.write_text(path.read_text("utf-8").replace("/opt/mastermind/.venv", sys.prefix))
    return sorted(filter(Path.is_file, tmp_path.iterdir()))


def analyze(*arguments):
    run = subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run


def test_systemd_accepts_every_line(units):
    assert [unit.suffix for unit in units] == [".service", ".timer", ".service"]
    # An unknown setting is only a warning. Other lines are about this machine's own units.
    warnings = analyze("verify", *units).stderr.splitlines()
    assert [line for line in warnings if "mastermind-" in line] == []


def test_both_services_are_hardened(units):
    services = [unit for unit in units if unit.suffix == ".service"]
    report = analyze("security", "--offline=true", "--threshold=25", *services).stdout
    assert report.count("Overall exposure level") == 2
