"""The units in docs/hosting.md, as systemd reads them."""

import re
import subprocess
import sys

import pytest

from tests.conftest import need
from tests.server import ROOT


@pytest.fixture
def units(tmp_path):
    need("systemd-analyze")
    page = (ROOT / "docs/hosting.md").read_text("utf-8")
    for name, text in re.findall(r"```ini\n# /etc/systemd/system/(\S+)\n(.*?)```", page, re.S):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text.replace("/opt/mastermind/.venv", sys.prefix))
    return sorted(filter(lambda path: path.is_file(), tmp_path.iterdir()))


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
