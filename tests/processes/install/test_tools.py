"""The developers' commands, which nothing else here starts."""

import sys

from tests.server import ROOT, mastermind


def test_every_tool_and_benchmark_loads_without_the_tests_settings():
    files = [*ROOT.glob("tools/*.py"), *ROOT.glob("benchmarks/*.py")]
    commands = [path for path in files if "__main__" in path.read_text("utf-8")]
    assert commands
    for path in commands:
        run = mastermind(command=(sys.executable, "-c", f"import {path.parent.name}.{path.stem}"))
        assert run.returncode == 0, run.stderr
