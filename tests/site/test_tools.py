"""The developers' commands, which nothing else here starts."""

import os
import subprocess
import sys

from tests.server import ROOT


def test_every_tool_and_benchmark_loads_without_the_tests_settings():
    files = [*ROOT.glob("tools/*.py"), *ROOT.glob("benchmarks/*.py")]
    commands = [path for path in files if "__main__" in path.read_text("utf-8")]
    assert commands
    plain = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    for path in commands:
        load = [sys.executable, "-c", f"import {path.parent.name}.{path.stem}"]
        subprocess.run(load, cwd=ROOT, env=plain, check=True)
