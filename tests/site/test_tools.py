"""The developers' commands, which nothing else here starts."""

import subprocess
import sys

from tests.server import ROOT, environment


def test_every_tool_and_benchmark_loads_without_the_tests_settings():
    files = [*ROOT.glob("tools/*.py"), *ROOT.glob("benchmarks/*.py")]
    commands = [path for path in files if "__main__" in path.read_text("utf-8")]
    assert commands
    for path in commands:
        load = [sys.executable, "-c", f"import {path.parent.name}.{path.stem}"]
        subprocess.run(load, cwd=ROOT, env=environment(), check=True)
